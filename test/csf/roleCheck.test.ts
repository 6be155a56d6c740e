import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { encode } from '../../server/src/core/text/encoding';
import type { CsfCheckedChanges } from '../../server/src/csf/api';
import { loadOperations } from '../../server/src/service';
import { workspace } from '../support/workspace';
import { repository } from './repository';
import { ANSWERED, CLOSED, cosInbox, devInbox, entry, inbox, QUESTION, TASK } from './support';

const BOTH = { ...cosInbox(), ...devInbox() };

test('the table of who may write what', async () => {
  const forbidden = {
    'csf-clarity/a.json': 'cos dev',
    'raw/a.md': 'dev',
    'csf/workspace/bug-tracker.md': '',
    'csf/sessions/devlog-001.md': '',
    'csf/workspace/DEVNOTES.md': 'dev',
    'csf/sessions/coslog-001.md': 'dev',
    'csf/triplets/a.md': 'dev',
    'docs/a.md': 'dev',
    'docs/site/a.ts': 'owner cos',
    'app/a b#.ts': 'owner cos',
    'application/a.ts': '',
    'src/a.ts': '',
  };
  const declared = '- [读写] `app/`、`docs/site/` — 代码目录\n- [禁止] `raw/`\n';
  const ws = repository({
    'csf/cos-context.md': inbox(),
    'csf/dev-context.md': declared + inbox(),
    '.gitignore': '*.log\n',
  });
  ws.write({ ...Object.fromEntries(Object.keys(forbidden).map((name) => [name, 'new\n'])), 'app/run.log': '' });
  for (const role of ['owner', 'cos', 'dev']) {
    const wanted = Object.entries(forbidden).filter(([, roles]) => roles.includes(role));
    expect((await ws.as(role)).sort(), role).toEqual(wanted.map(([name]) => `write-forbidden ${name}:1`).sort());
  }
  expect((await ws.run('check', '--as', 'dev', 'raw')).stdout).toContain('隔断原则');
  expect(await ws.as('dev', 'docs')).toEqual(['write-forbidden docs/a.md:1']);
  ws.write({ 'csf/dev-context.md': inbox() });
  expect(await ws.as('dev', 'raw'), 'the committed context declares the folders').toEqual([
    'write-forbidden raw/a.md:1',
  ]);
});

test("a forbidden change may be the other window's, so the advice is not simply to undo it", async () => {
  const ws = repository(BOTH);
  ws.write({ 'src/a.ts': 'new\n', 'dev-context.md': `## §C\n完成\n${inbox()}` });
  const { stdout } = await ws.run('check', '--as', 'cos', '--format', 'json');
  expect(stdout.match(/leave it and check only the staged changes/g)).toHaveLength(2);
});

test('a rename is a deletion and an addition, and white space is no change', async () => {
  const ws = repository({ ...BOTH, 'src/a.ts': 'a\n', 'src/b.ts': 'b\n' });
  ws.git('mv', 'src/a.ts', 'src/c.ts');
  ws.write({ 'src/b.ts': '\uFEFFb \r\n\r\n' });
  expect(await ws.as('cos')).toEqual(['write-forbidden src/a.ts:1', 'write-forbidden src/c.ts:1']);
});

describe("the other role's context", () => {
  const dev = (a: string, b: string) => ({ 'dev-context.md': `${inbox()}\n## §B\n${b}\n\n## §C\n${a}\n` });

  test('CoS may write §B, and create the file, but nothing else', async () => {
    const ws = repository(cosInbox());
    ws.write(dev('甲\n乙', '丙'));
    expect(await ws.as('cos')).toEqual([]);
    ws.commit();
    ws.write(dev('甲  \n\n乙', '丁'));
    expect(await ws.as('cos')).toEqual([]);
    ws.write(dev('甲\n戊', '丙'));
    expect(await ws.as('cos')).toEqual(['write-forbidden dev-context.md:8']);
    ws.write(dev('甲', '丙'));
    expect(await ws.as('cos')).toEqual(['write-forbidden dev-context.md:7']);
    fs.rmSync(ws.path('dev-context.md'));
    expect([await ws.as('cos'), await ws.as('owner')]).toEqual([['write-forbidden dev-context.md:1'], []]);
  });

  test("its entries and Owner's items are only added to", async () => {
    const stubbed = entry(1, `hold-${QUESTION}\n[回馈] （对方处理后在此追加）`);
    const ws = repository({ ...cosInbox(stubbed, entry(2), entry(3)), 'workspace/owner-inbox.md': '- 甲\n- 乙\n' });
    ws.write({
      ...cosInbox(entry(1, `${QUESTION}\n[回馈-Dev] 补充`), entry(2), entry(3)),
      'workspace/owner-inbox.md': '- 甲\n- 丙\n- 乙\n',
    });
    expect(await ws.as('dev')).toEqual([]);
    ws.write({
      ...cosInbox(entry(2, QUESTION.replace('CSV', 'PDF')), stubbed),
      'workspace/owner-inbox.md': '- 乙\n- 甲\n',
    });
    expect(await ws.as('dev')).toEqual([
      'append-only cos-context.md:1',
      'append-only cos-context.md:3',
      'append-only workspace/owner-inbox.md:1',
    ]);
  });
});

