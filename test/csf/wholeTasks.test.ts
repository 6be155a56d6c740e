/** Whole rounds of work, through the doors that agents use. */
import { expect, test } from 'vitest';
import { mcpClient } from '../support/mcpClient';
import { workspace } from '../support/workspace';

const ROWS = '| T1 导出 | ✅ | ⬜ | — | |\n| T2 分页 | ✅ | ⬜ | T1 | |\n| T3 排序 | ✅ | ⬜ | — | |\n';

async function started(language: string, rows: string) {
  const ws = workspace();
  await ws.run('init', 'csf', '--lang', language);
  ws.git('init', '-q');
  const commit = () => [ws.git('add', '-A'), ws.git('commit', '-qm', 'work', '--allow-empty')];
  ws.write({ 'csf/dev-context.md': ws.read('csf/dev-context.md').replace(/(?<=\| --- \|\n)/, rows) });
  commit();
  return { ...ws, commit };
}

test('two processes take three tasks from design to swept, one blocked and one rejected once', async () => {
  const ws = await started('zh-CN', ROWS);
  const [cos, dev] = await Promise.all(['cos', 'dev'].map((role) => windowOf(role)));
  const states = async () => (await dev.call('progress_list')).tasks.map(({ state }) => state).join();

  /** A role's MCP server. `end` writes what only the role can, and then commits its session. */
  async function windowOf(role: string) {
    const { call } = await mcpClient(ws.root, '--as', role);
    const end = async () => {
      const [{ logNumber }] = (await call('inbox_brief', { as: role, full: true })).briefs;
      const log = `${role}log-00${logNumber}`;
      const context = `csf/${role}-context.md`;
      ws.write({
        [`${role === 'cos' ? 'csf/sessions' : 'dev/log'}/${log}.md`]: '# 本次会话\n',
        [context]: ws.read(context).replace(/^(## §[CD].*|> \*\*【当前状态速查】.*)$/gm, `$1\n> ${log}`),
      });
      await call('inbox_sweep');
      expect((await call('wrap_up', { as: role })).items.filter(({ done }) => !done)).toEqual([]);
      expect((await ws.findings('--as', role)).filter((each) => !each.includes('ready-to-sweep'))).toEqual([]);
      ws.commit();
    };
    return { call, end };
  }

  expect(await states()).toBe('ready,blocked,ready');
  expect((await dev.call('progress_done', { key: 'T2' })).error.code).toBe('task-state');
  await dev.call('progress_done', { key: 'T1', body: '测试已过。' });
  await dev.call('progress_done', { key: 'T3' });
  await dev.end();

  await cos.call('progress_accept', { key: 'T1', text: '通过。' });
  await cos.call('progress_reject', { key: 'T3', text: '排序反了。' });
  await cos.end();
  expect(await states()).toBe('accepted,ready,ready');

  expect((await dev.call('inbox_show', { id: 'cos:2' })).thread).toEqual([
    { by: 'cos', verdict: 'rejected', text: '排序反了。' },
  ]);
  for (const id of ['cos:1', 'cos:2']) await dev.call('inbox_close', { id });
  for (const key of ['T2', 'T3']) await dev.call('progress_done', { key });
  await dev.end();

  await cos.call('inbox_close', { id: 'cos:2' });
  for (const key of ['T2', 'T3']) await cos.call('progress_accept', { key, text: '通过。' });
  await cos.end();
  for (const id of ['cos:3', 'cos:4']) await dev.call('inbox_close', { id });
  await dev.end();
  await cos.end();

  expect(await states()).toBe('accepted,accepted,accepted');
  expect((await cos.call('inbox_list')).boxes.flatMap(({ entries }) => entries)).toEqual([]);
  expect(await ws.findings()).toEqual([]);
});

test('two processes that move different rows at once lose no mark and no request', async () => {
  const keys = Array.from({ length: 8 }, (_, index) => `T${index}`);
  const ws = await started('en', keys.map((key) => `| ${key} | ✅ | ⬜ | | |\n`).join(''));
  const [cos, dev] = await Promise.all(['cos', 'dev'].map((role) => mcpClient(ws.root, '--as', role)));
  await dev.call('progress_done', { key: 'T0' });
  for (const [index, key] of keys.entries()) {
    const next = keys[index + 1];
    await Promise.all([
      cos.call('progress_accept', { key, text: 'Good.' }),
      next && dev.call('progress_done', { key: next }),
    ]);
  }
  expect((await ws.json('progress', 'list')).tasks).toMatchObject(
    keys.map((_, index) => ({ state: 'accepted', request: `cos:${index + 1}` })),
  );
});

test.each([
  ['en', 'You are the developer'],
  ['zh-CN', '你是开发者'],
])("init's text in %s has no findings, and every command that it teaches works", async (language, words) => {
  const ws = await started(language, '| T1 | ✅ | ⬜ | — | |\n');
  expect(ws.read('csf/dev-context.md')).toContain(words);
  expect(await ws.findings()).toEqual([]);
  const commands = ws.read('csf/core/协作规范.md').match(/(?<=^agent-contracts ).*/gm)!;
  expect(commands.length).toBeGreaterThan(15);
  for (const command of commands) {
    const { status, stderr } = await ws.run(...command.match(/(?<=')[^' ][^']*(?=')|[^\s']+/g)!);
    expect([status, stderr], command).toEqual([command.startsWith('wrap-up') ? 1 : 0, '']);
  }
});
