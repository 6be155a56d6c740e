/** An agent's worktree inside a project is another copy of that project, and not a second one. */
import { readContent } from '../files/content';
import type { Disk } from '../files/disk';
import { basename, canonical, child, dirname, join, upwardsFrom } from '../paths';
import { UTF8 } from '../text/encoding';

export const GIT_MARK = '.git';

function textOf(disk: Disk, path: string): string {
  return readContent(disk, path, UTF8).file?.text ?? '';
}

/** Where git keeps its record of a linked worktree: `REPOSITORY/worktrees/NAME`. A submodule's lies elsewhere. */
function recordOf(disk: Disk, folder: string): string | undefined {
  const written = /^gitdir: *(.+)/.exec(textOf(disk, child(folder, GIT_MARK)))?.[1];
  const record = written && canonical(written.trim().replaceAll('\\', '/'), folder);
  return record && basename(dirname(record)) === 'worktrees' ? record : undefined;
}

/** Whether a folder is a worktree inside another checkout of its repository. Checkouts side by side are not. */
export function isNestedWorktree(disk: Disk, folder: string): boolean {
  const record = recordOf(disk, folder);
  if (record === undefined) return false;
  return [...upwardsFrom(dirname(folder))].some((above) => {
    const outer = recordOf(disk, above);
    if (outer !== undefined) return dirname(outer) === dirname(record);
    const repository = child(above, GIT_MARK);
    // The recorded path is wrong after a move, and in a container.
    const isItsOwn =
      dirname(dirname(record)) === repository || disk.stat(join(repository, 'worktrees', basename(record)));
    return Boolean(isItsOwn) && !/^\s*bare *= *true/m.test(textOf(disk, child(repository, 'config')));
  });
}
