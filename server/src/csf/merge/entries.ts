/** Merging one entry that the base already had. */
import { comparable, extendsEntry, isSameText, substanceOf } from '../model/syntax/comparison';
import type { Entry } from '../model/syntax/entry';
import { isBlank, type ScannedLine } from '../model/syntax/lines';
import { changedFlag, conflictLines, mapVersions, type Versions } from '../../core/text/mergeLines';

export interface MergedEntry {
  /** What goes between the sentinels. */
  readonly lines: readonly string[];
  readonly isConflict: boolean;
}

function ownLines({ lines }: Entry): ScannedLine[] {
  return lines.filter(({ sentinel }) => sentinel?.kind !== 'counter');
}

const texts = (lines: readonly ScannedLine[]): string[] => lines.map(({ text }) => text);

export function asWritten(entry: Entry): MergedEntry {
  return { lines: texts(ownLines(entry)), isConflict: false };
}

/** Cuts lines after the `count`th that is not blank. */
function cutAfter(lines: readonly ScannedLine[], count: number): [ScannedLine[], ScannedLine[]] {
  const last = lines.filter((line) => !isBlank(line))[count - 1];
  const at = last ? lines.indexOf(last) + 1 : 0;
  return [lines.slice(0, at), lines.slice(at)];
}

/** How many leading lines both sides added. Half of a code block is not shared: the other half would lose its fence. */
function sharedCount(ours: readonly ScannedLine[], theirs: readonly ScannedLine[]): number {
  const a = comparable(ours);
  const b = comparable(theirs);
  const filled = theirs.filter((line) => !isBlank(line));
  let count = 0;
  while (count < b.length && a[count] === b[count]) count++;
  while (count > 0 && filled[count]?.inert && filled[count - 1]?.inert) count--;
  return count;
}

/** Undefined when both sides went on writing on the base's last line, each in its own way. */
function joinAdditions(entries: Versions<Entry>): string[] | undefined {
  const isHeld = changedFlag(mapVersions(entries, ({ header }) => header?.hold !== undefined));
  const lines = mapVersions(entries, (entry) => substanceOf(entry, isHeld));
  const count = comparable(lines.base).length;
  const { base, ours, theirs } = mapVersions(lines, (each) => cutAfter(each, count));
  const grown = [ours[0], theirs[0]].filter((kept) => !isSameText(kept, base[0]));
  if (grown.length === 2 && !isSameText(ours[0], theirs[0])) return undefined;
  const [, onlyTheirs] = cutAfter(theirs[1], sharedCount(ours[1], theirs[1]));
  return texts([...(grown[0] ?? base[0]), ...ours[1], ...onlyTheirs]);
}

/** Undefined when the entry goes. An entry that one side deleted and the other changed is kept. */
export function mergeEntry(base: Entry, ours: Entry | undefined, theirs: Entry | undefined): MergedEntry | undefined {
  const isAlike = (a: Entry, b: Entry): boolean => isSameText(ownLines(a), ownLines(b));
  if (!ours || !theirs) {
    const kept = ours ?? theirs;
    return kept && !isAlike(kept, base) ? asWritten(kept) : undefined;
  }
  const isUntouched = texts(ours.lines).join('\n') === texts(base.lines).join('\n');
  if (!isUntouched && (isAlike(theirs, base) || isAlike(theirs, ours))) return asWritten(ours);
  if (isAlike(ours, base)) return asWritten(theirs);
  const joined = extendsEntry(ours, base) && extendsEntry(theirs, base) && joinAdditions({ base, ours, theirs });
  if (joined) return { lines: joined, isConflict: false };
  return { lines: conflictLines(asWritten(ours).lines, asWritten(theirs).lines), isConflict: true };
}

/** Of two new entries with one number, the one that says all that the other does. */
export function longerOf(ours: Entry, theirs: Entry): Entry | undefined {
  if (extendsEntry(ours, theirs)) return ours;
  return extendsEntry(theirs, ours) ? theirs : undefined;
}
