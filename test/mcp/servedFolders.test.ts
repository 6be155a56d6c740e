import * as fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { mcpClient, mcpClientWith } from '../support/mcpClient';
import { workspace } from '../support/workspace';

const SECRET = '外面的机密';
const FAULTY = `## §收件箱\n\n<!-- @MSG:1 -->\nassign-Dev→CoS / ${SECRET}\n内容：${SECRET}\n<!-- @/MSG:2 -->\n`;

test.each([
  ['file', 'cos-context.md', '../outside/cos-context.md'],
  ['folder', 'team', '../outside'],
])('a linked %s outside the served folders is not read, and the answer says so', async (_, link, target) => {
  const folder = workspace({ '../outside/cos-context.md': FAULTY });
  fs.symlinkSync(target, folder.path(link));
  const { call } = await mcpClient(folder.root);
  const answers = [await call('check'), await call('fix'), await call('inbox_list')];
  expect(JSON.stringify(answers[0])).toContain('a link leads out');
  expect(answers[2].error.code).toBe('outside-served-folders');
  expect(JSON.stringify(answers)).not.toContain(SECRET);
  expect(folder.read('../outside/cos-context.md')).toBe(FAULTY);
});

test('a link within the served folders is followed, also when they are named through a link', async () => {
  const folder = workspace({ 'store/kept.md': FAULTY });
  fs.symlinkSync('store/kept.md', folder.path('cos-context.md'));
  fs.symlinkSync('work', folder.path('../alias'));
  const { call } = await mcpClient(folder.root, folder.path('../alias'));
  expect(await call('check')).toMatchObject({ diagnostics: [{ file: 'cos-context.md', line: 6 }] });
});

test('a server in a wrong folder says that it checked nothing', async () => {
  const { root } = workspace({ 'notes.md': '' });
  const { notice } = await (await mcpClient(root)).call('check');
  expect(notice).toMatch(/^Nothing was checked/);
  expect(notice).toContain(root);
});

test("with no folder named, the client's roots are served, as they are at each call", async () => {
  const folder = workspace({ '../a b/cos-context.md': FAULTY, '../other/dev-context.md': '## §收件箱\n' });
  let roots = ['../a b', '../other'];
  const connect = async (...flags: string[]) => {
    const { client, call } = await mcpClientWith({ roots: {} }, folder.root, ...flags);
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots.map((name) => ({ uri: pathToFileURL(folder.path(name)).href })),
    }));
    return call;
  };
  const call = await connect();
  expect(await call('check')).toMatchObject({
    diagnostics: [{ file: 'cos-context.md' }],
    notice: expect.stringContaining(folder.path('../other')),
  });
  roots = ['../other'];
  expect(await call('check')).toEqual({ diagnostics: [], files: 1, isError: false });
  expect((await call('check', { cwd: folder.path('../a b') })).error.code).toBe('outside-served-folders');
  expect((await (await connect('.'))('check')).files).toBe(0);
});
