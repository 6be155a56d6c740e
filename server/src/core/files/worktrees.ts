/** Recognises an agent's git worktree inside a project: it is a copy of that project, and not a second project. */
import { basename, canonical, child, dirname, join, upwardsFrom } from '../paths';
import type { Files } from './files';

export const GIT_MARK = '.git';

function textOf(files: Files, path: string): string {
  return files.read(path)?.text ?? '';
}

/** Where git keeps its record of a linked worktree: `REPOSITORY/worktrees/NAME`. A submodule's lies elsewhere. */
function recordOf(files: Files, folder: string): string | undefined {
  const written = /^gitdir: *(.+)/.exec(textOf(files, child(folder, GIT_MARK)))?.[1];
  const record = written && canonical(written.trim().replaceAll('\\', '/'), folder);
  return record && basename(dirname(record)) === 'worktrees' ? record : undefined;
}

/** Whether a folder is a worktree inside another checkout of its repository. Checkouts side by side are not. */
export function isNestedWorktree(files: Files, folder: string): boolean {
  const record = recordOf(files, folder);
  if (record === undefined) return false;
  return [...upwardsFrom(dirname(folder))].some((above) => {
    const outer = recordOf(files, above);
    if (outer !== undefined) return dirname(outer) === dirname(record);
    const repository = child(above, GIT_MARK);
    // Also matches by the worktree's name, because the recorded path is wrong after a move or in a container.
    const isItsOwn =
      dirname(dirname(record)) === repository || files.kind(join(repository, 'worktrees', basename(record)));
    return Boolean(isItsOwn) && !/^\s*bare *= *true/m.test(textOf(files, child(repository, 'config')));
  });
}
