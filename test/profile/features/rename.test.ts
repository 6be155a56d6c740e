import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LspClient } from '../../support/lspClient';
import { workspace } from '../../support/workspace';
import { CRITIC, profile, sampleText, SYSTEM_ROOT, USER_ROOT } from '../support';

const GLOBAL = 'workspace/.nbook/config.json';
const PROJECT = 'workspace/novel/.nbook/config.json';
const TESTS = `${USER_ROOT}/critic.profile.test.json`;

/** `§` is the setting's name, `¶` a key that a shorthand gains, and `KEY` the profile's key. */
const TEMPLATE = {
  [CRITIC]: sampleText({
    key: 'KEY',
    top: 'import {form} from "./form";\nimport {part} from "./part";',
    initial: 'tone: Type.String()',
    members: { settingsForm: 'form' },
    prompt: '<System>{ctx.settings.§}{ctx.settings?.["§"]}{ctx.initial.tone}{part(ctx, ctx.settings)}</System>',
  }),
  [`${USER_ROOT}/form.ts`]: `import {Type, type Static} from 'nbook/profile-sdk';
const tone = 'kind';
const Schema = Type.Object({§: Type.String(), depth: Type.Number()});
export type Settings = Static<typeof Schema>;
const base = {'§': '', depth: 1};
export const form = {
  schema: Schema,
  defaults: {...base, ¶tone},
  fields: [{path: '§', component: 'text', label: 'tone'}],
  validate: (value) => (value.§ ? [] : [{path: '§', message: 'tone'}]),
};
`,
  [`${USER_ROOT}/part.ts`]: `\uFEFFimport type {Settings} from "./form";\r
export const pick = (all: Settings[]) => all.map((each: Settings): Settings["§"] => each.§);\r
export function part({settings: {§: first}}, given, other = {tone: 1}) {\r
  const {¶tone = "😀"} = given ?? {};\r
  return first + tone + other.tone;\r
}\r
`,
  [GLOBAL]: `{"apiKey":"tone", "agent": {"defaultProfileKey": {"novel": "KEY"},\r\n\t"profiles": {"KEY": {"settings": { "§" : "tone" }}, "other": {"settings": {"tone": 1}}}}}`,
  [PROJECT]: '{"agent": {"profiles": {"KEY": {"settings": {"depth": 2.0, "§": "dry"}}}}}\n',
  [TESTS]:
    '// tone\n{"version": 1, "tests": [{"name": "tone", "initial": {"tone": ""}, "settings": {"§": "dry"}, "expect": {"snapshot": true}}]}\n',
};

const filesWith = (name: string, key = 'critic') =>
  Object.fromEntries(
    Object.entries(TEMPLATE).map(([path, text]) => [
      path.replace('/critic.', `/${key}.`),
      text
        .replaceAll('§', name)
        .replaceAll('¶', name === 'tone' ? '' : `${name}: `)
        .replaceAll('KEY', key),
    ]),
  );

function setUp(others = {}) {
  const before: Record<string, string> = { ...filesWith('tone'), ...others };
  const space = workspace(before);
  const expectFiles = (files: Record<string, string>) =>
    expect(Object.fromEntries(Object.keys(files).map((name) => [name, space.read(name)]))).toEqual(files);
  const expectRefusal = async (words: string, ...args: string[]) => {
    expect((await space.json('profile', ...args)).error.message).toContain(words);
    expectFiles(before);
  };
  return { ...space, before, expectFiles, expectRefusal };
}

