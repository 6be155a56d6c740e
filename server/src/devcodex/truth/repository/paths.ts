/** Whether a path is in the repository. A question costs a look at that path and the folders above it, no more. */
import { query, type Files, type Query } from '../../../core/files/files';
import { basename, child, dirname, isInside, join, relative } from '../../../core/paths';
import { repositoryOf } from '../../../core/repository';
import { isGitIgnored } from '../../model/config/gitIgnore';
import { HOME, isReservedSegment, PROFILE } from '../../upstream/names';
import { UNVERIFIABLE, type Verdict } from '../claim';
import { hasExtension, segmentsOf } from '../page/pathTokens';
import type { Repository } from './repository';

/** A name that only a pattern for everything matches. */
const ANY_FILE = 'any-file';

const INSTALLED =
  /\/\.(?:github|claude)\/(?:agents|skills|instructions|prompts|hooks|data)(?:$|\/.*\.md$)|\/\.github\/copilot-instructions\.md$/;

/** The folder whose `.gitignore` is the topmost. A project that the repository around it ignores stands alone. */
const ignoreTopOf: Query<string> = query((files, root) => {
  const workTree = repositoryOf(files, root);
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

/** DevCodex makes its working folders when it first needs them, and installs its rules on each machine. */
function isMadeByDevcodex(path: string): boolean {
  if (INSTALLED.test(path)) return true;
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

/** Whether a path begins with a folder of the project root. */
export function isAnchored({ files, root }: Repository, written: string): boolean {
  const [first = ''] = segmentsOf(written);
  return root !== undefined && first !== '..' && files.kind(child(root, first)) === 'directory';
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
  const isExcused = isMadeByDevcodex(path) || isUntracked(repository, path, mayBeFolder);
  return isExcused ? undefined : { status: 'stale', sources: [] };
}
