import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { CLI } from '../../support/workspace';
import { critic } from './fixtures';

/** Starts a process that would run for ever, and records the ids and the temporary folder that must all go. */
const LEAVES_TRACES = [
  'import {spawn} from "node:child_process"; import * as fs from "node:fs"; import {fileURLToPath} from "node:url";',
  'const {pid} = spawn(process.execPath, ["-e", "setTimeout(() => {}, 100000)"], {detached: true, stdio: "inherit"});',
  'fs.writeFileSync("next", JSON.stringify({ids: [process.pid, pid], folder: fileURLToPath(new URL(".", import.meta.url))}));',
  'fs.renameSync("next", "traces.json");',
].join(' ');

const PATIENCE = { timeout: 60_000 };

function isRunning(id: number) {
  try {
    process.kill(id, 0);
    // Where nothing reaps orphans, one that has ended stays listed.
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${id}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

async function expectNothingLeft({ read }: ReturnType<typeof critic>) {
  const { ids, folder } = JSON.parse(read('traces.json'));
  await vi.waitFor(() => expect([ids.filter(isRunning), fs.existsSync(folder)]).toEqual([[], false]), PATIENCE);
}

describe('a profile that misbehaves fails clearly, and leaves nothing', () => {
  test.each([
    ['for (;;);', '3', 'timeout', '3 s'],
    ['await new Promise(() => {});', '3', 'timeout', '3 s'],
    ['process.exit(0);', '100', 'render-failed', 'process.exit'],
    ['for (;;) console.log("x".repeat(100000));', '100', 'render-failed', '16 MiB'],
    ['return <ProfilePrompt><System>{"x".repeat(2e7)}</System></ProfilePrompt>;', '100', 'render-failed', '16 MiB'],
    [
      'const all = []; while (all.length < 70) all.push(Buffer.alloc(1e7, 1)); for (;;) all.at(0);',
      '100',
      'render-failed',
      '512 MiB',
    ],
    ['await new Promise(() => setTimeout(() => { throw new Error("late"); }));', '100', 'render-failed', 'late'],
    ['throw "a string";', '100', 'render-failed', 'a string'],
  ])('%s', async (body, timeout, code, message) => {
    const space = critic({ top: LEAVES_TRACES, body });
    expect((await space.preview('--timeout', timeout)).error).toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
    await expectNothingLeft(space);
  });

  test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGKILL'] as const)(
    'when we get %s while it loops',
    async (signal) => {
      const space = critic({ top: LEAVES_TRACES, body: 'for (;;);' });
      const command = spawn(process.execPath, [CLI, 'profile', 'preview', 'critic', '--timeout', '100'], {
        cwd: space.root,
        stdio: 'ignore',
      });
      await vi.waitFor(() => expect(space.exists('traces.json')).toBe(true), PATIENCE);
      command.kill(signal);
      await once(command, 'exit');
      await expectNothingLeft(space);
    },
  );
});

test('timers and processes do not outlive the answer, and what is printed goes to stderr', async () => {
  const space = critic({
    top: LEAVES_TRACES,
    body: 'setInterval(() => {}, 10); console.log("noise".repeat(60000), "结束");',
  });
  const { status, stdout, stderr } = await space.run('profile', 'preview', 'critic', '--json');
  expect([status, JSON.parse(stdout).key, stderr.replaceAll('\n', '').endsWith('noise 结束')]).toEqual([
    0,
    'critic',
    true,
  ]);
  await expectNothingLeft(space);
});

test('an exit while loading fails the load, and the settings can set the time limit', async () => {
  expect((await critic({ top: 'process.exit(7);' }).preview()).error).toMatchObject({
    code: 'load-failed',
    message: expect.stringContaining('7'),
  });
  const { preview } = critic({ top: 'for (;;);' }, { 'agent-contracts.json': '{"profile": {"timeoutSeconds": 0.5}}' });
  expect((await preview()).error.message).toContain('0.5 s');
});

test('the built command needs no node on the PATH', async () => {
  const { root } = critic({ prompt: '<System>hi</System>' });
  const command = spawn(process.execPath, [CLI, 'profile', 'preview', 'critic'], {
    cwd: root,
    env: { ...process.env, PATH: '' },
    stdio: 'ignore',
  });
  expect(await once(command, 'exit')).toEqual([0, null]);
});