describe('a field', () => {
  const RENAME = ['rename-field', 'critic', 'settings.tone'];

  test('is renamed in code, helpers, tests and configs, and no other byte changes', async () => {
    const { json, expectFiles, before } = setUp();
    expect((await json('profile', ...RENAME, 'mood', '--dry-run')).edited).toHaveLength(6);
    expectFiles(before);
    expect((await json('profile', 'references', 'critic', 'settings.tone')).references).toHaveLength(12);
    await json('profile', ...RENAME, 'mood');
    expectFiles(filesWith('mood'));
  });

  test('a name with a dash is read in brackets', async () => {
    const { json, read, findings } = setUp();
    await json('profile', ...RENAME, 'my-tone');
    expect(read(CRITIC)).toContain('{ctx.settings["my-tone"]}');
    expect((await findings()).filter((each) => each.includes('syntax'))).toEqual([]);
  });

  test('follows into each profile that shares the schema', async () => {
    const editor = (name: string) =>
      profile({
        key: 'other',
        top: 'import {form} from "./form";',
        members: { settingsForm: 'form' },
        prompt: `<System>{ctx.settings.${name}}</System>`,
      });
    const { json, expectFiles, read } = setUp(editor('tone'));
    await json('profile', ...RENAME, 'mood');
    expectFiles(editor('mood'));
    expect(read(GLOBAL)).toContain('{"mood": 1}');
  });

  test.each([
    ['already has a field', 'depth', {}],
    ['no valid name', 'a.b', {}],
    ['cannot be read as JSON', 'mood', { [PROJECT]: '{"agent": {"tone"' }],
    [
      'already has an entry',
      'mood',
      { [PROJECT]: '{"agent": {"profiles": {"critic": {"settings": {"mood": 1, "tone": 2}}}}}' },
    ],
    ['syntax error', 'mood', { [`${USER_ROOT}/part.ts`]: 'export const part = (' }],
    [
      'declares a field of its own',
      'mood',
      profile({
        key: 'other',
        top: 'import {part} from "./part";',
        members: { settingsForm: '{schema: Type.Object({tone: Type.String()})}' },
        prompt: '{part(ctx, ctx.settings)}',
      }),
    ],
  ])('changes nothing: %s', (words, name, others) => setUp(others).expectRefusal(words, ...RENAME, name));

  test('of a contract refuses, and says why', () =>
    setUp(profile({ key: 'finder', members: { initialSchema: 'RetrievalInitialSchema' } })).expectRefusal(
      'RetrievalInitialSchema, a contract',
      ...['rename-field', 'finder', 'initial.prompt', 'query'],
    ));

  test('a write that fails takes back those before it', async () => {
    const { path, expectRefusal } = setUp();
    fs.chmodSync(path(PROJECT), 0o444);
    await expectRefusal('read-only', ...RENAME, 'mood');
  });
});

describe('a profile', () => {
  const snapshot = (key: string) => ({ [`${USER_ROOT}/__snapshots__/${key}/tone.md`]: 'Be kind.\n' });

  test('takes along its file, tests, snapshots, importers and entries, and names its home', async () => {
    const importer = (key: string) => profile({ key: 'b', top: `import "./${key}.profile.js";` });
    const { json, expectFiles, exists } = setUp({
      ...snapshot('critic'),
      ...importer('critic'),
      'workspace/novel/agents/critic/a.md': '',
    });
    expect((await json('profile', 'rename', 'critic', 'judge')).notice).toContain('workspace/novel/agents/critic');
    expectFiles({ ...filesWith('tone', 'judge'), ...snapshot('judge'), ...importer('judge') });
    expect([CRITIC, TESTS, `${USER_ROOT}/__snapshots__/critic`].filter(exists)).toEqual([]);
  });

  test.each([
    ['no valid key', '../judge', {}],
    ['another profile has the key', 'writer', {}],
    ['already exists', 'judge', { ...snapshot('critic'), ...snapshot('judge') }],
    ['is a builtin', 'judge', profile({}, SYSTEM_ROOT)],
    ['already has an entry', 'other', {}],
  ])('changes nothing: %s', (words, key, others) => setUp(others).expectRefusal(words, 'rename', 'critic', key));
});

test('over LSP, a rename is one edit, and any other name is left to TypeScript', async () => {
  const { root } = setUp(
    profile({ key: 'finder', members: { initialSchema: 'RetrievalInitialSchema' }, prompt: '{ctx.initial.prompt}' }),
  );
  const client = await LspClient.start(root);
  const ask = async (method: string, name: string, at: string, rest = {}) => {
    await client.open(name);
    return client.ask(method, name, at, rest);
  };
  expect(await ask('prepareRename', `${USER_ROOT}/form.ts`, "path: 'to‸ne'")).toMatchObject({ placeholder: 'tone' });
  expect(await ask('prepareRename', CRITIC, 'const Initial‸Schema')).toBeNull();
  const references = (includeDeclaration: boolean) =>
    ask('references', CRITIC, 'settings.to‸ne', { context: { includeDeclaration } });
  expect([(await references(true)).length, (await references(false)).length]).toEqual([12, 11]);
  const { documentChanges } = await ask('rename', CRITIC, '"cri‸tic"', { newName: 'judge' });
  expect(documentChanges.map((each) => each.kind ?? 'edit')).toEqual(['edit', 'edit', 'edit', 'rename', 'rename']);
  await expect(ask('rename', `${USER_ROOT}/finder.profile.tsx`, 'initial.pro‸mpt', { newName: 'a' })).rejects.toThrow(
    'a contract',
  );
  await client.stop();
});
