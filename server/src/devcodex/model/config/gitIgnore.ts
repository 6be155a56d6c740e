/** Whether git would commit a file, worked out from its own files. Git is never run. */
import ignore from 'ignore';
import { query, type Files, type Query } from '../../../core/files/files';
import { canonical, child, dirname, join, relative, upwardsFrom } from '../../../core/paths';

export const GITIGNORE = '.gitignore';

export function workTreeOf(files: Files, path: string): string | undefined {
  return [...upwardsFrom(dirname(path))].find((folder) => files.kind(child(folder, '.git')) !== undefined);
}

/** In a linked work tree or a submodule, `.git` is a file that names the real folder. */
function excludeFile(files: Files, workTree: string): string {
  const dotGit = child(workTree, '.git');
  const pointer = files.kind(dotGit) === 'file' ? /^gitdir: (.+)/.exec(files.read(dotGit)?.text ?? '')?.[1] : undefined;
  const gitFolder = pointer === undefined ? dotGit : canonical(pointer.trim(), workTree);
  const common = files.read(child(gitFolder, 'commondir'))?.text.trim();
  return join(common ? canonical(common, gitFolder) : gitFolder, 'info/exclude');
}

const rulesAt: Query<ignore.Ignore> = query((files, path) => ignore().add(files.read(path)?.text ?? ''));

export function isGitIgnored(files: Files, workTree: string, path: string): boolean {
  /** The nearest first, since it wins. */
  const lists = [{ folder: workTree, rules: rulesAt(files, excludeFile(files, workTree)) }];
  let current = workTree;
  for (const name of relative(workTree, path).split('/')) {
    lists.unshift({ folder: current, rules: rulesAt(files, child(current, GITIGNORE)) });
    current = child(current, name);
    const suffix = current === path ? '' : '/';
    const verdicts = lists.map(({ folder, rules }) => rules.test(relative(folder, current) + suffix));
    // Nothing in an ignored folder can be taken back in.
    if (verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored) return true;
  }
  return false;
}
