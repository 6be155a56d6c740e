import * as fs from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { FIX_ALL_KIND, SERVER_COMMANDS } from '../../server/src/protocol';
import { FULL, type LspClient } from '../support/lspClient';
import { ALL_FAULTY_FILES, CSF_FAULT, FAULTS, SUPPRESSIBLE_CSF_FAULT } from '../support/oneFaultEach';
import { DECLARES_GB18030 } from '../support/workspace';
import { editorOn } from './editorOn';

const { file: FILE, fixed: FIXED } = CSF_FAULT;
const FAULTY = CSF_FAULT.files[FILE];
const OWN_CLIENT = { options: { ownClient: true } };

const preferred = async (client: LspClient, name = FILE) =>
  (await client.actions(name)).find((each) => each.isPreferred)!;
const titled = async (client: LspClient, name: string, title: string) =>
  (await client.actions(name)).find((each) => each.title.startsWith(title))!;
const fixAll = (client: LspClient, name = FILE) => client.actions(name, undefined, ['source.fixAll']);
const messages = (client: LspClient) => client.sent('window/showMessage').map(({ message }) => message);

test.each([
  ['any editor', {}],
  ['our own client', OWN_CLIENT],
  ['a client that declares nothing', { capabilities: {} }],
])('in %s, a quick fix edits the unsaved text of each family', async (_, options) => {
  const { client, folder } = await editorOn(ALL_FAULTY_FILES, options);
  const asTyped = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  for (const { file, files, fixed } of FAULTS) {
    await client.open(file, asTyped(files[file]));
    await client.perform(await preferred(client, file));
    expect([client.text(file), folder.read(file)]).toEqual([asTyped(fixed), files[file]]);
  }
});

test('a client that takes only commands gets the fix as one', async () => {
  const capabilities = { workspace: { applyEdit: true }, textDocument: { codeAction: {} } };
  const { client } = await editorOn(CSF_FAULT.files, { capabilities });
  await client.open(FILE);
  const actions = await client.actions(FILE);
  expect(actions.map(({ command }) => typeof command)).toEqual(actions.map(() => 'string'));
  await client.perform(actions[0]);
  expect(client.text(FILE)).toBe(FIXED);
});

test('a fix for a closed file is written in its own encoding', async () => {
  const { client, folder } = await editorOn({ [FILE]: iconv.encode(FAULTY, 'gb18030'), ...DECLARES_GB18030 });
  await client.perform(await preferred(client));
  expect(fs.readFileSync(folder.path(FILE))).toEqual(iconv.encode(FIXED, 'gb18030'));
  expect(await client.findings()).toEqual([`core/encoding ${FILE}:1`]);
});

test('a read-only file is refused with a message', async () => {
  const { client, folder } = await editorOn(CSF_FAULT.files);
  fs.chmodSync(folder.path(FILE), 0o444);
  await client.perform(await preferred(client));
  expect([folder.read(FILE), messages(client)]).toEqual([FAULTY, [expect.stringContaining('is read-only')]]);
});

describe('an edit for an old text is never applied', () => {
  const TYPED = `前言\n${FAULTY}`;

  test.each([
    ['any editor', {}],
    ['our own client, which ignores the versions in an action', OWN_CLIENT],
  ])('when the user types before picking it, in %s', async (_, options) => {
    const { client } = await editorOn(CSF_FAULT.files, options);
    await client.open(FILE);
    const action = await preferred(client);
    expect(action.edit === undefined).toBe(options === OWN_CLIENT);
    await client.change(FILE, TYPED);
    await client.perform(action);
    expect(client.text(FILE)).toBe(TYPED);
  });

  test('when the user types while it is on its way', async () => {
    const { client } = await editorOn(CSF_FAULT.files, OWN_CLIENT);
    await client.open(FILE);
    client.beforeEdit = () => client.change(FILE, TYPED);
    await client.perform(await preferred(client));
    expect([client.text(FILE), messages(client)]).toEqual([TYPED, [expect.stringContaining('has changed')]]);
  });

  test('when an agent has written the closed file, and no event has come yet', async () => {
    const { client, folder } = await editorOn(CSF_FAULT.files);
    const action = await preferred(client);
    folder.write({ [FILE]: TYPED });
    await client.perform(action);
    expect([folder.read(FILE), messages(client)]).toEqual([TYPED, [expect.stringContaining('has changed')]]);
  });
});

