import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DID_CHECK } from '../../server/src/protocol';
import { FULL, UNWATCHED } from '../support/lspClient';
import { ALL_FAULTY_FILES, CSF_FAULT, DEVCODEX_FAULT, FAULTS } from '../support/oneFaultEach';
import { workspace } from '../support/workspace';
import { connect, editorOn, eventually } from './editorOn';

const FAULTY = CSF_FAULT.files[CSF_FAULT.file];
const mismatchIn = (...folders: string[]) => folders.map((each) => `${CSF_FAULT.rule} ${each}/cos-context.md:8`).sort();

test('closed files are checked, and unsaved text wins while a file is open', async () => {
  const { client, folder } = await editorOn(ALL_FAULTY_FILES);
  const cold = (await folder.findings()).sort();
  expect(cold.map((each) => each.split(' ')[0])).toEqual(expect.arrayContaining(FAULTS.map(({ rule }) => rule)));
  expect(await client.findings()).toEqual(cold);
  for (const { file, fixed, rule } of FAULTS) {
    await client.open(file, fixed);
    expect((await client.findings()).join()).not.toContain(rule);
    await client.close(file);
    expect(await client.findings()).toEqual(cold);
  }
});

test('each version of a document gets an answer that names it, and other documents get none', async () => {
  const { client } = await editorOn({ ...CSF_FAULT.files, 'notes.md': '' });
  await client.open('notes.md');
  await client.open(`git:${CSF_FAULT.file}`, FAULTY);
  await client.open(CSF_FAULT.file);
  await client.settled();
  client.received.length = 0;
  await client.change('notes.md', FAULTY);
  await client.change(CSF_FAULT.file, '后记', { start: { line: 8, character: 0 }, end: { line: 8, character: 0 } });
  await client.settled();
  expect(client.sent('textDocument/publishDiagnostics')).toMatchObject([
    { uri: client.uri(CSF_FAULT.file), version: 2, diagnostics: [{ code: CSF_FAULT.rule, source: 'agent-contracts' }] },
  ]);
});

test('unsaved text in one file changes the findings of those that depend on it', async () => {
  const { client } = await editorOn({ ...DEVCODEX_FAULT.files, [DEVCODEX_FAULT.file]: DEVCODEX_FAULT.fixed });
  await client.open('.devcodex/profile/README.md', '# Profile\n\n> Profile 档位：`profile-standard`。\n');
  expect((await client.findings()).join()).toContain('devcodex/file-missing');
  await client.open('agent-contracts.json', '{ "ignore": [".devcodex"] }');
  expect(await client.findings()).toEqual([]);
});

test("a file is known under any spelling of its URI, and is answered in the client's", async () => {
  const name = '甲 100%#1/cos-context.md';
  const { client, folder } = await editorOn({ [name]: FAULTY });
  const spellings = [
    `file://localhost${encodeURI(folder.path(name))}`,
    `file:${folder.path(name).replace('%', '%25')}`,
  ];
  for (const uri of spellings) {
    await client.open(uri, FAULTY);
    await client.settled();
    expect([...client.shown.keys()]).toEqual([uri]);
  }
  await client.change(spellings[0], CSF_FAULT.fixed);
  await client.close(spellings[0]);
  await client.settled();
  expect([...client.shown.keys()]).toEqual([spellings[1]]);
});

