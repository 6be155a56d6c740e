import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace';
import { cosInbox, devInbox, entry, inbox, project, QUESTION, TASK } from './support';

const DONE = `${TASK}\n---\n[回馈-Dev] ✅ 好\n「closed」(Dev)\n「closed」(CoS)`;
const STUB = '---\n[回馈] （对方处理后在此追加）';
const MESSAGE = { as: 'cos', subject: '导出改为分页', body: '每页 200 行。' };

describe('a refusal names its cause and changes nothing', () => {
  const fixture = {
    'agent-contracts.json': '{"csf": {"maxActive": 3}}',
    ...cosInbox(entry(1, 'assign-Dev→CoS / T1 请验收')),
    ...devInbox(
      entry(1, TASK),
      entry(2, DONE),
      entry(3, `hold-${TASK}`),
      entry(4, '无标题'),
      entry(5, `${TASK}\n「closed」(Dev)`),
    ),
  };
  const toCos = { as: 'dev', subject: '事' };
  test.each<[string, string, object]>([
    ['root-not-found', 'list', { root: 'agent-contracts.json' }],
    ['entry-not-found', 'close', { id: 'dev:9', as: 'dev' }],
    ['entry-ambiguous', 'close', { id: '1', as: 'dev' }],
    ['inbox-full', 'send', { ...MESSAGE, subject: '另一件事' }],
    ['inbox-full', 'hold', { id: '3', as: 'cos', release: true }],
    ['text-unsafe', 'send', { ...toCos, subject: '两\n行', body: '有' }],
    ['text-unsafe', 'send', { ...toCos, subject: '事 <!-- @/MSG:2 -->', body: '有' }],
    ...['```js\nx', '- **[回复]** 好', 'CoS：「closed」', '<!-- @SECTION:B -->', '完 <!-- @MSG:9 -->', 'a\0b'].map(
      (body): [string, string, object] => ['text-unsafe', 'send', { ...toCos, body }],
    ),
    ['text-unsafe', 'reply', { id: 'dev:1', as: 'cos', text: '---\n「closed」' }],
    ['not-a-party', 'reply', { id: 'dev:1', as: 'owner', text: '好' }],
    ['entry-closed', 'reply', { id: '2', as: 'cos', text: '好' }],
    ['entry-closed', 'hold', { id: '2', as: 'cos' }],
    ['verdict-required', 'reply', { id: 'dev:1', as: 'dev', text: '好' }],
    ['verdict-required', 'close', { id: 'cos:1', as: 'cos' }],
    ['already-marked', 'reply', { id: '5', as: 'dev', verdict: 'ok', text: '好', close: true }],
    ['header-invalid', 'hold', { id: '4', as: 'cos' }],
    ['not-box-owner', 'sweep', { as: 'owner' }],
    ['not-box-owner', 'sweep', { as: 'cos', ids: ['2'] }],
    ['entry-not-closed', 'sweep', { as: 'dev', ids: ['2', '5'] }],
    ['log-unwritable', 'sweep', { as: 'dev', log: 'cos-context.md' }],
    ['wrong-call', 'close', { id: 'qa:1', as: 'dev' }],
    ['wrong-call', 'send', { ...MESSAGE, as: 'owner' }],
    ['wrong-call', 'send', { ...MESSAGE, to: 'cos' }],
    ['wrong-call', 'send', { ...MESSAGE, body: '...' }],
    ['wrong-call', 'send', { ...MESSAGE, subject: '主题' }],
    ['wrong-call', 'send', { as: 'cos', acceptance: 'T1' }],
  ])('%s: %s %j', async (refused, verb, input) => {
    const { run, texts } = await project(fixture);
    expect(await run(`inbox ${verb}`, input)).toEqual({ refused });
    expect(texts()).toEqual(fixture);
  });

  test('a text that would close a fence which the file left open', async () => {
    const { run } = await project(devInbox('```', entry(1, TASK)));
    expect(await run('inbox send', { ...MESSAGE, body: '如下\n```\nx\n```' })).toEqual({ refused: 'text-unsafe' });
  });

  test('a damaged inbox can still be listed', async () => {
    const { run } = await project(devInbox(entry(1, TASK), `<!-- @MSG:2 -->\n${TASK}`));
    expect(await run('inbox close', { id: '2', as: 'dev' })).toEqual({ refused: 'inbox-damaged' });
    expect(await run('inbox send', { as: 'dev', acceptance: 'T1' })).toEqual({ refused: 'inbox-missing' });
    expect(await run('inbox list')).toMatchObject({ boxes: [{ next: 3, entries: [{ id: 'dev:1' }] }] });
  });
});

