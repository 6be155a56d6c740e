import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { respond } from '../../server/src/hooks/respond';
import { workspace, type Workspace } from '../support/workspace';
import { BROKEN, conversation, CSF, findingsIn, hookProcess } from './support';

const SILENT = { status: 0, stdout: '', stderr: '' };
const FOLDER = '.agent-contracts/hooks';
const recordsOf = (ws: Workspace) => fs.readdirSync(ws.path(FOLDER)).filter((name) => name !== '.gitignore');

describe('the process', () => {
  test.each([
    ['hook after', '--host must be claude, codex, gemini, copilot or cursor'],
    ['hook --host claude', 'EVENT must be start, prompt, before, after or stop'],
    ['hook --host claude after --as owner', '--as must be cos or dev'],
    ['hook --host claude after --fast', 'no option --fast'],
    ['--json hook --host claude after', 'no option --json'],
    ['--as dev --host claude hook', 'EVENT must be'],
    ['--lang zh-CN hook --host claude later', 'EVENT 应为'],
  ])('the wrong call `%s` exits with 1', async (args, message) => {
    expect(await hookProcess(workspace(), args, '{}')).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test('odd input is no error', async () => {
    const ws = workspace(CSF);
    const inputs = [
      '',
      '[]',
      'null',
      '{"cwd": 7, "session_id": {}, "tool_input": [1]}',
      '{"cwd": "/no/such\\u0000"}',
      Buffer.from([0xff, 0, 0xfe]),
    ];
    for (const input of inputs)
      expect(await hookProcess(ws, 'hook --host claude before --as cos', input)).toEqual(SILENT);
  });

  test('it gives up on an input that never ends', async () => {
    expect(await hookProcess(workspace(CSF), 'hook --host claude after')).toEqual(SILENT);
  });

  test('it is silent when it cannot store its record', async () => {
    const ws = workspace({ ...CSF, '.agent-contracts': 'a file' });
    expect(await hookProcess(ws, 'hook --host claude after', '{"session_id": "a"}')).toEqual(SILENT);
  });

  test('of parallel hooks one tells the finding, and their input may have a byte-order mark', async () => {
    const ws = workspace(CSF);
    const run = (event: string) => hookProcess(ws, `hook --host claude ${event}`, '\uFEFF{"session_id": "a"}');
    await run('before');
    ws.write(BROKEN);
    const answers = await Promise.all([run('after'), run('after'), run('after')]);
    expect(answers.filter(({ stdout }) => stdout.includes('sentinel-mismatch'))).toHaveLength(1);
    expect((await run('stop')).stdout).toContain('"decision":"block"');
    expect(recordsOf(ws)).toHaveLength(1);
  });
});

describe('records', () => {
  test('nothing is stored in a project with none of our files', async () => {
    const ws = workspace({ 'context.md': '# Notes\n', 'agent-contracts.json': '{}' });
    const agent = conversation(ws);
    expect([await agent.send('start'), await agent.call()]).toEqual(['', '']);
    expect(ws.exists('.agent-contracts')).toBe(false);
  });

  test("they lie at git's top level, git ignores them, and an id is no path", async () => {
    const ws = workspace({ 'team/dev-context.md': CSF['dev-context.md'], 'team/agent-contracts.json': '{}' });
    ws.git('init', '-q');
    await conversation(ws, '../../escape').send('start', { cwd: ws.path('team') });
    expect(recordsOf(ws)).toEqual([expect.stringMatching(/^[0-9a-f]+\.json$/)]);
    expect(JSON.parse(ws.read(`${FOLDER}/${recordsOf(ws)[0]}`)).version).toBe(1);
    expect(ws.git('status', '--short')).toBe('?? team/\n');
  });

  test('the newest 50 are kept', async () => {
    const ws = workspace(CSF);
    const agent = conversation(ws);
    await agent.send('before');
    for (let age = 1; age <= 60; age++) {
      const name = `${FOLDER}/${String(age).padStart(32, '0')}.json`;
      ws.write({ [name]: '' });
      fs.utimesSync(ws.path(name), 1e9 - age, 1e9 - age);
    }
    await conversation(ws, 'new').send('start');
    expect(recordsOf(ws)).toHaveLength(50);
    ws.write(BROKEN);
    expect(findingsIn(await agent.send('after'))).toHaveLength(1);
  });

  test.each([
    ['cut short', (text: string) => text.slice(0, 90)],
    ['of another version', (text: string) => text.replace('"version":1', '"version":2')],
    ['changed within', (text: string) => text.replace('"entries":[', '"entries":[null,')],
  ])('one that is %s is a new conversation', async (_, damage) => {
    const ws = workspace(CSF);
    const agent = conversation(ws);
    await agent.call(BROKEN);
    const name = `${FOLDER}/${recordsOf(ws)[0]}`;
    ws.write({ [name]: damage(ws.read(name)) });
    expect(await agent.send('stop')).toBe('');
    await agent.call(CSF);
    expect(findingsIn(await agent.call(BROKEN))).toHaveLength(1);
  });
});

/** The other four hosts are the real ones, in `test/hosts`. */
describe('dialects', () => {
  const text = expect.stringContaining('sentinel-mismatch');
  const cursor = (root: string) => ({ conversation_id: 'a', cursor_version: '3', cwd: '', workspace_roots: [root] });
  test.each([
    ['Cursor', 'cursor', cursor, { additional_context: text }, { followup_message: text }],
    ["Cursor with Claude's hooks", 'claude', cursor, { additional_context: text }, { followup_message: text }],
    [
      "VS Code with Copilot's hooks",
      'copilot',
      (cwd: string) => ({ session_id: 'a', cwd, hook_event_name: 'PostToolUse' }),
      { hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: text } },
      { hookSpecificOutput: { hookEventName: 'Stop', decision: 'block', reason: text } },
    ],
  ] as const)('%s', async (_, host, inputFor, told, blocked) => {
    const ws = workspace(CSF);
    const send = (event, more = {}) =>
      respond({ host, event, language: 'en' }, JSON.stringify({ ...inputFor(ws.root), ...more }), '/');
    await send('before');
    ws.write(BROKEN);
    expect(await send('after')).toEqual(told);
    expect(await send('stop', { status: 'aborted' })).toBeUndefined();
    expect(await send('stop', { loop_count: 1 })).toBeUndefined();
    expect(await send('stop', { status: 'completed', loop_count: 0 })).toMatchObject(blocked);
  });
});
