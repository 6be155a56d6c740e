import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../../../server/src/core/digest';
import { workspace } from '../../support/workspace';
import { INSTALLATION, profile, SYSTEM, USER } from './fixtures';

const BUILTIN = `${SYSTEM}/critic.profile.tsx`;
const OVERRIDE = `${USER}/builtin/critic.profile.tsx`;
const STATE = 'workspace/.nbook/.system-assets-sync-state.json';
const BEHIND = [`profile/override-behind ${OVERRIDE}:4`];
const SHADOWS = [`profile/shadows-system ${OVERRIDE}:4`];

const BASE = profile('critic');
const EDITED = profile('critic', 'Be harsh.');
const newer = (text: string) => `${text}// Newer.\n`;

async function overridden(own = EDITED, system = newer(BASE)) {
  const ws = workspace({ [BUILTIN]: BASE });
  await ws.run('profile', 'new', 'critic', '--override');
  ws.write({ [OVERRIDE]: own, [BUILTIN]: system });
  return { ...ws, update: (...args: string[]) => ws.json('profile', 'update', 'critic', ...args) };
}

function syncState(text: string) {
  const digest = sha256(text);
  const record = {
    fileName: 'builtin/critic.profile.tsx',
    profileKey: 'critic',
    upstreamHash: digest,
    lastSyncedUserHash: digest,
  };
  return JSON.stringify({ profiles: [record] });
}

test('a clean merge is written after a backup, in the line ends of the override, and moves the base', async () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const ws = await overridden(saved(EDITED));
  const wanted = { key: 'critic', file: OVERRIDE, changed: true, conflicts: 0, backup: `${OVERRIDE}.bak`, merge: null };
  expect(await ws.update('--dry-run')).toEqual({
    ...wanted,
    dryRun: true,
    diff: expect.stringContaining('+// Newer.'),
  });
  expect([ws.exists(wanted.backup), await ws.findings()]).toEqual([false, BEHIND]);
  expect(await ws.update()).toEqual({ ...wanted, dryRun: false });
  expect([ws.read(OVERRIDE), ws.read(wanted.backup)]).toEqual([saved(newer(EDITED)), saved(EDITED)]);
  expect(await ws.findings()).toEqual(SHADOWS);
  expect(await ws.update()).toMatchObject({ changed: false, backup: null });
});

describe('with a conflict', () => {
  const SYSTEM_TEXT = profile('critic', 'Be fair.');
  const SETTLED = profile('critic', 'Be harsh but fair.');
  const MERGE = `${OVERRIDE}.merge`;

  test('the override stays, and half-done work in FILE.merge is never overwritten', async () => {
    const ws = await overridden(EDITED, SYSTEM_TEXT);
    expect((await ws.run('profile', 'update', 'critic')).status).toBe(1);
    expect(ws.read(MERGE)).toMatch(/<{7} ours\n.*Be harsh.*\n={7}\n.*Be fair.*\n>{7} theirs/);
    expect([ws.read(OVERRIDE), await ws.findings()]).toEqual([EDITED, BEHIND]);
    expect((await ws.update('--settled')).error).toMatchObject({ code: 'unsettled', line: 11 });
    ws.write({ [MERGE]: 'half done' });
    expect(await ws.update()).toMatchObject({ changed: false, conflicts: 1, backup: null, merge: MERGE });
    expect(ws.read(`${MERGE}.bak`)).toBe('half done');
  });

  test('the system file as the base records that the user settled it in the override', async () => {
    const ws = await overridden(SETTLED, SYSTEM_TEXT);
    expect(await ws.update('--base', BUILTIN)).toMatchObject({ changed: false, conflicts: 0 });
    expect([ws.read(OVERRIDE), await ws.findings()]).toEqual([SETTLED, SHADOWS]);
  });

  test.each([
    ['the override', { [OVERRIDE]: newer(EDITED) }],
    ['the builtin', { [BUILTIN]: newer(SYSTEM_TEXT) }],
  ])('a FILE.merge is refused once %s has changed again', async (side, change) => {
    const ws = await overridden(EDITED, SYSTEM_TEXT);
    await ws.update();
    ws.write({ [MERGE]: SETTLED, ...change });
    expect((await ws.update('--settled')).error.message).toContain(`${side} has changed since`);
    expect([(await ws.update('--dry-run')).merge, await ws.findings()]).toEqual([null, BEHIND]);
    await ws.update();
    expect([ws.read(`${MERGE}.bak`), ws.read(MERGE)]).toEqual([SETTLED, expect.stringContaining('// Newer.')]);
    ws.write({ [MERGE]: newer(SETTLED) });
    await ws.update('--settled');
    expect(ws.read(OVERRIDE)).toBe(newer(SETTLED));
    expect(fs.readdirSync(ws.path('.agent-contracts/bases/workspace'))).toEqual(['critic.json']);
  });

  test.each(['', `${SETTLED}=======\n`])('a FILE.merge that is empty, or keeps a divider, is refused', async (text) => {
    const ws = await overridden(EDITED, SYSTEM_TEXT);
    ws.write({ [MERGE]: text });
    expect([(await ws.update('--settled')).error.code, ws.read(OVERRIDE)]).toEqual(['unsettled', EDITED]);
  });

  test('a settled FILE.merge becomes the override', async () => {
    const ws = await overridden(EDITED, SYSTEM_TEXT);
    ws.write({ [MERGE]: SETTLED });
    expect(await ws.update('--settled')).toMatchObject({ changed: true, merge: null });
    expect([ws.read(OVERRIDE), ws.read(`${OVERRIDE}.bak`), await ws.findings()]).toEqual([SETTLED, EDITED, SHADOWS]);
  });
});

