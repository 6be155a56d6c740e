/** Git must run nothing that a workspace or its configuration names. Each trap only leaves a file beside the workspace. */
import * as fs from 'node:fs';
import { delimiter } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { workspace } from '../support/workspace';
import { cosInbox, devInbox, entry, inbox, TASK } from './support';

afterEach(() => void vi.unstubAllEnvs());

function trapped() {
  const ws = workspace({ ...cosInbox(), ...devInbox(entry(3, TASK)), 'src/a.ts': 'a\n', 'src/b.ts': 'b\n' });
  const trap = (name: string) => {
    ws.write({ [name]: `#!/bin/sh\necho "$0" >> "${ws.path('../ran')}"\nexit 1\n` });
    fs.chmodSync(ws.path(name), 0o755);
    return ws.path(name);
  };
  ws.git('init', '-q');
  ws.git('add', '-A');
  ws.git('commit', '-qm', 'first');
  ws.write(devInbox());
  ws.git('commit', '-qam', 'second');
  /** Proves that a trap works, by letting plain git fall into it. */
  const springs = (...args: string[]) => {
    try {
      ws.git(...args);
    } catch {
      // Every trap fails.
    }
    const hasRun = ws.exists('../ran');
    fs.rmSync(ws.path('../ran'), { force: true });
    return hasRun;
  };
  return { ...ws, trap, springs };
}

describe.skipIf(process.platform === 'win32')('nothing from the workspace runs', () => {
  test.each([
    ['core.fsmonitor', ''],
    ['diff.external', ''],
    ['diff.x.command', 'diff=x'],
    ['diff.x.textconv', 'diff=x'],
    ['filter.x.clean', 'filter=x'],
    ['filter.x.process', 'filter=x'],
    ['filter.a=b.clean', 'filter=a=b'],
  ])('%s', async (key, attribute) => {
    const ws = trapped();
    ws.write({ '.git/info/attributes': `* ${attribute}\n`, 'src/a.ts': 'c\n' });
    ws.git('config', key, ws.trap('.git/trap'));
    ws.git('config', 'filter.x.required', String(key.startsWith('filter.x')));
    ws.git('config', 'filter.x.smudge', ws.path('.git/trap'));
    ws.git('config', 'core.pager', ws.path('.git/trap'));
    expect(await ws.findings('--as', 'cos')).toEqual(['csf/write-forbidden src/a.ts:1']);
    expect(await ws.findings('--as', 'cos', '--staged')).toEqual([]);
    expect(await ws.findings('--as', 'cos', '--since', 'HEAD~')).toEqual(['csf/append-only dev-context.md:1']);
    expect((await ws.json('inbox', 'list')).boxes[1].next).toBe(4);
    expect(ws.exists('../ran')).toBe(false);
    expect(ws.springs('diff', 'HEAD')).toBe(true);
  });

  test('a hook', async () => {
    const ws = trapped();
    ws.trap('.git/hooks/post-index-change');
    fs.utimesSync(ws.path('src/b.ts'), 1, 1);
    expect([await ws.findings('--as', 'cos'), ws.exists('../ran')]).toEqual([[], false]);
    fs.utimesSync(ws.path('src/b.ts'), 2, 2);
    expect(ws.springs('diff', 'HEAD')).toBe(true);
  });

  test('a signature program', async () => {
    const ws = trapped();
    const signature = 'gpgsig -----BEGIN PGP SIGNATURE-----\n \n x\n -----END PGP SIGNATURE-----\n\n';
    ws.write({ '../commit': ws.git('cat-file', 'commit', 'HEAD').replace('\n\n', `\n${signature}`) });
    ws.git('update-ref', 'HEAD', ws.git('hash-object', '-t', 'commit', '-w', '../commit').trim());
    ws.git('config', 'log.showSignature', 'true');
    ws.git('config', 'gpg.program', ws.trap('.git/trap'));
    expect([(await ws.json('inbox', 'list')).boxes[1].next, ws.exists('../ran')]).toEqual([4, false]);
    expect(ws.springs('log')).toBe(true);
  });

  test("a partial clone's fetch of a missing object", async () => {
    const ws = trapped();
    const id = ws.git('rev-parse', 'HEAD~:dev-context.md').trim();
    fs.rmSync(ws.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
    const remote = { url: ws.path('../remote'), promisor: 'true', uploadpack: ws.trap('.git/trap') };
    for (const [key, value] of Object.entries(remote)) ws.git('config', `remote.origin.${key}`, value);
    await ws.run('inbox', 'list');
    await ws.run('check', '--as', 'cos', '--since', 'HEAD~');
    expect(ws.exists('../ran')).toBe(false);
    expect(ws.springs('cat-file', '-p', id)).toBe(true);
  });

  test("a submodule's own configuration", async () => {
    const ws = trapped();
    ws.write({ 'lib/a.txt': 'a\n' });
    for (const args of [
      ['init', '-q'],
      ['add', '-A'],
      ['commit', '-qm', 'lib'],
    ])
      ws.git('-C', 'lib', ...args);
    ws.git('add', 'lib');
    ws.git('commit', '-qm', 'add lib');
    ws.git('-C', 'lib', 'config', 'filter.x.clean', ws.trap('.git/trap'));
    ws.write({ 'lib/.git/info/attributes': '* filter=x\n', 'lib/a.txt': 'b\n' });
    expect([await ws.findings('--as', 'cos'), ws.exists('../ran')]).toEqual([[], false]);
    expect(ws.springs('diff', 'HEAD')).toBe(true);
  });

  test('a program named git in the workspace', async () => {
    const ws = trapped();
    ws.trap('git');
    ws.trap('node_modules/.bin/git');
    vi.stubEnv('PATH', ['.', '', ws.path('node_modules/.bin'), process.env.PATH].join(delimiter));
    expect([await ws.findings('--as', 'cos'), ws.exists('../ran')]).toEqual([[], false]);
  });
});

test('a REF is never an option', async () => {
  const ws = trapped();
  const { status, stderr } = await ws.run('check', '--as', 'cos', `--since=--output=${ws.path('../written')}`);
  expect([status, ws.exists('../written')]).toEqual([2, false]);
  expect(stderr).toContain('names none');
});

test('history is read in UTF-16 too, and on a branch that a merge discarded', async () => {
  const ws = trapped();
  ws.git('checkout', '-qb', 'side');
  ws.write({ 'dev-context.md': Buffer.from(`\uFEFF${inbox(entry(20, TASK)).replaceAll('\n', '\r\n')}`, 'utf16le') });
  ws.git('commit', '-qam', 'side');
  ws.git('checkout', '-q', '-');
  ws.git('merge', '-q', '-s', 'ours', '--no-ff', '--no-edit', 'side');
  expect((await ws.json('inbox', 'list')).boxes[1].next).toBe(21);
});

test('without git, the commands still work, and --as says why it cannot', async () => {
  const ws = trapped();
  vi.stubEnv('PATH', ws.root);
  expect((await ws.json('inbox', 'list')).boxes[1].next).toBe(1);
  expect(await ws.run('check', '--as', 'dev')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not on the PATH'),
  });
});
