import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { DocumentSymbol } from '../../../server/src/core/features';
import { languageFeatures } from '../../../server/src/profile/features';
import { cursorIn } from '../../support/findings';
import { MEMORY_ROOT } from '../../support/memoryDisk';
import { ROOT } from '../../support/workspace';
import { appending, CRITIC, members, profile, prompt, SYSTEM_ROOT, tools, type Sample } from '../support';

const { hover, definition, symbols, completion } = languageFeatures as Required<typeof languageFeatures>;

function hoverText(sample: Sample | string, others = {}) {
  const markdown = hover(cursorIn({ ...others, ...profile(sample) }))?.markdown;
  return typeof markdown === 'string' ? markdown : markdown?.en;
}

const FORM = 'schema: Type.Object({tone: Type.String()}), defaults: {}';

describe('hover', () => {
  test.each<[Sample, RegExp]>([
    [prompt('<ModelContext><‸Message /></ModelContext>'), /Stands in `HistorySet`.*\*\*Not stored/s],
    [prompt('<ModelContext><Reminder id="a"><‸Message /></Reminder></ModelContext>'), /\*\*Stored/],
    [appending('<FileChangeNotice mo‸de="off" />'), /`off`, `minimal`, `full`.*Required/s],
    [tools('toolset(builtin.file.apply‸Patch)'), /`apply_patch`/],
    [tools('toolset(...‸plotReadBindings)'), /`get_story_tree`.*`get_story_decision`/],
    [
      { initial: 'a: Type.Optional(Type.Array(Type.String()))', prompt: '<System>{ctx.initial.‸a}</System>' },
      /a\?: string\[\]/,
    ],
    [members({ settingsForm: `{${FORM}, fields: [{path: "to‸ne"}]}` }), /tone: string/],
    [members({ manifest: '{key: "wri‸ter", name: "W"}' }), /Writes prose.*Locked.*WriterPayloadSchema/s],
    [members({ manifest: '{k‸ey: "researcher", name: "W"}' }), /Not locked/],
    [members({ outputSchema: 'WriterOutputSchema‸' }), /summary: string, outputPath\?: string/],
  ])('%j', (sample, wanted) => expect(hoverText(sample)).toMatch(wanted));

  test("says nothing of the author's own Message", () =>
    expect(hoverText('const Message = () => null; <Mess‸age />;')).toBeUndefined());

  test('a description stays text', () => {
    const initial = 'a: Type.String({description: "[x](command:evil) <b>"})';
    expect(hoverText({ initial, prompt: '<System>{ctx.initial.‸a}</System>' })).toContain(
      '\\[x\\]\\(command\\:evil\\) \\<b\\>',
    );
  });

  test('a policy field shows six layers, and the winner for each project', () => {
    const compaction = (value: number) => `{"compaction": {"reserveTokens": ${value}}}`;
    const configs = {
      'workspace/.nbook/config.json': `{"key": "sk-secret", "agent": {"profileRuntimeDefaults": ${compaction(2)}, "profiles": {"critic": {"runtime": ${compaction(-1)}}}}}`,
      'workspace/a|b/.nbook/config.json': `{"agent": {"profileRuntimeDefaults": ${compaction(3)}}}`,
      'workspace/plain/notes.md': '',
    };
    expect(
      hoverText(members({ runtimeDefaults: '{compaction: {reserve‸Tokens: 1}}' }), configs)!
        .split('\n')
        .slice(-8),
    ).toEqual([
      '| Layer | `a\\|b` | Other projects |',
      '| --- | --- | --- |',
      '| default | `25600` | `25600` |',
      '| profile | `1` | `1` |',
      '| global | `2` | `2` **← wins** |',
      '| global-profile | invalid, so ignored | invalid, so ignored |',
      '| project | `3` **← wins** | – |',
      '| project-profile | – | – |',
    ]);
  });

  test('in a config, only a policy field has one', () => {
    const at = (text: string) => hover(cursorIn({ 'workspace/.nbook/config.json': text }));
    expect(
      at('{"agent": {"profiles": {"a": {"runtime": {"compaction": {"ena‸bled": false}}}}}}')?.markdown,
    ).toMatchObject({
      en: expect.stringContaining('| global-profile | `false` **← wins** |'),
    });
    expect(at('{"agent": {}, "key": "sk-‸secret"}')).toBeUndefined();
  });
});