describe('fix-all', () => {
  test('applies every pass of safe fixes, keeps mixed line ends, and is offered only on request', async () => {
    const { client } = await editorOn({});
    const text = (body: string, next: number) => `${body}<!-- @MSG:NEXT:${next} -->\r\n后记`;
    await client.open(FILE, `<!-- agent-contracts-disable-file csf/wrong-inbox -->\r\n${text(FAULTY, 1)}`);
    expect((await client.actions(FILE)).map(({ kind }) => kind)).not.toContain(FIX_ALL_KIND);
    await client.perform((await fixAll(client))[0]);
    expect(client.text(FILE)).toBe(text(FIXED, 2));
    expect(await fixAll(client)).toEqual([]);
  });

  test('is a command too', async () => {
    const { client, folder } = await editorOn(CSF_FAULT.files);
    await client.request('workspace/executeCommand', {
      command: SERVER_COMMANDS.fixAll,
      arguments: [client.uri(FILE)],
    });
    expect(folder.read(FILE)).toBe(FIXED);
  });

  test.each([
    ['in the wrong encoding', iconv.encode(FAULTY, 'gb18030'), undefined],
    ['binary', `${FAULTY}\0`, undefined],
    ['too large', '', FAULTY + 'x'.repeat(8 << 20)],
    ['emptied by the user', FAULTY, ''],
  ])('leaves alone a document that is %s', async (_, saved, typed) => {
    const { client } = await editorOn({ [FILE]: saved });
    await client.open(FILE, typed);
    expect(await fixAll(client)).toEqual([]);
    await client.request('workspace/executeCommand', {
      command: SERVER_COMMANDS.fixAll,
      arguments: [client.uri(FILE)],
    });
    expect(client.sent('workspace/applyEdit')).toEqual([]);
  });
});

test('each way to suppress a finding clears it, in each family', async () => {
  const { client, folder } = await editorOn({ ...ALL_FAULTY_FILES, ...SUPPRESSIBLE_CSF_FAULT.files });
  const counts = [];
  for (const { file, files, rule } of FAULTS.map((each) => (each === CSF_FAULT ? SUPPRESSIBLE_CSF_FAULT : each))) {
    await client.open(file);
    const others = (await client.findings()).filter((each) => !each.startsWith(rule)).map((each) => each.split(' ')[0]);
    const titles = (await client.actions(file))
      .map(({ title }) => title)
      .filter((each) => /^(Suppress|Turn) /.test(each) && each.includes(rule));
    counts.push(titles.length);
    for (const title of titles) {
      await client.change(file, files[file]);
      await client.perform(await titled(client, file, title));
      expect(
        (await client.findings()).map((each) => each.split(' ')[0]),
        title,
      ).toEqual(others);
    }
  }
  expect([counts, folder.exists('agent-contracts.json')]).toEqual([[1, 2, 2], true]);
});

test('a finding that blocks writing is offered no suppression', async () => {
  const { client } = await editorOn(CSF_FAULT.files);
  await client.open(FILE);
  const titles = (await client.actions(FILE)).map(({ title }) => title);
  expect(titles).toContain(`Explain ${CSF_FAULT.rule}`);
  expect(titles.filter((each) => /^(Suppress|Turn) /.test(each))).toEqual([]);
});

test("explaining a rule opens its page, or says it where the client can't", async () => {
  for (const capabilities of [FULL, {}]) {
    const { client } = await editorOn(CSF_FAULT.files, { capabilities });
    await client.perform(await titled(client, FILE, 'Explain'));
    const pages = client.sent('window/showDocument').map(({ uri, selection }) => {
      return fs.readFileSync(new URL(uri), 'utf8').split('\n')[selection.start.line];
    });
    expect(capabilities === FULL ? pages : messages(client)).toEqual([expect.stringContaining(CSF_FAULT.rule)]);
  }
});