test("with no copy kept, the base is the version in git's history that the host noted", async () => {
  const ws = workspace({ [BUILTIN]: BASE, [OVERRIDE]: EDITED, [STATE]: syncState(BASE.replaceAll('\n', '\r\n')) });
  ws.git('init');
  for (const text of [profile('critic', 'Older.'), BASE, newer(BASE)]) {
    ws.write({ [BUILTIN]: text });
    ws.git('add', BUILTIN);
    ws.git('commit', '-m', 'Change the builtin');
  }
  expect(await ws.findings()).toEqual(BEHIND);
  await ws.run('profile', 'update', 'critic');
  expect([ws.read(OVERRIDE), await ws.findings()]).toEqual([newer(EDITED), SHADOWS]);
});

test.each([
  ['edited, and the system has changed', EDITED, newer(BASE), BEHIND],
  ['edited, and the system is the same', EDITED, BASE, SHADOWS],
  ['not edited, so the host will update it', BASE, newer(BASE), SHADOWS],
  ['edited into the new system text', newer(BASE), newer(BASE), []],
])('an override that is %s', async (_, own, system, findings) => {
  expect(await (await overridden(own, system)).findings()).toEqual(findings);
  for (const state of [STATE, `${USER}/.profile-sync-state.json`])
    expect(await workspace({ [OVERRIDE]: own, [BUILTIN]: system, [state]: syncState(BASE) }).findings()).toEqual(
      findings,
    );
});

test('a kept base gives way when the host has copied a newer system file over the override', async () => {
  const ws = await overridden(newer(EDITED), newer(BASE));
  ws.write({ [STATE]: syncState(newer(BASE)) });
  expect(await ws.findings()).toEqual(SHADOWS);
});

test('the base is found from any working folder, and kept inside the one in use', async () => {
  const ws = workspace({ [BUILTIN]: BASE, [`${USER}/other.profile.tsx`]: profile('other') });
  await ws.runIn('workspace', 'profile', 'new', 'critic', '--override');
  expect([ws.exists('.agent-contracts'), ws.exists('workspace/.agent-contracts')]).toEqual([false, true]);
  ws.write({ [OVERRIDE]: EDITED, [BUILTIN]: newer(BASE) });
  expect(await ws.findings()).toEqual(BEHIND);
});

test.each([
  ['critic', 'not-an-override'],
  ['director', 'not-an-override'],
  ['nobody', 'not-an-override'],
  ['researcher', 'base-unknown'],
])('%s is refused with %s', async (key, code) => {
  const ws = workspace({
    ...INSTALLATION,
    [STATE]: '{"profiles": [null, {"profileKey": "researcher", "upstreamHash": "0f"}]}',
  });
  expect((await ws.json('profile', 'update', key)).error.code).toBe(code);
  expect((await ws.run('profile', 'update', key, '--base', 'none.tsx')).status).toBe(2);
});

test('an update that cannot be done whole changes nothing', async () => {
  const readOnly = await overridden();
  fs.chmodSync(readOnly.path(OVERRIDE), 0o444);
  expect((await readOnly.update()).error.code).toBe('read-only');
  expect([readOnly.exists(`${OVERRIDE}.bak`), await readOnly.findings()]).toEqual([false, BEHIND]);

  const noRoom = workspace({
    [BUILTIN]: newer(BASE),
    [OVERRIDE]: EDITED,
    'old.txt': BASE,
    '.agent-contracts': 'a file',
  });
  expect((await noRoom.json('profile', 'update', 'critic', '--base', 'old.txt')).error.code).toBe('write-failed');
  expect([noRoom.exists(`${OVERRIDE}.bak`), noRoom.read(OVERRIDE)]).toEqual([false, EDITED]);
});
