/** The three kinds of path that a profile writes: of a variable, of an imported file, and inside its home. */

export const VARIABLE_NAMESPACES = ['client', 'global', 'project', 'session'] as const;

export function isVariablePath(path: string): boolean {
  return VARIABLE_NAMESPACES.some((namespace) => path === namespace || path.startsWith(`${namespace}.`));
}

export const SYSTEM_SKILLS = 'assets/workspace/.nbook/agent/skills';

/** The folders that `Import` may read. The first three are the program's; `workspace` is the workspace root. */
export const IMPORT_FOLDERS: readonly string[] = ['reference', 'docs', SYSTEM_SKILLS, 'workspace'];

/** The segments of an `Import` path, or undefined for one that the host refuses. */
export function importSegments(path: string): string[] | undefined {
  const slashed = path.trim().replaceAll('\\', '/');
  const segments = slashed.split('/').filter((segment) => segment !== '' && segment !== '.');
  const clean = segments.join('/');
  const isAllowed = clean === 'AGENTS.md' || IMPORT_FOLDERS.some((folder) => clean.startsWith(`${folder}/`));
  return isAllowed && !slashed.startsWith('/') && !segments.includes('..') ? segments : undefined;
}

/** The segments of a path inside a home, or undefined for one that the host refuses. Slashes at its ends are ignored. */
export function homeSegments(path: string): string[] | undefined {
  const segments = path.trim().split(/[\\/]/);
  const inner = segments.slice(Math.max(segments.findIndex(Boolean), 0), segments.findLastIndex(Boolean) + 1);
  return inner.length > 0 && inner.every((segment) => !['', '.', '..'].includes(segment)) ? inner : undefined;
}
