/** Which entries of the three versions are one message. A number alone does not tell: merges renumber entries. */
import { mapVersions, type Versions } from '../../core/text/mergeLines';
import { extendsEntry, isSameText } from '../model/syntax/comparison';
import type { ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { headerIdentity } from '../model/syntax/header';
import { additionsTo, openingOf } from './additions';

/** One message: its entry in each of the three versions that has it. */
export type Message = Partial<Versions<Entry>>;

type Test = (a: Entry, b: Entry) => boolean;

/** Pairs entries that have equal headers and pass a test, one to one. Earlier tests pick their pairs first. */
function pairUp(
  left: readonly Entry[],
  right: readonly Entry[],
  { cast }: ContextFile,
  tests: Test[],
): Map<Entry, Entry> {
  const identity = ({ headerLine }: Entry): string => headerIdentity(headerLine?.text ?? '', cast);
  const free = new Map<string, Set<Entry>>();
  for (const entry of right) free.set(identity(entry), (free.get(identity(entry)) ?? new Set<Entry>()).add(entry));
  const pairs = new Map<Entry, Entry>();
  for (const test of tests) {
    for (const entry of left.filter((each) => !pairs.has(each))) {
      const candidates = free.get(identity(entry));
      const partner = [...(candidates ?? [])].find((each) => test(entry, each));
      if (!partner) continue;
      pairs.set(entry, partner);
      candidates?.delete(partner);
    }
  }
  return pairs;
}

function holds({ entries }: ContextFile, number: number): boolean {
  return entries.some((entry) => entry.number === number);
}

/** Whether a match under another number is surely `old`, and not a new message with the same words, sent again. */
function isSurelyRenumbered(old: Entry, side: ContextFile): boolean {
  return old.events.length > 0 || holds(side, old.number);
}

function descendants(base: ContextFile, side: ContextFile): Map<Entry, Entry> {
  const continues: Test = (old, now) => additionsTo(old, now) !== undefined;
  return pairUp(base.entries, side.entries, base, [
    (old, now) => old.number === now.number && continues(old, now),
    (old, now) => (old.hasBody || isSurelyRenumbered(old, side)) && continues(old, now),
    (old, now) => old.number === now.number,
  ]);
}

function knownMessages(contexts: Versions<ContextFile>): Message[] {
  const { base } = contexts;
  const inOurs = descendants(base, contexts.ours);
  const inTheirs = descendants(base, contexts.theirs);
  return base.entries.map((old) => {
    const ours = inOurs.get(old);
    const theirs = inTheirs.get(old);
    // A deletion on one side would delete the other side's entry too, so a guessed match is not enough here.
    const isGuess = (now: Entry | undefined, side: ContextFile): boolean =>
      now?.number !== old.number && !isSurelyRenumbered(old, side);
    if (!theirs && isGuess(ours, contexts.ours)) return { base: old };
    if (!ours && isGuess(theirs, contexts.theirs)) return { base: old };
    return { base: old, ours, theirs };
  });
}

/** The messages that the base lacks. After a cherry-pick, both sides may have the same one. */
function newMessages(contexts: Versions<ContextFile>, known: readonly Message[]): Message[] {
  const taken = new Set(known.flatMap(({ ours, theirs }) => [ours, theirs]));
  const { ours, theirs } = mapVersions(contexts, ({ entries }) => entries.filter((entry) => !taken.has(entry)));
  const opensAlike: Test = (a, b) => isSameText(openingOf(a), openingOf(b));
  const wasPushedUp: Test = (a, b) =>
    a.number < b.number ? holds(contexts.theirs, a.number) : holds(contexts.ours, b.number);
  const twins = pairUp(ours, theirs, contexts.base, [
    (a, b) => a.number === b.number && (opensAlike(a, b) || extendsEntry(a, b) || extendsEntry(b, a)),
    (a, b) => opensAlike(a, b) && wasPushedUp(a, b),
  ]);
  const paired = new Set(twins.values());
  return [
    ...ours.map((entry) => ({ ours: entry, theirs: twins.get(entry) })),
    ...theirs.filter((entry) => !paired.has(entry)).map((entry) => ({ theirs: entry })),
  ];
}

/** Every message of the three versions: the base's first, then ours, then theirs. */
export function messagesOf(contexts: Versions<ContextFile>): Message[] {
  const known = knownMessages(contexts);
  return [...known, ...newMessages(contexts, known)];
}
