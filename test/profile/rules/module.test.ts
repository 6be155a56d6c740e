import { describe, expect, test } from 'vitest';
import { checkInMemory, expectFindings, expectFixed } from '../../support/findings';
import { check, CRITIC, fixes, KIT, members, messagesOf, profile, sampleText, USE_KIT } from '../support';

const SOUND = sampleText();

describe('which files are profiles', () => {
  test('a React page with our ending is left alone', () =>
    expectFindings({ 'app/user.profile.tsx': '// not nbook/anything\nexport const a = <div>;\n' }));

  test('a loose file counts once it imports from the host', () =>
    expectFindings({ 'drafts/a.profile.ts': '⟦default-export⟧import {Type} from "nbook/profile-sdk";\n' }));

  test('an empty file under a root lacks its export', () => check('⟦default-export⟧'));
});

describe('syntax', () => {
  test('is the only finding of a half-typed file', () =>
    check({ key: 'other', stem: 'critic', members: { toolkeys: '[]' }, prompt: '<⟦syntax|System⟧>Hello' }));

  test('speaks Chinese for a common fault', async () => {
    const { diagnostics } = await checkInMemory(profile({ prompt: '<System>Hello' }));
    expect(diagnostics[0].message.zh).toBe('语法错误：JSX 元素“System”缺少结束标签。');
  });

  test.each([
    ['<System>{profileText`Read `a.md` first.`}</System>', 'write \\u0060'],
    ['<System>{[1，2]}</System>', 'full-width ， with ,'],
    ['<Reminder id=“tone” />', 'full-width “ with "'],
    ['<!-- later -->', '{/* … */}'],
  ])('names the cause in %s', async (prompt, cause) => {
    const { diagnostics } = await checkInMemory(profile({ prompt }));
    expect(diagnostics.map(({ message }) => message.en)).toEqual([expect.stringContaining(cause)]);
  });

  test('every prefix of a profile gives at most one syntax finding, and no crash', async () => {
    for (let end = 0; end < SOUND.length; end += 3) {
      const rules = (await checkInMemory(profile(SOUND.slice(0, end)))).diagnostics.map(({ rule }) => rule);
      expect(rules).not.toContain('core/internal-error');
      if (rules.includes('profile/syntax')) expect(rules).toHaveLength(1);
    }
  });
});

describe('default-export', () => {
  test.each(['function () {}', 'class {}', '"critic";', '() => 1;'])('reports export default %s', (value) =>
    check(`\n⟦default-export|export default ${value}⟧\n`),
  );

  test.each([
    'export {default} from "./kit";',
    'export {kit as default} from "./kit";',
    `${USE_KIT} export default kit.make({tools: []});`,
    'let p = 1; export default p;',
    'module.exports = {};',
  ])('is silent for %s', (text) => check(text, KIT));

  test('follows an export list', () =>
    check(
      `${sampleText({ members: { '⟦unknown-member|toolkeys⟧': '[]' } }).replace('export default', 'const p =')}export {p as default};`,
    ));

  test('reads a bare object', () =>
    check('export default ⟦missing-member|{⟧\n manifest: {key: "critic", name: "C"}, tools: {}, prepare() {}};'));

  test('exports the only call', async () => {
    await expectFixed(profile(SOUND.replace('export default ', '')), profile(SOUND), { unsafe: true });
    const named = SOUND.replace('export default', 'const p =');
    await expectFixed(profile(named), profile(`${named}\nexport default p;\n`), { unsafe: true });
  });
});

describe('conventional exports', () => {
  const hidden = SOUND.replace('export const InitialSchema', 'const InitialSchema');

  test('a const is exported by the safe fix', () => expectFixed(profile(hidden), profile(SOUND)));

  test.each(['export {InitialSchema};', 'export * from "./kit";'])('%s may export it', (line) =>
    check(hidden + line, KIT, ['missing-export']),
  );

  const PAYLOAD =
    'export const ⟦schema-not-wired|PayloadSchema⟧ = Type.Object({});\nexport type P = typeof PayloadSchema;';

  test('typeof is no use of a schema', () => check({ top: PAYLOAD }));
  test('the fix wires it', () =>
    fixes({ top: PAYLOAD }, { top: PAYLOAD.replace(/⟦.*\||⟧/g, ''), members: { payloadSchema: 'PayloadSchema' } }));
  test('a schema that is used otherwise is fine', () =>
    check({
      top: 'export const OutputSchema = Type.Object({});',
      members: { tools: 'toolset(builtin.result.main({dataSchema: OutputSchema}))' },
    }));
});

