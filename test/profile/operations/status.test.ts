import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { workspace } from '../../support/workspace';
import { INSTALLATION, profile, SYSTEM, USER } from './fixtures';

const digest = (text: string) => createHash('sha256').update(text).digest('hex');

/** What the host leaves in the user root after it has compiled one file. */
function compiled(fileName: string, source: string) {
  const entry = { status: 'loaded', fileName, sourceSha256: digest(source), artifactSha: digest('artifact') };
  return {
    [`${USER}/.compiled/manifest.json`]: JSON.stringify({ compilerVersion: 11, profiles: { one: entry } }),
    [`${USER}/.compiled/artifacts/${entry.artifactSha}.mjs`]: 'artifact',
  };
}

const OTHERS = {
  'drafts/critic.profile.tsx': profile('critic'),
  'drafts/idea.profile.tsx': profile('idea'),
  'web/user.profile.tsx': 'export default () => <div />;',
};

test('it lists every profile by file, and tells which is in effect', async () => {
  const { profiles } = await workspace({ ...INSTALLATION, ...OTHERS }).json('profile', 'status');
  expect(profiles.map(({ file, source, active, overrides }) => [file, source, active, overrides])).toEqual([
    [`${SYSTEM}/director.profile.tsx`, 'system', true, null],
    [`${SYSTEM}/researcher.profile.tsx`, 'system', false, null],
    ['drafts/critic.profile.tsx', 'loose', true, null],
    ['drafts/idea.profile.tsx', 'loose', true, null],
    [`${USER}/critic.profile.tsx`, 'user', true, null],
    [`${USER}/researcher.profile.tsx`, 'user', true, `${SYSTEM}/researcher.profile.tsx`],
  ]);
});

test.each([
  [['researcher'], `${USER}/researcher.profile.tsx`],
  [['researcher', '--system'], `${SYSTEM}/researcher.profile.tsx`],
  [['director', `${SYSTEM}/director.profile.tsx`], `${SYSTEM}/director.profile.tsx`],
  [['critic'], `${USER}/critic.profile.tsx`],
  [['idea'], 'drafts/idea.profile.tsx'],
])('the target %j is one file', async (args, file) => {
  const { profiles } = await workspace({ ...INSTALLATION, ...OTHERS }).json('profile', 'status', ...args);
  expect(profiles.map((each) => each.file)).toEqual([file]);
});

test.each([
  [['critik'], 'Did you mean "critic"?'],
  [['critic', '--system'], 'No system profile'],
  [['web/user.profile.tsx'], 'is no profile file'],
])('the target %j is not found', async (args, words) => {
  const { error } = await workspace({ ...INSTALLATION, ...OTHERS }).json('profile', 'status', ...args);
  expect(error).toEqual({ code: 'profile-not-found', message: expect.stringContaining(words) });
});

test('--check fails only for a profile that is in effect and not loaded', async () => {
  const override = `${USER}/researcher.profile.tsx`;
  const ws = workspace({ ...INSTALLATION, ...compiled('researcher.profile.tsx', INSTALLATION[override]) });
  const run = (...flags: string[]) =>
    ws.run('profile', 'status', override, `${SYSTEM}/researcher.profile.tsx`, ...flags);
  expect((await run('--check')).status).toBe(0);
  ws.write({ [override]: profile('researcher', 'Changed.') });
  expect((await run('--check')).status).toBe(1);
  expect(await run()).toMatchObject({ status: 0, stdout: expect.stringContaining('The source changed') });
});

test('`local` follows our own artifact', async () => {
  const ws = workspace(INSTALLATION);
  const local = async () => (await ws.json('profile', 'status', 'critic')).profiles[0].local;
  expect(await local()).toBe('none');
  await ws.run('profile', 'compile', 'critic');
  expect(await local()).toBe('fresh');
  ws.write({ [`${USER}/critic.profile.tsx`]: profile('critic', 'Changed.') });
  expect(await local()).toBe('stale');
});

test.each(['en', 'zh-CN'])('the files stand in one column in %s, whatever their status', async (language) => {
  const override = `${USER}/researcher.profile.tsx`;
  const ws = workspace({ ...INSTALLATION, ...compiled('researcher.profile.tsx', 'earlier') });
  const { stdout } = await ws.run('profile', 'status', override, 'critic', '--lang', language);
  const [first, second] = stdout.split('\n').map((line) => line.indexOf(USER));
  expect(first).toBeGreaterThan(0);
  expect(second).toBe(first);
});