describe('send', () => {
  test('places the first entry before the counter, dividers and closing sentinels', async () => {
    const { run, texts } = await project({
      'dev-context.md': '## §收件箱\n> 说明\n\n<!-- @MSG:NEXT:4 -->\n---\n<!-- @/SECTION:INBOX -->',
    });
    expect(await run('inbox send', MESSAGE)).toEqual({ id: 'dev:4', number: 4, file: 'dev-context.md', line: 4 });
    expect(texts()['dev-context.md']).toBe(
      `## §收件箱\n> 说明\n\n${entry(4, `${TASK}\n${STUB}`)}\n\n<!-- @MSG:NEXT:5 -->\n---\n<!-- @/SECTION:INBOX -->`,
    );
  });

  test("a subject left as the template's filler is not called missing", async () => {
    const { stderr } = await workspace(devInbox()).run(
      'inbox',
      'send',
      '--as',
      'cos',
      '--subject',
      '主题',
      '--body',
      '有',
    );
    expect(stderr).toContain('"主题" is only a template');
  });

  test('a heads-up has no stub and passes a full inbox, and a fence keeps its own line', async () => {
    const { run, texts } = await project({ 'agent-contracts.json': '{"csf": {"maxActive": 0}}', ...devInbox() });
    await run('inbox send', { as: 'owner', to: 'dev', type: 'heads-up', subject: '休假' });
    await run('inbox send', { ...MESSAGE, body: '\r\n```\r\n「closed」\r\n```\r\n', force: true });
    const fenced = `assign-CoS→Dev / 导出改为分页\n内容：\n\`\`\`\n「closed」\n\`\`\`\n${STUB}`;
    expect(texts()).toMatchObject(
      devInbox(entry(1, 'heads-up-Owner→Dev / 休假'), entry(2, fenced), '<!-- @MSG:NEXT:3 -->'),
    );
  });

  test("to Owner appends one item, whatever the body's lines are", async () => {
    const { run, texts } = await project({ ...devInbox(), 'workspace/owner-inbox.md': '- [x] 旧事' });
    const sent = await run('inbox send', { as: 'dev', to: 'owner', subject: '申请账号', body: '两个：\n- 甲' });
    expect(sent).toEqual({ id: null, number: null, file: 'workspace/owner-inbox.md', line: 2 });
    expect(texts()['workspace/owner-inbox.md']).toBe(
      '- [x] 旧事\n- [ ] assign-Dev→Owner / 申请账号\n  内容：两个：\n  - 甲\n',
    );
    expect(await run('inbox brief')).toMatchObject({ ownerItems: 1 });
  });
});

test('a reply gets a divider, and one that is only a parenthesis stays a reply', async () => {
  const { run, texts } = await project(devInbox(entry(1, TASK)));
  expect(await run('inbox reply', { id: '1', as: 'cos', text: '（见任务书）' })).toEqual({
    id: 'dev:1',
    state: 'answered',
    turn: 'dev',
  });
  await run('inbox reply', { id: '1', as: 'dev', verdict: 'rejected', text: '不行\n原因如下', close: true });
  expect(texts()).toEqual(
    devInbox(entry(1, `${TASK}\n---\n[回馈-CoS] （见任务书）\n[回馈-Dev] ❌ 不行\n原因如下\n「closed」(Dev)`)),
  );
});

test('hold goes directly before the type, and a bare hold is released as an assign', async () => {
  const { run, texts } = await project(devInbox(entry(1, '- **notice-CoS→Dev** / 甲'), entry(2, 'hold-CoS→Dev / 乙')));
  for (const input of [{ id: '1' }, { id: '1' }, { id: '2', release: true }])
    await run('inbox hold', { ...input, as: 'owner' });
  expect(texts()).toEqual(devInbox(entry(1, '- **hold-notice-CoS→Dev** / 甲'), entry(2, 'assign-CoS→Dev / 乙')));
});

