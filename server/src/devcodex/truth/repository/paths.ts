/** Whether a path is in the repository. A question costs a look at that path and the folders above it, no more. */
import { query, type Files, type Query } from '../../../core/files/files';
import { basename, child, dirname, isInside, join, relative } from '../../../core/paths';
import { isGitIgnored, workTreeOf } from '../../model/config/gitIgnore';
import { HOME, isReservedSegment, PROFILE } from '../../upstream/names';
import { UNVERIFIABLE, type Verdict } from '../claim';
import { titlesOf, type Setting } from '../page/page';
import { hasExtension } from '../page/pathTokens';
import type { Repository } from './repository';

/** A name that only a pattern for everything matches. */
const ANY_FILE = 'any-file';

/** The folder whose `.gitignore` is the topmost. A project that the repository around it ignores stands alone. */
const ignoreTopOf: Query<string> = query((files, root) => {
  const workTree = workTreeOf(files, child(root, HOME));
  return workTree === undefined || (workTree !== root && isGitIgnored(files, workTree, child(root, ANY_FILE)))
    ? root
    : workTree;
});

/** A clone has these as empty folders until they are fetched. */
const submodulesOf: Query<readonly string[]> = query((files, top) => {
  const paths = (files.read(child(top, '.gitmodules'))?.text ?? '').matchAll(/^[ \t]*path[ \t]*=(.+)$/gm);
  return [...paths].map(([, path = '']) => join(top, path.trim()));
});

/** A folder's names by their lower case, and by the lower case of what stands before their extension. */
const spellingsIn: Query<ReadonlyMap<string, string>> = query((files, folder) => {
  const names = files.list(folder).map(({ name }) => name);
  const stems = names.map((name): [string, string] => [name.replace(/(?<=.)\..*/, '').toLowerCase(), name]);
  return new Map([...stems, ...names.map((name): [string, string] => [name.toLowerCase(), name])]);
});

/** The entry that a missing path means on Windows, or as an import with no extension. */
function respelled(files: Files, path: string, mayLackExtension: boolean): string | undefined {
  const parent = dirname(path);
  const folder = files.kind(parent) || parent === path ? parent : respelled(files, parent, false);
  const wanted = basename(path).toLowerCase();
  const name = folder && spellingsIn(files, folder).get(wanted);
  return folder && name && (mayLackExtension || name.toLowerCase() === wanted) ? child(folder, name) : undefined;
}

/** DevCodex makes its working folders when it first needs them. */
function isDevcodexState(path: string): boolean {
  const segments = path.split(`/${HOME}/`)[1]?.split('/') ?? [];
  const last = segments.at(-1) ?? PROFILE;
  const isHidden = (name: string): boolean => name.startsWith('.') && isReservedSegment(name, 1);
  return segments.some(isHidden) || (last !== PROFILE && !hasExtension(last) && isReservedSegment(last, 1));
}

/** Whether git leaves out a path below a project's root. A folder counts when all in it would be, as with `logs/*`. */
export function isIgnoredWithin(files: Files, root: string, path: string, mayBeFolder: boolean): boolean {
  return isGitIgnored(files, ignoreTopOf(files, root), mayBeFolder ? child(path, ANY_FILE) : path);
}

/** Whether a path is one that a fresh clone may lack, so that naming it claims nothing. */
function isUntracked({ files, root, target }: Repository, path: string, mayBeFolder: boolean): boolean {
  const within = root !== undefined && isInside(path, root) ? root : target.home;
  if (!isInside(path, within) || path === within) return false;
  return (
    /(?:^|\/)(?:node_modules|\.git)(?:\/|$)/.test(relative(within, path)) ||
    submodulesOf(files, within).some((folder) => isInside(dirname(path), folder)) ||
    isIgnoredWithin(files, within, path, mayBeFolder)
  );
}

/** The first of the folders in which a written path exists. */
export function locate(files: Files, written: string, folders: readonly string[]): string | undefined {
  const paths = folders.map((folder) => join(folder, written));
  const [likeliest] = paths;
  return paths.find((path) => files.kind(path)) ?? (likeliest && respelled(files, likeliest, !written.endsWith('/')));
}

/** Where a profile's paths start from: the project root, the workspace root, the active root or its own folder. */
export function usualFolders({ root, target }: Repository): string[] {
  return root === undefined ? [] : [...new Set([root, target.home, target.activeRoot, target.own.folder])];
}

/** The folders that the text around a name mentions, since the name may be written from one of them. */
export function foldersAround(repository: Repository, { section, leadIn }: Setting, words = ''): string[] {
  const { files, root } = repository;
  if (root === undefined) return [];
  const text = [words, leadIn, ...titlesOf(section)].map((part) => part.slice(0, 1000)).join(' ');
  const named = (text.match(/[\w.-]+\/[\w./-]*/g) ?? []).map((name) => join(root, name));
  const members = repository.membersNamedIn(text).map(({ path }) => dirname(path));
  return [...named.filter((path) => isInside(path, root) && files.kind(path) === 'directory'), ...members];
}

/**
 * Undefined when the path is no claim. It belongs in the first of `folders`, and may be in the others.
 * `elsewhere` gives the last places to try, and is asked only for a path that is missing.
 */
export function pathVerdict(
  repository: Repository,
  written: string,
  folders = usualFolders(repository),
  elsewhere: () => readonly string[] = () => [],
): Verdict | undefined {
  const { files, target } = repository;
  const [expected] = folders;
  if (expected === undefined) return UNVERIFIABLE;
  const found = locate(files, written, folders) ?? locate(files, written, elsewhere());
  if (found !== undefined) {
    return isUntracked(repository, found, files.kind(found) === 'directory')
      ? undefined
      : { status: 'aligned', sources: [{ path: found }] };
  }
  const path = join(expected, written);
  // What lies beside the workspace differs from one machine to the next.
  if (!isInside(path, target.home)) return undefined;
  const mayBeFolder = !hasExtension(written.replace(/(?:^|\/)\./, ''));
  const isExcused = isDevcodexState(path) || isUntracked(repository, path, mayBeFolder);
  return isExcused ? undefined : { status: 'stale', sources: [] };
}
