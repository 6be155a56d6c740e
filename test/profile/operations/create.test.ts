import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../../support/workspace';
import { INSTALLATION, profile, SYSTEM, USER } from './fixtures';

const NAME = 'The "line" `editor` ${x} */ \\ \n\u2028 润色 🙂';

test.each([
  ['basic', 'sdk', 'en'],
  ['report', 'sdk', 'zh-CN'],
  ['basic', 'legacy', 'zh-CN'],
  ['report', 'legacy', 'en'],
])('a new %s profile in %s style has no finding, and runs (%s)', async (template, style, language) => {
  const ws = workspace();
  const flags = ['--template', template, '--style', style, '--name', NAME, '--description', NAME, '--lang', language];
  expect(await ws.json('profile', 'new', 'line.editor', ...flags)).toEqual({
    key: 'line.editor',
    file: `${USER}/line.editor.profile.tsx`,
    style,
  });
  expect(await ws.findings()).toEqual([]);
  const preview = await ws.json('profile', 'preview', 'line.editor');
  expect(preview.name).toBe(NAME);
  expect(preview.tools.map(({ key }) => key)).toEqual(template === 'report' ? ['read', 'report_result'] : ['read']);
  expect(preview.systemPrompt).toMatch(language === 'en' ? /^You help.*\nRead/ : /^你协助.*\n回答/);
});

test("the style is the host's, and a blank name becomes the key", async () => {
  const ws = workspace({ 'server/agent/profiles/profile-dsl.ts': '' });
  expect((await ws.json('profile', 'new', 'critic', '--name', ' ')).style).toBe('legacy');
  expect(ws.read(`${USER}/critic.profile.tsx`)).toContain('name: "critic"');
});

test.each([
  ['invalid-key', '../critic'],
  ['invalid-key', '评论家'],
  ['invalid-key', '.hidden', '--override'],
  ['exists', 'critic'],
  ['exists', 'renamed'],
  ['exists', 'researcher'],
  ['exists', 'researcher', '--override'],
  ['builtin-key', 'adhoc'],
  ['builtin-key', 'from.fork'],
  ['profile-not-found', 'writer', '--override'],
])('refuses with %s: %s %s', async (code, ...args) => {
  const ws = workspace({
    ...INSTALLATION,
    [`${USER}/old/name.profile.tsx`]: profile('renamed'),
    [`${SYSTEM}/from.fork.profile.tsx`]: profile('from.fork'),
  });
  const before = fs.readdirSync(ws.root, { recursive: true });
  const { status, stdout } = await ws.run('profile', 'new', ...args, '--json');
  expect([status, JSON.parse(stdout).error.code]).toEqual([1, code]);
  expect(fs.readdirSync(ws.root, { recursive: true })).toEqual(before);
});

test('an override is the same bytes at the same relative path', async () => {
  const original = `\uFEFF${profile('director', '导演').replaceAll('\n', '\r\n')}`;
  const ws = workspace({ [`${SYSTEM}/director.profile.tsx`]: original });
  const { file } = await ws.json('profile', 'new', 'director', '--override');
  expect(file).toBe(`${USER}/builtin/director.profile.tsx`);
  expect(ws.read(file)).toBe(original);
});

test.each([
  ['.', `app/${USER}`],
  ['app/workspace', '.nbook/agent/profiles'],
  ['app/workspace/novel', '../.nbook/agent/profiles'],
])('from %s it finds the user root that is there', async (folder, root) => {
  const ws = workspace({ [`app/${USER}/critic.profile.tsx`]: profile('critic'), 'app/workspace/novel/a.md': '' });
  const { stdout } = await ws.runIn(folder, 'profile', 'new', 'second', '--json');
  expect(JSON.parse(stdout).file).toBe(`${root}/second.profile.tsx`);
});

test('with the program installed apart, an override goes to the data', async () => {
  const ws = workspace({
    'data/agent-contracts.json': '{"profile": {"appRoot": "../program"}}',
    [`program/${SYSTEM}/director.profile.tsx`]: profile('director'),
  });
  await ws.runIn('data', 'profile', 'new', 'director', '--override');
  expect(ws.read(`data/${USER}/builtin/director.profile.tsx`)).toBe(profile('director'));
});

test('init makes one clean profile, and keeps it when it is run again', async () => {
  const ws = workspace();
  const { file } = await ws.json('init', 'profile');
  expect(await ws.findings()).toEqual([]);
  ws.write({ [file]: profile('assistant', 'Mine.') });
  expect((await ws.json('init', 'profile')).error.code).toBe('exists');
  expect(ws.read(file)).toContain('Mine.');
});

test.each(['C:\\Users\\mei\\稿子', '/home/mei/drafts'])('the name %s gives no finding', async (name) => {
  const ws = workspace();
  await ws.run('profile', 'new', 'critic', '--name', name);
  expect(await ws.json('check')).toMatchObject({ files: 1, diagnostics: [] });
});
