import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { critic, evaluated } from './fixtures';

const HOME = 'workspace/.nbook/agents/critic';
const members = `manifest: {key: "critic", name: "Critic", version: 2}, home: {
  init: (ctx) => ctx.home.writeText(ctx.scope + ".md", "init"),
  upgrade: async (ctx, from, to) => { await ctx.home.writeText("mine.md", "x"); await ctx.home.writeJson("/v/" + from + to + ".json", {}); },
  reset: async (ctx) => { await ctx.home.clear(); await ctx.home.writeText("mine.md", "reset"); }}`;
const existing = (version: number) => ({
  [`${HOME}/home.json`]: `{"profileKey": "critic", "version": ${version}}`,
  [`${HOME}/mine.md`]: 'mine',
});

test('home.json decides the action, and the real home never changes', async () => {
  expect((await critic({ members }).preview()).home).toEqual([
    { scope: 'global', action: 'init', written: ['global.md'] },
  ]);
  expect((await critic({ members }, existing(2)).preview()).home).toEqual([
    { scope: 'global', action: 'none', written: [] },
  ]);
  const { preview, read, path } = critic({ members }, existing(1));
  expect((await preview()).home).toEqual([{ scope: 'global', action: 'upgrade', written: ['v/12.json'] }]);
  expect((await preview('--reset-home')).home).toEqual([{ scope: 'global', action: 'reset', written: ['mine.md'] }]);
  expect([fs.readdirSync(path(HOME)), read(`${HOME}/mine.md`)]).toEqual([['home.json', 'mine.md'], 'mine']);
});

test("ctx.home reads the project's home, then the global one", async () => {
  const found = await evaluated(
    '[await ctx.home.readText("mine.md"), await ctx.home.readText("both.md"), (await ctx.home.list()).map((item) => item.path)]',
    { members },
    { ...existing(2), [`${HOME}/both.md`]: 'global', 'workspace/novel/agents/critic/both.md': '\uFEFF项目\r\n' },
    '--project',
    'novel',
  );
  expect(found).toEqual(['mine', '项目\n', ['both.md', 'home.json', 'mine.md', 'project.md']]);
});

test.each([
  ['in memory', ''],
  [
    'on the disk, once its root is used',
    'fs.writeFileSync(ctx.root + "/direct.md", fs.readFileSync(ctx.home.root + "/old/a.md"));',
  ],
])('files and folders move and go, %s', async (_, direct) => {
  const init = `async init(ctx) { ${direct} const {home} = ctx;
    await home.move("old", "new/deep"); await home.move("b.md", "kept.md"); await home.remove("gone"); }`;
  const found = await evaluated(
    '[(await ctx.home.list()).map((item) => item.path), await ctx.home.readText("new/deep/a.md"), await ctx.home.readText("kept.md")]',
    { top: 'import * as fs from "node:fs";', members: `home: {${init}}` },
    { [`${HOME}/old/a.md`]: 'a', [`${HOME}/b.md`]: 'b', [`${HOME}/kept.md`]: 'kept', [`${HOME}/gone/c.md`]: '' },
  );
  expect(found).toEqual([['b.md', ...(direct ? ['direct.md'] : []), 'home.json', 'kept.md', 'new'], 'a', 'kept']);
});

test.skipIf(process.platform === 'win32')('a write never goes through a link to a real file', async () => {
  const { preview, read, path } = critic(
    { members: 'home: {init: (ctx) => ctx.home.writeText("linked/a.md", "new", {mode: "overwrite"})}' },
    { [`${HOME}/x`]: '', 'shared/a.md': 'old' },
  );
  fs.symlinkSync(path('shared'), path(`${HOME}/linked`));
  fs.symlinkSync(path(HOME), path(`${HOME}/loop`));
  expect((await preview()).home[0].written).toEqual(['linked/a.md']);
  expect(read('shared/a.md')).toBe('old');
});

test.each([
  ['ctx.home.writeText("../out.md", "")', 'no path in the home'],
  ['ctx.home.readText("none.md")', 'no file none.md'],
])('%s fails the render on its line', async (call, message) => {
  const { error } = await critic({ members: `home: {async init(ctx) { await ${call}; }}` }).preview();
  expect(error).toMatchObject({ code: 'render-failed', line: 5, message: expect.stringContaining(message) });
});

test('a resource-preset field gives a home, whose files are its choices', async () => {
  const { schemas } = await critic(
    {
      top: 'import {profileHomeResource} from "nbook/profile-sdk";',
      members: `settingsForm: {schema: Type.Object({}), defaults: {},
        fields: [{path: "p", component: "resource-preset", label: "P", resource: profileHomeResource({directory: "personas"})}]}`,
    },
    { [`${HOME}/personas/calm.md`]: '', [`${HOME}/personas/notes.txt`]: '' },
  ).preview();
  expect(schemas.settings.fields[0].options).toEqual([{ value: 'personas/calm.md', label: 'calm' }]);
});
