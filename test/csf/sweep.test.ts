/** A sweep removes no text that is not in the log. */
import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { CLI, workspace } from '../support/workspace';
import { devInbox, entry, inbox, project, TASK } from './support';

const DONE = `${TASK}\n[回馈-Dev] ✅ 好\n「closed」(Dev)\n「closed」(CoS)`;
const LOG = 'dev/log/devlog-inbox.md';
const record = (text: string, note = '') =>
  `- 已闭环 dev MSG:1 | ${text.replaceAll('\n', '\n  > ').replace('\n', `${note}\n`)}\n`;

test.each([
  ['has fewer lines', record(TASK)],
  ['says something else', record(DONE.replace('好', '行'))],
  ['is only shown in a fence', `~~~\n${record(DONE)}~~~\n`],
])('an entry is logged again when its record %s', async (_, log) => {
  const { run, texts } = await project({ ...devInbox(entry(1, DONE)), [LOG]: log });
  await run('inbox sweep', { as: 'dev' });
  expect(texts()[LOG]).toBe(`${log}\n${record(DONE)}`);
});

test.each(['dev-context.md', 'DEV-context.md', 'dev-context.md.lock', 'b/cos-context.md'])(
  'the log cannot be %s',
  async (log) => {
    const fixture = { ...devInbox(entry(1, DONE)), 'b/cos-context.md': inbox() };
    const { run, texts } = await project(fixture);
    expect([await run('inbox sweep', { as: 'dev', root: '.', log }), texts()]).toEqual([
      { refused: 'log-unwritable' },
      fixture,
    ]);
  },
);

describe('two roots that share a log folder', () => {
  const other = TASK.replace('分页', '流式');

  test('each logs its own entry, though both say the same', async () => {
    const ws = workspace({ 'a/dev-context.md': inbox(entry(1, DONE)), 'b/dev-context.md': inbox(entry(1, DONE)) });
    for (const root of ['a', 'b']) await ws.run('inbox', 'sweep', '--as', 'dev', '--root', root);
    expect(ws.read(LOG)).toBe(
      `${record(DONE, '\n  <!-- root: ../../a -->')}\n${record(DONE, '\n  <!-- root: ../../b -->')}`,
    );
  });

  test("a record counts for its own root's numbers alone", async () => {
    const ws = workspace({ 'a/dev-context.md': inbox(entry(5, DONE)), 'b/dev-context.md': inbox() });
    await ws.run('inbox', 'sweep', '--as', 'dev', '--root', 'a');
    expect((await ws.json('inbox', 'list', '--root', 'b')).boxes[0].next).toBe(1);
    ws.write({ 'a/dev-context.md': inbox(entry(5, other)), 'b/dev-context.md': inbox(entry(5, other)) });
    expect(await ws.findings()).toEqual(['csf/number-reused a/dev-context.md:3']);
  });

  test('a record that names no root accuses none, if another has reached its number', async () => {
    const ws = workspace({
      'a/dev-context.md': inbox('<!-- @MSG:NEXT:2 -->'),
      'b/dev-context.md': inbox(entry(1, other)),
      [LOG]: record(DONE),
    });
    expect(await ws.findings()).toEqual([]);
  });
});

test('--body-file - reads standard input, which must be UTF-8', () => {
  const ws = workspace(devInbox());
  const args = [CLI, 'inbox', 'send', '--as', 'cos', '--subject', '事', '--body-file', '-'];
  const send = (input: string | Buffer) =>
    execFileSync(process.execPath, args, { cwd: ws.root, input, stdio: 'pipe', env: { LANG: 'C' } });
  send('\uFEFF甲\r\n乙\r\n');
  expect(() => send(Buffer.from([0xc4, 0xe3]))).toThrow('not UTF-8');
  expect(ws.read('dev-context.md')).toContain('\n内容：甲\n乙\n---\n');
});
