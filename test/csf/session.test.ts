/** A role's session: the full brief, reading a thread, Owner's items, memos and the wrap-up. */
import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace';
import { repository } from './repository';
import { CLOSED, cosInbox, devInbox, entry, inbox, TASK } from './support';
import { devWith, HEADER, request, table } from './taskSupport';

describe('inbox show', () => {
  const thread = `${TASK.replace('每页 200 行。', '改 `src/**/*.ts`：\n\n- **每页** 200 行')}
---
[回馈] ⚠️ 改为 100 行。
第二行
[回复] 好的
「closed」(CoS)
「closed」(Dev)`;
  const said = {
    id: 'dev:1',
    subject: '导出改为分页',
    verdict: 'changed',
    body: '改 `src/**/*.ts`：\n\n- **每页** 200 行',
    thread: [
      { by: 'dev', verdict: 'changed', text: '改为 100 行。\n第二行' },
      { by: 'cos', verdict: null, text: '好的' },
    ],
  };

  test.each([
    ['a remark on a mark line', '[回馈] ✅ 好\n「closed」(Dev) 另外超时改成了 30 秒'],
    ['a remark below a mark', '[回馈] ✅ 好\n「closed」\n数据库要先迁移'],
    ['a note after a tag', '[回馈-Dev] （仅限 CSV）✅ 可以'],
  ])('prints the entry as written when it has %s', async (_, said) => {
    const ws = workspace(devInbox(entry(1, `${TASK}\n${said}`)));
    const asWritten = `内容：每页 200 行。\n${said}`;
    expect(await ws.json('inbox', 'show', 'dev：１')).toMatchObject({ asWritten });
    expect((await ws.run('inbox', 'show', '1')).stdout).toContain(asWritten);
  });

  test('signatures and stubs are no remarks', async () => {
    const said =
      '[回馈] （对方处理后在此追加）\n[回馈] (Dev) ✅ 好\n[回馈] （收到）\nCoS：「closed」\n「closed by Dev」。';
    const ws = workspace(devInbox(entry(1, `${TASK}\n${said}`)));
    const shown = await ws.json('inbox', 'show', '1');
    expect(shown.state).toBe('closed');
    expect(shown).not.toHaveProperty('asWritten');
  });

  test('reads a record that a formatter has spaced out, and names a log that cannot be read', async () => {
    const log = '- 已闭环 dev MSG:1 | assign-CoS→Dev / 导出\n    > 内容：分页\n    >\n    > [回馈-Dev] ✅ 好\n';
    const ws = workspace({ ...devInbox(), 'dev/log/devlog-001.md': log });
    expect(await ws.json('inbox', 'show', '1')).toMatchObject({ body: '分页', verdict: 'ok' });
    fs.writeFileSync(`${ws.root}/dev/log/devlog-001.md`, Buffer.from([0xd2, 0xd1, 0xb1, 0xd5]));
    expect((await ws.json('inbox', 'show', '1')).error).toMatchObject({
      code: 'unreadable',
      message: expect.stringContaining('devlog-001.md'),
    });
  });

  test('gives a thread as written, and its record once it is swept', async () => {
    const ws = workspace(devInbox(entry(1, thread)));
    expect(await ws.json('inbox', 'show', '1')).toMatchObject({ ...said, state: 'closed', line: 3 });
    await ws.run('inbox', 'sweep', '--as', 'dev');
    expect(await ws.json('inbox', 'show', '1')).toMatchObject({
      ...said,
      body: said.body.replace('\n\n', '\n'),
      state: 'swept',
      turn: null,
      file: 'dev/log/devlog-inbox.md',
      record: ws.read('dev/log/devlog-inbox.md').trim(),
    });
    expect((await ws.json('inbox', 'show', 'dev:2')).error.code).toBe('entry-not-found');
  });
});