describe('definition', () => {
  const AROUND = {
    'reference/a.md': '# A\n\n## Voice\n',
    'workspace/.nbook/agent/skills/mine/SKILL.md': '',
    ...profile({}, SYSTEM_ROOT),
  };

  test.each<[Sample, string, string | undefined]>([
    [prompt('<System><Import path="refer‸ence/a.md" heading="Voice" /></System>'), 'reference/a.md', '## Voice'],
    [prompt('<System><Import path={p} /></System>', 'const p = "refer‸ence/a.md";'), 'reference/a.md', undefined],
    [members({ skills: '{include: ["mi‸ne"]}' }), 'workspace/.nbook/agent/skills/mine/SKILL.md', undefined],
    [{ initial: 'book: Type.String()', prompt: '<System>{ctx.initial.bo‸ok}</System>' }, CRITIC, 'book'],
    [members({ settingsForm: `{${FORM}, fields: [{path: "to‸ne"}]}` }), CRITIC, 'tone'],
    [
      members({ tools: 'toolset(...plotReadBindings)', toolKeys: '["get_story‸_tree"]' }),
      CRITIC,
      '...plotReadBindings',
    ],
    [members({ manifest: '{key: "cri‸tic", name: "C"}' }), `${SYSTEM_ROOT}/critic.profile.tsx`, 'key: "critic"'],
  ])('%j', (sample, name, text) => {
    const cursor = cursorIn({ ...AROUND, ...profile(sample) });
    const found = definition(cursor).map(({ path, span }) => [path, span && cursor.files.read(path)!.slice(span)]);
    expect(found).toEqual([[`${MEMORY_ROOT}/${name}`, text]]);
  });
});

describe('the example', () => {
  const text = readFileSync(`${ROOT}/examples/neurobook/${CRITIC}`, 'utf8');

  test('has an outline in which each symbol lies inside its parent', () => {
    const lines = (symbol: DocumentSymbol, indent = ''): string[] => [
      indent + symbol.name,
      ...(symbol.children ?? []).flatMap((child) => {
        expect(child.span.start).toBeGreaterThanOrEqual(symbol.span.start);
        expect(child.span.end).toBeLessThanOrEqual(symbol.span.end);
        return lines(child, `${indent} `);
      }),
    ];
    const outline = symbols(cursorIn(profile(text)));
    expect(outline.flatMap((symbol) => lines(symbol))).toEqual(
      expect.arrayContaining([
        'critic',
        'payloadSchema',
        ' focus?',
        'tools',
        ' get_story_tree',
        ' maxNotes',
        'ProfilePrompt',
        '  Reminder',
      ]),
    );
    // Sticky scroll would pin a symbol of several lines above all that it spans.
    expect(text.slice(outline[0].span.start, outline[0].span.end)).toMatch(/^key: .critic.$/);
  });

  test('answers at any offset, also when it is cut off there', () => {
    for (let offset = 0; offset < text.length; offset += 23) {
      for (const rest of ['', text.slice(offset)]) {
        const cursor = cursorIn(profile(`${text.slice(0, offset)}‸${rest}`));
        const spans = [...completion(cursor), hover(cursor) ?? []].flat().map(({ span }) => span);
        for (const { start, end } of spans) expect([start <= offset, offset <= end]).toEqual([true, true]);
        expect(() => [definition(cursor), symbols(cursor)]).not.toThrow();
      }
    }
  });
});