test.each([
  ['open', QUESTION, {}, ['removed-open']],
  ['marked only by its owner', `${ANSWERED}\n「closed」(CoS)`, { 'sessions/a.md': 'MSG:1' }, ['removed-open']],
  ['swept since', QUESTION, { 'sessions/a.md': '- 已闭环 cos MSG:1 | x\n' }, []],
  ['a heads-up', 'heads-up-Dev→CoS / 知会', {}, []],
  ['closed', CLOSED, { 'sessions/a.md': 'MSG:12' }, ['removed-unlogged']],
  [
    'marked by the sender, and logged elsewhere',
    `${ANSWERED}\n「closed」(Dev)`,
    { 'notes/coslog-3.md': '见 MSG:1。' },
    [],
  ],
])('removing an own entry that was %s', async (_, text, logs, rules) => {
  const ws = repository(cosInbox(entry(1, text)));
  ws.write({ ...cosInbox(), ...logs });
  expect(await ws.as('cos')).toEqual(rules.map((rule) => `${rule} cos-context.md:1`));
});

test("writing in the other role's name", async () => {
  const table = (mark: string, more = '') => `## §B\n| 任务 | 设计 | 开发 |\n|-|-|-|\n| T1 | ✅ | ${mark} |\n${more}`;
  const ws = repository({ 'dev-context.md': table('⬜') + inbox(entry(1, TASK)) });
  const thread = `${TASK}\n[回馈] ✅ 好\n[回复] 未署名\n「closed」(CoS)`;
  ws.write({ 'dev-context.md': table('✅', '| T2 | ✅ | ✅ |\n') + inbox(entry(1, thread), entry(2, TASK)) });
  expect(await ws.as('dev')).toEqual([4, 13, 17].map((line) => `acts-for-other dev-context.md:${line}`));
  expect(await ws.as('owner')).toEqual([]);
});

test('a number that only history remembers is reported, and the fix goes past it', async () => {
  const ws = repository(cosInbox(entry(7, CLOSED)));
  ws.write(cosInbox());
  ws.commit();
  ws.write(cosInbox(entry(7)));
  expect([await ws.findings(), await ws.as('dev')]).toEqual([[], ['number-reused cos-context.md:3']]);
  expect(await ws.as('dev', '--fix-unsafe')).toEqual([]);
  expect(ws.read('cos-context.md')).toBe(inbox(entry(8)));
});

test('--staged judges only the index, and --since only the commits of this branch', async () => {
  const ws = repository({ 'cos-context.md': `# 甲\n${inbox()}`, ...devInbox() });
  ws.git('checkout', '-qb', 'topic');
  ws.write({ 'cos-context.md': `# 乙\n${inbox()}` });
  ws.git('add', '-A');
  ws.write({ 'cos-context.md': `# 甲\n${inbox()}`, 'docs/a.md': '' });
  expect(await ws.as('dev', '--staged')).toEqual(['write-forbidden cos-context.md:1']);
  expect(await ws.as('dev')).toEqual(['write-forbidden docs/a.md:1']);
  ws.commit();
  ws.git('checkout', '-q', 'main');
  ws.write({ 'docs/b.md': '' });
  ws.commit();
  ws.git('checkout', '-q', 'topic');
  ws.write({ 'docs/c.md': '' });
  expect(await ws.as('dev', '--since', 'main')).toEqual(['write-forbidden docs/a.md:1']);
});

