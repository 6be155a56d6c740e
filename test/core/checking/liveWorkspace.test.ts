import * as fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LiveWorkspace } from '../../../server/src/core/checking/liveWorkspace';
import { nodeDisk } from '../../../server/src/core/files/disk';
import { FileStore } from '../../../server/src/core/files/fileStore';
import { relative } from '../../../server/src/core/paths';
import { workspace } from '../../support/workspace';
import { todoRegistry } from '../todoFamily';

/** With `isWatched`, the test reports changes. Otherwise the system does. */
function liveOn(root: string, isWatched: boolean) {
  const disk = { ...nodeDisk, list: vi.fn(nodeDisk.list) };
  const onSettled = vi.fn();
  const onError = (error: unknown) => expect.fail(String(error));
  const files = new FileStore({ folders: [root], disk });
  const live = new LiveWorkspace(todoRegistry, files, { roots: [root], isWatched, onSettled, onError });
  onTestFinished(() => live.dispose());
  const findings = () => live.analysis.diagnostics().map(({ rule, path }) => `${rule} ${relative(root, path)}`);
  const shows = async (...expected: string[]) => {
    await live.settled();
    await expect.poll(findings, { timeout: 30_000, interval: 10 }).toEqual(expected);
  };
  return { live, disk, onSettled, shows };
}

test('a change re-checks exactly its dependants', async () => {
  const { root, path } = workspace({ 'a.todo.md': 'see note', 'b.todo.md': 'see other', other: '' });
  const { live, onSettled, shows } = liveOn(root, true);
  await shows('todo/missing a.todo.md');
  live.setOpenText(path('note'), '');
  await shows();
  expect(onSettled).toHaveBeenLastCalledWith(new Set([path('a.todo.md')]));
});

test('saving in a workspace that was opened through a link does not walk it again', async () => {
  const { path, write } = workspace({ 'real/a.todo.md': '' });
  fs.symlinkSync('real', path('link'));
  const { live, disk, shows } = liveOn(path('link'), true);
  await shows();
  disk.list.mockClear();
  for (const text of ['one', 'two', 'teh']) {
    write({ 'real/a.todo.md': text });
    live.changed([path('link/a.todo.md')]);
    await live.settled();
  }
  await shows('todo/typo a.todo.md');
  expect(disk.list).not.toHaveBeenCalled();
});

describe('watching by itself, it follows', () => {
  test('a folder that is made, moved, deleted and made again', async () => {
    const { root, path, write } = workspace();
    const { shows } = liveOn(root, false);
    await shows();
    write({ 'x/y/a.todo.md': 'teh' });
    await shows('todo/typo x/y/a.todo.md');
    fs.renameSync(path('x'), path('z'));
    await shows('todo/typo z/y/a.todo.md');
    write({ 'z/y/a.todo.md': '!!' });
    await shows('todo/double z/y/a.todo.md');
    fs.rmSync(path('z'), { recursive: true });
    write({ 'z/y/b.todo.md': 'teh' });
    await shows('todo/typo z/y/b.todo.md');
    write({ 'z/y/b.todo.md': '' });
    await shows();
  });

  test('settings above the root, and a file outside it', async () => {
    const { root, write } = workspace({ 'x/a.todo.md': 'see ../../outside/deep/note' });
    const { shows } = liveOn(root, false);
    await shows('todo/missing x/a.todo.md');
    write({ '../agent-contracts.json': '{ "ignore": ["work/x"] }' });
    await shows();
    write({ '../agent-contracts.json': '{}' });
    await shows('todo/missing x/a.todo.md');
    write({ '../outside/deep/note': '' });
    await shows();
  });

  test("a link's target that is deleted and comes back", async () => {
    const { root, path, write } = workspace({ '../outside/real': 'teh' });
    fs.symlinkSync('../outside/real', path('a.todo.md'));
    const { shows } = liveOn(root, false);
    await shows('todo/typo a.todo.md');
    fs.rmSync(path('../outside/real'));
    await shows();
    write({ '../outside/real': '!!' });
    await shows('todo/double a.todo.md');
  });
});