describe("Owner's items", () => {
  const items = [
    '# Owner',
    '- [x] 选定域名',
    '- [ ] assign-Dev→Owner / 确认 `a/**`',
    '  内容：第一行',
    '  - 细节',
    '',
    '* * *',
    '1. 签合同',
    '```',
    '- 代码',
    '```',
    '',
  ];

  test('keep their numbers, and only Owner ticks one', async () => {
    const ws = workspace({ ...cosInbox(), 'plans/owner-inbox.md': items.join('\r\n') });
    expect((await ws.json('inbox', 'list')).owner).toEqual([
      { id: 'owner:2', line: 3, subject: '确认 `a/**`' },
      { id: 'owner:3', line: 8, subject: '签合同' },
    ]);
    expect(await ws.json('inbox', 'show', 'owner:2')).toMatchObject({ state: 'open', body: '第一行\n- 细节' });
    const close = (id: string, role = 'owner') => ws.json('inbox', 'close', id, '--as', role);
    const refusals = [await close('owner:2', 'cos'), await close('owner:1'), await close('owner:4')];
    expect(refusals.map(({ error }) => error.code)).toEqual(['wrong-role', 'entry-closed', 'entry-not-found']);
    expect(await close('owner:2')).toEqual({ id: 'owner:2', state: 'closed', turn: null });
    await close('owner:3');
    expect(ws.read('plans/owner-inbox.md')).toBe(items.join('\r\n').replace('[ ]', '[x]').replace('1. ', '1. [x] '));
  });

  test("are in Owner's brief, with the entries on its turn", async () => {
    const answered = entry(1, 'assign-Owner→CoS / 估算工期\n内容：多久？\n[回馈] ✅ 两周。');
    const ws = workspace({ ...cosInbox(answered), 'workspace/owner-inbox.md': items.join('\n') });
    expect((await ws.run('inbox', 'brief', '--as', 'owner')).stdout).toBe(
      'Inbox (Owner): 2 open; your turn: cos:1, owner:2, owner:3\nInbox (CoS): 1/10 active, 0 held, 0 to sweep; your turn: none\n',
    );
  });

  test('are created beside the workspace files that exist', async () => {
    const ws = workspace({ ...cosInbox(), 'plans/DEVNOTES.md': '', 'workspace/other.md': '' });
    const sent = await ws.json(
      'inbox',
      'send',
      '--as',
      'cos',
      '--to',
      'owner',
      '--subject',
      '预算',
      '--body',
      '多少？',
    );
    expect(sent.file).toBe('plans/owner-inbox.md');
  });
});

test('the full brief has what an opening needs', async () => {
  const window = `${HEADER}
| T1 | ✅ | 🟡 | |
| T2 [分页](docs/T2.md) | ✅ | ⬜ | T1 |

### 备忘
<!--
- [ ] 示例
-->
- [ ] 核对时区
  - 细节
- [x] 已勾选
- 已处理 ✅
#### 较早的
1. 补上超时

### 资源
- 不是备忘

## §C 上次会话
见 devlog-007。

## §D 下次会话
<!-- 提示 -->
先做 T2。

---`;
  const ws = workspace({
    ...cosInbox(entry(1, request('T1'))),
    ...devWith(window, entry(4, 'assign-CoS→Dev / 修 B-001\n内容：另见 B-002、B-003。')),
    'docs/T2.md': '',
    'dev/log/devlog-005-开局.md': '',
    'workspace/bug-tracker.md':
      '## Open\n| ID | 标题 | 状态 |\n|-|-|-|\n| B-001 | 乱码 | Open |\n| B-002 | 超时 | 已修复 |\n| B-0010 | 没人提 | |\n\n## Closed\n| ID | 标题 |\n|-|-|\n| B-003 | 旧的 |\n',
  });
  expect((await ws.run('inbox', 'brief', '--as', 'dev', '--full')).stdout)
    .toBe(`Inbox (Dev): 1/10 active, 0 held, 0 to sweep; your turn: dev:4
Your turn:
  dev:4  修 B-001
Open memos:
  - 核对时区
  - 补上超时
Next task:
  T2 分页  docs/T2.md
Open bugs that an entry names:
  B-001  乱码  (dev:4)
Plan for this session (§D):
  > 先做 T2。
Next log: devlog-008
`);
  ws.write({ 'session-counter.md': '- 编号: 11 | 写入者: CoS\n' });
  expect((await ws.json('inbox', 'brief', '--as', 'dev', '--full')).briefs).toMatchObject([
    { nextTask: 'T2 分页', memos: ['核对时区', '补上超时'], next: { key: 'T2', brief: 'docs/T2.md' }, logNumber: 12 },
  ]);
});

test('the full brief takes no resource for a memo, and no unfixed bug for a fixed one', async () => {
  const bugs = ['Unresolved', 'not fixed', 'Fixed'].map((status, index) => `| B-${index} | 错 | ${status} |`);
  const ws = workspace({
    'dev-context.md': `## §B 资源与备忘\n1. a.md\n### 备忘\n- 核对时区\n${inbox(entry(1, `${TASK} B-0 B-1 B-2`))}`,
    'workspace/bug-tracker.md': `| ID | 标题 | 状态 |\n|-|-|-|\n${bugs.join('\n')}\n`,
  });
  expect((await ws.json('inbox', 'brief', '--as', 'dev', '--full')).briefs).toMatchObject([
    { memos: ['核对时区'], bugs: [{ id: 'B-0' }, { id: 'B-1' }] },
  ]);
});

