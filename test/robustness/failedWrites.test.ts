import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { editorOn } from '../lsp/editorOn';
import { CSF_FAULT } from '../support/oneFaultEach';
import { CLI, workspace } from '../support/workspace';

const { file: FILE, fixed: FIXED } = CSF_FAULT;
const CLOSED = FIXED.replace('<!-- @/MSG:1', '---\n[回馈] ✅ 同意。\n「closed」\n「closed」\n<!-- @/MSG:1');

/** Loaded before the command line. It spoils the Nth call that changes the disk, and says so. */
const SABOTEUR = `
const fs = require('node:fs');
const { writeSync } = fs;
let left = Number(process.env.FAIL_AT);
for (const name of ['writeFileSync', 'fsyncSync', 'renameSync', 'linkSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    const isOurs = typeof args[0] === 'number' || String(args[0]).startsWith(process.cwd());
    if (!isOurs || --left !== 0) return real(...args);
    writeSync(2, 'SPOILT');
    if (name === 'writeFileSync') real(args[0], args[1].slice(0, 9));
    if (process.env.FAIL_BY === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  };
}`;

/** Runs a command once for each of its steps, with that step failing. Gives what each run leaves. */
function* failingRuns(fault: string, text: string, ...args: string[]) {
  for (let step = 1; ; step++) {
    const folder = workspace({ [FILE]: text, '../saboteur.cjs': SABOTEUR });
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      ['-r', folder.path('../saboteur.cjs'), CLI, ...args],
      {
        cwd: folder.path('team'),
        env: { ...process.env, LC_ALL: 'C', FAIL_AT: String(step), FAIL_BY: fault },
        encoding: 'utf8',
      },
    );
    if (!stderr.includes('SPOILT')) return void expect([step > 3, status]).toEqual([true, 0]);
    const names = fs.readdirSync(folder.root, { recursive: true, encoding: 'utf8' });
    const litter = names.filter((name) => /\.(tmp|lock)$/.test(name));
    const documents = names.filter((name) => name.endsWith('.md')).map(folder.read);
    yield { status, output: stdout + stderr, litter, documents, context: folder.read(FILE) };
  }
}

test.each(['full disk', 'kill'])('a %s at any step of a fix leaves the old text or the new', (fault) => {
  const old = CSF_FAULT.files[FILE];
  for (const { context, litter, status, output } of failingRuns(fault, old, 'check', '--fix')) {
    expect([old, FIXED]).toContain(context);
    if (fault === 'kill') continue;
    expect(litter).toEqual([]);
    if (context === old) expect([status, output]).toEqual([1, expect.stringContaining('no space left')]);
  }
});

test.each(['full disk', 'kill'])('a %s at any step of a sweep leaves the entry in one file or the other', (fault) => {
  for (const { documents, context } of failingRuns(fault, CLOSED, 'inbox', 'sweep', '--as', 'cos')) {
    expect(documents.join()).toMatch(/内容：接口命名。[^]*同意。[^]*closed/);
    expect(context).toMatch(/^# 上下文\n\n## §收件箱\n/);
  }
});

test('an editor that dies while the server holds a lock leaves none behind', async () => {
  const { client, folder } = await editorOn({ [FILE]: FIXED });
  await client.open(FILE);
  client.beforeEdit = async () => {
    expect(folder.exists(`${FILE}.lock`)).toBe(true);
    client.process.stdin.end();
    await new Promise(() => undefined);
  };
  const input = { as: 'dev', to: 'cos', subject: '另一件事', body: '正文' };
  await expect(
    client.request('agentContracts/run', { name: 'inbox send', input, cwd: folder.path('team') }),
  ).rejects.toThrow();
  expect([fs.readdirSync(folder.path('team')), folder.read(FILE)]).toEqual([['cos-context.md'], FIXED]);
});
