import { describe, expect, test } from 'vitest';
import { sampleOf } from '../../../server/src/profile/runner/preview/sample';
import { critic, CRITIC, evaluated, profile, SYSTEM_ROOT } from './fixtures';

const config = (agent: object) => JSON.stringify({ agent });

describe('inputs', () => {
  test.each([
    [{ type: 'string', default: 'd', examples: ['e'] }, 'd'],
    [{ type: 'string', examples: ['e'] }, 'e'],
    [{ anyOf: [{ const: false }, { const: true }] }, false],
    [
      {
        type: 'object',
        required: ['a'],
        properties: { a: { type: 'array', minItems: 2, items: { type: 'string' } }, b: {} },
      },
      { a: ['sample-a', 'sample-a'] },
    ],
    [{ type: 'integer', minimum: 0 }, 0],
    [{ type: 'number' }, 1],
    [{}, null],
  ])('the sample of %j', (schema, sample) => expect(sampleOf(schema, 'initial')).toEqual(sample));

  const members =
    'initialSchema: Type.Object({chapter: Type.Object({n: Type.Integer({minimum: 1})})}, {additionalProperties: false})';

  test.each([
    ['--initial', '{"chapter": {"n": "3"}}', 'initial.chapter.n must be an integer'],
    ['--input-json', '{}', 'initial.chapter is required'],
    ['--initial', '{"chapter": {"n": 1}, "extra": 1}', 'initial.extra'],
    ['--payload', 'sample', 'payloadSchema'],
    ['--settings', '{"tone": "x"}', 'settings.tone'],
    ['--vars', '[1]', 'vars'],
  ])('%s %s is refused', async (flag, value, message) => {
    const { error } = await critic({ members }).preview(flag, value);
    expect(error).toMatchObject({
      code: 'invalid-input',
      message: expect.stringContaining(message),
      schemas: { payload: null },
    });
  });

  test('malformed JSON, a missing file and no target are wrong calls', async () => {
    const { run } = critic({});
    for (const args of [['critic', '--initial', '{a}'], ['critic', '--vars', '@none.json'], []]) {
      expect((await run('profile', 'preview', ...args)).status).toBe(2);
    }
  });

  test('the flags reach ctx', async () => {
    const args = [
      '--payload',
      'sample',
      '--message',
      '你好',
      '--client-state',
      '@state.json',
      '--project',
      'workspace/novel',
    ];
    const found = await evaluated(
      '[ctx.invocation, ctx.session.projectPath, ctx.runtime.pendingUserMessage.content, ctx.home ?? "none"]',
      { members: 'payloadSchema: Type.Object({path: Type.String()})' },
      { 'state.json': '\uFEFF{"ide": {}}', 'workspace/novel/project.yaml': '' },
      ...args,
    );
    expect(found).toEqual([
      { caller: { kind: 'user' }, payload: { path: 'sample-path' }, message: '你好', clientState: { ide: {} } },
      'workspace/novel',
      [{ type: 'text', text: '你好' }],
      'none',
    ]);
  });

  test('a profile that needs a project gets a sample one, and otherwise the first failure counts', async () => {
    expect(await critic({ body: 'ctx.session.currentProject.workspace;' }).preview()).toMatchObject({
      project: 'sample-project',
      notes: [{ code: 'sample-project' }],
    });
    const { error } = await critic({ body: 'throw new Error(`with ${ctx.session.currentProjectRoot}`);' }).preview();
    expect(error).toMatchObject({ message: 'with undefined', line: 7 });
    expect((await critic({}).preview('--project', 'none')).error.code).toBe('project-not-found');
  });
});

describe('settings', () => {
  const members = `settingsForm: {schema: Type.Object({tone: Type.String(), rounds: Type.Integer()}), defaults: {tone: "calm", rounds: 1},
    fields: [{path: "tone", component: "radio", label: "Tone", options: [{value: "calm", label: "C"}, {value: "sharp", label: "S"}]}]}`;
  const stored = (settings: object) =>
    critic({ members }, { 'workspace/.nbook/config.json': config({ profiles: { critic: { settings } } }) });

  test('only keys of the defaults are merged, and the flag comes last', async () => {
    const result = await stored({ tone: 'sharp', rounds: 2, old: 1 }).preview('--settings', '{"rounds": 3}');
    expect([result.settings, result.notes]).toEqual([{ tone: 'sharp', rounds: 3 }, []]);
  });

  test.each([
    { tone: 'sharp', rounds: 'two' },
    { tone: 'loud', rounds: 2 },
  ])('%j falls back to the defaults', async (settings) => {
    expect(await stored(settings).preview()).toMatchObject({
      settings: { tone: 'calm', rounds: 1 },
      notes: [{ code: 'settings-fallback' }],
    });
  });

  test("a wrong value is the user's fault in the flag, and the author's in the defaults", async () => {
    expect((await stored({}).preview('--settings', '{"rounds": 0.5}')).error.code).toBe('invalid-input');
    expect((await critic({ members: members.replace('rounds: 1', 'rounds: "1"') }).preview()).error.code).toBe(
      'render-failed',
    );
  });
});

