import { expect, test } from 'vitest';
import { sha256 } from '../../../server/src/core/digest';
import { valueDigest } from '../../../server/src/devcodex/model/valueDigest';
import { mcpClient } from '../../support/mcpClient';
import { workspace } from '../../support/workspace';
import { LITE, OWN, WORKSPACE } from '../fixtures';

const ID = '3f2b8c1e-9d4a-4e6b-8a7c-0123456789ab';
const NAMES = { taskId: ID, displayName: '导出 CSV', aliases: ['报表'], createdAt: '2026-05-04T09:00:00Z' };
const IDENTITY = { schemaVersion: 'TaskIdentityV1', ...NAMES, identityRevision: 1 };
const LATER = { [`${OWN}/config.json`]: '{"pluginVersion": "1.20.0"}\n' };

const task = (folder: string, sessions = '当前状态：进行中\n', identity?: object) => ({
  [`.devcodex/${folder}/.memory/sessions.md`]: sessions,
  ...(identity && { [`.devcodex/${folder}/.memory/task.json`]: JSON.stringify(identity) }),
});

async function answer(files: Record<string, string>, name: string) {
  const { task: found, error } = await workspace({ ...LITE, ...files }).json('resume', name);
  return error?.code ?? found.folder;
}

test.each(['导出 CSV', ' 导出　ｃｓｖ ', '报表', ID.toUpperCase(), 'export'])('%j finds the task', async (name) =>
  expect(await answer(task('bugs/export', undefined, IDENTITY), name)).toBe('.devcodex/bugs/export'),
);

test.each([
  ['> **当前状态**：✅ 已完成\n', 'TASK_COMPLETED'],
  ['# Log\r\n\r\nStatus: Closed\r\n', 'TASK_COMPLETED'],
  ['当前状态：❌ 已废弃\n', 'TASK_REJECTED'],
  ['当前状态：CP1 ✅，CP2 进行中\n', '.devcodex/bugs/a'],
  ['第一步已完成。\n', '.devcodex/bugs/a'],
])('the sessions %j give %s', async (sessions, wanted) =>
  expect(await answer(task('bugs/a', sessions), 'a')).toBe(wanted),
);

test('an archived task is completed, and an open one of its name wins', async () => {
  const archived = { ...task('bugs/a'), '.devcodex/bugs/a/.archived': '' };
  expect(await answer(archived, 'a')).toBe('TASK_COMPLETED');
  expect(await answer({ ...archived, ...task('optimizations/a') }, 'a')).toBe('.devcodex/optimizations/a');
});

test('a faulty identity is refused, and one of the later format is taken while it is whole', async () => {
  const content = { schemaVersion: 'TaskIdentityV2', ...NAMES, taskRootRelative: 'bugs/a' };
  const later = { ...content, identityDigest: valueDigest(content) };
  expect(await answer(task('bugs/a', '', { ...IDENTITY, taskId: '7' }), 'a')).toBe('TASK_IDENTITY_INVALID');
  expect(await answer(task('bugs/a', '', later), '报表')).toBe('.devcodex/bugs/a');
  expect(await answer(task('bugs/a', '', { ...later, aliases: [] }), 'a')).toBe('TASK_IDENTITY_INVALID');
  expect(await answer(task('bugs/moved', '', later), 'moved')).toBe('TASK_IDENTITY_INVALID');
});

test('a confirmed document must be unchanged: every one, or in later releases the last', async () => {
  const confirmed = (checkpoint: string, name: string) =>
    `| ${checkpoint} | ✅ | \`${name}\` | v1 | ${sha256('甲')} |\n`;
  const files = (first: string) => ({
    ...task('bugs/a', confirmed('CP1', '01.md') + confirmed('CP2', '02.md')),
    '.devcodex/bugs/a/01.md': first,
    '.devcodex/bugs/a/02.md': '甲',
  });
  expect(await answer(files('甲'), 'a')).toBe('.devcodex/bugs/a');
  expect(await answer(files('乙'), 'a')).toBe('TASK_CONFIRMATION_STALE');
  expect(await answer({ ...files('乙'), ...LATER }, 'a')).toBe('.devcodex/bugs/a');
});

test('only later releases need the sessions', async () => {
  const bare = { '.devcodex/bugs/a/01.md': '' };
  expect(await answer(bare, 'a')).toBe('.devcodex/bugs/a');
  expect(await answer({ ...bare, ...LATER }, 'a')).toBe('TASK_CANONICAL_EVIDENCE_UNAVAILABLE');
});

test('the root of a workspace searches every project, and nothing is written', async () => {
  const ws = workspace({ ...WORKSPACE, ...task('api/bugs/a'), ...task('web/requirements/a') });
  const api = {
    name: 'a',
    kind: 'bugs',
    folder: '.devcodex/api/bugs/a',
    status: 'active',
    project: 'api',
    taskId: null,
  };
  const { error } = await ws.json('resume', 'a');
  expect(error).toMatchObject({ code: 'TASK_AMBIGUOUS', candidates: [api, { project: 'web' }] });
  expect(await ws.json('resume', 'a', '--project', 'api')).toEqual({ task: api });
  expect((await ws.runIn('web', 'resume')).stdout).toBe('open · a · ../.devcodex/web/requirements/a\n');
  expect((await ws.json('resume')).tasks).toHaveLength(2);
  expect(ws.exists('.agent-contracts')).toBe(false);
});

test('over MCP, a task is found, and a refusal names a task.json that hides one', async () => {
  const ws = workspace({ ...LITE, ...task('bugs/a'), ...task('bugs/b', '', { ...IDENTITY, identityRevision: '1' }) });
  const { call } = await mcpClient(ws.root);
  expect(await call('devcodex_resume', { name: 'a' })).toMatchObject({ task: { folder: '.devcodex/bugs/a' } });
  expect(await call('devcodex_resume', { name: '报表' })).toMatchObject({
    isError: true,
    error: { code: 'TASK_NOT_FOUND', message: expect.stringMatching(/bugs\/b\/.memory\/task.json .*identityRevision/) },
  });
});

test('the oldest release searches 4 MiB of records and confirmed documents, and a later one has no limit', async () => {
  const document = 'a'.repeat(2 * 1024 * 1024);
  const row = (checkpoint: string) => `| ${checkpoint} | ✅ | plan.md | 1 | ${sha256(document)} |\n`;
  const confirming = (rows: string) => ({
    ...task('bugs/a'),
    ...task('bugs/large', rows),
    '.devcodex/bugs/large/plan.md': document,
  });
  const twice = confirming(row('CP1') + row('CP2'));
  expect(await answer(confirming(row('CP1')), 'a')).toBe('.devcodex/bugs/a');
  expect(await answer(twice, 'a')).toBe('TASK_INDEX_SCALE_BLOCKED');
  expect(await answer({ ...twice, ...LATER }, 'a')).toBe('.devcodex/bugs/a');
});