describe('check --as in §B', () => {
  const memos = (...items: string[]) => devWith(`### 备忘\n${items.map((item) => `- ${item}`).join('\n')}`);
  const [TIMEOUT, ZONE, OLD] = ['[ ] 补上超时处理。来源：devlog-001', '[ ] 核对时区', '[x] 旧事'];

  test.each([
    ['ticked', ['[x] 补上超时处理（devlog-002）', ZONE], '', 0],
    ['reworded and moved', [ZONE, '[ ] 给导出补上超时处理和重试'], '', 0],
    ['rewritten in its place', ['[ ] 请求要有 timeout', ZONE], '', 0],
    ['joined to another', ['[ ] 核对时区；补上超时处理'], '', 0],
    ['quoted in a log', [ZONE], 'Owner 说丢掉“补上超时处理”。', 0],
    ['dropped', [ZONE, OLD], '做了别的。', 1],
    ['dropped while another was added', [ZONE, OLD, '[ ] 更新文档'], '', 1],
    ['dropped with all others', [], '', 2],
  ])('a memo that was %s', async (_, items, log, count) => {
    const ws = repository(memos(TIMEOUT, ZONE, OLD));
    ws.write({ ...memos(...items), 'dev/log/devlog-002.md': log });
    expect(await ws.as('dev')).toEqual(Array(count).fill('memo-removed dev-context.md:2'));
    expect(await ws.as('owner', 'dev-context.md')).toEqual([]);
  });

  test("a committed row's design is CoS's to change", async () => {
    const ws = repository(table('| T1 | ⬜ | ⬜ | |', '| T2 | ✅ | ⬜ | |'));
    ws.write(table('| T1 | ✅ | ⬜ | |', '| T2 |**✅**| ⬜ | |', '| T3 | ✅ | ⬜ | |'));
    expect([await ws.as('dev'), await ws.as('cos')]).toEqual([['acts-for-other dev-context.md:4'], []]);
  });
});

describe('wrap-up', () => {
  const dev = (word: string, row: string, ...entries: string[]) => ({
    'dev-context.md': `> **【当前状态速查】**\n> ${word}\n\n## §B\n${HEADER}\n${row}\n\n## §C\n${word}\n\n## §D\n${word}\n\n${inbox(...entries)}`,
  });
  const open = async (ws: ReturnType<typeof repository>, role: string) =>
    (await ws.json('wrap-up', '--as', role)).items.flatMap(({ item, done, file, line }) =>
      done ? [] : `${item} ${file}:${line}`,
    );

  test('lists each open item with its place, writes nothing, and exits 1 until all are done', async () => {
    const closed = entry(1, CLOSED.replace('Dev→CoS', 'CoS→Dev').replace('回馈-CoS', '回馈-Dev'));
    const ws = repository({
      ...cosInbox(),
      ...dev('旧', '| T1 | ✅ | ⬜ | |', closed),
      'dev/log/devlog-001.md': '旧\n',
    });
    ws.write({
      ...dev('旧  \n', '| T1 | ✅ | 🟡 | |', closed),
      'docs/a.md': '',
      'dev/log/devlog-002.md': '\n',
      'dev/log/notes.md': '无关',
    });
    const status = ws.git('status', '--porcelain');
    expect(await open(ws, 'dev')).toEqual([
      'log dev/log/devlog-002.md:1',
      'last-session dev-context.md:10',
      'next-session dev-context.md:14',
      'status-bar dev-context.md:1',
      'sweep dev-context.md:20',
      'acceptance dev-context.md:8',
      'findings docs/a.md:1',
    ]);
    expect([(await ws.run('wrap-up', '--as', 'dev')).status, ws.git('status', '--porcelain')]).toEqual([1, status]);
    fs.rmSync(ws.path('docs'), { recursive: true });
    ws.write(dev('新', '| T1 | ✅ | 🟡 | |', closed));
    await ws.run('inbox', 'sweep', '--as', 'dev');
    await ws.run('progress', 'done', 'T1', '--as', 'dev');
    expect(await ws.run('wrap-up', '--as', 'dev')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Dev has wrapped up/),
    });
  });

  test("CoS's acceptance is open while an accepted row lacks its ✅, and any error of the check counts", async () => {
    const ws = repository({
      ...cosInbox(entry(1, request('T1', '[回馈-CoS] ✅ 好')), '<!-- @MSG:2 -->'),
      ...table('| T1 | ✅ | 🟡 | |'),
    });
    expect((await open(ws, 'cos')).slice(-2)).toEqual(['acceptance dev-context.md:4', 'findings cos-context.md:9']);
  });

  test('a log that git ignores counts if it was written after the commit', async () => {
    const ws = repository({ ...devInbox(), '.gitignore': 'log/\n', 'dev/log/devlog-001.md': '旧\n' });
    fs.utimesSync(ws.path('dev/log/devlog-001.md'), 1, 1);
    expect(await open(ws, 'dev')).toContain('log dev/log/devlog-002.md:1');
    ws.write({ 'dev/log/devlog-002.md': '新\n' });
    expect((await open(ws, 'dev')).join()).not.toContain('log ');
  });

  test('Owner, or no commit, is a wrong call', async () => {
    const ws = workspace(cosInbox());
    expect([
      (await ws.run('wrap-up', '--as', 'owner')).status,
      (await ws.run('wrap-up', '--as', 'cos')).status,
    ]).toEqual([2, 2]);
  });
});
