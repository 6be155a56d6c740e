import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LITE, OWN } from '../devcodex/fixtures';
import { ALL_FAULTY_FILES, FAULTS, PROFILE_FAULT } from '../support/oneFaultEach';
import { workspace } from '../support/workspace';
import { BROKEN, conversation, CSF, entry, findingsIn, inbox } from './support';

const MISMATCH = 'dev-context.md:8 csf/sentinel-mismatch';
const INFO = `${OWN}/01-项目信息.md`;
const manifest = (script: string, version = '2.4.0') => ({
  'package.json': JSON.stringify({ name: 'shop', version, scripts: { [script]: 'x' } }),
});

describe('after', () => {
  test.each(FAULTS)('$rule is told with a command that mends it', async ({ files, file, fixed, rule }) => {
    const ws = workspace({ ...files, [file]: fixed });
    const answer = await conversation(ws).call({ [file]: files[file] });
    expect(findingsIn(answer)).toEqual([expect.stringMatching(`^${file}:\\d+ ${rule}$`)]);
    await ws.run(.../Run: agent-contracts (.*)/.exec(answer)![1].split(' '));
    expect(ws.read(file)).toBe(fixed);
  });

  test('a finding is told once, even if it moves, and again if it comes back', async () => {
    const agent = conversation(workspace(CSF));
    expect(findingsIn(await agent.call(BROKEN))).toEqual([MISMATCH]);
    expect(await agent.call()).toBe('');
    expect(await agent.call({ 'dev-context.md': `前言\n\n${BROKEN['dev-context.md']}` })).toBe('');
    expect(await agent.call(CSF)).toBe('');
    expect(findingsIn(await agent.call(BROKEN))).toEqual([MISMATCH]);
  });

  test('an old finding stays old when its line is edited or its folder moves, and one beside it is new', async () => {
    const ws = workspace({
      ...LITE,
      ...manifest('test'),
      [INFO]: '运行 `npm run gone`。\n',
      'a/dev-context.md': BROKEN['dev-context.md'],
    });
    const agent = conversation(ws);
    expect(await agent.call({ [INFO]: '提交前运行 `npm run gone`。\n' })).toBe('');
    expect(await agent.call(() => fs.renameSync(ws.path('a'), ws.path('b')))).toBe('');
    const answer = await agent.call({ [INFO]: '运行 `npm run lost` 和 `npm run gone`。\n' });
    expect(findingsIn(answer)).toEqual([`${INFO}:1 devcodex/script-missing`]);
    expect(answer).toContain('"lost"');
  });

  test("an old error that a syntax error hid for a while is not the agent's, but one that it mended and brought back is", async () => {
    const { file, files, fixed } = PROFILE_FAULT;
    const agent = conversation(workspace(files));
    expect(findingsIn(await agent.call({ [file]: `${files[file]}\nconst = ;` }))).toEqual([
      expect.stringContaining('syntax'),
    ]);
    expect(await agent.call({ [file]: `${files[file]}\nconst = ; ` })).toBe('');
    expect(await agent.call(files)).toBe('');
    expect(await agent.send('stop')).toBe('');
    await agent.call({ [file]: fixed });
    expect(findingsIn(await agent.call(files))).toEqual([expect.stringContaining(PROFILE_FAULT.rule)]);
  });

  test("another window's change is never told, and never blocks", async () => {
    const ws = workspace(CSF);
    const agent = conversation(ws);
    await agent.call();
    expect(findingsIn(await conversation(ws, 'other').call(BROKEN))).toEqual([MISMATCH]);
    expect(await agent.call({ 'cos-context.md': `${inbox()}\n` })).toBe('');
    expect(await agent.send('stop')).toBe('');
  });

  test('with no before it counts all since the last event, and as the first event it takes the baseline', async () => {
    const ws = workspace({ ...CSF, ...BROKEN });
    const agent = conversation(ws);
    expect(await agent.send('after')).toBe('');
    ws.write({ 'deep/er/dev-context.md': BROKEN['dev-context.md'] });
    expect(findingsIn(await agent.send('after'))).toEqual([`deep/er/${MISMATCH}`]);
  });

  test('the before of a parallel call does not take an edit for a stranger’s', async () => {
    const ws = workspace(CSF);
    const agent = conversation(ws);
    await agent.send('before');
    ws.write(BROKEN);
    expect(findingsIn(await agent.call())).toEqual([MISMATCH]);
  });

  test("after a call that had no after, a person's edit before the next prompt is not the agent's", async () => {
    const ws = workspace(CSF);
    const agent = conversation(ws);
    await agent.send('before');
    ws.write(BROKEN);
    await agent.send('prompt', { prompt: 'Go on.' });
    expect(await agent.call()).toBe('');
  });

  test('a change of the same size that keeps the time of modification is seen', async () => {
    const ws = workspace(CSF);
    const setTime = () => fs.utimesSync(ws.path('dev-context.md'), 1e9, 1e9);
    setTime();
    const agent = conversation(ws);
    await agent.call();
    expect(findingsIn(await agent.call(() => (ws.write(BROKEN), setTime())))).toEqual([MISMATCH]);
  });

  test('a change to the code that makes the profile false is told, even by a rule of severity info', async () => {
    const ws = workspace({
      ...LITE,
      ...manifest('test'),
      'src/a.ts': '',
      'src/b.ts': '',
      [INFO]: '`npm run test`\n\n`src/a.ts`\n',
    });
    const agent = conversation(ws);
    expect(findingsIn(await agent.call(manifest('unit')))).toEqual([`${INFO}:1 devcodex/script-missing`]);
    expect(findingsIn(await agent.call(() => fs.rmSync(ws.path('src/a.ts'))))).toEqual([
      `${INFO}:3 devcodex/path-missing`,
    ]);
  });

  test('settings, ignored folders and the language apply', async () => {
    const settings = (value: object) => ({ 'agent-contracts.json': JSON.stringify(value) });
    const off = settings({ ignore: ['old/**'], rules: { 'devcodex/script-missing': 'off' } });
    const agent = conversation(workspace({ ...LITE, ...manifest('test'), ...off }), 'one', { language: 'zh-CN' });
    expect(await agent.call({ [INFO]: '`npm run gone`\n', 'old/dev-context.md': BROKEN['dev-context.md'] })).toBe('');
    const answer = await agent.call(settings({}));
    expect(findingsIn(answer)).toEqual([`old/${MISMATCH}`, `${INFO}:1 devcodex/script-missing`]);
    expect(answer).toContain('修复：');
  });

  test('from a subfolder, paths and commands are relative to it', async () => {
    const ws = workspace({ ...CSF, 'src/a.ts': '', '.git/HEAD': '' });
    const agent = conversation(ws);
    await agent.send('before');
    ws.write(BROKEN);
    expect(await agent.send('after', { cwd: ws.path('src') })).toContain('check --fix ../dev-context.md');
  });

  test('a long answer has errors first, and ends with what was left out', async () => {
    const ws = workspace({ ...CSF, ...LITE, ...manifest('test') });
    const entries = Array.from({ length: 200 }, (_, index) => entry(index + 1, index + 1001));
    const answer = await conversation(ws).call({ 'dev-context.md': inbox(...entries), [INFO]: '`npm run gone`\n' });
    const total = (await ws.json('check')).diagnostics.filter(({ severity }) => /error|warning/.test(severity)).length;
    expect(JSON.stringify(answer).length).toBeLessThan(7900);
    expect(answer).not.toContain('script-missing');
    expect(answer.split('\n').at(-1)).toBe(
      `${total - findingsIn(answer).length} more were left out. List them with: agent-contracts check`,
    );
  });

  test("a folder's name stays text, and a secret is neither told nor stored", async () => {
    const ws = workspace({ ...CSF, ...LITE });
    const answer = await conversation(ws).call({
      "$(x) it's\n\x1b[2J/dev-context.md": BROKEN['dev-context.md'],
      [`${OWN}/config.local.json`]: '{"password": "hunter2-hunter2" oops}',
    });
    expect(answer).toContain("--fix '$(x) it'\\''s ␛[2J/dev-context.md'");
    expect(answer).toContain('config.local.json:1');
    expect(answer).not.toContain('hunter2');
    const [record] = fs.readdirSync(ws.path('.agent-contracts/hooks')).filter((name) => name.endsWith('.json'));
    expect(ws.read(`.agent-contracts/hooks/${record}`)).not.toMatch(/hunter2|MSG|任务/);
  });
});

