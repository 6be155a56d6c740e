/** The model of one context file. Any text has one: what is broken is recorded, never thrown. */
import type { TextFile } from '../../../core/text/textFile';
import type { CsfBox } from '../../api';
import type { Cast } from '../../upstream/roles';
import { readEntry, type Entry } from './entry';
import { isConflictMarker, isMessageLine, scanLines, type MessageLine, type ScannedLine } from './lines';
import { pairMessages, type Pair, type Pairing } from './pairing';
import { INBOX, readSections, type Section } from './sections';

export interface ContextFile extends Pairing {
  readonly file: TextFile;
  readonly box: CsfBox;
  readonly cast: Cast;
  readonly lines: readonly ScannedLine[];
  readonly sections: readonly Section[];
  readonly inboxes: readonly Section[];
  /** The sentinel pairs that are in an inbox, parsed as entries. */
  readonly entries: readonly Entry[];
  /** The sentinel pairs outside every inbox. Only their numbers count. */
  readonly strays: readonly Pair[];
  /** The pairs whose number an earlier one has. */
  readonly duplicates: readonly Pair[];
  readonly counters: readonly MessageLine[];
  /** The highest number that the file shows to be taken: a sentinel's number, or the counter minus one. */
  readonly highest: number;
  /** The first of git's conflict markers. */
  readonly conflict: ScannedLine | undefined;
  /** The first line that makes it unsafe to tell one entry from another. Nothing is written to such a file. */
  readonly damage: ScannedLine | undefined;
}

export function isMalformed({ sentinel, isShared }: MessageLine): boolean {
  return sentinel.misspelt || isShared;
}

export function isMismatched({ number, closer }: Pair): boolean {
  return closer.sentinel.number !== number;
}

export function parseContext(file: TextFile, box: CsfBox, cast: Cast): ContextFile {
  const lines = scanLines(file);
  const messages = lines.filter(isMessageLine);
  const pairing = pairMessages(lines);
  const sections = readSections(lines, pairing.pairs);
  const inboxes = sections.filter(({ id }) => id === INBOX);
  const inInbox = new Uint8Array(lines.length);
  for (const { first, last } of inboxes) inInbox.fill(1, first.at, last.at + 1);

  const entries: Entry[] = [];
  const strays: Pair[] = [];
  const duplicates: Pair[] = [];
  const numbers = new Set<number>();
  for (const pair of pairing.pairs) {
    const { number, opener, closer } = pair;
    if (inInbox[opener.at]) entries.push(readEntry(pair, lines.slice(opener.at + 1, closer.at), box, cast));
    else strays.push(pair);
    if (numbers.has(number)) duplicates.push(pair);
    numbers.add(number);
  }

  const conflict = lines.find(({ inert, text }) => inert !== 'fence' && isConflictMarker(text));
  const [damage] = [
    pairing.unclosed[0],
    pairing.orphans[0],
    pairing.nestings[0]?.inner,
    pairing.pairs.find(isMismatched)?.closer,
    messages.find(isMalformed),
    duplicates[0]?.opener,
  ]
    .filter((line) => line !== undefined)
    .sort((a, b) => a.at - b.at);
  const counters = messages.filter(({ sentinel }) => sentinel.kind === 'counter');
  const highest = messages.reduce(
    (most, { sentinel: { kind, number } }) => Math.max(most, kind === 'counter' ? number - 1 : number),
    0,
  );
  return {
    ...pairing,
    file,
    box,
    cast,
    lines,
    sections,
    inboxes,
    entries,
    strays,
    duplicates,
    counters,
    highest,
    conflict,
    // The two sides of a conflict break sentinels and repeat numbers, so it is the thing to mend first.
    damage: conflict ?? damage,
  };
}

export function linesOf({ lines }: ContextFile, { first, last }: Section): ScannedLine[] {
  return lines.slice(first.at, last.at + 1);
}

export function linesOfSections(context: ContextFile, ...ids: string[]): ScannedLine[] {
  const isWanted = new Uint8Array(context.lines.length);
  for (const { id, first, last } of context.sections) if (ids.includes(id)) isWanted.fill(1, first.at, last.at + 1);
  return context.lines.filter(({ at }) => isWanted[at]);
}
