import { expect, test } from 'vitest';
import { workspace } from '../../support/workspace';
import { LITE, OWN, readme, WORKSPACE } from '../fixtures';

const CALLS = ['profile-lite', 'profile-standard', 'profile-closed-loop'].flatMap((tier) => [
  { tier, flags: [] },
  { tier, flags: ['--workspace', '--lang', 'zh-CN'] },
]);

test.each(CALLS)('$tier $flags has no finding', async ({ tier, flags }) => {
  const ws = workspace({ 'package.json': '{"version": "3.0.0"}' });
  expect((await ws.run('init', 'devcodex', '--tier', tier, ...flags)).status).toBe(0);
  expect(await ws.findings()).toEqual([]);
  expect((await ws.json('config')).profile.tier).toBe(tier);
  expect((await ws.json('init', 'devcodex', ...flags)).created).toEqual([]);
});

test('existing files are kept, and a kept README that would block plans is named', async () => {
  const ws = workspace({ [`${OWN}/README.md`]: '# Mine\n', [`${OWN}/05-交付发布规范.md`]: '# Ours\n' });
  const { stdout } = await ws.run('init', 'devcodex', '--tier', 'profile-closed-loop');
  expect(stdout).toContain('Declare profile-closed-loop in README.md too');
  expect(ws.read(`${OWN}/README.md`)).toBe('# Mine\n');
  expect(ws.exists(`${OWN}/05-发布规范.md`)).toBe(false);
  ws.write({ [`${OWN}/README.md`]: '# Mine\n\nProfile tier: profile-closed-loop\n' });
  expect(await ws.findings()).toEqual([]);
});

test('a higher tier adds its files, and names the line that is left to change', async () => {
  const ws = workspace(LITE);
  const { stdout } = await ws.run('init', 'devcodex', '--tier', 'profile-standard');
  expect(stdout).toContain(`${OWN}/README.md:3 still declares profile-lite`);
  ws.write({ [`${OWN}/README.md`]: readme('profile-standard') });
  expect(await ws.findings()).toEqual([]);
});

test.each([
  ['a default-layout profile in a workspace', WORKSPACE, [], OWN],
  ['a marker over a default-layout profile', LITE, ['--workspace'], '.devcodex/layout.json'],
  ['a base beside a faulty marker', { '.devcodex/layout.json': '{}' }, ['--workspace'], '.devcodex/workspace'],
])('%s is refused', async (_, files, flags, unwritten) => {
  const ws = workspace(files);
  expect((await ws.json('init', 'devcodex', ...flags)).error.code).toBe('PROFILE_LAYOUT_CONFLICT');
  expect(ws.exists(unwritten)).toBe(false);
});

test("a marker never hides a project's profile, and a refusal says where that belongs", async () => {
  const hiding = await workspace({ 'api/.devcodex/profile/README.md': '# api\n' }).run(
    'init',
    'devcodex',
    '--workspace',
  );
  expect(hiding.stderr).toContain('in api/.devcodex/profile. Move that folder to .devcodex/api/profile');
});

test('the new files make up for what the kept ones lack', async () => {
  const ws = workspace({ [`${OWN}/07-用户文档与契约规范.md`]: '# 契约\n', [`${OWN}/08-部署.md`]: '# 部署\n' });
  await ws.run('init', 'devcodex', '--tier', 'profile-closed-loop');
  expect(JSON.parse((await ws.run('check', '--format', 'json')).stdout).diagnostics).toEqual([]);
});