test('a path is judged by the deepest root that holds it, else by the first', async () => {
  const declaring = (folder: string) => `[读写] \`${folder}\` 代码目录\n${inbox()}`;
  const ws = repository({ 'a/dev-context.md': declaring('lib/'), 'b/dev-context.md': declaring('b/app/') });
  ws.write({ 'lib/x.ts': '', 'b/app/x.ts': '', 'b/lib/x.ts': '' });
  expect(await ws.as('cos')).toEqual(['write-forbidden b/app/x.ts:1', 'write-forbidden lib/x.ts:1']);
});

test("outside every root, the named root judges; with none named, any root's own rule forbids", async () => {
  const ws = repository({
    'a/dev-context.md': `[读写] \`docs/site/\` 代码目录\n${inbox()}`,
    'b/dev-context.md': `[禁止] \`interviews/\`\n${inbox()}`,
  });
  ws.write({ 'interviews/x.md': '', 'docs/site/x.ts': '' });
  expect(await ws.as('dev')).toEqual(['write-forbidden interviews/x.md:1']);
  expect(await ws.as('dev', '--root', 'a')).toEqual([]);
  expect(await ws.as('dev', '--root', 'b')).toEqual([
    'write-forbidden docs/site/x.ts:1',
    'write-forbidden interviews/x.md:1',
  ]);
  expect((await ws.run('check', '--as', 'dev', '--root', 'docs')).status).toBe(2);

  const { run } = (await loadOperations()).find(({ operation }) => operation.name === 'inbox review')!;
  const inEditor = async (root: string) =>
    (
      (await run({ as: 'dev', root }, {
        cwd: ws.root,
        files: ws.files(),
        language: 'en',
      } as never)) as CsfCheckedChanges
    ).findings;
  expect([await inEditor('a'), await inEditor('b')].map((findings) => findings.length)).toEqual([0, 2]);
});

test.each([{ csf: { docDirs: ['elsewhere'] } }, { ignore: ['docs/**'] }, { rules: { 'csf/write-forbidden': 'off' } }])(
  'a change to the settings counts once it is committed: %j',
  async (settings) => {
    const ws = repository({ ...BOTH, 'agent-contracts.json': '{}' });
    ws.write({ 'agent-contracts.json': JSON.stringify(settings), 'docs/a.md': '' });
    expect(await ws.as('dev')).toEqual(['write-forbidden docs/a.md:1']);
    ws.git('commit', '-qam', 'settings');
    expect(await ws.as('dev')).toEqual([]);
  },
);

test("CSF 3.2's plans/ has the permissions of workspace/, and both roles write the session counter", async () => {
  const ws = repository({ ...BOTH, 'plans/owner-inbox.md': '- 甲\n' });
  const names = ['plans/DEVNOTES.md', 'plans/bug-tracker.md', 'plans/owner-inbox.md', 'session-counter.md'];
  ws.write(Object.fromEntries(names.map((name) => [name, '- 乙\n'])));
  expect(await ws.as('dev')).toEqual(['write-forbidden plans/DEVNOTES.md:1', 'append-only plans/owner-inbox.md:1']);
});

test('a context is judged in the commit that first declares its encoding', async () => {
  const saved = (text: string) => ({
    'cos-context.md': encode(`${text}\n${inbox()}`, { encoding: 'gb18030', bom: false }),
  });
  const ws = repository(saved('旧的'));
  ws.write({ ...saved('新的'), 'agent-contracts.json': '{"encoding": "gb18030"}' });
  expect(await ws.as('dev')).toContain('write-forbidden cos-context.md:1');
});

test('another role, no commit and an unknown REF are wrong calls', async () => {
  const ws = workspace(BOTH);
  const status = async (...args: string[]) => (await ws.run('check', '--as', ...args)).status;
  expect(await status('dev')).toBe(2);
  ws.git('init', '-q');
  expect(await status('dev')).toBe(2);
  ws.git('commit', '-qm', 'empty', '--allow-empty');
  expect([await status('owner'), await status('qa'), await status('owner', '--since', 'nowhere')]).toEqual([0, 2, 2]);
});

test('a misfiled entry that the fix has moved is not gone, and one that was only deleted is', async () => {
  const ws = repository({ ...cosInbox(entry(1, TASK)), ...devInbox() });
  await ws.run('check', '--fix-unsafe');
  expect([await ws.as('cos'), await ws.as('dev')]).toEqual([[], ['acts-for-other dev-context.md:4']]);
  ws.write(devInbox());
  expect([await ws.as('cos'), await ws.as('dev')]).toEqual([
    ['removed-open cos-context.md:1'],
    ['append-only cos-context.md:1'],
  ]);
});
