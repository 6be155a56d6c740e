import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { main } from '../../server/src/cli/main';
import { ALL_FAULTY_FILES, CSF_FAULT, DEVCODEX_FAULT, FAULTS } from '../support/oneFaultEach';
import { CLI, workspace } from '../support/workspace';

describe('a wrong call', () => {
  test.each([
    [['check', '--fixx'], '--fixx'],
    [['check', 'nowhere'], 'nowhere'],
    [['check', '--format', 'xml'], 'xml'],
    [['check', '--max-warnings', 'few'], 'few'],
    [['check', '--staged'], '--as'],
    [['check', '--update-baseline'], '--baseline'],
    [['check', '--baseline', 'gone.json'], 'gone.json'],
    [['check', '--watch', '--fix'], '--watch'],
    [['explain', 'csf/wrong-inbx'], 'csf/wrong-inbox'],
    [['chek'], 'check'],
    [['inbox', 'send', '--subject', 'x'], '--as'],
    [['load', '--max-bytes', 'many'], 'many'],
    [['mcp', '--as', 'boss'], 'dev'],
  ])('%j exits 2 and names %s, in both languages', async (args, named) => {
    const ws = workspace(CSF_FAULT.files);
    for (const [language, letters] of [
      ['en', /^[^\p{Script=Han}]*$/u],
      ['zh-CN', /错误：.*\p{Script=Han}/u],
    ] as const) {
      const { status, stdout, stderr } = await ws.run(...args, '--lang', language);
      expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
      expect(stderr).toContain(named);
      expect(stderr).toMatch(letters);
      expect(stderr).not.toMatch(/^\s+at /m);
    }
  });

  test('is one JSON value under --json', async () => {
    expect(await workspace().json('check', '--fixx')).toMatchObject({ error: { code: 'wrong-call' } });
  });
});

describe('what only looks like a flag', () => {
  test.each(['--version', '-V', '--help', '--lang', '--lang=zh-CN', '--json'])(
    '%s is sent as a subject',
    async (subject) => {
      const ws = workspace();
      await ws.run('init', 'csf');
      const { status, stdout } = await ws.run('inbox', 'send', '--as', 'cos', '--subject', subject, '--body', 'x');
      expect([status, stdout]).toEqual([0, expect.stringMatching(/^[^{\p{Script=Han}]+$/u)]);
      expect((await ws.json('inbox', 'list')).boxes.flatMap(({ entries }) => entries)).toMatchObject([{ subject }]);
    },
  );

  test.each([
    [['check', '--', '--json']],
    [['check', '--', '--lang=zh-CN']],
    [['check', '--baseline', '--json']],
    [['check', '--baseline', '--format=json']],
  ])('%j is refused in plain English', async (args) => {
    expect(await workspace().run(...args)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^error: .* does not exist/),
    });
  });
});

test.each([
  [['--lang', 'zh-CN', 'inbox', 'list']],
  [['inbox', '--lang', 'zh-CN', 'list']],
  [['inbox', 'list', '--lang=zh-CN']],
])('--lang counts anywhere: %j', async (args) => {
  const { status, stdout } = await workspace(CSF_FAULT.files).run(...args, '--help');
  expect([status, stdout]).toEqual([0, expect.stringContaining('用法： agent-contracts inbox list')]);
});

test('--help and --version exit 0, and no command at all exits 2 with the help', async () => {
  const ws = workspace();
  expect(await ws.run('--version')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) });
  expect(await ws.run('inbox', 'send', '--help', '--lang', 'zh-CN')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('用法：'),
  });
  expect(await ws.run()).toMatchObject({ status: 2, stderr: expect.stringContaining('inbox') });
});

test('an empty folder is no failure, and says that nothing was found', async () => {
  expect(await workspace().run('check')).toMatchObject({ status: 0, stdout: expect.stringContaining('Found no') });
});

test('findings are sorted by file, and --fix reports what remains', async () => {
  const ws = workspace({ ...ALL_FAULTY_FILES, 'agent-contracts.json': '{ "rule": {} }' });
  const rules = (await ws.findings()).map((finding) => finding.split(' ')[0]);
  expect(rules).toEqual([FAULTS[0].rule, 'core/invalid-settings', FAULTS[1].rule, FAULTS[2].rule]);
  expect(await ws.json('check', '--fix')).toMatchObject({
    fixed: 3,
    diagnostics: [{ rule: 'core/invalid-settings', fix: 'unsafe' }],
  });
  for (const { file, fixed } of FAULTS) expect(ws.read(file)).toBe(fixed);
  expect(await ws.findings('--fix-unsafe')).toEqual([]);
});

test('a read-only file keeps its finding, and the others are still fixed', async () => {
  const ws = workspace({ ...CSF_FAULT.files, ...DEVCODEX_FAULT.files });
  fs.chmodSync(ws.path(CSF_FAULT.file), 0o444);
  expect(await ws.run('check', '--fix')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cos-context.md is read-only'),
  });
  expect(ws.read(CSF_FAULT.file)).toBe(CSF_FAULT.files[CSF_FAULT.file]);
  expect(ws.read(DEVCODEX_FAULT.file)).toBe(DEVCODEX_FAULT.fixed);
});

test('the locale picks the language, and only a terminal gets colour', async () => {
  const { root } = workspace(CSF_FAULT.files);
  const output = async (env: Record<string, string>, isTerminal: boolean) => {
    let text = '';
    const write = (more: string) => void (text += more);
    await main(['check'], {
      cwd: root,
      env,
      isTerminal: () => isTerminal,
      out: write,
      err: write,
      signal: () => AbortSignal.abort(),
    });
    return text;
  };
  expect(await output({ LANG: 'zh_CN.UTF-8' }, false)).toContain('已检查');
  expect(await output({ LANG: 'zh_CN.UTF-8', LC_ALL: 'C' }, false)).toContain('Checked');
  expect(await output({ LANG: 'C' }, true)).toContain('\x1b[31m');
  expect(await output({ LANG: 'C', NO_COLOR: '1' }, true)).not.toContain('\x1b[3');
  expect(await output({ LANG: 'C' }, false)).not.toContain('\x1b');
});

test('output larger than a pipe arrives whole', () => {
  const keys = Array.from({ length: 3000 }, (_, index) => `"unknown${index}": 1`);
  const ws = workspace({ 'agent-contracts.json': `{\n${keys.join(',\n')}\n}` });
  const { stdout, status } = spawnSync(process.execPath, [CLI, 'check', '--json'], {
    cwd: ws.root,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });
  expect([status, JSON.parse(stdout).diagnostics.length]).toEqual([1, 3000]);
});

test('--watch reports again after a change, a new folder and a deletion, and ends on Ctrl+C', async ({
  onTestFinished,
}) => {
  const ws = workspace(CSF_FAULT.files);
  const child = spawn(process.execPath, [CLI, 'check', '--watch', '--lang', 'en'], { cwd: ws.root });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  child.stdout.on('data', (data) => (output += data));
  const after = async (change: () => void, wanted: string) => {
    output = '';
    change();
    await expect.poll(() => output, { timeout: 60_000 }).toContain(wanted);
  };
  await after(() => undefined, CSF_FAULT.rule);
  await after(() => ws.write({ [CSF_FAULT.file]: CSF_FAULT.fixed }), 'no findings');
  await after(() => ws.write(DEVCODEX_FAULT.files), DEVCODEX_FAULT.rule);
  await after(() => fs.rmSync(ws.path('.devcodex'), { recursive: true }), '1 file: no findings');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
});
