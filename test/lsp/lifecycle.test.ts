import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { ErrorCodes } from 'vscode-languageserver/node';
import { FIX_ALL_KIND, SERVER_COMMANDS } from '../../server/src/protocol';
import { FULL, LspClient } from '../support/lspClient';
import { ALL_FAULTY_FILES, CSF_FAULT } from '../support/oneFaultEach';
import { workspace } from '../support/workspace';
import { connect, editorOn } from './editorOn';

const { file: FILE } = CSF_FAULT;

test('nothing is served before initialize or after shutdown', async () => {
  const client = new LspClient(workspace().root);
  onTestFinished(() => void client.process.kill());
  await client.open(FILE, CSF_FAULT.files[FILE]);
  await expect(client.settled()).rejects.toMatchObject({ code: ErrorCodes.ServerNotInitialized });
  await client.initialize();
  expect(await client.findings()).toEqual([]);
  await expect(client.initialize()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  expect(await client.request('shutdown')).toBeNull();
  await expect(client.settled()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  await client.notify('exit');
  expect(await client.exited).toBe(0);
});

test.each([
  ['are listed for a client that takes literals', FULL, { codeActionKinds: expect.arrayContaining([FIX_ALL_KIND]) }],
  ['are not listed for any other', {}, true],
])('the kinds of code action %s', async (_, capabilities, provider) => {
  const client = new LspClient(workspace().root, { capabilities });
  onTestFinished(() => void client.process.kill());
  expect((await client.initialize()).capabilities.codeActionProvider).toEqual(provider);
});

test.each([
  ['says exit without shutdown', (client: LspClient) => client.notify('exit')],
  ['closes the pipe', (client: LspClient) => client.process.stdin.end()],
])('the server ends with status 1 when the client %s', async (_, leave) => {
  const { client } = await editorOn(CSF_FAULT.files, { capabilities: {} });
  await client.settled();
  await leave(client);
  expect(await client.exited).toBe(1);
});

test("the server ends when the client's process is gone, though the pipe stays open", async () => {
  const editor = spawn(process.execPath, ['-e', '']);
  await once(editor, 'exit');
  const { client } = await editorOn({}, { params: { processId: editor.pid } });
  expect(await client.exited).toBe(1);
});

test('a wrong message is an error, and the server goes on', async () => {
  const { client } = await editorOn(CSF_FAULT.files);
  await client.settled();
  client.process.stdin.write('Content-Length: 5\r\n\r\n{oops');
  await client.notify('textDocument/didOpen', {});
  await client.notify('textDocument/didChange', {
    textDocument: { uri: client.uri('unopened.md'), version: 2 },
    contentChanges: [{ text: '' }],
  });
  await client.open('file:////server/share/notes.md', '');
  const codeOf = (method: string, params: object) => client.request(method, params).catch(({ code }) => code);
  expect(await codeOf('textDocument/moniker', {})).toBe(ErrorCodes.MethodNotFound);
  expect(await codeOf('agentContracts/tree', { view: 'constructor' })).toBe(ErrorCodes.InvalidParams);
  for (const command of ['nope', SERVER_COMMANDS.applyFix]) {
    expect(await codeOf('workspace/executeCommand', { command })).toBe(ErrorCodes.InvalidParams);
  }
  expect(await client.findings()).toEqual([`${CSF_FAULT.rule} ${FILE}:8`]);
});

test('nothing but the protocol reaches stdout', async () => {
  const client = new LspClient(workspace(ALL_FAULTY_FILES).root);
  const chunks: Buffer[] = [];
  client.process.stdout.on('data', (chunk) => chunks.push(chunk));
  await client.initialize();
  await client.settled();
  expect(await client.stop()).toBe(0);
  const [before, ...frames] = Buffer.concat(chunks)
    .toString()
    .split(/Content-Length: \d+\r\n\r\n/);
  expect([before, new Set(frames.map((frame) => JSON.parse(frame).jsonrpc))]).toEqual(['', new Set(['2.0'])]);
});

test('an older client names its folder in another way, and one without a folder has its open files checked', async () => {
  const folder = workspace(CSF_FAULT.files);
  for (const params of [{ rootUri: `file://${folder.root}/` }, { rootPath: folder.root }, {}]) {
    const client = await connect(folder, { folders: [], capabilities: {}, params });
    if (Object.keys(params).length === 0) await client.open(FILE);
    expect(await client.findings()).toEqual([`${CSF_FAULT.rule} ${FILE}:8`]);
  }
});
