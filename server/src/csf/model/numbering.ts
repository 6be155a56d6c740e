/** Numbers are never reused, so the next one must clear all that the file, the logs and git remember. */
import type { Files } from '../../core/files/files';
import { highestCommitted } from '../git/history';
import { foldersOf } from './folders';
import { recordsInFolder, type SweepRecords } from './logs';
import type { Root } from './root';
import type { Context } from './syntax/context';

export function sweepRecordsOf(files: Files, root: Root, box: Context['box']): SweepRecords {
  return recordsInFolder(files, foldersOf(files, root).logs[box]);
}

/** Asks git once per commit, so call it only when a number is about to be offered or used. */
export function nextNumber(files: Files, root: Root, { box, file, highest }: Context): number {
  let taken = Math.max(highest, highestCommitted(files, file.path));
  for (const [id, [record]] of sweepRecordsOf(files, root, box)) {
    if (record && id.startsWith(box)) taken = Math.max(taken, record.number);
  }
  return taken + 1;
}
