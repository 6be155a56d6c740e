/** Where CSF's files are. Their names match in any case. */
import { query, type Files } from '../../core/files/files';
import { basename, child, compareStrings, dirname, relative, upwardsFrom } from '../../core/paths';
import type { CsfBox } from '../api';
import { BOXES } from '../upstream/roles';
import { castOf } from './settings';
import { parseContext, type ContextFile } from './syntax/contextFile';

export const CONTEXT_NAMES: Readonly<Record<CsfBox, string>> = { cos: 'cos-context.md', dev: 'dev-context.md' };
/** The older name of each context, used when no file has the usual name. */
const OLDER_NAMES: Readonly<Record<CsfBox, string>> = { cos: 'context.md', dev: 'context-开发者.md' };

export const WORKSPACE_NAMES = { bugs: 'bug-tracker.md', notes: 'DEVNOTES.md', owner: 'owner-inbox.md' } as const;
export type WorkspaceFile = keyof typeof WORKSPACE_NAMES;
const WORKSPACE_FILES = ['bugs', 'notes', 'owner'] as const satisfies readonly WorkspaceFile[];
/** The folders of a root that may hold those files. CSF 3.2 has them in `plans/`. */
export const WORKSPACE_FOLDERS = ['workspace', 'plans'];

/** In CSF 3.2, both roles note the number of their session in this file of the root. */
export const SESSION_COUNTER = 'session-counter.md';

const NAMES = new Set(
  [CONTEXT_NAMES, OLDER_NAMES, WORKSPACE_NAMES].flatMap((names) =>
    Object.values(names).map((name) => name.toLowerCase()),
  ),
);

/** A folder that directly holds a context file. */
export interface Root {
  readonly folder: string;
  readonly contexts: Readonly<Record<CsfBox, string | undefined>>;
}

/** Whether a path is in the private store where upstream's Clarity tool keeps copies of the contexts. */
export function isInClarityStore(path: string): boolean {
  return /\/csf-clarity\//i.test(path);
}

export function hasCsfName(name: string): boolean {
  return NAMES.has(name.toLowerCase());
}

export function isLogName(name: string): boolean {
  return /^(?:cos|dev)log-.*\.md$/i.test(name);
}

/** The box that a file would hold by its name alone. */
export function boxByName(path: string): CsfBox | undefined {
  const name = basename(path).toLowerCase();
  return BOXES.find((box) => name === CONTEXT_NAMES[box] || name === OLDER_NAMES[box]);
}

function find(files: Files, folder: string, name: string, isFolder = false): string | undefined {
  const found = files
    .list(folder)
    .filter((entry) => entry.name.toLowerCase() === name.toLowerCase() && (entry.kind === 'directory') === isFolder);
  const best = found.find((entry) => entry.name === name) ?? found[0];
  return best && child(folder, best.name);
}

/** The model of a file with a context's name, whether or not it is part of a root. */
export const contextAt = query((files, path): ContextFile | undefined => {
  const file = files.read(path);
  const box = boxByName(path);
  return file && box && parseContext(file, box, castOf(files, dirname(path)));
});

export const rootAt = query((files, folder): Root | undefined => {
  if (isInClarityStore(child(folder, ''))) return undefined;
  // `context.md` is a common name, so it is ours only with an inbox.
  const withInbox = (path: string | undefined): string | undefined =>
    path !== undefined && contextAt(files, path)?.inboxes.length ? path : undefined;
  const cos = find(files, folder, CONTEXT_NAMES.cos) ?? withInbox(find(files, folder, OLDER_NAMES.cos));
  const dev = find(files, folder, CONTEXT_NAMES.dev) ?? find(files, folder, OLDER_NAMES.dev);
  return cos === undefined && dev === undefined ? undefined : { folder, contexts: { cos, dev } };
});

export function rootAbove(files: Files, folder: string): Root | undefined {
  for (const above of upwardsFrom(folder)) {
    const root = rootAt(files, above);
    if (root) return root;
  }
  return undefined;
}

/** The roots that hold any of these files as a context, in path order. */
export function rootsAmong(files: Files, paths: readonly string[]): Root[] {
  const folders = new Set(paths.filter(boxByName).map(dirname));
  return [...folders].sort(compareStrings).flatMap((folder) => rootAt(files, folder) ?? []);
}

/** The root of which this file is a context. */
export function rootOfContext(files: Files, path: string): Root | undefined {
  const box = boxByName(path);
  const root = box && rootAt(files, dirname(path));
  return box && root?.contexts[box] === path ? root : undefined;
}

export function contextOf(files: Files, root: Root, box: CsfBox): ContextFile | undefined {
  const path = root.contexts[box];
  return path === undefined ? undefined : contextAt(files, path);
}

/** The contexts that have an inbox, CoS's first. */
export function boxesOf(files: Files, root: Root): ContextFile[] {
  return BOXES.flatMap((box) => contextOf(files, root, box) ?? []).filter(({ inboxes }) => inboxes.length > 0);
}

/** Where a workspace file is. A missing one would be created beside the others, else in `workspace/`. */
export function workspacePath(files: Files, { folder }: Root, which: WorkspaceFile): string {
  const folders = WORKSPACE_FOLDERS.map((name) => find(files, folder, name, true) ?? child(folder, name));
  const existing = (each: WorkspaceFile): string[] =>
    folders.flatMap((place) => find(files, place, WORKSPACE_NAMES[each]) ?? []);
  const [found] = existing(which);
  if (found !== undefined) return found;
  const neighbours = WORKSPACE_FILES.flatMap(existing).map(dirname);
  const home = folders.find((place) => neighbours.includes(place)) ?? folders[0] ?? folder;
  return child(home, WORKSPACE_NAMES[which]);
}

/** Which workspace file of a root a path is, by its name alone. */
export function workspaceFileAt(root: string, path: string): WorkspaceFile | undefined {
  if (!WORKSPACE_FOLDERS.includes(relative(root, dirname(path)).toLowerCase())) return undefined;
  return WORKSPACE_FILES.find((which) => WORKSPACE_NAMES[which].toLowerCase() === basename(path).toLowerCase());
}

/** The root of which this is the named workspace file. */
export function rootOfWorkspaceFile(files: Files, path: string, which: WorkspaceFile): Root | undefined {
  const folder = dirname(dirname(path));
  const root = workspaceFileAt(folder, path) === which ? rootAt(files, folder) : undefined;
  return root && workspacePath(files, root, which) === path ? root : undefined;
}

/** Whether a file is a `context.md` with CSF's sections that lacks only an inbox to make its folder a root. */
export function isAwaitingInbox(files: Files, path: string): boolean {
  if (boxByName(path) !== 'cos' || isInClarityStore(path) || rootAt(files, dirname(path))?.contexts.cos) return false;
  return Boolean(contextAt(files, path)?.sections.length);
}