describe('sweep', () => {
  const record = (number: number) => `- 已闭环 dev MSG:${number} | ${DONE.replaceAll('\n', '\n  > ')}\n`;

  test('goes to the latest log in the folder that the Dev context declares, and repeats no record', async () => {
    const frame = '- [读写] `app/` — 代码目录\n\n';
    const logs = { 'app/log/devlog-9-旧.md': record(1), 'app/log/devlog-010-新.md': '# 新' };
    const { run, texts } = await project({
      ...logs,
      'dev-context.md': frame + inbox(entry(1, DONE), entry(2, TASK), entry(3, DONE)),
    });
    const result = { swept: ['dev:1', 'dev:3'], log: 'app/log/devlog-010-新.md' };
    expect(await run('inbox sweep', { as: 'dev', dryRun: true })).toEqual({ ...result, dryRun: true });
    expect(texts()).toMatchObject(logs);
    expect(await run('inbox sweep', { as: 'dev' })).toEqual({ ...result, dryRun: false });
    expect(texts()).toMatchObject({
      [result.log]: `# 新\n\n${record(3)}`,
      'dev-context.md': frame + inbox(entry(2, TASK), '<!-- @MSG:NEXT:4 -->'),
    });
    expect(await run('inbox sweep', { as: 'dev' })).toEqual({ swept: [], log: null, dryRun: false });
  });

  test('removes nothing when the log cannot be written, and logs nothing when the inbox cannot', async () => {
    const ws = workspace({ ...devInbox(entry(1, DONE)), dev: 'a file, where the folder should be' });
    expect((await ws.json('inbox', 'sweep', '--as', 'dev')).error.code).toBe('log-unwritable');
    fs.chmodSync(ws.path('dev-context.md'), 0o444);
    expect((await ws.json('inbox', 'sweep', '--as', 'dev', '--log', 'log.md')).error.code).toBe('read-only');
    expect([ws.read('dev-context.md'), ws.exists('log.md')]).toEqual([inbox(entry(1, DONE)), false]);
  });
});

test('the root is the only one below, else the nearest above', async () => {
  const ws = workspace({
    'a/cos-context.md': inbox(entry(1, QUESTION)),
    'a/docs/x.md': '',
    'b/dev-context.md': inbox(),
  });
  expect((await ws.json('inbox', 'list')).error).toMatchObject({ code: 'root-ambiguous', roots: ['a', 'b'] });
  expect(await ws.json('inbox', 'list', '--root', 'a', '--turn', 'dev')).toMatchObject({
    root: 'a',
    boxes: [{ active: 1, entries: [] }],
  });
  expect((await ws.runIn('a/docs', 'inbox', 'brief')).stdout).toBe(
    'Inbox (CoS): 1/10 active, 0 held, 0 to sweep; your turn: cos:1\n',
  );
  expect((await ws.runIn('b', 'inbox', 'brief', '--as', '开发者')).stdout).toContain('your turn: none');
});

describe('init csf', () => {
  test('keeps existing files, has no findings, and refuses a second time', async () => {
    const ws = workspace({ 'csf/workspace/DEVNOTES.md': '我的\n' });
    const names = [
      'cos-context.md',
      'core/协作规范.md',
      'workspace/bug-tracker.md',
      'workspace/owner-inbox.md',
      'sessions/.gitkeep',
    ];
    expect(await ws.json('init', 'csf', '--solo')).toEqual({
      root: 'csf',
      created: names.map((name) => `csf/${name}`),
    });
    expect([await ws.findings(), ws.read('csf/workspace/DEVNOTES.md')]).toEqual([[], '我的\n']);
    expect((await ws.json('init', 'csf')).error.code).toBe('already-exists');
  });
});

test('Add Inbox makes a lone context.md a root, and leaves its text', async () => {
  const { run, texts } = await project({ 'context.md': '## §C 上次对话\r\n无' });
  expect(await run('inbox list')).toEqual({ refused: 'root-not-found' });
  for (let times = 0; times < 2; times++) await run('inbox add', { file: 'context.md' });
  expect(texts()['context.md']).toBe('## §C 上次对话\r\n无\r\n\r\n## §收件箱\r\n');
  expect(await run('inbox list')).toMatchObject({ boxes: [{ box: 'cos', next: 1 }] });
});
