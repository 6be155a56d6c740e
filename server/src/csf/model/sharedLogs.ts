/** Roots of one project may log into one folder, and each numbers its entries from 1. */
import type { Files } from '../../core/files/files';
import { child, isInside, relative, upwardsFrom } from '../../core/paths';
import type { CsfBox } from '../api';
import { foldersOf } from './folders';
import { recordsInFolder, type SweepRecord } from './logs';
import { boxByName, contextOf, rootAt, type Root } from './root';

/** How many folders deep other roots are looked for. One that lies deeper is known once it has swept. */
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

/** A record that names a root which has since moved may be anybody's. */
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

/** Gives whether a record may be another root's: it names none, and another has reached its number. */
export function doubtsAbout(files: Files, root: Root, box: CsfBox): (record: SweepRecord) => boolean {
  let reached: number | undefined;
  const highestOfOthers = (): number =>
    Math.max(-1, ...rootsSharingLogs(files, root, box).map((other) => contextOf(files, other, box)?.highest ?? 0));
  return (record) => record.root !== root.folder && record.number <= (reached ??= highestOfOthers());
}
