/** Where a DevCodex session leaves its files. A *home* is the folder that holds `.devcodex`. */
import { query, type Files } from '../../../core/files/files';
import { child, compareStrings, dirname, join, relative } from '../../../core/paths';
import { subfolders } from '../../model/layout/projects';
import type { Target } from '../../model/layout/target';
import { BASE, HOME, isReservedSegment, MAX_NAMESPACE_DEPTH, WORKSPACE_SCOPE } from '../../upstream/names';
import { recordedTarget } from '../sources';

const MEMORY = '.memory';
const HOOKS = `${MEMORY}/hooks`;
const RUNTIME = '.runtime-state';
const OPTIMIZATION_STATE = 'execution-optimization/v2/state.json';

/** The home of a path that lies in a `.devcodex`. */
export function homeOf(path: string): string | undefined {
  const at = path.lastIndexOf(`/${HOME}/`);
  return at === -1 ? undefined : dirname(path.slice(0, at + 1) + HOME);
}

function partBelow(path: string, folder: string): string | undefined {
  const home = path.lastIndexOf(`/${HOME}/`);
  const at = home === -1 ? -1 : path.indexOf(`/${folder}/`, home);
  return at === -1 ? undefined : path.slice(at + folder.length + 2);
}

/** Whether a path is one of the two slots, written in turn, in which later releases keep a task's state. */
export function isTaskSlotPath(path: string): boolean {
  return /\/v5\/tasks\/[^/]+\/[^/]+\/state-[ab]\.json$/.test(path);
}

/**
 * Whether a path is a task's slot, `<key>/lifecycle-state.json` or `<key>/sessions/<digest>.json`. A key such as
 * `apps/web` is two folders.
 */
export function isHookStatePath(path: string): boolean {
  const part = partBelow(path, HOOKS);
  if (part === undefined || part.includes('/generations/')) return false;
  return isTaskSlotPath(part) || /\/(?:lifecycle-state|sessions\/(?!current\.json$)[^/]+)\.json$/.test(part);
}

export function isOptimizationStatePath(path: string): boolean {
  return path.endsWith(`/${OPTIMIZATION_STATE}`) && partBelow(path, RUNTIME) !== undefined;
}

export function isStatePath(path: string, name: string): boolean {
  return name.endsWith('.json') && (isHookStatePath(path) || isOptimizationStatePath(path));
}

/** A folder and those below it. One link is followed on each way down, so a loop of links ends. */
function foldersFrom(files: Files, top: string, enters: (name: string) => boolean): string[] {
  const found = [{ path: top, depth: 0, isLinked: false }];
  for (const { path, depth, isLinked } of found) {
    for (const { name, isLink } of depth > MAX_NAMESPACE_DEPTH ? [] : subfolders(files, path)) {
      if (!enters(name) || (isLink && isLinked)) continue;
      found.push({ path: child(path, name), depth: depth + 1, isLinked: isLinked || isLink });
    }
  }
  return found.map(({ path }) => path);
}

/** The paths of all that a folder holds but its subfolders. */
export function pathsIn(files: Files, folder: string): string[] {
  return files.list(folder).flatMap(({ name, kind }) => (kind === 'directory' ? [] : [child(folder, name)]));
}

/** Every hook state of a home, sorted. DevCodex also leaves some in folders that are no project's. */
export const hookStatePaths = query((files, home): readonly string[] =>
  foldersFrom(files, child(home, HOME), (name) => name === BASE || !isReservedSegment(name, 0))
    .filter((folder) => files.list(folder).some(({ name }) => name === MEMORY))
    .flatMap((activeRoot) => foldersFrom(files, join(activeRoot, HOOKS), (name) => name !== 'generations'))
    .flatMap((folder) => pathsIn(files, folder))
    .filter(isHookStatePath)
    .sort(compareStrings),
);

/** Where the server keeps its files for a target, in the order in which DevCodex looks. */
export function runtimeFolders({ layout, name, home, activeRoot }: Target): string[] {
  const fallback = child(activeRoot, RUNTIME);
  if (layout === 'legacy-project-root') return [fallback];
  const shared = join(home, HOME, BASE, RUNTIME);
  // For workspace scope the server also writes as if `__workspace__` were a project.
  return [...(name === WORKSPACE_SCOPE ? [child(shared, BASE)] : []), join(shared, 'projects', name), fallback];
}

export function optimizationStatePath(files: Files, target: Target): string | undefined {
  return runtimeFolders(target)
    .map((folder) => join(folder, OPTIMIZATION_STATE))
    .find((path) => files.kind(path) !== undefined);
}

/** True for the optimization state in a project's own folder, once the workspace keeps one for that project. */
export function isOvershadowed(files: Files, path: string): boolean {
  const home = homeOf(path);
  const suffix = `/${RUNTIME}/${OPTIMIZATION_STATE}`;
  if (home === undefined || !path.endsWith(suffix)) return false;
  const name = relative(child(home, HOME), path.slice(0, -suffix.length));
  const target = recordedTarget(files, home, name === BASE ? WORKSPACE_SCOPE : name);
  return target !== undefined && (optimizationStatePath(files, target) ?? path) !== path;
}
