import { Refusal } from '../../core/errors';
import { realPath } from '../../core/files/diskWriter';
import { query } from '../../core/files/files';
import { dirname, join, relative } from '../../core/paths';
import { readSentinel } from './syntax/sentinels';
import { INERT_DIFF, Repository, repositoryOf } from '../../core/repository';

/** The highest number of an opener, alone on its line, in any version of the file that `commit` can reach. */
export function highestInHistory(repository: Repository, commit: string, path: string): number {
  const everyVersion = ['--full-history', '--root', '-m', '--patch', '--unified=0', '--text', '--format='];
  const patches = repository.run(['log', ...everyVersion, ...INERT_DIFF, commit, '--', relative(repository.top, path)]);
  let highest = 0;
  // A sentinel is ASCII, so dropping zero bytes and the byte-order mark is decoding enough for UTF-16.
  for (const [added] of patches
    .toString()
    .replace(/[\0\uFFFD]/g, '')
    .matchAll(/^\+.*/gm)) {
    const sentinel = readSentinel({ text: added.slice(1), start: 0 });
    if (sentinel?.kind === 'opener') highest = Math.max(highest, sentinel.number);
  }
  return highest;
}

/** `highestInHistory` for `HEAD`. It is 0 outside a repository, before the first commit, and without git. */
export const highestCommitted = query((files, path): number => {
  const real = realPath(path);
  const top = repositoryOf(files, dirname(real));
  if (top === undefined) return 0;
  // Depends on the reflog, which grows whenever HEAD moves, so that git is asked again then and not on each keystroke.
  files.stat(join(top, '.git/logs/HEAD'));
  try {
    return highestInHistory(new Repository(top), 'HEAD', real);
  } catch (error) {
    if (error instanceof Refusal) return 0;
    throw error;
  }
});
