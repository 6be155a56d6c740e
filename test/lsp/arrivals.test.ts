import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { DID_CHECK, SERVER_COMMANDS } from '../../server/src/protocol';
import { editorOn } from './editorOn';

const FILE = 'dev-context.md';
const EMPTY = '# 上下文\n\n## §C 上次会话\n\n旧的一行\n\n## §收件箱\n';
const TYPED = EMPTY.replace('旧的一行', '尚未保存的一行');

async function typingIn({ ownClient = true } = {}) {
  const { client, folder } = await editorOn({ 'cos-context.md': EMPTY, [FILE]: EMPTY }, { options: { ownClient } });
  // Long saved, so that the server does not wait for the editor to reload it.
  const settle = () => fs.utimesSync(folder.path(FILE), 0, 0);
  settle();
  await client.open(FILE);
  await client.change(FILE, TYPED);
  await client.settled();
  const run = (name: string, input: object) => client.request('agentContracts/run', { name, input, cwd: folder.root });
  return {
    client,
    folder,
    run,
    sendInEditor: (subject: string) => run('inbox send', { as: 'cos', subject, body: '正文' }),
    async sendOnDisk(subject: string) {
      await folder.run('inbox', 'send', '--as', 'cos', '--subject', subject, '--body', '正文');
      settle();
      await client.changed(FILE);
    },
    merge: () =>
      client.request('workspace/executeCommand', {
        command: SERVER_COMMANDS.mergeFromDisk,
        arguments: [client.uri(FILE)],
      }),
    behind: (count: number) => client.until(() => client.sent(DID_CHECK).at(-1)?.changedOnDisk.length === count),
    entries: () =>
      [...client.text(FILE).matchAll(/@MSG:(\d+) -->\n.* \/ (.*)/g)].map(
        ([, number, subject]) => `${number} ${subject}`,
      ),
  };
}

test('an entry that arrives under unsaved text is announced, shown, and merged by one command', async () => {
  const { client, sendOnDisk, merge, behind, entries } = await typingIn();
  await behind(0);
  await sendOnDisk('来自终端');
  await behind(1);
  expect(JSON.stringify(await client.request('agentContracts/tree', { view: 'agentContracts.inbox' }))).toContain(
    '来自终端',
  );
  expect(client.text(FILE)).toBe(TYPED);
  await merge();
  await behind(0);
  expect([entries(), client.text(FILE)]).toEqual([['1 来自终端'], expect.stringContaining('尚未保存的一行')]);
});

test.each([true, false])('a send takes it in, and says that it is not on disk (own client: %s)', async (ownClient) => {
  const { client, folder, sendOnDisk, sendInEditor, entries } = await typingIn({ ownClient });
  await sendOnDisk('来自终端');
  expect(await sendInEditor('来自视图')).toMatchObject({ result: { id: 'dev:2' }, unsaved: [client.uri(FILE)] });
  expect([entries(), client.text(FILE)]).toEqual([
    ['1 来自终端', '2 来自视图'],
    expect.stringContaining('尚未保存的一行'),
  ]);
  expect(folder.read(FILE)).not.toContain('来自视图');
});

test('an entry that only the disk has can be answered', async () => {
  const { client, run, sendOnDisk } = await typingIn();
  await sendOnDisk('来自终端');
  await run('inbox reply', { id: '1', as: 'dev', verdict: 'ok', text: '收到了' });
  expect(client.text(FILE)).toMatch(/尚未保存的一行[^]*来自终端[^]*收到了/);
});

test('of two entries with one number, the one that agents have seen keeps it', async () => {
  const { sendOnDisk, sendInEditor, merge, entries } = await typingIn();
  await sendInEditor('来自视图');
  await sendOnDisk('来自终端');
  await merge();
  expect(entries().sort()).toEqual(['1 来自终端', '2 来自视图']);
});

test('where both changed one line, a send is refused, and merging keeps both versions', async () => {
  const { client, folder, sendInEditor, merge } = await typingIn();
  folder.write({ [FILE]: EMPTY.replace('旧的一行', 'Agent 写的一行') });
  expect([(await sendInEditor('来自视图')).error.code, client.text(FILE)]).toEqual(['changed-on-disk', TYPED]);
  await merge();
  expect(client.text(FILE)).toMatch(/<{7}.*\nAgent 写的一行\n={7}\n尚未保存的一行\n>{7}/);
});

test('typing on straight after a save is no arrival', async () => {
  const { client, folder, merge } = await typingIn();
  await client.change(FILE, `${TYPED}\n又一行\n`);
  await client.settled();
  folder.write({ [FILE]: TYPED });
  await client.notify('textDocument/didSave', { textDocument: { uri: client.uri(FILE) } });
  await merge();
  expect([client.sent('agentContracts/revert'), client.text(FILE)]).toEqual([[], `${TYPED}\n又一行\n`]);
});
