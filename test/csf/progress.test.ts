import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace';
import { cosInbox, entry, project } from './support';
import { devWith, HEADER, request, table } from './taskSupport';

const DONE = { key: 'T1', as: 'dev' };
const ACCEPT = { key: 'T1', as: 'cos', text: '通过。' };
const REJECT = { key: 'T1', as: 'cos', text: '缺最后一页。' };

async function tasksOf(files: Record<string, string>) {
  const { run } = await project({ ...cosInbox(), ...files });
  return (await run('progress list')).tasks as {
    key: string;
    title: string;
    state: string;
    blockedBy: string[];
    brief: string;
    request: string;
  }[];
}

describe('reading the table', () => {
  test.each([
    ['⬜', '⬜', '—', 'designing'],
    ['🟡 等 Owner ✅', '⬜', '—', 'designing'],
    ['⬜', '—', '—', 'designing'],
    ['✅', '—', '—', 'accepted'],
    ['✅ coslog-003', '⬜️', '无', 'ready'],
    ['✅', '', '', 'ready'],
    ['✅', '🟡 devlog-012，测试 ✅', '', 'done'],
    ['✅', '🟡→✅', '', 'accepted'],
    ['✅', '⬜→🟡→✅', '', 'accepted'],
    ['✅', '🟡 devlog-002（验收后→✅）', '', 'done'],
    ['✅', '~~🟡~~ ⬜', '', 'ready'],
    ['~~✅~~ ⬜', '⬜', '', 'designing'],
    ['✅', '⬜', '暂无', 'ready'],
    ['✅', '⬜', '（无）', 'ready'],
    ['✅', '⬜', 'N/A', 'ready'],
    ['✅', '⬜', '无法登录', 'blocked'],
    ['✅', '⬜', '~~等接口~~', 'ready'],
    ['✅', '⬜', '~~等接口~~ T10', 'blocked by T10'],
    ['✅', '⬜', 'T1（已完成）', 'ready'],
    ['✅', '⬜', 'T1', 'ready'],
    ['✅', '⬜', '等 **t1**、[T2](a.md) 完成', 'ready'],
    ['✅', '⬜', 'T1 导出，Ｔ２', 'ready'],
    ['✅', '⬜', '接口文档 ✅', 'ready'],
    ['✅', '⬜', 'T1、等法务', 'blocked'],
    ['✅', '⬜', 'T1.1', 'blocked'],
    ['✅', '⬜', 'T1, T10', 'blocked by T10'],
  ])('设计 %s, 开发 %s, 阻塞 %s is %s', async (design, development, blockers, wanted) => {
    const rows = [
      '| T1 导出 | ✅ | ✅ | |',
      '| T2 | ✅ | 🟡 | |',
      '| T10 | ✅ | ⬜ | |',
      `| X | ${design} | ${development} | ${blockers} |`,
    ];
    const { state, blockedBy } = (await tasksOf(table(...rows)))[3];
    expect([state, ...blockedBy].join(' by ')).toBe(wanted);
  });

  test('as people type it: a legend, decorated keys, extra columns, gaps and a second table', async () => {
    const tasks = await tasksOf(
      devWith(`| 标记 | 设计 | 开发 |
|-|-|-|
| ⬜ | 未设计 | 未开始 |

任务 | 负责人 | **开发（Dev）** | 设计 (CoS)
:-- | - | :-: | -
**T1** 导出 | 甲 | ⬜ | ✅
[T2](docs/a.md)：分页 | | 🟡 | ✅

### 第二阶段
${HEADER}
| | | | |
| [[STB-3\\|T3]]　排序 | ✅ | ⬜ | T1 |

| __T4__ | ✅ | ✅ |

\`\`\`
${HEADER}
| T5 | ✅ | ⬜ | |
\`\`\``),
    );
    expect(tasks.map(({ key, title, state }) => [key, title, state])).toEqual([
      ['T1', 'T1 导出', 'ready'],
      ['T2', 'T2：分页', 'done'],
      ['T3', 'T3 排序', 'blocked'],
      ['T4', 'T4', 'accepted'],
    ]);
  });

  test('a key is the first word after an emoji or a branch, and an id needs no space before Chinese', async () => {
    const rows = ['└ IT-1 查询', '🐛T2 修复', '&nbsp;T3(授权)', '#4 排序', 'T5导出'].map(
      (name) => `| ${name} | ✅ | ✅ | |`,
    );
    const tasks = await tasksOf(table(...rows, '| T6、通知 | ✅ | ⬜ | IT-1 T2 T3 #4 T5 |'));
    expect(tasks.map(({ key }) => key)).toEqual(['IT-1', 'T2', 'T3', '#4', 'T5导出', 'T6']);
    expect(tasks[5].state).toBe('ready');
  });

  const INTERRUPTED = `| 任务 | 设计 | 开发 |
|——|——|——|
| T2 | ✅ | ⬜ |
<!-- 第二批 -->
| T3 查询｜导出 | ✅ | ⬜ |
｜ T1 ｜ ✅ ｜ ⬜ ｜

**第三批**

| T4 | ✅ | ⬜ |

说明：⬜ 未开始 | 🟡 待验收 | ✅ 通过
| 另一张表 | 两列 |

| 资源 | 甲 | 乙 |
| --- | --- | --- |
| R1 | ✅ | ⬜ |`;

  test('no row is lost to a mistyped divider, a comment, full-width bars or a heading', async () => {
    const tasks = await tasksOf(devWith(INTERRUPTED));
    expect(tasks.map(({ title }) => title)).toEqual(['T2', 'T3 查询｜导出', 'T1', 'T4']);
    const { run, texts } = await project({ ...cosInbox(), ...devWith(INTERRUPTED) });
    await run('progress done', DONE);
    expect(texts()).toMatchObject(devWith(INTERRUPTED.replace('｜ ⬜ ｜', '｜ 🟡 ｜')));
  });

  test("a brief is the row's first link, by its path once the file is found", async () => {
    const rows = [
      '[a](../docs/STB%20一.md#范围) [b](b.md)',
      '[[STB-二]]',
      '[c](missing.md)',
      '[d](https://example.invalid/d.md)',
      '无',
    ];
    const ws = workspace({
      'agent-contracts.json': '{}',
      'csf/dev-context.md': table(...rows.map((cell, index) => `| T${index} ${cell} | ✅ | ⬜ | |`))['dev-context.md'],
      'docs/STB 一.md': '',
      'docs/briefs/STB-二.md': '',
      'csf/b.md': '',
    });
    expect((await ws.json('progress', 'list')).tasks.map(({ brief }) => brief)).toEqual([
      'docs/STB 一.md',
      'docs/briefs/STB-二.md',
      'missing.md',
      'https://example.invalid/d.md',
      null,
    ]);
    expect(await ws.findings()).toEqual(['csf/task-brief-missing csf/dev-context.md:6']);
  });

  test('a request belongs to the row that its subject names', async () => {
    const rows = ['T1', 'T10', 'T2', 'TP IT-1', 'TP IT-2', 'T3'].map((name) => `| ${name} | ✅ | 🟡 | |`);
    const tasks = await tasksOf({
      ...table(...rows),
      ...cosInbox(
        entry(1, request('T10')),
        entry(2, 'assign-Dev→CoS / T2 待验收（依赖 T1）'),
        entry(3, request('TP IT-2')),
        entry(4, 'assign-Dev→CoS / 求验\n内容：T3 做完了。'),
        entry(5, 'assign-Dev→CoS / T1 的疑问\n内容：为什么？'),
      ),
    });
    expect(tasks.map((task) => task.request)).toEqual([null, 'cos:1', 'cos:2', null, 'cos:3', 'cos:4']);
  });
});

