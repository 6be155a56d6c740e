import { expect, test } from 'vitest';
import { TextFile } from '../../server/src/core/text/textFile';
import { mergeContexts } from '../../server/src/csf/merge/contexts';
import { mapVersions } from '../../server/src/core/text/mergeLines';
import { CLI, workspace } from '../support/workspace';
import { CAST, cosInbox, devInbox, entry, inbox, parse, TASK } from './support';

const merge = (base: string, ours: string, theirs: string) =>
  mergeContexts(
    mapVersions({ base, ours, theirs }, (text) => new TextFile('', text)),
    CAST,
  );
const counter = (next: number) => `<!-- @MSG:NEXT:${next} -->`;
const one = (text: string | undefined) => (text === undefined ? inbox(counter(2)) : inbox(entry(1, text), counter(2)));
const A = '\n[回馈-Dev] ✅ 甲';
const B = '\n[回馈-CoS] 乙';

test.each<[string, string | undefined, string | undefined, string | undefined]>([
  ['changed on one side', TASK, TASK + B, TASK + B],
  ['changed alike', TASK + A, TASK + A, TASK + A],
  ['deleted on one side', undefined, TASK, undefined],
  ['deleted and changed', undefined, TASK + B, TASK + B],
  ['held and answered', `hold-${TASK}`, TASK + B, `hold-${TASK}${B}`],
  ['both added a divider first', `${TASK}\n---${A}`, `${TASK}\n---${B}`, `${TASK}\n---${A}${B}`],
  ['both began a code block', `${TASK}\n~~~\na\n~~~`, `${TASK}\n~~~\nb\n~~~`, `${TASK}\n~~~\na\n~~~\n~~~\nb\n~~~`],
])('an entry of the base, %s', (_, ours, theirs, merged) => {
  expect(merge(one(TASK), one(ours), one(theirs))).toEqual({ text: one(merged), conflicts: 0, renumbered: [] });
});

test('a rewritten entry conflicts between its sentinels, and other text by lines', () => {
  const rewritten = TASK.replace('200', '100');
  expect(merge(`# 甲\n\n${one(TASK)}`, `# 乙\n\n${one(rewritten)}`, `# 丙\n\n${one(TASK + B)}`)).toMatchObject({
    text: `<<<<<<< ours\n# 乙\n=======\n# 丙\n>>>>>>> theirs\n\n${one(`<<<<<<< ours\n${rewritten}\n=======\n${TASK}${B}\n>>>>>>> theirs`)}`,
    conflicts: 2,
  });
});

test('new entries: the longer twin stays, and theirs move past a number that ours has swept', () => {
  const other = TASK.replace('分页', '流式');
  const last = TASK.replace('分页', '压缩');
  expect(
    merge(inbox(), inbox(entry(1, TASK), counter(3)), inbox(entry(3, last), entry(2, other), entry(1, TASK + A))),
  ).toEqual({
    text: inbox(entry(1, TASK + A), entry(3, last), entry(4, other), counter(5)),
    conflicts: 0,
    renumbered: [{ from: 2, to: 4 }],
  });
});

test('empty inboxes get no counter, and a damaged file is merged by lines', () => {
  expect(merge(inbox(), `甲\n${inbox()}`, `${inbox()}乙\n`).text).toBe(`甲\n${inbox()}乙\n`);
  expect(merge(inbox(), inbox('<!-- @MSG:1 -->'), inbox(entry(1, TASK)))).toMatchObject({
    conflicts: 1,
    renumbered: [],
  });
});

test("a comment that one side left open must not end in the other's entry", () => {
  const merged = merge(inbox(), inbox(entry(1, `${TASK}\n<!-- 未完`)), inbox(entry(1, `${TASK}\nA --> B`)));
  expect(merged).toMatchObject({ conflicts: 1, renumbered: [] });
});

test('the command keeps the line ends of ours, and exits 1 on a conflict', async () => {
  const ws = workspace({ base: 'a\n', ours: 'b\r\n', theirs: 'c\n' });
  expect((await ws.run('merge', 'base', 'ours', 'theirs')).status).toBe(1);
  expect(ws.read('ours')).toBe('<<<<<<< ours\r\nb\r\n=======\r\nc\r\n>>>>>>> theirs\r\n');
});

test('as the driver of a real git merge, where both branches sent and both replied', async () => {
  const ws = workspace({ ...cosInbox(), ...devInbox(), '.gitattributes': '*-context.md merge=csf\n' });
  const send = (subject: string) =>
    ws.run('inbox', 'send', '--as', 'cos', '--subject', subject, '--body', '见任务书。');
  ws.git('init', '-q', '-b', 'main');
  ws.git('config', 'merge.csf.driver', `"${process.execPath.replaceAll('\\', '/')}" "${CLI}" merge %O %A %B`);
  await send('登录');
  ws.git('add', '-A');
  ws.git('commit', '-qm', 'base');
  ws.git('branch', 'topic');
  await send('导出');
  await ws.run('inbox', 'reply', '1', '--as', 'dev', '--verdict', 'ok', '--text', '已完成。');
  ws.git('commit', '-qam', 'ours');
  ws.git('checkout', '-q', 'topic');
  await send('日志');
  await ws.run('inbox', 'reply', '1', '--as', 'cos', '--text', '请加上总数。');
  ws.git('commit', '-qam', 'theirs');
  ws.git('checkout', '-q', 'main');
  expect(ws.git('merge', '--no-edit', 'topic')).toContain('Their MSG:2 is now MSG:3.');
  const { entries } = parse(ws.read('dev-context.md'));
  expect(entries.map(({ number, subject, replies }) => [number, subject, replies.length])).toEqual([
    [1, '登录', 2],
    [2, '导出', 0],
    [3, '日志', 0],
  ]);
  expect([await ws.findings(), ws.git('status', '--porcelain')]).toEqual([[], '']);
});

test.each(['main', 'topic'])(
  'an entry that was picked and swept stays away in a merge into %s, until it says more',
  async (into) => {
    const ws = workspace({ ...devInbox(), '.gitattributes': '*-context.md merge=csf\n' });
    const commitOn = async (branch: string, ...commands: string[]) => {
      ws.git('checkout', '-q', branch);
      for (const command of commands) expect((await ws.run('inbox', ...command.split(' '))).status).toBe(0);
      ws.git('add', '-A');
      ws.git('commit', '-qm', 'work');
    };
    const send = (subject: string) => `send --as cos --subject ${subject} --body 见任务书。`;
    const finish = (id: number) => [`reply ${id} --as dev --verdict ok --text 好 --close`, `close ${id} --as cos`];
    ws.git('init', '-q', '-b', 'main');
    ws.git('config', 'merge.csf.driver', `"${process.execPath.replaceAll('\\', '/')}" "${CLI}" merge %O %A %B`);
    ws.git('add', '-A');
    ws.git('commit', '-qm', 'base');
    ws.git('branch', 'topic');
    await commitOn('topic', send('导出'), send('排序'));
    await commitOn('main', send('登录'));
    ws.git('cherry-pick', 'topic');
    await commitOn('main', ...finish(3), ...finish(2), 'sweep --as dev');
    await commitOn('topic', 'reply 2 --as cos --text 还有一点。');
    ws.git('checkout', '-q', into);
    ws.git('merge', '--no-edit', into === 'main' ? 'topic' : 'main');
    expect(
      parse(ws.read('dev-context.md'))
        .entries.map(({ subject }) => subject)
        .sort(),
    ).toEqual(['排序', '登录']);
    expect(await ws.findings()).toEqual([]);
  },
);
