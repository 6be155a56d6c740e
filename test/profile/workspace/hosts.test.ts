import { afterEach, describe, expect, test, vi } from 'vitest';
import { hostErrorsIn, hostMessageLine } from '../../../server/src/profile/workspace/hostErrors';
import { placeOf } from '../../../server/src/profile/workspace/roots';
import { expectFindings, expectFixed } from '../../support/findings';
import { MEMORY_ROOT, memoryWorkspace } from '../../support/memoryDisk';
import { check, CRITIC, members, messagesOf, profile, prompt, SYSTEM_ROOT, USER_ROOT } from '../support';

afterEach(() => void vi.unstubAllEnvs());

describe('program and data find each other with no setting', () => {
  const expectPair = (program: string, state: string, systemRoot = `${program}${SYSTEM_ROOT}`) => {
    const user = `${state}${CRITIC}`;
    const project = `${state}workspace/novel/.nbook/agent/profiles/a.profile.tsx`;
    const system = `${systemRoot}/critic.profile.tsx`;
    const { files, path } = memoryWorkspace({ [user]: '', [project]: '', [system]: '' });
    const wanted = { app: path(program || '.'), userRoot: path(state + USER_ROOT), systemRoot: path(systemRoot) };
    expect([user, project, system].map((each) => placeOf(files(), path(each)))).toMatchObject([
      { ...wanted, source: 'user' },
      { ...wanted, source: 'user' },
      { ...wanted, source: 'system' },
    ]);
  };

  test.each([
    ['', ''],
    ['', 'data/'],
    ['app/', 'data/'],
    ['packages/neuro-book/', ''],
    ['Local/Programs/NeuroBook/', 'Local/NeuroBook/data/'],
    ['Support/NeuroBook/installation/', 'Support/NeuroBook/data/'],
    ['neuro-book/', 'Library/Application Support/NeuroBook/data/'],
  ])('%j and %j', (program, state) => expectPair(program, state));

  test('for all users of Windows', () => {
    vi.stubEnv('ProgramFiles', `${MEMORY_ROOT}/Program Files`).stubEnv('LOCALAPPDATA', `${MEMORY_ROOT}/Local`);
    expectPair('Program Files/NeuroBook/', 'Local/NeuroBook/data/');
  });

  test('a built program', () => expectPair('', 'data/', `.output/server/${SYSTEM_ROOT}`));
});

describe("the host's source outranks our tables", () => {
  const allowing = (...modules: string[]) => ({
    'profile-sdk/index.ts': '',
    'server/agent/profiles/profile-artifact-compiler.ts': `check({allowedSdkSpecifiers: [\r\n'nbook/profile-sdk', ${modules.map((each) => `'${each}'`).join()}]})`,
  });
  const lore = 'import type {ReadyProjectSessionRef} from "nbook/profile-sdk/lore";';

  test('in which imports it allows', async () => {
    await check({ top: lore }, allowing('nbook/profile-sdk/lore'));
    await check(
      { top: 'import ⟦forbidden-import~only nbook/profile-sdk, Node|"nbook/profile-sdk/writing"⟧;' },
      allowing(),
    );
  });

  test.each([
    ["a module below the SDK, when the host's list is not known", lore, {}],
    [
      'a name that the file also takes from the SDK',
      'import type {Type as HostType} from "nbook/server/types";',
      allowing(),
    ],
  ])('no safe fix rewrites %s', async (_, top, host) => {
    const files = { ...host, ...profile({ top }) };
    expect(await messagesOf(files, 'forbidden-import')).toHaveLength(1);
    await expectFixed(files, files);
  });

  test('in policy groups and fields, in a profile and in a config', async () => {
    const policy = '{"auxiliary": {"modelKey": "small"}, "compaction": {"model": "x"}}';
    await check(members({ runtimeDefaults: policy }), {
      'server/agent/profiles/profile-runtime-settings.ts': 'const defaults = {auxiliary: {}, compaction: {model}};',
      'workspace/.nbook/config.json': `{"agent": {"profileRuntimeDefaults": ${policy}}}`,
    });
    await check(members({ runtimeDefaults: '{⟦runtime-defaults|reserveTokens: 1⟧}' }), {
      'profile-sdk/contracts.ts': 'type Policy = {compaction?: {reserveTokens?: number}};',
    });
  });

  test.each([
    ['type Profile = {compaction?: Plan};', 0],
    ['type Profile = {manifest: {}; runtimeDefaults?: Policy; compaction?: Plan};', 0],
    ['type Policy = {compaction?: {}}; type Profile = {runtimeDefaults?: Policy};', 1],
  ])('in a top-level compaction: %s', async (types, count) => {
    const files = { 'server/agent/profiles/types.ts': types, ...profile(members({ compaction: '{}' })) };
    expect(await messagesOf(files, 'legacy-member')).toHaveLength(count);
  });
});

test("a monorepo's references and docs are found, and a heading's slip has a fix", async () => {
  const root = `packages/neuro-book/${SYSTEM_ROOT}`;
  const texts = { 'packages/neuro-book/assets/reference/a.md': '# The "calm" voice\n', 'docs/b.md': '' };
  const importing = (rest: string) =>
    profile(prompt(`<System><Import path="docs/b.md" /><Import ${rest} /></System>`), root);
  await expectFindings({ ...texts, ...importing('path=⟦import-missing|"reference/gone.md"⟧') });
  await expectFixed(
    { ...texts, ...importing(`path="reference/a.md" heading='The "calm" vioce'`) },
    importing('path="reference/a.md" heading={"The \\"calm\\" voice"}'),
    { unsafe: true },
  );
});

test.each([
  members({ tools: 'toolset(builtin.agent.attach)' }),
  members({ tools: 'toolset(builtin.world.execute("readwrite"), builtin.world.execute("readonly"))' }),
  members({ tools: 'toolset(builtin.file.write)', toolKeys: '["nowrite"]' }),
  { initial: 'maxWords: Type.Number()', prompt: '<System>{ctx.initial.minWords}</System>' },
  { initial: 'released: Type.Boolean()', prompt: '<System>{ctx.initial.unreleased}</System>' },
  prompt('<System><Import path="AGENTS.md" unrequired /></System>'),
])('no automatic fix may turn a meaning round: %j', (sample) =>
  expectFixed(profile(sample), profile(sample), { unsafe: true }),
);

test("the host's errors are read with their lines", () => {
  const build = 'Build failed with 1 error:\na.profile.tsx:4:8: ERROR: No matching export';
  const output = [
    '- ok: ok.profile.tsx -> .compiled/artifacts/1.mjs',
    `- a: a.profile.tsx -> compile_failed\n  [compile_failed] ${build}`,
    '- b: old/b.profile.tsx -> compile_failed\n  [compile_failed] boom\nagain\n',
  ].join('\n');
  expect(hostErrorsIn(output, MEMORY_ROOT, `${MEMORY_ROOT}/root`)).toEqual([
    { path: `${MEMORY_ROOT}/root/a.profile.tsx`, line: 4, message: 'No matching export' },
    { path: `${MEMORY_ROOT}/root/old/b.profile.tsx`, line: null, message: 'boom again' },
  ]);
  expect(hostMessageLine(build)).toBe('a.profile.tsx:4:8: ERROR: No matching export');
});