describe('members', () => {
  test('each missing one is reported, and inserted', async () => {
    const text =
      "import {defineAgentProfile} from 'nbook/profile-sdk';\nexport default defineAgentProfile({\n  prepare() {},\n});\n";
    expect(await messagesOf(profile(text), 'missing-member')).toHaveLength(3);
    const { run, writer, content, path } = await checkInMemory(profile(text));
    await run.fix(writer, { unsafe: true });
    expect(run.diagnostics().filter(({ severity }) => severity !== 'info')).toEqual([]);
    expect(content.get(path(CRITIC))!.toString()).toContain("  manifest: {key: 'critic', name: 'critic'},\n");
  });

  test('nothing is missing from an open definition, but what is written is checked', () =>
    check(`${USE_KIT}\nexport default {...kit, manifest: {key: "critic", name: "C", ⟦manifest|version: 0⟧}};`, KIT));

  test('a known spread brings its members, and their faults stay where they are written', () =>
    check(
      'const base = {tools: {}, ⟦unknown-member|tolls⟧: 1, initialSchema: {}};\nexport default {...base, manifest: {key: "critic", name: "C"}, prepare() {}};',
    ));

  test('a misspelt member is renamed', () => fixes(members({ toolkeys: '[]' }), members({ toolKeys: '[]' })));

  test('a fork vouches for its members, by whole words', async () => {
    const host = { 'server/agent/profiles/types.ts': 'type D = {budget: number; allowedToolKeys: string[]};' };
    await check(members({ budget: '1', allowedToolKeys: '[]', '⟦unknown-member|budge⟧': '1' }), host);
  });

  test('context and prepare', async () => {
    await check(
      sampleText({ members: { context: undefined } }).replace(
        'default defineAgentProfile',
        'default ⟦context-prepare|defineAgentProfile⟧',
      ),
    );
    await check(sampleText(members({ prepare: '() => ({})' })).replace('context:', '⟦context-prepare|context⟧:'));
    await check(members({ prepare: 'undefined' }));
  });

  test.each([
    '{⟦manifest|key: " "⟧, name: "C"}',
    '{key: "critic", ⟦manifest|name: 3⟧}',
    '⟦manifest|{key: "critic"}⟧',
    '{key: "critic", name: "C", ⟦manifest|version: -1⟧}',
    '{key: "critic", name: "C", ⟦manifest|version: "2"⟧}',
    '⟦manifest|"critic"⟧',
    '{key: "critic", name: `C${1}`, version: undefined}',
  ])('manifest: %s', (manifest) => check(members({ manifest })));

  test('with a home, the key must be a folder name', async () => {
    await check({ stem: '审稿', members: { manifest: '{key: "审稿", name: "C"}' } });
    await check({
      stem: '审稿',
      members: { manifest: '{⟦manifest|key: "审稿"⟧, name: "C"}', home: 'defineProfileHome({})' },
    });
  });

  test.each([
    { capabilities: '{creation: ⟦invalid-option|"private"⟧}' },
    { skills: '{include: ["a", ⟦invalid-option|"a"⟧, ⟦invalid-option|" "⟧]}' },
    { skills: '⟦invalid-option|["a"]⟧' },
    { skills: '{include: ⟦invalid-option|"a"⟧}' },
    { skills: '{include: []}', capabilities: '{}' },
  ])('options: %o', (options) => check(members(options)));
});

describe('earlier contracts', () => {
  const older = {
    top: 'const title = (c) => c.input.title;',
    members: {
      initialSchema: undefined,
      tools: undefined,
      inputSchema: 'InitialSchema',
      allowedToolKeys: '["read", "report_result", "mine"]',
    },
    initial: 'title: Type.String()',
    prompt: '<System>{ctx.input.title}{title(ctx)}</System>',
  };

  test('the migration renames, and builds a toolset', () =>
    fixes(
      older,
      {
        top: 'const title = (c) => c.initial.title;',
        members: { tools: 'toolset(builtin.file.read, builtin.result.main(), pluginTool("mine"))' },
        initial: older.initial,
        prompt: '<System>{ctx.initial.title}{title(ctx)}</System>',
      },
      { imports: 'builtin, pluginTool, toolset' },
    ));

  test('on an earlier host it is one info, with no fix', async () => {
    const { diagnostics } = await checkInMemory({ ...profile(older), 'server/agent/profiles/types.ts': 'inputSchema' });
    expect(diagnostics.map(({ rule, severity, fixes }) => [rule, severity, fixes])).toEqual([
      ['profile/older-contract', 'info', []],
    ]);
  });

  test('allowedToolKeys in place of tools is one fault', () =>
    check(members({ tools: undefined, '⟦removed-member|allowedToolKeys⟧': '["read"]' })));

  test('only one mainRun member becomes toolKeys', () =>
    fixes(
      members({ mainRunToolKeys: '["read"]', mainRunAllowedToolKeys: '[]' }),
      members({ toolKeys: '["read"]', mainRunAllowedToolKeys: '[]' }),
      { unsafe: false },
    ));

  test('both top-level policies move into one runtimeDefaults', () =>
    fixes(
      members({ summarizer: '{enabled: true}', compaction: '{enabled: false}' }),
      members({ runtimeDefaults: '{summarizer: {enabled: true}, compaction: {enabled: false}}' }),
    ));

  test('sidecars are out of date in the sdk style', () => check(members({ '⟦legacy-member|sidecars⟧': '[]' })));
});
