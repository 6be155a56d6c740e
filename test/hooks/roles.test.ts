import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { respond } from '../../server/src/hooks/respond';
import { LITE } from '../devcodex/fixtures';
import { workspace, type Fixture } from '../support/workspace';
import { conversation, CSF, entry, findingsIn, hookProcess, inbox } from './support';

const SETTINGS = { 'agent-contracts.json': JSON.stringify({ csf: { codeDirs: ['src'], rawDirs: ['原始材料'] } }) };
const devContext = (last: string, next: string) =>
  `## §C 上次会话\n\n${last}\n\n## §D 下次会话\n\n${next}\n\n${inbox(entry(1))}`;

function committed(files: Fixture = {}) {
  const ws = workspace({
    ...CSF,
    ...SETTINGS,
    'src/app.ts': 'one',
    'docs/design.md': 'one',
    '原始材料/访谈.md': 'one',
    ...files,
  });
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Start'],
  ])
    ws.git(...args);
  return ws;
}

describe('prompt', () => {
  test.each([
    ['阅读 dev-context.md，开局', 'dev'],
    ['@CoS-Context 开局', 'cos'],
    ['读ｄｅｖ－ｃｏｎｔｅｘｔ', 'dev'],
    ['<hook_context>cos-context.md, dev-context.md</hook_context>\n\ndev-context.md', 'dev'],
    ['对比 cos-context.md 和 dev-context.md', undefined],
    ['Explain webdev-contexts.', undefined],
    ['[Agent Contracts] dev-context.md:8 csf/sentinel-mismatch', undefined],
  ])('%j gives the role %s', async (prompt, role) => {
    const answer = await conversation(workspace(CSF)).send('prompt', { prompt });
    expect(/Your role is (\w+)/.exec(answer)?.[1]).toBe(role);
  });

  test('the brief is quoted, and comes once; a later prompt does not change the role', async () => {
    const agent = conversation(committed());
    expect(await agent.send('prompt', { prompt: 'dev-context' })).toMatch(/^> .*dev:1.*任务 1/m);
    expect(await agent.send('prompt', { prompt: 'Now read cos-context.md.' })).toBe('');
    expect(await agent.send('before', { tool_name: 'Write', tool_input: { file_path: 'src/a.ts' } })).toBe('');
    expect(await agent.send('start')).toContain('Your role is dev');
  });

  test('of several roots, the brief is that of the one that the prompt names', async () => {
    const ws = workspace({ 'a/dev-context.md': inbox(entry(1)), 'b/dev-context.md': inbox(entry(7)) });
    const answer = await conversation(ws).send('prompt', { prompt: 'b\\dev-context.md' });
    expect(answer).toContain('dev:7');
    expect(answer).not.toContain('dev:1');
  });

  test("Cursor shows no answer to a prompt, so the brief comes with the next tool's result", async () => {
    const ws = workspace(CSF);
    const send = (event) =>
      respond(
        { host: 'cursor', event, language: 'en' },
        '{"conversation_id": "a", "prompt": "dev-context.md"}',
        ws.root,
      );
    expect(await send('prompt')).toBeUndefined();
    expect(await send('after')).toEqual({ additional_context: expect.stringContaining('dev:1') });
    expect(await send('after')).toBeUndefined();
  });

  test('继续 NAME gets the DevCodex task, and 继续 alone is only a word', async () => {
    const agent = conversation(
      workspace({ ...LITE, '.devcodex/requirements/分页导出/.memory/sessions.md': '> 当前状态：🔄 active\n' }),
    );
    for (const prompt of ['继续　分页导出', '继续分页导出任务'])
      expect(await agent.send('prompt', { prompt })).toContain('.devcodex/requirements/分页导出');
    for (const prompt of ['继续', '继续 吧']) expect(await agent.send('prompt', { prompt })).toBe('');
  });
});

describe('before', () => {
  const patch = (header: string) => `*** Begin Patch\n*** ${header}\n+x\n*** End Patch`;
  test.each([
    ['cos', 'Write', { file_path: 'src/new/a.ts' }, /csf\/write-forbidden.*assign/],
    ['cos', 'edit', JSON.stringify({ path: 'docs/../src/app.ts' }), /write-forbidden/],
    ['cos', 'Edit', { file_path: 'link/app.ts' }, /write-forbidden/],
    ['cos', 'apply_patch', { command: patch('Update File: docs/design.md\n*** Move to: src/a.ts') }, /write-forbidden/],
    ['cos', 'multi_replace_string_in_file', { replacements: [{ filePath: 'src/app.ts' }] }, /write-forbidden/],
    ['cos', 'Write', { file_path: 'any/csf-clarity/a.md' }, /write-forbidden/],
    ['dev', 'write_file', { file_path: 'docs/design.md' }, /write-forbidden/],
    ['dev', 'Write', { file_path: 'workspace/DEVNOTES.md' }, /write-forbidden/],
    ['dev', 'Write', { file_path: 'protocols/a.md' }, /write-forbidden/],
    ['dev', 'Write', { file_path: 'sessions/coslog-001.md' }, /write-forbidden/],
    ['dev', 'Read', { file_path: '原始材料/访谈.md' }, /隔断原则.*assign/],
    ['dev', 'Grep', { pattern: 'x', path: '原始材料' }, /隔断原则/],
    ['cos', 'Read', { file_path: 'src/app.ts' }, /^$/],
    ['cos', 'Edit', { file_path: 'dev-context.md' }, /^$/],
    ['cos', 'Write', { file_path: 'src.md', content: patch('Add File: src/a.ts') }, /^$/],
    ['cos', 'Bash', { command: 'cat src/app.ts' }, /^$/],
    ['dev', 'Read', { file_path: 'docs/design.md' }, /^$/],
    ['dev', 'Write', { file_path: 'sessions/devlog-001.md' }, /^$/],
    [undefined, 'Write', { file_path: 'src/app.ts' }, /^$/],
  ])('as %s, %s %j', async (role, tool_name, tool_input, answer) => {
    // With no git at all, since a denial needs none.
    const ws = workspace({ ...CSF, ...SETTINGS, 'src/app.ts': '' });
    fs.symlinkSync('src', ws.path('link'));
    expect(await conversation(ws, 'one', { role }).send('before', { tool_name, tool_input })).toMatch(answer);
  });

  test("a denied call has no after, and the next window's change is not its own", async () => {
    const ws = committed();
    const cos = conversation(ws, 'one', { role: 'cos' });
    expect(await cos.send('before', { tool_name: 'Write', tool_input: { file_path: 'src/app.ts' } })).not.toBe('');
    ws.write({ 'src/app.ts': "Dev's work" });
    expect(await cos.call()).toBe('');
  });
});