describe('policy', () => {
  test('one invalid field drops its group from that layer alone', async () => {
    const { runtime, runtimeLayers, notes } = await critic(
      { members: 'runtimeDefaults: {compaction: {reserveTokens: 10}}' },
      {
        'workspace/.nbook/config.json': config({
          profileRuntimeDefaults: {
            compaction: { reserveTokens: 20, trigger: { kind: 'percent', value: 80 } },
            summarizer: { enabled: true },
          },
        }),
      },
    ).preview();
    expect(runtime).toMatchObject({ compaction: { reserveTokens: 10, prompt: null }, summarizer: { enabled: true } });
    expect(runtimeLayers).toMatchObject({ 'compaction.reserveTokens': 'profile', 'summarizer.enabled': 'global' });
    expect(notes).toMatchObject([{ code: 'config-ignored' }]);
  });

  test('a top-level declaration counts only when the host is unknown', async () => {
    const members =
      'compaction: {reserveTokens: 5, enabled: false, older: 1}, runtimeDefaults: {compaction: {reserveTokens: 6}}';
    expect((await critic({ members }).preview()).runtime.compaction).toMatchObject({
      reserveTokens: 6,
      enabled: false,
    });
    expect((await critic({ members }, { 'profile-sdk/index.ts': '' }).preview()).runtime.compaction.enabled).toBe(true);
  });
});

test('report_result has data only when its schema has properties', async () => {
  const schemaWith = async (members: string) => (await critic({ members }).preview()).reportResultSchema;
  const output = 'outputSchema: Type.Object({score: Type.Number()})';
  expect(await schemaWith(output)).toBeNull();
  expect(await schemaWith(`${output}, tools: toolset(builtin.result.main())`)).toMatchObject({
    required: ['result'],
    properties: { result: { type: 'string' }, data: { required: ['score'] } },
  });
  const replaced = await schemaWith(`${output}, tools: toolset(builtin.result.main({dataSchema: Type.Object({})}))`);
  expect(Object.keys(replaced.properties)).toEqual(['result']);
});

test('o200k counts exactly, special tokens as text', async () => {
  const { preview } = critic({
    prompt: '<System>hello world</System><HistorySet><Message>{"<|endoftext|>"}</Message></HistorySet>',
  });
  expect(await preview('--tokenizer', 'o200k')).toMatchObject({
    tokenizer: 'o200k',
    sections: { system: { tokens: 2 }, history: { tokens: 7 } },
  });
  expect(await preview()).toMatchObject({ tokenizer: 'estimate', sections: { system: { tokens: 3 } } });
});

test('plain output has headings, and says what the total leaves out', async () => {
  const { run } = critic({
    prompt: '<System><SkillCatalog /></System><AppendingSet><Message>Go.</Message></AppendingSet>',
  });
  const { stdout } = await run('profile', 'preview', 'critic');
  expect(stdout).toContain('== Appending · 1 token ==\n-- user · line 8 · 1 token --\nGo.\n');
  expect(stdout).toContain("Total: 8 tokens (an estimate; the host's text for the host-only parts is left out)");
  expect((await run('profile', 'preview', 'critic', '--lang', 'zh-CN')).stdout).toContain('系统提示词');
});

test('plain output shows the sample that stood for the input', async () => {
  const { run } = critic({ members: 'initialSchema: Type.Object({chapter: Type.String()})' });
  const { stdout } = await run('profile', 'preview', 'critic');
  expect(stdout).toContain('\nInput: initial = {"chapter":"sample-chapter"}\n');
});

describe('--diff', () => {
  const SYSTEM = `${SYSTEM_ROOT}/builtin/critic.profile.tsx`;
  const prompt = (rule: string) =>
    `<System>{"Be kind.\\n"}{${rule}}</System><AppendingSet><Message>Go.</Message></AppendingSet>`;
  const builtin = { [SYSTEM]: profile({ prompt: prompt('ctx.invocation.message') }) };

  test('shows the lines and tools that an override changes, with the same input', async () => {
    const members = 'tools: toolset(builtin.file.read, builtin.file.bash)';
    const { run } = critic({ top: '\n\n', members, prompt: prompt('"Be brief."') }, builtin);
    const { stdout } = await run('profile', 'preview', 'critic', '--diff', '--message', 'Be long.');
    expect(stdout).toBe(`--- ${SYSTEM}
+++ ${CRITIC}
@@ -1,7 +1,8 @@
 == system ==
 Be kind.
-Be long.
+Be brief.
 == appending · user ==
 Go.
 == tools ==
 read
+bash

System version: 6 tokens
Total: 6 tokens (an estimate)
`);
  });

  test('is empty when only the source differs', async () => {
    const { preview } = critic({ top: '\n\n', prompt: prompt('ctx.invocation.message') }, builtin);
    expect((await preview('--diff')).comparison).toEqual({ file: SYSTEM, tokens: 3, diff: '' });
  });

  test('shows all as changed when very many lines are', async () => {
    const { preview } = critic({ prompt: prompt('"x\\n".repeat(5000)') }, builtin);
    expect((await preview('--diff')).comparison.diff).toContain('@@ -1,6 +1,5006 @@\n-== system ==');
  });

  test('refuses a profile that overrides nothing', async () => {
    expect((await critic({}).preview('--diff')).error.code).toBe('not-an-override');
  });
});