describe('the steps', () => {
  test('change one mark and keep every other byte', async () => {
    const file = (cell: string) =>
      `\uFEFF${table(`|**T1** 导出|✅|  ${cell}|—|`, '| T10 | ✅ | ⬜ | T1 |')['dev-context.md']}`.replaceAll(
        '\n',
        '\r\n',
      );
    const ws = workspace({ ...cosInbox(), 'dev-context.md': file('⬜️ 先做导出'), 'dev/log/devlog-009.md': '' });
    const step = async (...words: string[]) => [await ws.json('progress', ...words), ws.read('dev-context.md')];
    expect(await step('done', 't1', '--as', 'dev')).toEqual([
      { key: 'T1', state: 'done', request: 'cos:1' },
      file('🟡 devlog-009 先做导出'),
    ]);
    expect(await step('reject', 'T1', '--as', 'cos', '--text', '不全')).toEqual([
      { key: 'T1', state: 'ready', request: 'cos:1' },
      file('⬜ devlog-009 先做导出'),
    ]);
    ws.write({ 'dev/log/devlog-012-返工.md': '' });
    expect(await step('done', 'T1 导出', '--as', 'dev', '--body', '补全了')).toEqual([
      { key: 'T1', state: 'done', request: 'cos:2' },
      file('🟡 devlog-012 先做导出'),
    ]);
    expect(await step('accept', 'T1', '--as', 'cos', '--text', '少一列', '--verdict', 'changed')).toEqual([
      { key: 'T1', state: 'accepted', request: 'cos:2' },
      file('✅ devlog-012 先做导出'),
    ]);
    expect(ws.read('cos-context.md')).toBe(
      cosInbox(
        entry(1, request('T1', '[回馈-CoS] ❌ 不全')),
        entry(2, 'assign-Dev→CoS / 节点 T1 完成，请验收\n内容：补全了\n---\n[回馈-CoS] ⚠️ 少一列\n「closed」(CoS)'),
        '<!-- @MSG:NEXT:3 -->',
      )['cos-context.md'],
    );
  });

  const READY = table('| T1 | ✅ | ⬜ | |');
  const WAITING = { ...table('| T1 | ✅ | 🟡 | |'), ...cosInbox(entry(1, request('T1'))) };

  test.each([
    ['done', { ...DONE, as: 'cos' }, READY, 'wrong-role'],
    ['accept', { ...ACCEPT, as: 'owner' }, WAITING, 'wrong-role'],
    ['done', { ...DONE, key: 'T' }, READY, 'task-not-found'],
    ['done', DONE, table('| T1 甲 | ✅ | ⬜ | |', '| T1 乙 | ✅ | ⬜ | |'), 'task-ambiguous'],
    ['done', DONE, table('| T1 | ✅ | ⬜ | a|b |'), 'task-ambiguous'],
    ['done', DONE, table('| T1 | ✅ |'), 'task-ambiguous'],
    ['done', DONE, table('| T1 | ✅ | ⬜ 前端 / 🟡 后端 | |'), 'task-ambiguous'],
    ['done', DONE, devWith('| 任务 | 设计 | 开发 | 开发 |\n|-|-|-|-|\n| T1 | ✅ | ⬜ | ⬜ |'), 'task-ambiguous'],
    ['done', DONE, table('| T1 | ✅ | 暂停 | |'), 'task-state'],
    ['done', DONE, table('| T1 | ⬜ | ⬜ | |'), 'task-state'],
    ['done', DONE, table('| T1 | ✅ | ⬜ | 等法务 |'), 'task-state'],
    ['done', DONE, WAITING, 'task-state'],
    ['accept', ACCEPT, READY, 'task-state'],
    ['reject', REJECT, table('| T1 | ✅ | ✅ | |'), 'task-state'],
    ['done', { ...DONE, body: '「closed」' }, READY, 'text-unsafe'],
    ['accept', { ...ACCEPT, text: ' ' }, WAITING, 'wrong-call'],
    ['done', DONE, { ...READY, 'cos-context.md': '# CoS\n' }, 'inbox-missing'],
    ['done', DONE, { ...READY, ...cosInbox('<!-- @MSG:1 -->') }, 'inbox-damaged'],
    ['done', DONE, devWith(`${HEADER}\n| T1 | ✅ | ⬜ | |`, '<!-- @MSG:1 -->'), 'inbox-damaged'],
    ['done', DONE, { ...READY, 'agent-contracts.json': '{"csf": {"maxActive": 0}}' }, 'inbox-full'],
  ])('%s %j is refused, and neither file changes (%#)', async (step, input, files, refused) => {
    const { run, texts } = await project({ ...cosInbox(), ...files });
    const before = texts();
    expect([await run(`progress ${step}`, input), texts()]).toEqual([{ refused }, before]);
  });

  test('a table that cannot be written leaves the inbox alone', async () => {
    const ws = workspace({ ...cosInbox(), ...READY });
    fs.chmodSync(ws.path('dev-context.md'), 0o444);
    expect((await ws.json('progress', 'done', 'T1', '--as', 'dev')).error.code).toBe('read-only');
    expect(ws.read('cos-context.md')).toBe(cosInbox()['cos-context.md']);
  });

  test.each([
    ['done', { ...DONE, body: '测试已过。' }, { ...cosInbox(), ...READY }],
    ['accept', ACCEPT, WAITING],
    ['reject', REJECT, WAITING],
  ])('after a crash that left either file unwritten, %s finishes the job', async (step, input, files) => {
    const whole = await project(files);
    const result = await whole.run(`progress ${step}`, input);
    for (const name of ['cos-context.md', 'dev-context.md']) {
      const half = await project({ ...whole.texts(), [name]: files[name] });
      expect([await half.run(`progress ${step}`, input), half.texts()], name).toEqual([result, whole.texts()]);
    }
  });

  test('with no request to answer, Dev gets the verdict as a heads-up', async () => {
    const { run } = await project({ ...cosInbox(), ...table('| T1 | ✅ | 🟡 | |') });
    expect(await run('progress reject', REJECT)).toEqual({ key: 'T1', state: 'ready', request: null });
    expect(await run('inbox show', { id: 'dev:1' })).toMatchObject({
      type: 'heads-up',
      subject: '❌ 节点 T1 验收未通过',
      body: REJECT.text,
    });
  });

  test('an acceptance that lacks only its ✅ needs no further words', async () => {
    const replied = request('T1', '[回馈-CoS] ⚠️ 少一列');
    const { run, texts } = await project({ ...WAITING, ...cosInbox(entry(1, replied)) });
    await run('progress accept', { ...ACCEPT, text: '' });
    expect(texts()).toEqual({ ...table('| T1 | ✅ | ✅ | |'), ...cosInbox(entry(1, `${replied}\n「closed」(CoS)`)) });
  });

  test('a row that shares its key is asked for by its whole first cell', async () => {
    const { run } = await project({ ...cosInbox(), ...table('| TP 甲 | ✅ | ⬜ | |', '| TP 乙 | ✅ | ⬜ | |') });
    await run('progress done', { key: 'TP 乙', as: 'dev' });
    expect((await run('progress list')).tasks).toMatchObject([
      { state: 'ready', request: null },
      { state: 'done', request: 'cos:1' },
    ]);
  });
});

