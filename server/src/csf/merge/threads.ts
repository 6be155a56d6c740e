/** Joining what two sides added to one entry, so that it ends in the same state whichever side is ours. */
import { TextFile } from '../../core/text/textFile';
import { parseContext } from '../model/syntax/contextFile';
import { wrapped } from '../model/syntax/editing';
import type { Entry } from '../model/syntax/entry';
import { isBlank, isText, type ScannedLine } from '../model/syntax/lines';
import { INBOX_HEADING } from '../model/syntax/sections';
import { VERDICTS, type Mark } from '../model/syntax/thread';
import type { Cast } from '../upstream/roles';
import { isStruckMark, keyOf, passageStarts, struckThrough, type Additions } from './additions';

export interface Side extends Additions {
  readonly entry: Entry;
}

function filled(lines: readonly ScannedLine[]): ScannedLine[] {
  return lines.filter((line) => !isBlank(line));
}

/** The lines that follow the first `count` lines that are not blank. */
function linesAfter(lines: readonly ScannedLine[], count: number): ScannedLine[] {
  const last = filled(lines)[count - 1];
  return lines.slice(last ? lines.indexOf(last) + 1 : 0);
}

/** How many leading lines both sides added. Half of a code block is not shared, nor a tag without its text. */
function sharedCount(a: Side, b: Side): number {
  const ours = filled(a.tail);
  const theirs = filled(b.tail);
  const cutsApart = ({ entry }: Side, lines: readonly ScannedLine[], count: number): boolean =>
    Boolean(lines[count]?.inert && lines[count - 1]?.inert) ||
    entry.replies.some(({ line, texts: [first] }) => line === lines[count - 1] && first && first.line === lines[count]);
  const theirKeys = theirs.map(keyOf);
  let count = ours.findIndex((line, index) => keyOf(line) !== theirKeys[index]);
  if (count === -1) count = ours.length;
  while (count > 0 && (cutsApart(a, ours, count) || cutsApart(b, theirs, count))) count--;
  return count;
}

function passagesOf(lines: readonly ScannedLine[], entry: Entry): ScannedLine[][] {
  const starts = passageStarts(entry);
  const passages: ScannedLine[][] = [];
  for (const line of lines) {
    if (starts.has(line) || passages.length === 0) passages.push([]);
    passages.at(-1)?.push(line);
  }
  return passages;
}

function addedLines({ steps, tail }: Side): ScannedLine[] {
  return [...steps.flatMap(({ above }) => above), ...tail];
}

/** Leaves out the replies that the other side has too, further down, as after a cherry-pick. */
function withoutRepeats(lines: readonly ScannedLine[], own: Side, other: Side): ScannedLine[] {
  const key = (passage: readonly ScannedLine[]): string => filled(passage).map(keyOf).join('\n');
  const known = new Set(passagesOf(addedLines(other), other.entry).map(key));
  const tags = new Set(own.entry.replies.map(({ line }) => line));
  return passagesOf(lines, own.entry)
    .filter((passage) => !(passage[0] && tags.has(passage[0]) && known.has(key(passage))))
    .flat();
}

/** The base's lines, then what `first` added, then what `second` added. Undefined when both changed one line. */
function inOrder(base: readonly ScannedLine[], first: Side, second: Side): ScannedLine[] | undefined {
  const lines: ScannedLine[] = [];
  const joined = (a: readonly ScannedLine[]): string => filled(a).map(keyOf).join('\n');
  for (const [index, old] of filled(base).entries()) {
    const a = first.steps[index];
    const b = second.steps[index];
    if (!a || !b) return undefined;
    const changed = [a.line, b.line].filter(({ text }) => text.trimEnd() !== old.text.trimEnd());
    if (new Set(changed.map(({ text }) => text.trimEnd())).size > 1) return undefined;
    const isKnown = joined(b.above) === '' || joined(b.above) === joined(a.above);
    lines.push(...a.above, ...(isKnown ? [] : withoutRepeats(b.above, second, first)), changed[0] ?? a.line);
  }
  const onlySecond = linesAfter(second.tail, sharedCount(first, second));
  return [...lines, ...first.tail, ...withoutRepeats(onlySecond, second, first)];
}

function marksOf({ events }: Entry): Mark[] {
  return events.filter((event) => event.kind === 'mark');
}

/** Whether the other side has added words, marks aside, that this side lacks. */
function missesWords(own: Side, other: Side): boolean {
  const seen = new Set(own.entry.lines.map(keyOf));
  const markLines = new Set(marksOf(other.entry).flatMap(({ line, isOnMarkLine }) => (isOnMarkLine ? [line] : [])));
  return addedLines(other).some(
    (line) => isText(line) && !markLines.has(line) && !isStruckMark(line) && !seen.has(keyOf(line)),
  );
}

/** The marks that a side added without having seen all that is said in the entry. */
function staleMarks(base: readonly ScannedLine[], own: Side, other: Side): Mark[] {
  const { steps, tail, entry } = own;
  const among = (lines: readonly ScannedLine[]): Mark[] => marksOf(entry).filter(({ line }) => lines.includes(line));
  if (!missesWords(own, other)) {
    // In a rebase, a mark stands above a reply of the base because that reply was merged in after it.
    const lastReply = steps.findLastIndex(({ line }) => entry.replies.some((reply) => reply.line === line));
    return among(steps.slice(0, lastReply + 1).flatMap(({ above }) => above));
  }
  const oldLines = filled(base).map(keyOf);
  const amongOld = steps.flatMap(({ above, line }, index) =>
    keyOf(line) === oldLines[index] ? above : [...above, line],
  );
  return among([...amongOld, ...linesAfter(tail, sharedCount(own, other))]);
}

interface Outcome {
  readonly lines: readonly string[];
  readonly entry: Entry;
}

/** How settled an outcome is. Lower means: not closed, fewer marks, a harsher verdict, the recipient's turn. */
function confidence({ entry: { state, standing, verdict, turn, to } }: Outcome): number {
  const leniency = verdict ? VERDICTS.length - VERDICTS.indexOf(verdict) : 0;
  return (state === 'closed' ? 1000 : Math.min(standing.length, 2) * 100) + leniency * 10 + Number(turn !== to);
}

/** Both sides' lines, ours first unless the other order scores as less settled. Undefined if they cannot be joined. */
export function joinThreads(
  base: readonly ScannedLine[],
  ours: Side,
  theirs: Side,
  cast: Cast,
): readonly string[] | undefined {
  const orders = [inOrder(base, ours, theirs), inOrder(base, theirs, ours)].filter((order) => order !== undefined);
  const best = (write: (line: ScannedLine) => string): Outcome | undefined =>
    orders
      .flatMap((order): Outcome[] => {
        const lines = order.map(write);
        const [entry] = parseContext(new TextFile('', `${INBOX_HEADING}\n${wrapped(1, lines)}`), 'cos', cast).entries;
        return entry ? [{ lines, entry }] : [];
      })
      .sort((a, b) => confidence(a) - confidence(b))[0];
  const asWritten = best(({ text }) => text);
  if (asWritten?.entry.state !== 'closed') return asWritten?.lines;
  const stale = [...staleMarks(base, ours, theirs), ...staleMarks(base, theirs, ours)];
  const struck = new Map(stale.map((mark) => [mark.line, struckThrough(mark)]));
  const reopened = best((line) => struck.get(line) ?? line.text);
  return reopened && reopened.entry.state !== 'closed' ? reopened.lines : asWritten.lines;
}
