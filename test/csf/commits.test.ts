/** `check --as` around a commit: the index, merges, a first commit, a shallow clone, and what CI is told. */
import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLI, ROOT, workspace } from '../support/workspace';
import { repository } from './repository';
import { cosInbox, devInbox, entry, inbox, QUESTION, TASK } from './support';

const BOTH = { ...cosInbox(), ...devInbox() };
const BROKEN = cosInbox(`<!-- @MSG:1 -->\n${QUESTION}`);

describe('--staged', () => {
  test("is not failed by the other window's half-written file, nor by an untracked or ignored one", async () => {
    const ws = repository({ ...BOTH, '.gitignore': 'scratch/\n' });
    ws.write({ 'src/a.ts': 'a\n' });
    ws.git('add', 'src');
    ws.write({
      ...BROKEN,
      'new/cos-context.md': BROKEN['cos-context.md'],
      'scratch/cos-context.md': BROKEN['cos-context.md'],
    });
    expect(await ws.as('dev', '--staged')).toEqual([]);
    expect((await ws.findings()).filter((each) => each.includes('sentinel-unclosed'))).toHaveLength(3);
  });

  test('finds a staged fault that the working file no longer has, and quotes the staged line', async () => {
    const ws = repository(BOTH);
    ws.write({ 'a/cos-context.md': BROKEN['cos-context.md'] });
    ws.git('add', '-A');
    fs.rmSync(ws.path('a'), { recursive: true });
    expect(await ws.as('cos', '--staged')).toEqual(['sentinel-unclosed a/cos-context.md:3']);
    expect((await ws.run('check', '--as', 'cos', '--staged')).stdout).toContain('<!-- @MSG:1 -->');
  });

  test('reports a staged deletion, and still sees an ignored source', async () => {
    const cited = cosInbox(entry(1, `${QUESTION}\n来源：raw/访谈.md`));
    const ws = repository({ ...cited, '.gitignore': 'raw/\n', 'raw/访谈.md': '', 'docs/a.md': 'a\n' });
    ws.git('rm', '-q', 'docs/a.md');
    expect(await ws.as('dev', '--staged')).toEqual(['write-forbidden docs/a.md:1']);
  });

  test('fixes the working file, and reports the fault until the fix is staged', async () => {
    const ws = repository(BOTH);
    ws.write(cosInbox(entry(1), '<!-- @MSG:NEXT:1 -->'));
    ws.git('add', '-A');
    expect(await ws.as('dev', '--staged', '--fix')).toEqual(['counter-stale cos-context.md:8']);
    ws.git('add', '-A');
    expect(await ws.as('dev', '--staged')).toEqual([]);
  });

  test('lets a first commit through, says what it left unchecked, and still checks the files', async () => {
    const ws = workspace({ ...BOTH, 'docs/a.md': '', 'src/a.ts': '' });
    ws.git('init', '-q');
    ws.git('add', '-A');
    expect(await ws.run('check', '--as', 'dev', '--staged')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('first commit'),
    });
    ws.write(BROKEN);
    ws.git('add', '-A');
    expect(await ws.findings('--as', 'dev', '--staged')).toEqual(['csf/sentinel-unclosed cos-context.md:3']);
  });
});