describe('start', () => {
  test('it names the families, counts the errors, and gives each stale claim with the true value', async () => {
    const ws = workspace({ ...ALL_FAULTY_FILES, ...manifest('test'), [INFO]: '- 当前版本：2.3.1\n' });
    const answer = await conversation(ws).send('start');
    for (const part of ['profile preview', 'plan --intent', 'inbox send', '3 errors', '2.4.0'])
      expect(answer).toContain(part);
    expect(findingsIn(answer)).toEqual([`${INFO}:1 devcodex/version-drift`]);
  });

  test('it speaks only of the families that are there', async () => {
    expect(await conversation(workspace(CSF)).send('start')).not.toMatch(/DevCodex|NeuroBook/);
  });
});

describe('stop', () => {
  test('it blocks once for an error, again for a new one, and never while a stop hook is active', async () => {
    const agent = conversation(workspace(CSF));
    await agent.call(BROKEN);
    expect(await agent.send('stop', { stop_hook_active: true })).toBe('');
    expect(findingsIn(await agent.send('stop'))).toEqual([MISMATCH]);
    expect(await agent.send('stop')).toBe('');
    await agent.call({ 'b/dev-context.md': inbox(entry(3, 4)) });
    expect(findingsIn(await agent.send('stop'))).toEqual([`b/${MISMATCH}`]);
  });

  test('it does not block for a warning, or for an error that someone has mended', async () => {
    const ws = workspace({ ...CSF, ...LITE, ...manifest('test') });
    const agent = conversation(ws);
    expect(findingsIn(await agent.call({ ...BROKEN, [INFO]: '`npm run gone`\n' }))).toHaveLength(2);
    ws.write(CSF);
    expect(await agent.send('stop')).toBe('');
  });

  test('it blocks for the error of a failed command, which has no after', async () => {
    const ws = workspace(CSF);
    const agent = conversation(ws);
    await agent.send('before');
    ws.write(BROKEN);
    expect(findingsIn(await agent.send('stop'))).toEqual([MISMATCH]);
  });
});
