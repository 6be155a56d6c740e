/**
 * What each side's log knows. Three versions of a context cannot show that an entry which one side lacks was swept
 * there under another number, or after a cherry-pick.
 */
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files/files';
import type { OperationContext } from '../../core/operation';
import { Repository, repositoryOf } from '../../core/repository';
import type { TextFile } from '../../core/text/textFile';
import { StoredSnapshot } from '../git/snapshot';
import { foldersOf } from '../model/folders';
import { markdownFilesIn, type SweepRecord } from '../model/logs';
import { sweepRecordsOf } from '../model/numbering';
import { boxesOf, rootsAmong, type Root } from '../model/root';
import { doubtsAbout } from '../model/sharedLogs';
import { comparable, substanceOf } from '../model/syntax/comparison';
import type { ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { headerIdentity } from '../model/syntax/header';
import type { Message } from './matching';

export type SideLogs = Readonly<Partial<Record<'ours' | 'theirs', readonly SweepRecord[]>>>;

function ownRecords(files: Files, root: Root, { box }: ContextFile): SweepRecord[] {
  const isInDoubt = doubtsAbout(files, root, box);
  return [...sweepRecordsOf(files, root, box).values()]
    .flat()
    .filter((each) => each.id.startsWith(box) && !isInDoubt(each));
}

/** The sweep records of the merged commit. `git merge` names it in a variable; a rebase or cherry-pick does not. */
function theirRecords(files: Files, root: Root, context: ContextFile): SweepRecord[] {
  const [commit, another] = Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]+)$/i.exec(name)?.[1] ?? []);
  const top = repositoryOf(files, root.folder);
  if (commit === undefined || another !== undefined || top === undefined) return [];
  try {
    const theirs = new StoredSnapshot(new Repository(top), commit, files);
    theirs.preload(markdownFilesIn(theirs.files, foldersOf(theirs.files, root).logs[context.box]));
    return ownRecords(theirs.files, root, context);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** Both sides' sweep records. Git does not say which file it merges, so it is taken to be the one with our text. */
export async function sideLogsFor(ours: TextFile, call: OperationContext): Promise<SideLogs> {
  const { files, cwd } = call;
  const [found, another] = rootsAmong(files, await call.discover(cwd)).flatMap((root) =>
    boxesOf(files, root).flatMap((context) => (context.file.text === ours.text ? { root, context } : [])),
  );
  if (!found || another) return {};
  return { ours: ownRecords(files, found.root, found.context), theirs: theirRecords(files, found.root, found.context) };
}

/** The entry of a message that only one side has, with the other side's records. */
function oneSided({ ours, theirs }: Message, logs: SideLogs): [Entry | undefined, readonly SweepRecord[]] {
  return ours && theirs ? [undefined, []] : [ours ?? theirs, (ours ? logs.theirs : logs.ours) ?? []];
}

function hasHeaderOf({ headerLine }: Entry, record: SweepRecord, { cast }: ContextFile): boolean {
  return headerIdentity(record.header, cast) === headerIdentity(headerLine?.text ?? '', cast);
}

function holdsEveryLine(record: SweepRecord, entry: Entry): boolean {
  const wanted = comparable(substanceOf(entry).filter(({ at }) => at !== entry.headerLine?.at));
  let found = 0;
  for (const line of record.lines) if (line.trimEnd() === wanted[found]) found++;
  return found === wanted.length;
}

/** Whether the side that lacks a message has every line of it in its log. */
export function isSweptWhole(message: Message, logs: SideLogs, base: ContextFile): boolean {
  const [entry, records] = oneSided(message, logs);
  if (!entry) return false;
  // A side has brought the entry back, as by reverting a sweep. This very merge may remove its record from the log.
  if (!message.base && entry.number <= base.highest) return false;
  // Renumbering only goes up. With no body, the same header under another number may be a request sent again.
  const mayBeIts = ({ number }: SweepRecord): boolean =>
    number === entry.number || (entry.hasBody && number > Math.max(entry.number, base.highest));
  return records.some(
    (record) => mayBeIts(record) && hasHeaderOf(entry, record, base) && holdsEveryLine(record, entry),
  );
}

/** Whether the side that lacks a message has swept a different message with the same number. */
export function isNumberLogged(message: Message, logs: SideLogs, base: ContextFile): boolean {
  const [entry, records] = oneSided(message, logs);
  return records.some((record) => record.number === entry?.number && !hasHeaderOf(entry, record, base));
}