describe('the rules', () => {
  const record = (number: number, verdict: string) =>
    `- 已闭环 cos MSG:${number} | ${request('T1', `[回馈-CoS] ${verdict}`).replaceAll('\n', '\n  > ')}\n`;

  test.each([
    ['swept as accepted', record(1, '⚠️ 可以'), [], ['acceptance-not-recorded']],
    ['swept as rejected', record(1, '❌ 不行'), [], ['acceptance-not-requested']],
    ['accepted, then rejected', record(1, '✅ 可以') + record(2, '❌ 不行'), [], ['acceptance-not-requested']],
    ['accepted, then asked for again', record(1, '✅ 可以'), [entry(2, request('T1'))], []],
    ["not this row's", '', [entry(2, request('T10', '[回馈-CoS] ✅ 可以'))], []],
  ])('a 🟡 whose request was %s', async (_, log, entries, rules) => {
    const ws = workspace({
      ...table('| T1 | ✅ | 🟡 devlog-001 | |'),
      ...cosInbox(...entries),
      'sessions/coslog-001.md': log,
    });
    expect(await ws.findings()).toEqual(rules.map((rule) => `csf/${rule} dev-context.md:4`));
  });

  test('the fix writes ✅ and keeps the note, and so does accept', async () => {
    for (const command of [
      ['check', '--fix-unsafe'],
      ['progress', 'accept', 'T1', '--as', 'cos', '--text', '可以'],
    ]) {
      const ws = workspace({
        ...table('| T1 | ✅ | 🟡 devlog-001 | |'),
        ...cosInbox(),
        'sessions/coslog-001.md': record(1, '✅ 可以'),
      });
      await ws.run(...command);
      expect(ws.read('dev-context.md')).toBe(table('| T1 | ✅ | ✅ devlog-001 | |')['dev-context.md']);
    }
  });

  test('a [[name]] is a link in a cited source, and no reply', async () => {
    const text = 'assign-Dev→CoS / 问\n内容：见下。\n[[回馈表单]] 是入口\n来源：[[docs/a.md|甲]]\n来源：[[docs/b]]';
    expect(await workspace(cosInbox(entry(1, text))).findings()).toEqual(['csf/source-missing cos-context.md:7']);
  });

  test('empty rows, a shared key and the brief of a row that is not ready are silent', async () => {
    const rows = [
      '| | | | |',
      '| | | | |',
      '| TP 甲 [a](a.md) | ⬜ | ⬜ | |',
      '| TP 乙 [b](b.png) | ✅ | ⬜ | |',
      '| T1 | ✅ | ✅ | |',
      '| **T1** | ✅ | ✅ | |',
    ];
    expect(await workspace(table(...rows)).findings()).toEqual(['csf/task-duplicate dev-context.md:9']);
  });
});
