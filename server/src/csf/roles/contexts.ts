/** Judging a changed context, section by section and entry by entry. */
import { t } from '../../core/language';
import { basename, dirname } from '../../core/paths';
import type { Finding } from '../../core/rules/rule';
import { decode } from '../../core/text/encoding';
import { TextFile } from '../../core/text/textFile';
import type { CsfBox } from '../api';
import { highestInHistory } from '../model/history';
import type { Snapshot } from '../git/snapshot';
import { markdownFilesIn, recordsInFolder, type SweepRecord } from '../model/logs';
import { nextNumber } from '../model/numbering';
import { contextOf, isLogName, rootAt } from '../model/root';
import { castOf } from '../model/settings';
import { isOfAnotherRoot } from '../model/sharedLogs';
import { extendsEntry } from '../model/syntax/comparison';
import { linesOfSections, parseContext, type ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { isBlank, isMessageLine, type ScannedLine } from '../model/syntax/lines';
import { earlierUses, numberReused, renumberFix } from '../rules/numbers';
import { actsForOther, appendOnly, removedOpen, removedUnlogged, writeForbidden } from '../rules/roles';
import { nameOf, otherBox } from '../upstream/roles';
import { findingIn, type Revision, type Scope } from './scope';
import { sharedSections } from './sections';
import { cellsOfCos, removedMemos } from './taskWindow';

function byNumber({ entries }: ContextFile): Map<number, Entry> {
  return new Map(entries.toReversed().map((entry) => [entry.number, entry]));
}

function forbiddenSections(scope: Scope, { before, after }: Revision): Finding[] {
  const isCos = scope.role === 'cos';
  const guarded = (context: ContextFile): ScannedLine[] => {
    const permitted = new Set(linesOfSections(context, ...sharedSections(scope.role)));
    return context.lines.filter((line) => !permitted.has(line) && !isBlank(line));
  };
  const was = guarded(before);
  const is = guarded(after);
  const differing = is.find(({ text }, index) => text.trimEnd() !== was[index]?.text.trimEnd());
  if (!differing && is.length === was.length) return [];
  const what = isCos ? t('§B and the inbox', ' §B 和收件箱') : t('the inbox', '收件箱');
  const line = differing ?? after.lines.findLast((each) => !isBlank(each));
  return [findingIn(scope, writeForbidden, 'sections', line, { what, writer: nameOf(after.box) })];
}

/** Whether a misfiled entry was moved whole to its recipient's inbox, as `wrong-inbox` asks, and so is not gone. */
function isDelivered({ changes, root }: Scope, old: Entry, { box }: ContextFile): boolean {
  const recipient = otherBox(box);
  if (old.header?.to !== recipient) return false;
  return contextOf(changes.after.files, root, recipient)?.entries.some((now) => extendsEntry(now, old)) ?? false;
}

function rewrittenEntries(scope: Scope, { before, after }: Revision): Finding[] {
  const current = byNumber(after);
  return [...byNumber(before)].flatMap(([number, old]) => {
    const now = current.get(number);
    const values = { number, writer: nameOf(after.box) };
    if (!now && isDelivered(scope, old, before)) return [];
    if (!now) return [findingIn(scope, appendOnly, 'gone', after.inboxes[0]?.first, values)];
    return extendsEntry(now, old) ? [] : [findingIn(scope, appendOnly, 'rewritten', now.opener, values)];
  });
}

function removedEntries(scope: Scope, { before, after }: Revision): Finding[] {
  const { changes, folders, role } = scope;
  // An entry that lost a sentinel or left the inbox is still there, and has its own finding.
  const present = numbersIn(after);
  const removed = before.entries.filter(
    (old) => !present.has(old.number) && old.type !== 'heads-up' && !isDelivered(scope, old, before),
  );
  if (removed.length === 0) return [];
  const { files } = changes.after;
  const logs = [
    ...markdownFilesIn(files, folders.logs[after.box]),
    ...changes.paths.filter((path) => isLogName(basename(path))),
  ];
  changes.after.preload(logs);
  // `sweep --log` may have put the record in any changed log.
  const records = [folders.logs[after.box], ...new Set(logs.map(dirname))].map((folder) =>
    recordsInFolder(files, folder),
  );
  const isOwn = (record: SweepRecord): boolean => !isOfAnotherRoot(files, scope.root, record);
  const mentioned = new Set(logs.flatMap((path) => files.read(path)?.text.match(/(?<=MSG:)\d+/g) ?? []).map(Number));
  return removed.flatMap(({ id, number, state, standing }) => {
    const wasFinished = state === 'closed' || standing.some(({ signer }) => signer !== role);
    const rule = wasFinished || records.some((each) => each.get(id)?.some(isOwn)) ? removedUnlogged : removedOpen;
    if (rule === removedUnlogged && mentioned.has(number)) return [];
    return [findingIn(scope, rule, 'found', after.inboxes[0]?.first, { number })];
  });
}

function numbersIn({ lines }: ContextFile): Set<number> {
  return new Set(
    lines.filter(isMessageLine).flatMap(({ sentinel }) => (sentinel.kind === 'opener' ? [sentinel.number] : [])),
  );
}

/** The entries of which the commit shows no trace. An entry whose sentinels were only mended is not new. */
function newEntries({ before, after }: Revision): Entry[] {
  const known = new Set([...numbersIn(before), ...before.orphans.map(({ sentinel }) => sentinel.number)]);
  return after.entries.filter(({ number }) => !known.has(number));
}

function signedLines({ events }: Entry, role: CsfBox): ScannedLine[] {
  const signed = events.filter((event) =>
    event.kind === 'reply' ? event.isSigned && event.author === role : event.isOnMarkLine && event.signer === role,
  );
  return [...new Set(signed.map(({ line }) => line))];
}

function impersonations(scope: Scope, revision: Revision, other: CsfBox): Finding[] {
  const values = { other: nameOf(other) };
  const sent = newEntries(revision)
    .filter(({ header }) => header?.from === other)
    .map(({ number, headerLine }) => findingIn(scope, actsForOther, 'sent', headerLine, { ...values, number }));
  const committed = byNumber(revision.before);
  const signed = revision.after.entries.flatMap((entry) => {
    const old = committed.get(entry.number);
    const gained = old ? signedLines(entry, other).slice(signedLines(old, other).length) : [];
    return gained.map((line) => findingIn(scope, actsForOther, 'signed', line, values));
  });
  return [...sent, ...signed];
}

function reusedNumbers(scope: Scope, revision: Revision): Finding[] {
  const { changes, working, root, path } = scope;
  const { before, after } = revision;
  const added = newEntries(revision);
  if (added.length === 0) return [];
  const next = Math.max(before.highest, highestInHistory(changes.repository, changes.base, path)) + 1;
  const isWorkingText = working.read(path)?.text === after.file.text;
  const logged = new Set([...earlierUses({ files: working, root, context: after }).keys()].map(({ number }) => number));
  // Skips a reused number that the logs reveal: every check reports that already, with or without a role.
  const reused = added.filter((entry) => entry.number < next && !(isWorkingText && logged.has(entry.number)));
  return reused.map((entry, index) => {
    const fixes = isWorkingText ? [renumberFix(after, entry, nextNumber(working, root, after) + index)] : [];
    return findingIn(scope, numberReused, 'committed', entry.opener, { number: entry.number, next }, fixes);
  });
}

/** The committed text of a file whose encoding was declared only after the commit. */
function inEncodingOf({ path, storage }: TextFile, { files }: Snapshot): TextFile | undefined {
  const bytes = files.bytes(path);
  const raw = bytes && decode(bytes, storage);
  return raw === undefined ? undefined : new TextFile(path, raw, storage);
}

export function checkContext(scope: Scope, box: CsfBox): Finding[] {
  const { role, path, changes, working, root } = scope;
  const isOthers = role === otherBox(box);
  const exists = changes.after.files.kind(path) !== undefined;
  if (!exists && isOthers) return [findingIn(scope, writeForbidden, 'deleted', undefined, { writer: nameOf(box) })];
  // A snapshot's text of the context. If the role renamed its own context, the file with the other name is read.
  const textIn = ({ files }: Snapshot): TextFile | undefined => {
    if (files.failure(path)) return undefined;
    const renamed = isOthers ? undefined : files.read(rootAt(files, root.folder)?.contexts[box] ?? path);
    return files.read(path) ?? renamed ?? new TextFile(path, '');
  };
  const is = textIn(changes.after);
  const was = textIn(changes.before) ?? (is && inEncodingOf(is, changes.before));
  // A file that cannot be read has the core's finding, and nothing can be said of its entries.
  if (!is || !was) return [];
  const cast = castOf(working, root.folder);
  const revision = { before: parseContext(was, box, cast), after: parseContext(is, box, cast) };
  const reused = exists ? reusedNumbers(scope, revision) : [];
  if (role === 'owner') return reused;
  const isCreatedForDev = box === 'dev' && !changes.before.files.kind(path);
  return [
    ...reused,
    ...(isOthers && !isCreatedForDev ? forbiddenSections(scope, revision) : []),
    ...(isOthers ? rewrittenEntries(scope, revision) : removedEntries(scope, revision)),
    ...(exists ? impersonations(scope, revision, otherBox(role)) : []),
    ...(role === 'dev' && box === 'dev' ? cellsOfCos(scope, revision) : []),
    ...(exists ? removedMemos(scope, revision) : []),
  ];
}