describe.each([
  ['the client', FULL],
  ['the server', UNWATCHED],
])('while %s watches the files', (_, capabilities) => {
  async function watching(fixture: Record<string, string>) {
    const { client, folder } = await editorOn(fixture, { capabilities });
    await client.settled();
    const shows = async (expected: string[], ...events: string[]) => {
      if (capabilities === FULL) await client.changed(...events);
      await eventually(() => client.findings()).toEqual(expected);
    };
    return { ...folder, client, shows };
  }

  test('findings follow a rename, a folder move, a delete and a re-creation', async () => {
    const { path, write, shows, client } = await watching({ 'a/deep/cos-context.md': FAULTY });
    expect(client.sent('client/registerCapability')).toHaveLength(capabilities === FULL ? 1 : 0);
    fs.renameSync(path('a/deep/cos-context.md'), path('a/deep/old.md'));
    await shows([], 'a/deep/cos-context.md', 'a/deep/old.md');
    fs.renameSync(path('a/deep/old.md'), path('a/deep/cos-context.md'));
    await shows(mismatchIn('a/deep'), 'a/deep/cos-context.md', 'a/deep/old.md');
    fs.renameSync(path('a'), path('b'));
    await shows(mismatchIn('b/deep'), 'a', 'b');
    fs.rmSync(path('b'), { recursive: true });
    await shows([], 'b');
    write({ 'b/deep/cos-context.md': FAULTY });
    await shows(mismatchIn('b/deep'), 'b');
  });

  test('findings follow a git checkout of 1,000 files', async () => {
    const folders = Array.from({ length: 1000 }, (_, index) => `p${index % 20}/${index}`);
    const names = folders.map((each) => `${each}/cos-context.md`);
    const folder = workspace();
    const commit = (count: number, text: string) => {
      folder.write(Object.fromEntries(names.slice(0, count).map((name) => [name, text])));
      folder.git('add', '.');
      folder.git('commit', '-qm', 'state');
    };
    folder.git('init', '-q');
    commit(500, CSF_FAULT.fixed);
    commit(1000, FAULTY);
    const client = await connect(folder, { capabilities });
    expect(await client.findings()).toEqual(mismatchIn(...folders));
    for (const [target, expected] of [
      ['HEAD~', []],
      ['-', mismatchIn(...folders)],
    ] as const) {
      folder.git('checkout', '-q', target);
      if (capabilities === FULL) await client.changed(...names);
      await eventually(() => client.findings()).toEqual(expected);
    }
  });
});

test('folders come and go, each with its own settings, and open documents stay checked', async () => {
  const { client } = await editorOn(
    {
      'a/cos-context.md': FAULTY,
      'a/open/cos-context.md': CSF_FAULT.fixed,
      'b/cos-context.md': FAULTY,
      'b/agent-contracts.json': JSON.stringify({ rules: { [CSF_FAULT.rule]: 'hint' } }),
    },
    { folders: ['a'] },
  );
  const change = (added: string[], removed: string[]) => {
    const folders = (names: string[]) => names.map((name) => ({ name, uri: client.uri(name) }));
    return client.notify('workspace/didChangeWorkspaceFolders', {
      event: { added: folders(added), removed: folders(removed) },
    });
  };
  await client.open('a/open/cos-context.md', FAULTY);
  expect(await client.findings()).toEqual(mismatchIn('a', 'a/open'));
  await change(['b'], []);
  expect(await client.diagnostics('a/cos-context.md')).toMatchObject([{ severity: 1 }]);
  expect(await client.diagnostics('b/cos-context.md')).toMatchObject([{ severity: 4 }]);
  await Promise.all([change([], ['a']), client.settled(), change(['a'], []), change([], ['a'])]);
  expect(await client.findings()).toEqual(mismatchIn('a/open', 'b'));
});

test('a workspace that is opened through a link keeps that name, whichever name an event has', async () => {
  const folder = workspace({ 'real/cos-context.md': FAULTY });
  fs.symlinkSync('real', folder.path('link'));
  const client = await connect(folder, { folders: ['link'] });
  expect(await client.findings()).toEqual(mismatchIn('link'));
  folder.write({ 'real/cos-context.md': CSF_FAULT.fixed, 'real/new/cos-context.md': FAULTY });
  await client.changed('real/cos-context.md', 'link/new');
  expect(await client.findings()).toEqual(mismatchIn('link/new'));
});

test("our own client hears the totals, in the editor's language", async () => {
  const { client } = await editorOn(CSF_FAULT.files, { options: { ownClient: true }, params: { locale: 'zh-cn' } });
  await client.until(() => client.sent(DID_CHECK).length > 0);
  expect(client.sent(DID_CHECK)).toEqual([
    { files: 1, errors: 1, warnings: 0, changedOnDisk: [], families: { profile: false, devcodex: false, csf: true } },
  ]);
  expect((await client.diagnostics(CSF_FAULT.file))[0].message).toMatch(/\p{Script=Han}/u);
});

test('a deleted file that is still open has findings only while it has unsaved text', async () => {
  const { client, folder } = await editorOn(CSF_FAULT.files);
  await client.open(CSF_FAULT.file);
  const shown = await client.findings();
  expect(shown).toHaveLength(1);
  fs.rmSync(folder.path('team'), { recursive: true });
  await client.changed('team');
  expect(await client.findings()).toEqual([]);
  await client.change(CSF_FAULT.file, `${client.text(CSF_FAULT.file)}后记\n`);
  expect(await client.findings()).toEqual(shown);
});
