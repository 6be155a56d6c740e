import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { CLOSED, cosInbox, entry } from '../csf/support';
import { CSF_FAULT, PROFILE_FAULT } from '../support/oneFaultEach';
import { DECLARES_GB18030, type Fixture } from '../support/workspace';
import { editorOn, eventually } from './editorOn';

const { file: FILE, fixed: SAVED } = CSF_FAULT;
const SUBJECT = '另一件事';

async function openInbox(saved: Fixture[string] = SAVED, others: Fixture = {}) {
  const { client, folder } = await editorOn({ [FILE]: saved, ...others }, { options: { ownClient: true } });
  // Long saved, so that the server does not wait for the editor to reload it.
  fs.utimesSync(folder.path(FILE), 0, 0);
  await client.open(FILE);
  const input = { as: 'dev', subject: SUBJECT, body: '正文' };
  const send = () => client.request('agentContracts/run', { name: 'inbox send', input, cwd: folder.path('team') });
  return { client, folder, send };
}

test('an operation edits an open document in the editor, and saves it again for the agents', async () => {
  const { client, folder, send } = await openInbox();
  expect(await send()).toMatchObject({ failed: false });
  expect([client.text(FILE), folder.read(FILE)]).toEqual([expect.stringContaining(SUBJECT), client.text(FILE)]);
});

test('unsaved text survives and stays unsaved, even what is typed meanwhile', async () => {
  const { client, folder, send } = await openInbox();
  await client.change(FILE, `草稿\n${SAVED}`);
  client.beforeEdit = () => {
    client.beforeEdit = undefined;
    return client.change(FILE, `再写一行\n${client.text(FILE)}`);
  };
  await send();
  expect(client.text(FILE).split(SUBJECT)).toEqual([
    expect.stringContaining(`再写一行\n草稿\n${SAVED}`),
    expect.any(String),
  ]);
  expect(folder.read(FILE)).toBe(SAVED);
});

test('a sweep keeps its entry while the log has unsaved text, which might be discarded with the record', async () => {
  const log = 'sessions/coslog-001.md';
  const fixture = cosInbox(entry(1, CLOSED));
  const { client, folder } = await editorOn({ ...fixture, [log]: '# 日志\n' }, { options: { ownClient: true } });
  await client.open(log);
  await client.change(log, '# 日志\n草稿\n');
  const sweep = client.request('agentContracts/run', {
    name: 'inbox sweep',
    input: { as: 'cos' },
    cwd: folder.path('.'),
  });
  expect(await sweep).toMatchObject({ error: { code: 'log-unwritable' } });
  expect([folder.read('cos-context.md'), client.text(log)]).toEqual([fixture['cos-context.md'], '# 日志\n草稿\n']);
});

test('a document in the wrong encoding is refused', async () => {
  const { client, send } = await openInbox(iconv.encode(SAVED, 'gb18030'), DECLARES_GB18030);
  expect([(await send()).error.code, client.sent('workspace/applyEdit')]).toEqual(['wrong-encoding', []]);
});

test('a profile that is running ends when the editor dies', async () => {
  const { client, folder } = await editorOn({}, { options: { trusted: true } });
  const spin = `import * as fs from "node:fs";\nfs.writeFileSync(${JSON.stringify(folder.path('pid'))}, String(process.pid));\nfor (;;);\n`;
  folder.write({ [PROFILE_FAULT.file]: PROFILE_FAULT.fixed + spin });
  const input = { target: PROFILE_FAULT.file, timeout: 600 };
  const answer = client
    .request('agentContracts/run', { name: 'profile preview', input, cwd: folder.root })
    .catch(() => 'none');
  await eventually(() => folder.exists('pid') && Number(folder.read('pid'))).toBeTruthy();
  client.process.stdin.end();
  expect(await answer).toBe('none');
  // A process that has ended may wait to be collected, as "Z".
  const state = () => spawnSync('ps', ['-o', 'stat=', '-p', folder.read('pid')], { encoding: 'utf8' }).stdout.trim();
  await eventually(state).toMatch(/^(Z|$)/);
});
