/** Roots of one project may log into one folder, and each numbers its entries from 1. */
import type { Files } from '../../core/files/files';
import { child, isInside, relative, upwardsFrom } from '../../core/paths';
import type { CsfBox } from '../api';
import { foldersOf } from './folders';
import { recordsInFolder, type SweepRecord } from './logs';
import { boxByName, contextOf, rootAt, type Root } from './root';

/** How many folders deep other roots are looked for. A deeper root is found only once a sweep record names it. */
const SEARCH_DEPTH = 3;

function* rootsBelow(files: Files, folder: string, depth: number): Generator<Root> {
  const entries = files.list(folder);
  const root = entries.some(({ name }) => boxByName(name)) ? rootAt(files, folder) : undefined;
  if (root) yield root;
  for (const { name, kind } of depth > 0 ? entries : []) {
    const isSearched = kind === 'directory' && !name.startsWith('.') && name !== 'node_modules';
    if (isSearched) yield* rootsBelow(files, child(folder, name), depth - 1);
  }
}

/** Whether a record names another root that still exists. If that root has moved, the record may be any root's. */
export function isOfAnotherRoot(files: Files, { folder }: Root, record: SweepRecord): boolean {
  return record.root !== undefined && record.root !== folder && rootAt(files, record.root) !== undefined;
}

/** The other roots that log a box into the same folder. It lists the project's folders, so ask only when needed. */
export function rootsSharingLogs(files: Files, root: Root, box: CsfBox): Root[] {
  const { project, logs } = foldersOf(files, root);
  const records = [...recordsInFolder(files, logs[box]).values()].flat();
  const named = [...new Set(records.flatMap((record) => record.root ?? []))].flatMap(
    (each) => rootAt(files, each) ?? [],
  );
  const top = [...upwardsFrom(project)].find((each) => isInside(root.folder, each) && isInside(logs[box], each));
  const depth = Math.max(SEARCH_DEPTH, relative(project, root.folder).split('/').length);
  return [...named, ...(top === undefined ? [] : rootsBelow(files, top, depth))].filter(
    (other) => other.folder !== root.folder && other.contexts[box] && foldersOf(files, other).logs[box] === logs[box],
  );
}

/**
 * Returns a test of whether a record may be another root's: it does not name ours, and another root has reached its
 * number.
 */
export function doubtsAbout(files: Files, root: Root, box: CsfBox): (record: SweepRecord) => boolean {
  let reached: number | undefined;
  const highestOfOthers = (): number =>
    Math.max(-1, ...rootsSharingLogs(files, root, box).map((other) => contextOf(files, other, box)?.highest ?? 0));
  return (record) => record.root !== root.folder && record.number <= (reached ??= highestOfOthers());
}
