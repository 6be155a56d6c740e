import { execFile, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, workspace } from '../support/workspace';
import { CLOSED, cosInbox, devInbox, entry, parse } from './support';

const send = (subject: string) => [
  'inbox',
  'send',
  '--as',
  'cos',
  '--subject',
  subject,
  '--body',
  '开始。',
  '--force',
  '--json',
];

test('twelve sends at once get distinct numbers, and each that succeeded is in the file', async () => {
  const ws = workspace(devInbox());
  const results = await Promise.all(
    Array.from({ length: 12 }, (_, index) => `任务 ${index}`).map(
      (subject) =>
        new Promise<{ subject: string; number?: number; error?: { code: string } }>((resolve) =>
          execFile(process.execPath, [CLI, ...send(subject)], { cwd: ws.root }, (_, stdout) =>
            resolve({ subject, ...JSON.parse(stdout) }),
          ),
        ),
    ),
  );
  const sent = results.filter(({ error }) => error?.code !== 'busy').sort((a, b) => a.number! - b.number!);
  const { entries, damage } = parse(ws.read('dev-context.md'));
  expect(sent.length).toBeGreaterThan(1);
  expect(entries.map(({ number, subject }) => [number, subject])).toEqual(
    sent.map(({ number, subject }) => [number, subject]),
  );
  expect([damage, fs.readdirSync(ws.root)]).toEqual([undefined, ['dev-context.md']]);
});

/** Ends its own process at the Nth step that changes the disk, after half of it if that step is a write. */
const KILLER = `
const fs = require('node:fs');
let left = Number(process.env.KILL_AT);
for (const name of ['mkdirSync', 'writeFileSync', 'fsyncSync', 'closeSync', 'linkSync', 'unlinkSync', 'renameSync', 'rmSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (--left !== 0) return real(...args);
    if (name === 'writeFileSync') real(args[0], args[1].slice(0, args[1].length / 2));
    process.kill(process.pid, 'SIGKILL');
  };
}`;

test.each([
  ['send', send('任务'), 'dev-context.md'],
  ['sweep', ['inbox', 'sweep', '--as', 'cos'], 'cos-context.md'],
])('a %s that is killed at any step leaves the old file or the new one', async (_, args, name) => {
  const fixture = { ...devInbox(), ...cosInbox(entry(1, CLOSED)), 'sessions/coslog-001.md': '# 日志\n' };
  const finished = workspace(fixture);
  await finished.run(...args);
  const seen = new Set<string>();
  for (let step = 1, isKilled = true; isKilled; step++) {
    const ws = workspace({ ...fixture, '../killer.cjs': KILLER });
    const env = { ...process.env, KILL_AT: `${step}` };
    isKilled =
      spawnSync(process.execPath, ['-r', ws.path('../killer.cjs'), CLI, ...args], { cwd: ws.root, env }).status !== 0;
    if (isKilled) seen.add(ws.read(name));
    // Once its locks are stale, doing it again ends as if nothing had happened: no record is lost or repeated.
    for (const lock of [`${name}.lock`, 'sessions/coslog-001.md.lock'].filter(ws.exists))
      fs.utimesSync(ws.path(lock), 1, 1);
    if (ws.read(name) === fixture[name]) await ws.run(...args);
    for (const each of Object.keys(fixture)) expect(ws.read(each), `step ${step}`).toBe(finished.read(each));
  }
  expect([...seen]).toEqual([fixture[name], finished.read(name)]);
});

test("another writer's lock makes it busy, and is left alone", async () => {
  const ws = workspace({ ...devInbox(), 'dev-context.md.lock': '' });
  expect(JSON.parse((await ws.run(...send('任务'))).stdout).error.code).toBe('busy');
  expect([ws.read('dev-context.md'), ws.exists('dev-context.md.lock')]).toEqual([devInbox()['dev-context.md'], true]);
});
