import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { Discovery } from '../../../server/src/core/checking/discovery';
import { relative } from '../../../server/src/core/paths';
import { workspace, type Workspace } from '../../support/workspace';
import { todoRegistry } from '../todoFamily';

const todosIn = (...folders: string[]) => Object.fromEntries(folders.map((folder) => [`${folder}/a.todo.md`, '']));

async function foldersFound({ files, path, root }: Workspace, start = '.') {
  const { paths } = await new Discovery(todoRegistry, files()).walk([path(start)]);
  return paths.map((each) => relative(root, each).replace('/a.todo.md', ''));
}

test('dot-folders and git-ignored ones are walked, but no dependencies or build output', async () => {
  const kept = ['.hidden', '.todo/.next', '.todo/build', 'builds', '中 文%#'];
  const skipped = ['.git', 'x/node_modules/y', 'dist', 'x/out', '.next', '.compiled', 'env/lib'];
  const folder = workspace({ ...todosIn(...kept, ...skipped), 'env/pyvenv.cfg': '', '.gitignore': '*' });
  expect(await foldersFound(folder)).toEqual(kept);
  const discovery = new Discovery(todoRegistry, folder.files());
  const isSkipped = (name: string) => discovery.skips(folder.root, folder.path(`${name}/a.todo.md`));
  expect([...kept, ...skipped].filter(isSkipped)).toEqual(skipped);
});

test('a folder that is named is entered whatever it is called', async () => {
  expect(await foldersFound(workspace(todosIn('dist/x')), 'dist')).toEqual(['dist/x']);
});

test('a linked folder is walked once, by its real name where it has one', async () => {
  const folder = workspace(todosIn('z', '../outside'));
  const links = { a: 'z', b: '../outside', c: '../outside', 'z/up': '..', top: '..', self: 'self', gone: 'nowhere' };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, folder.path(name));
  expect(await foldersFound(folder)).toEqual([expect.stringMatching(/^[bc]$/), 'z']);
});

test('a worktree inside its project is skipped from outside; a submodule, and checkouts side by side, are not', async () => {
  const folder = workspace({ ...todosIn('main'), 'bare/.git/config': '[core]\n\tbare = true\n' });
  const commit = ['commit', '-q', '-m', 'start'];
  for (const call of [['init', '-q'], ['add', '.'], commit]) folder.git('-C', 'main', ...call);
  for (const place of ['.claude/worktrees/a', '../beside', '../beside/inner']) {
    folder.git('-C', 'main', 'worktree', 'add', '-q', '--detach', place);
  }
  folder.write({
    ...todosIn('main/module', 'main/moved', 'bare/branch'),
    'main/module/.git': 'gitdir: ../.git/modules/module\n',
    'main/moved/.git': 'gitdir: C:\\elsewhere\\.git\\worktrees\\a\r\n',
    'bare/branch/.git': 'gitdir: ../.git/worktrees/branch\n',
  });
  expect(await foldersFound(folder)).toEqual(['bare/branch', 'beside', 'main', 'main/module']);
  expect(await foldersFound(folder, 'main/.claude/worktrees/a')).toEqual(['main/.claude/worktrees/a']);
  const inner = folder.path('main/.claude/worktrees/a/a.todo.md');
  expect(new Discovery(todoRegistry, folder.files()).skips(folder.root, inner)).toBe(true);
});

test('a worktree inside a DevCodex workspace is none of its projects', async () => {
  const { json } = workspace({
    '.devcodex/layout.json': '{ "version": 1, "mode": "workspace-namespace" }',
    'api/package.json': '{}',
    'web/.git': 'gitdir: ../.git/modules/web\n',
    'copy/.git': 'gitdir: ../.git/worktrees/copy\n',
  });
  expect((await json('config')).error.message).toContain('api, web.');
});
