import * as fs from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { mcpClient } from '../support/mcpClient';
import { ALL_FAULTY_FILES, CSF_FAULT, DEVCODEX_FAULT, PROFILE_FAULT } from '../support/oneFaultEach';
import { workspace } from '../support/workspace';

const INBOXES = { 'cos-context.md': '# CoS\n\n## §收件箱\n', 'dev-context.md': '# Dev\n\n## §收件箱\n' };
const refused = (code: string) => ({ isError: true, error: { code } });

test('each tool has a valid schema, descriptions and annotations', async () => {
  const tools = await (await mcpClient(workspace().root, '--allow-run')).tools();
  for (const { name, description, inputSchema } of tools) {
    expect(name).toMatch(/^[a-z_]+$/);
    expect(description, name).toMatch(/\.$/);
    expect(new Ajv().validateSchema(inputSchema), name).toBe(true);
    for (const property of Object.values(inputSchema.properties ?? {}))
      expect(property, name).toHaveProperty('description');
  }
  const hints = Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]));
  expect(hints).toMatchObject({
    check: { readOnlyHint: true },
    devcodex_config: { readOnlyHint: true },
    devcodex_plan: { readOnlyHint: false, destructiveHint: false },
    inbox_send: { readOnlyHint: false, destructiveHint: false },
    inbox_sweep: { destructiveHint: true },
    profile_preview: { readOnlyHint: false, openWorldHint: true },
  });
});

test('check, explain and fix, each on the files as they are now', async () => {
  const ws = workspace(ALL_FAULTY_FILES);
  const { call, client } = await mcpClient(ws.root);
  expect(await call('check')).toEqual({ ...(await ws.json('check')), isError: false });
  expect((await call('explain', { rule: CSF_FAULT.rule })).markdown).toContain('@/MSG');
  expect(await call('fix', { paths: ['team'] })).toMatchObject({ fixed: 1, diagnostics: [] });
  expect(ws.read(CSF_FAULT.file)).toBe(CSF_FAULT.fixed);
  ws.write({ [DEVCODEX_FAULT.file]: DEVCODEX_FAULT.fixed });
  const { content, structuredContent } = await client.callTool({ name: 'check' });
  expect(structuredContent).toMatchObject({ diagnostics: [{ rule: PROFILE_FAULT.rule }] });
  expect(JSON.parse(content[0].text)).toEqual(structuredContent);
});

test('bad input is a result that names the cause', async () => {
  const { call } = await mcpClient(workspace(INBOXES).root);
  expect(await call('check', { path: ['.'] })).toMatchObject({
    isError: true,
    error: { message: expect.stringContaining('"paths"') },
  });
  expect(await call('check', { paths: 'a' })).toMatchObject(refused('wrong-call'));
  expect(await call('check', { staged: true })).toMatchObject(refused('wrong-call'));
  expect(await call('inbox_close', { id: 'dev:9', as: 'dev' })).toMatchObject(refused('entry-not-found'));
});

test('profiles run only with --allow-run', async () => {
  const ws = workspace({ [PROFILE_FAULT.file]: `console.log("noise");\n${PROFILE_FAULT.fixed}` });
  const guarded = await mcpClient(ws.root);
  expect(
    (await guarded.tools())
      .map(({ name }) => name)
      .filter((name) => name.startsWith('profile_'))
      .sort(),
  ).toEqual([
    'profile_new',
    'profile_references',
    'profile_rename',
    'profile_rename_field',
    'profile_restore',
    'profile_review',
    'profile_status',
    'profile_update',
  ]);
  await expect(guarded.call('profile_preview', { target: 'critic' })).rejects.toThrow('--allow-run');
  const { call } = await mcpClient(ws.root, '--allow-run');
  expect(await call('profile_preview', { target: 'critic' })).toMatchObject({
    systemPrompt: 'Review the chapter.',
    isError: false,
  });
});

test('a pinned role is the sender, and no other can be named', async () => {
  const ws = workspace(INBOXES);
  const { call } = await mcpClient(ws.root, '--as', 'Dev');
  expect(await call('inbox_send', { as: 'cos', subject: '冒名', body: '不应写入。' })).toMatchObject(
    refused('role-pinned'),
  );
  expect(ws.read('dev-context.md')).toBe(INBOXES['dev-context.md']);
  expect(await call('inbox_send', { subject: '请确认', body: '接口命名。' })).toMatchObject({
    id: 'cos:1',
    isError: false,
  });
  expect(ws.read('cos-context.md')).toContain('assign-Dev→CoS / 请确认');
});

test('nothing outside the served folders is named, entered or written', async () => {
  const outside = { 'other/cos-context.md': CSF_FAULT.files[CSF_FAULT.file], 'other/private.txt': 'private' };
  const ws = workspace({
    ...outside,
    'served/cos-context.md': INBOXES['cos-context.md'],
    'served/dev-context.md': INBOXES['dev-context.md'],
  });
  fs.symlinkSync(ws.path('other'), ws.path('served/link'), 'junction');
  const { call } = await mcpClient(ws.root, '--allow-run', 'served');
  for (const [name, input] of [
    ['check', { paths: ['../other'] }],
    ['check', { paths: ['link'] }],
    ['check', { cwd: '..' }],
    ['inbox_list', { root: ws.path('other') }],
    ['inbox_send', { root: '.', as: 'cos', subject: 'x', bodyFile: '../other/private.txt' }],
    ['inbox_sweep', { root: '.', as: 'cos', log: '../other/log.md' }],
    ['profile_preview', { target: '../other/a.profile.tsx' }],
  ] as const) {
    expect(await call(name, input), `${name} ${JSON.stringify(input)}`).toMatchObject(
      refused('outside-served-folders'),
    );
  }
  expect(await call('fix')).toMatchObject({ fixed: 0, notice: expect.stringContaining('a link leads out') });
  expect(ws.read('other/cos-context.md')).toBe(outside['other/cos-context.md']);
});

test('an agent plans, loads under the binding, and finds its receipt', async () => {
  const { call } = await mcpClient(
    workspace({ ...DEVCODEX_FAULT.files, [DEVCODEX_FAULT.file]: DEVCODEX_FAULT.fixed }).root,
  );
  expect(await call('devcodex_config')).toMatchObject({ effective: { mode: 'dev' } });
  const { contextBinding, profile } = await call('devcodex_plan', { intent: 'analyze', changeTypes: ['architecture'] });
  expect(await call('devcodex_load', { files: profile.selectedFiles })).toMatchObject({ isError: true });
  expect(await call('devcodex_load', { files: profile.selectedFiles, contextBinding })).toMatchObject({
    loadedFiles: ['02-架构约束.md'],
  });
  expect(await call('devcodex_receipts')).toMatchObject({ receipts: [{ origin: 'own', verdict: 'delivered' }] });
});