describe('finishing a merge', () => {
  const design = (first: string, last: string) => ({ 'docs/a.md': `${first}\n\n乙\n\n丙\n\n${last}\n` });
  const cos = (session: string, ...entries: string[]) => ({
    'cos-context.md': `## §C\n${session}\n\n${inbox(...entries)}`,
  });

  function diverged() {
    const ws = repository({ ...cos('旧'), ...devInbox(), ...design('甲', '丁'), 'docs/old.md': '旧\n' });
    ws.git('checkout', '-qb', 'design');
    ws.write({ ...cos('新'), ...devInbox(entry(1, TASK)), ...design('甲一', '丁'), 'docs/b.png': Buffer.from([0, 1]) });
    ws.git('rm', '-q', 'docs/old.md');
    ws.commit();
    ws.git('checkout', '-q', 'main');
    ws.write({ ...cos('旧', entry(1)), ...design('甲', '丁二') });
    ws.commit();
    return ws;
  }

  test.each([[[]], [['--staged']]])(
    "what came in is not the finisher's work, and what is slipped in is %j",
    async (flags) => {
      const ws = diverged();
      ws.git('merge', '-q', '--no-commit', 'design');
      expect(await ws.as('dev', ...flags)).toEqual([]);
      ws.write({ ...design('甲一', '戊'), ...cos('改', entry(1)), 'docs/c.md': '' });
      ws.git('add', '-A');
      expect(await ws.as('dev', ...flags)).toEqual(
        ['cos-context.md:2', 'docs/a.md:1', 'docs/c.md:1'].map((place) => `write-forbidden ${place}`),
      );
    },
  );

  test('nor is a cherry-pick that stopped at a conflict', async () => {
    const ws = diverged();
    ws.write(design('甲二', '丁二'));
    ws.commit();
    expect(() => ws.git('cherry-pick', 'design')).toThrow();
    expect(await ws.as('dev')).toEqual([]);
  });
});

test('--since refuses a shallow clone that lacks the fork point, and names the remedy', async () => {
  const ws = repository(BOTH);
  ws.git('checkout', '-qb', 'topic');
  ws.write({ 'src/a.ts': 'a\n' });
  ws.commit();
  ws.git('checkout', '-q', 'main');
  ws.write({ 'docs/a.md': 'a\n' });
  ws.commit();
  ws.git('clone', '-q', '--depth', '1', '--no-single-branch', '-b', 'topic', `file://${ws.root}`, '../clone');
  const check = () => ws.runIn('../clone', 'check', '--as', 'dev', '--since', 'origin/main');
  expect(await check()).toMatchObject({ status: 2, stderr: expect.stringContaining('git fetch --unshallow') });
  ws.git('-C', '../clone', 'fetch', '-q', '--unshallow');
  expect(await check()).toMatchObject({ status: 0 });
});

test("github and sarif name files from the repository's root, wherever check runs", async () => {
  const ws = repository({ 'team/cos-context.md': BROKEN['cos-context.md'] });
  const report = async (format: string) => (await ws.runIn('team', 'check', '--format', format)).stdout;
  expect(await report('github')).toMatch(/^::error file=team\/cos-context\.md,/);
  const [run] = JSON.parse(await report('sarif')).runs;
  expect(run.results[0].locations[0].physicalLocation.artifactLocation.uri).toBe('team/cos-context.md');
  expect(run.originalUriBaseIds['%SRCROOT%'].uri).toMatch(/\/work\/$/);
  expect(JSON.parse(await report('json')).diagnostics[0].file).toBe('cos-context.md');
});

test.skipIf(process.platform === 'win32')(
  "the manual's git hook stops a role's commit, and leaves the working tree alone",
  () => {
    const [, script] = /```sh\n(#!\/bin\/sh\n[^`]*)```/.exec(fs.readFileSync(`${ROOT}/docs/csf.md`, 'utf8'))!;
    const ws = repository(BOTH);
    ws.write({ '.git/hooks/pre-commit': script.replaceAll('agent-contracts ', `"${process.execPath}" "${CLI}" `) });
    fs.chmodSync(ws.path('.git/hooks/pre-commit'), 0o755);
    const commitAs = (role: string, file: string) => {
      ws.git('add', file);
      ws.git('-c', `csf.role=${role}`, 'commit', '-qm', 'work');
    };
    ws.write({ 'src/a.ts': 'a\n', 'docs/a.md': 'a\n', ...devInbox(entry(1, TASK)) });
    commitAs('dev', 'src');
    expect(() => commitAs('dev', 'docs')).toThrow();
    ws.write({ 'src/b.ts': 'b\n' });
    ws.git('add', 'src');
    ws.git('-c', 'csf.role=dev', 'commit', '-qm', 'only these', 'src');
    commitAs('cos', 'docs');
    expect(ws.git('status', '--porcelain')).toBe(' M dev-context.md\n');
  },
);
