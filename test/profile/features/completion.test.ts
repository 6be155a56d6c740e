import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../../server/src/core/text/edits';
import { completion } from '../../../server/src/profile/features/completion';
import { cursorIn } from '../../support/findings';
import { appending, members, profile, prompt, tools, type Sample } from '../support';

const AROUND = {
  'reference/风格.md': '# Style\n\n## "Voice"\n',
  'reference/plot/arcs.md': '',
  'assets/workspace/.nbook/agent/skills/outline/SKILL.md': '',
  'workspace/.nbook/agent/skills/mine/SKILL.md': '',
};

const labels = (sample: Sample | string) =>
  completion(cursorIn({ ...AROUND, ...profile(sample) })).map(({ label }) => label);

function accept(sample: Sample, label: string) {
  const cursor = cursorIn({ ...AROUND, ...profile(sample) });
  const { span, text = label, otherEdits = [] } = completion(cursor).find((each) => each.label === label)!;
  return applyEdits(cursor.file, [{ ...span, text }, ...otherEdits]);
}

describe('nodes', () => {
  test.each([
    '<‸',
    '<Hi‸',
    '<System>a</System>\n<‸\n<HistorySet />',
    '{a && <‸}',
    '<If condition={a}><‸</If>',
    '<Sys‸tem></System>',
  ])('offers those of the zone at %j', (text) =>
    expect(labels(prompt(text))).toEqual(['System', 'HistorySet', 'ModelContext', 'AppendingSet', 'If', 'Fragment']),
  );

  test('minds what must be direct, and the style', () => {
    expect(labels(appending('<‸'))).toContain('FileChangeNotice');
    expect(labels(appending('<><‸</>'))).not.toContain('FileChangeNotice');
    expect(labels(appending('<‸'))).not.toContain('RuntimeLocationReminder');
  });

  test('writes a new tag whole, and imports it', () => {
    const text = accept(appending('<Rem‸'), 'Reminder');
    expect(text).toContain('<AppendingSet><Reminder id="$1">$0</Reminder></AppendingSet>');
    expect(text).toContain('toolset, Reminder} from');
  });

  test('changes only the name of a tag that is closed', () =>
    expect(accept(appending('<Task‸ id="a" />'), 'TaskReminder')).toContain('<TaskReminder id="a" />'));

  test('works while another part of the file is broken', () =>
    expect(labels(prompt('<‸', 'const broken = ;'))).toContain('System'));
});

describe('props', () => {
  test.each([
    '<Watch id="a" path="client" ‸ />',
    '<Watch id="a" path="client" ‸',
    '<Watch\nid="a" path="client"\nre‸\n></Watch>',
  ])('%j', (text) => expect(labels(appending(text))).toEqual(['render']));

  test.each(['mode="‸" />', 'mode="mi‸', 'mode={"‸"} />', "mode='f‸ull' />"])('values at %s', (text) =>
    expect(labels(appending(`<FileChangeNotice ${text}`))).toEqual(['off', 'minimal', 'full']),
  );

  test('Import paths go folder by folder, and headings stay text', () => {
    const importing = (props: string) => prompt(`<System><Import ${props} /></System>`);
    expect(labels(importing('path="‸"'))).toContain('reference/');
    expect(labels(importing('path="reference/‸"'))).toEqual(['plot/', '风格.md']);
    expect(accept(importing('path="reference/plot/a‸x.md"'), 'arcs.md')).toContain('path="reference/plot/arcs.md" />');
    expect(accept(importing('path="reference/风格.md" heading="‸"'), '"Voice"')).toContain(
      'heading="&quot;Voice&quot;"',
    );
  });
});

describe('the definition', () => {
  const FORM = 'schema: Type.Object({tone: Type.String(), n: Type.Number()})';

  test.each<[Sample, string[]]>([
    [tools('toolset(builtin.web.‸)'), ['search', 'fetch']],
    [tools('toolset(builtin.result.‸'), ['main']],
    [tools('toolset(builtin.world.execute("‸"))'), ['readonly', 'readwrite']],
    [members({ tools: 'toolset(builtin.file.read, pluginTool("p"))', toolKeys: '["read", "‸"]' }), ['p']],
    [members({ toolKeys: '["‸' }), ['read']],
    [members({ skills: '{include: ["‸"]}' }), ['mine', 'outline']],
    [members({ runtimeDefaults: '{summarizer: {}, ‸}' }), ['compaction', 'fileChangeNotice']],
    [{ top: 'const p = {fileChangeNotice: {di‸}};', members: { runtimeDefaults: 'p' } }, ['diffMaxChars']],
    [members({ runtimeDefaults: '{compaction: {keepRecent: {kind: "‸"}}}' }), ['percent', 'tokens']],
    [members({ settingsForm: `defineLowCodeForm({${FORM}, fields: [{path: "n"}, {path: "‸"}]})` }), ['tone']],
    [members({ settingsForm: `{${FORM}, defaults: {n: 1, ‸}}` }), ['tone']],
  ])('%j', (sample, wanted) => expect(labels(sample)).toEqual(wanted));

  test('a factory is called', () =>
    expect(accept(tools('toolset(builtin.result.‸)'), 'main')).toContain('toolset(builtin.result.main())'));

  test('members that are absent, on a line without its comma', () => {
    const [text] = Object.values(profile());
    const found = labels(text.replace('  tools:', '  out‸\n  tools:'));
    expect(found).toEqual(expect.arrayContaining(['outputSchema', 'toolKeys']));
    for (const absent of ['tools', 'prepare', 'compaction', 'sidecars']) expect(found).not.toContain(absent);
  });
});

describe('ctx', () => {
  const reading = (code: string, top?: string): Sample => ({
    top,
    initial: 'book: Type.Object({title: Type.String()})',
    members: { payloadSchema: 'WriterPayloadSchema' },
    prompt: `<System>{${code}}</System>`,
  });

  test.each([
    [reading('ctx.initial.‸'), ['book']],
    [reading('`${ctx.initial.book.t‸}`'), ['title']],
    [reading('ctx.invocation?.payload?.‸'), ['path', 'chapterId', 'context']],
    [
      reading('f(ctx)', 'function f({}, c: ProfilePrepareContext) { const {initial} = c; return initial.‸\n}'),
      ['book'],
    ],
    [reading('f(ctx)', 'function f(c) { const {‸} = c.initial; }'), ['book']],
    [reading('other.initial.‸'), []],
  ])('%j', (sample, wanted) => expect(labels(sample)).toEqual(wanted));
});

test.each([
  prompt('<System>plain ‸ text</System>'),
  { top: '// builtin.‸' },
  { top: 'const a = {‸};' },
  { top: 'const a = "builtin.‸";' },
])('offers nothing in %j', (sample) => expect(labels(sample)).toEqual([]));

test('offers nothing in a file that is no profile', () =>
  expect(completion(cursorIn({ 'app/user.profile.tsx': 'export default () => <‸' }))).toEqual([]));
