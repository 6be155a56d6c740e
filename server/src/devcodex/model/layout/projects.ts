/** The projects of a workspace. Only folder listings and `.git` files are read, so typing never recomputes them. */
import type { Entry } from '../../../core/files/disk';
import { query, type Files, type Query } from '../../../core/files/files';
import { isNestedWorktree } from '../../../core/files/worktrees';
import { child, compareStrings, join } from '../../../core/paths';
import { HOME, isReservedSegment, isWellFormedNamespace, MAX_NAMESPACE_DEPTH, PROFILE } from '../../upstream/names';

const PROJECT_MARKS = new Set([
  ...['package.json', 'pyproject.toml', 'go.mod', 'Cargo.toml', 'pom.xml', 'build.gradle', 'build.gradle.kts'],
  ...['composer.json', 'Gemfile', 'mix.exs', 'Package.swift', '.git'],
]);
const DERIVED = new Set(['node_modules', 'dist', 'build', 'coverage', 'out', 'target']);
const CONTAINERS = new Set(['packages', 'apps', 'services', 'libs', 'modules', 'projects']);
const UTILITIES = new Set(['tools', 'tooling', 'scripts', 'docs', 'website', 'examples', 'fixtures', 'tests', 'test']);
const PLAIN_DEPTH = 3;
const CONTAINER_DEPTH = 5;

export function subfolders(files: Files, folder: string): Entry[] {
  return files.list(folder).filter(({ kind }) => kind === 'directory');
}

/** The names of a workspace root's valid namespace folders. A link may be one, but is not searched: it may loop. */
export const namespacesOf: Query<readonly string[]> = query((files, root) => {
  const found: string[] = [];
  const search = (above: readonly string[]): void => {
    for (const { name, isLink } of subfolders(files, join(root, HOME, ...above))) {
      if (isReservedSegment(name, above.length) || !isWellFormedNamespace(name)) continue;
      const segments = [...above, name];
      if (files.kind(join(root, HOME, ...segments, PROFILE)) === 'directory') found.push(segments.join('/'));
      if (!isLink && segments.length < MAX_NAMESPACE_DEPTH) search(segments);
    }
  };
  search([]);
  return found.sort(compareStrings);
});

function physicalProjects(files: Files, root: string): string[] {
  const found: string[] = [];
  const search = (folder: string, above: readonly string[]): void => {
    for (const { name, isLink } of subfolders(files, folder)) {
      const lower = name.toLowerCase();
      if (name.startsWith('.') || DERIVED.has(lower)) continue;
      const path = child(folder, name);
      if (isNestedWorktree(files, path)) continue;
      const segments = [...above, name];
      const isGroup = CONTAINERS.has(lower) || (above.length === 0 && UTILITIES.has(lower));
      if (!isGroup && files.list(path).some((entry) => PROJECT_MARKS.has(entry.name))) found.push(segments.join('/'));
      else if (!isLink && segments.length < (isGroup ? CONTAINER_DEPTH : PLAIN_DEPTH)) search(path, segments);
    }
  };
  search(root, []);
  return found;
}

/** The names of a workspace root's physical projects and namespace folders, sorted. */
export const knownProjects: Query<readonly string[]> = query((files, root) =>
  [...new Set([...physicalProjects(files, root), ...namespacesOf(files, root)])].sort(compareStrings),
);
