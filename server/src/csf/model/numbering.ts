/** Numbers are never reused, so the next one must clear all that the file, the logs and git remember. */
import type { Files } from '../../core/files/files';
import { highestCommitted } from './history';
import { foldersOf } from './folders';
import { byId, recordsInFolder, type SweepRecords } from './logs';
import type { Root } from './root';
import { doubtsAbout, isOfAnotherRoot } from './sharedLogs';
import { parseContext, type ContextFile } from './syntax/contextFile';

/** The records in a box's log folder, but for those that name another root. */
export function sweepRecordsOf(files: Files, root: Root, box: ContextFile['box']): SweepRecords {
  const all = recordsInFolder(files, foldersOf(files, root).logs[box]);
  const records = [...all.values()].flat();
  const own = records.filter((record) => !isOfAnotherRoot(files, root, record));
  return own.length === records.length ? all : byId(own);
}

/** The next free number of an inbox. It asks git once per commit, so call it only to offer or use a number. */
export function nextNumber(files: Files, root: Root, { box, cast, file, highest }: ContextFile): number {
  // An agent may have sent an entry that an editor's unsaved text lacks.
  const saved = files.readSaved(file.path);
  const highestSaved = saved && saved.text !== file.text ? parseContext(saved, box, cast).highest : 0;
  let taken = Math.max(highest, highestSaved, highestCommitted(files, file.path));
  const isInDoubt = doubtsAbout(files, root, box);
  for (const record of [...sweepRecordsOf(files, root, box).values()].flat()) {
    if (record.id.startsWith(box) && record.number > taken && !isInDoubt(record)) taken = record.number;
  }
  return taken + 1;
}
