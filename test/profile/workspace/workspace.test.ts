import { describe, expect, test, vi } from 'vitest';
import { Analysis } from '../../../server/src/core/checking/analysis';
import { sha256 } from '../../../server/src/core/digest';
import * as parser from '../../../server/src/profile/model/syntax/parse';
import { profilesInEffect } from '../../../server/src/profile/workspace/catalog';
import { placeOf } from '../../../server/src/profile/workspace/roots';
import { hostStatusOf } from '../../../server/src/profile/workspace/status';
import { registry } from '../../../server/src/service';
import { MEMORY_ROOT, memoryWorkspace } from '../../support/memoryDisk';
import { CRITIC, profile, sampleText, SYSTEM_ROOT, USER_ROOT } from '../support';

describe('places', () => {
  test.each([
    [`app/${USER_ROOT}/x/a.profile.tsx`, 'user', '/app', '/app/workspace'],
    [`app/${SYSTEM_ROOT}/builtin/a.profile.tsx`, 'system', '/app', '/app/workspace'],
    [`other/${SYSTEM_ROOT}/a.profile.tsx`, 'system', '/other', '/other/data'],
    ['drafts/a.profile.tsx', 'loose', '', '/workspace'],
  ])('%s is %s', (name, source, app, workspace) => {
    const memory = memoryWorkspace(profile({}, 'other/data/.nbook/agent/profiles'));
    expect(placeOf(memory.files(), memory.path(name))).toMatchObject({
      source,
      app: MEMORY_ROOT + app,
      workspace: MEMORY_ROOT + workspace,
    });
  });

  test("a user's file is in effect even when it is broken", () => {
    const memory = memoryWorkspace({
      ...profile('export default {'),
      ...profile({}, SYSTEM_ROOT),
      ...profile({ key: 'aide', members: { capabilities: '{creation: "system_only"}' } }, SYSTEM_ROOT),
      ...profile({ key: 'old' }, `${USER_ROOT}/.compiled`),
    });
    const files = memory.files();
    expect(profilesInEffect(files, placeOf(files, memory.path(CRITIC)))).toMatchObject([
      { key: 'aide', source: 'system', name: 'Critic', creationMode: 'system_only' },
      { key: 'critic', source: 'user', name: 'critic', condition: 'broken' },
    ]);
  });
});

describe("the host's status", () => {
  const source = sampleText();
  const artifact = 'export default {};';
  const helper = 'export {};';
  const entry = {
    status: 'loaded',
    fileName: 'critic.profile.tsx',
    sourceSha256: sha256(source),
    sourceBytes: source.length,
    artifactSha: sha256(artifact),
    artifactBytes: artifact.length,
    dependencies: [
      { path: `${USER_ROOT}/kit.ts`, sha256: sha256(helper), bytes: helper.length },
      { path: 'server/absent.ts', sha256: '0', bytes: 1 },
    ],
  };
  const MANIFEST = `${USER_ROOT}/.compiled/manifest.json`;
  const ARTIFACT = `${USER_ROOT}/.compiled/artifacts/${entry.artifactSha}.mjs`;
  const manifest = (changes = {}) => ({
    [MANIFEST]: JSON.stringify({ compilerVersion: 11, profiles: { critic: { ...entry, ...changes } } }),
  });
  const compiler = (version: number) => ({
    'server/agent/profiles/profile-artifact-compiler.ts': `export const PROFILE_ARTIFACT_COMPILER_VERSION = ${version};`,
  });
  const olderEntry = {
    ...entry,
    status: undefined,
    artifactSha: undefined,
    artifactSha256: entry.artifactSha,
    artifactFileName: 'critic.mjs',
  };

  test.each([
    ['loaded', null, compiler(11)],
    [
      'loaded',
      null,
      {
        [MANIFEST]: `\uFEFF${JSON.stringify({ profiles: [olderEntry] })}`,
        [`${USER_ROOT}/.compiled/critic.mjs`]: artifact,
      },
    ],
    ['not_compiled', null, { [MANIFEST]: '{"profiles":' }],
    ['not_compiled', null, manifest({ fileName: 'old/critic.profile.tsx' })],
    ['not_compiled', 'compiler_version', compiler(12)],
    ['compile_failed', 'No.', manifest({ status: 'compile_failed', issues: [{ message: 'No.' }] })],
    ['compile_stale', 'source_changed', profile(source.replaceAll('\n', '\r\n'))],
    ['compile_stale', 'artifact_missing', manifest({ artifactSha: 'ab' })],
    ['compile_stale', 'artifact_changed', { [ARTIFACT]: '' }],
    ['compile_stale', 'dependency_changed', { [`${USER_ROOT}/kit.ts`]: '' }],
  ])('%s, %s', (status, reason, changes) => {
    const memory = memoryWorkspace({
      ...profile(),
      ...manifest(),
      [ARTIFACT]: artifact,
      [`${USER_ROOT}/kit.ts`]: helper,
      ...changes,
    });
    expect(hostStatusOf(memory.files(), memory.path(CRITIC))).toEqual({ status, reason });
  });
});

test('a keystroke parses one file, and still reaches the findings of its siblings', async () => {
  const siblings = Array.from({ length: 120 }, (_, index) => profile({ key: `p${index}` }));
  const memory = memoryWorkspace(Object.assign(profile(), ...siblings));
  const files = memory.files();
  const analysis = new Analysis(registry, files);
  const parse = vi.spyOn(parser, 'parse');
  for (const path of memory.content.keys()) analysis.add(path);
  await analysis.update();
  expect(parse.mock.calls.length).toBeLessThanOrEqual(2 * memory.content.size);

  parse.mockClear();
  files.setOpenText(memory.path(CRITIC), sampleText({ key: 'p7' }));
  await analysis.update();
  expect(parse).toHaveBeenCalledTimes(1);
  expect(analysis.diagnosticsOf(memory.path(`${USER_ROOT}/p7.profile.tsx`))).toMatchObject([
    { rule: 'profile/duplicate-key' },
  ]);
});
