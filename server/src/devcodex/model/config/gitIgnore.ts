/** Whether git would commit a file, worked out from its own files. Git is never run. */
import ignore from 'ignore';
import { query, type Files, type Query } from '../../../core/files/files';
import { canonical, child, dirname, join, relative } from '../../../core/paths';

export const GITIGNORE = '.gitignore';

/** The path of git's `info/exclude`. In a linked work tree or a submodule, `.git` is a file naming the real folder. */
function excludeFile(files: Files, workTree: string): string {
  const dotGit = child(workTree, '.git');
  const pointer = files.kind(dotGit) === 'file' ? /^gitdir: (.+)/.exec(files.read(dotGit)?.text ?? '')?.[1] : undefined;
  const gitFolder = pointer === undefined ? dotGit : canonical(pointer.trim(), workTree);
  const common = files.read(child(gitFolder, 'commondir'))?.text.trim();
  return join(common ? canonical(common, gitFolder) : gitFolder, 'info/exclude');
}

interface Rules {
  readonly folder: string;
  readonly patterns: ignore.Ignore;
}

function rulesIn(files: Files, folder: string, path: string): Rules[] {
  const text = files.kind(path) && files.read(path)?.text;
  return text ? [{ folder, patterns: ignore().add(text) }] : [];
}

/** Whether a path is ignored. The first list with a pattern that matches it decides. */
function ignores(lists: readonly Rules[], path: string, suffix: string): boolean {
  const verdicts = lists.map(({ folder, patterns }) => patterns.test(relative(folder, path) + suffix));
  return verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/**
 * The ignore lists that apply in a folder, the nearest first. Undefined in an ignored folder, where no pattern can
 * un-ignore a file. The key is the work tree and the folder, with a NUL between them.
 */
const listsFor: Query<readonly Rules[] | undefined> = query((files, key) => {
  const [workTree = '', folder = ''] = key.split('\0');
  const above =
    folder === workTree
      ? rulesIn(files, workTree, excludeFile(files, workTree))
      : listsFor(files, `${workTree}\0${dirname(folder)}`);
  if (!above || (folder !== workTree && ignores(above, folder, '/'))) return undefined;
  return [...rulesIn(files, folder, child(folder, GITIGNORE)), ...above];
});

/** Whether git ignores `path`, which must lie below `workTree`. */
export function isGitIgnored(files: Files, workTree: string, path: string): boolean {
  const lists = listsFor(files, `${workTree}\0${dirname(path)}`);
  return !lists || ignores(lists, path, '');
}