describe('after', () => {
  test.each([
    ['changes', (ws) => ws.write({ 'src/app.ts': 'two' }), 'src/app.ts'],
    ['creates', (ws) => ws.write({ 'src/deep/new.ts': 'x' }), 'src/deep/new.ts'],
    ['deletes', (ws) => fs.rmSync(ws.path('src'), { recursive: true }), 'src/app.ts'],
  ])('a shell command of CoS that %s code is told, and holds up the stop', async (_, work, file) => {
    const ws = committed();
    const cos = conversation(ws, 'one', { role: 'cos' });
    expect(findingsIn(await cos.call(() => work(ws)))).toEqual([`${file}:1 csf/write-forbidden`]);
    expect(await cos.call()).toBe('');
    expect(findingsIn(await cos.send('stop'))).toEqual([`${file}:1 csf/write-forbidden`]);
  });

  test('in one working tree, each window hears only of what it did, even in a file that the other had changed', async () => {
    const ws = committed({ 'dev-context.md': devContext('旧', '旧') });
    const cos = conversation(ws, 'cos', { role: 'cos' });
    const dev = conversation(ws, 'dev', { role: 'dev' });
    await cos.send('start');
    expect(await dev.call({ 'src/app.ts': 'two', 'dev-context.md': devContext('新', '旧') })).toBe('');
    expect(await cos.call({ 'docs/design.md': 'two' })).toBe('');
    expect(
      await cos.call(() => ws.run('inbox', 'send', '--as', 'cos', '--subject', '再改', '--body', '请分页。')),
    ).toBe('');
    expect(
      await dev.call(() => ws.run('inbox', 'reply', 'dev:2', '--as', 'dev', '--verdict', 'ok', '--text', '好。')),
    ).toBe('');
    expect([await cos.send('stop'), await dev.send('stop')]).toEqual(['', '']);
    expect(findingsIn(await cos.call({ 'src/app.ts': 'three' }))).toEqual(['src/app.ts:1 csf/write-forbidden']);
  });

  test("undoing the other's commit changes no file, and brings no finding", async () => {
    const ws = committed();
    ws.write({ 'src/app.ts': 'two' });
    ws.git('commit', '-qam', "Dev's work");
    expect(await conversation(ws, 'one', { role: 'cos' }).call(() => ws.git('reset', '-q', '--soft', 'HEAD~'))).toBe(
      '',
    );
  });

  test('it gives up on a git that hangs, and after the second time it rests', async () => {
    const ws = committed();
    ws.write({ '../bin/git': `#!/bin/sh\necho >> '${ws.path('../calls')}'\nexec sleep 100\n` });
    fs.chmodSync(ws.path('../bin/git'), 0o755);
    const env = { PATH: `${ws.path('../bin')}:${process.env.PATH}` };
    await conversation(ws).send('start');
    for (let count = 0; count < 3; count++) {
      expect(await hookProcess(ws, 'hook --host claude after --as cos', '{"session_id": "one"}', env)).toEqual({
        status: 0,
        stdout: '',
        stderr: '',
      });
    }
    expect(ws.read('../calls')).toBe('\n\n');
  });
});

describe('the wrap-up', () => {
  const openIn = (answer: string) => [...answer.matchAll(/^- \[ \] ([\w-]+)/gm)].map(([, item]) => item);

  test("it compares with the conversation's start, and holds up the stop once", async () => {
    const ws = committed({ 'dev-context.md': devContext('旧', '旧') });
    ws.write({ 'dev-context.md': devContext('上次没有提交', '旧') });
    const dev = conversation(ws, 'one', { role: 'dev' });
    await dev.send('start');
    expect(await dev.send('stop')).toBe('');
    expect(openIn(await dev.send('prompt', { prompt: ' 88！' }))).toEqual(['log', 'last-session', 'next-session']);
    await dev.call({ 'dev-context.md': devContext('上次没有提交', '新') });
    ws.git('commit', '-qam', 'Half');
    expect(openIn(await dev.send('stop'))).toEqual(['log', 'last-session']);
    expect(await dev.send('stop')).toBe('');
    await dev.call({ 'dev-context.md': devContext('新', '新'), 'src/log/devlog-001.md': '做了分页。\n' });
    expect(await dev.send('prompt', { prompt: '收尾' })).toContain('The wrap-up is complete');
    expect(await dev.send('stop')).toBe('');
  });

  test('it needs a role, and a prompt that is nothing else', async () => {
    expect(await conversation(workspace(CSF)).send('prompt', { prompt: '88' })).toBe('');
    expect(await conversation(workspace(CSF), 'one', { role: 'dev' }).send('prompt', { prompt: '端口改成 88' })).toBe(
      '',
    );
  });
});
