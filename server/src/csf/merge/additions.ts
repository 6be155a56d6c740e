/** What one side has added to an entry. */
import { gainedMark, substanceOf } from '../model/syntax/comparison';
import { spanInLine } from '../model/syntax/decoration';
import type { Entry } from '../model/syntax/entry';
import { isBlank, isDivider, type ScannedLine } from '../model/syntax/lines';
import { markAtEnd } from '../model/syntax/marks';
import type { Mark } from '../model/syntax/thread';

export interface Additions {
  /** For each line of the base that is not blank: this side's form of it, and what this side has above it. */
  readonly steps: readonly { readonly above: readonly ScannedLine[]; readonly line: ScannedLine }[];
  /** What follows the base's last line. */
  readonly tail: readonly ScannedLine[];
}

/** The mark's line with the mark struck through, so that it still shows but no longer counts. */
export function struckThrough({ line: { text, plain }, isOnMarkLine }: Mark): string {
  const whole = { start: 0, end: plain.length };
  const { start, end } = spanInLine({ text, start: 0 }, isOnMarkLine ? whole : (markAtEnd(plain) ?? whole));
  return `${text.slice(0, start)}~~${text.slice(start, end)}~~${text.slice(end)}`;
}

/** The form in which lines are compared. A line stays the same line when its mark is struck through. */
export function keyOf({ text }: ScannedLine): string {
  return (text.includes('「') ? text.replaceAll('~~', '') : text).trimEnd();
}

export function isStruckMark({ plain }: ScannedLine): boolean {
  return /^~~.*「\s*closed.*~~$/i.test(plain);
}

/** The lines at which a reply, a mark line or a divider begins. */
export function passageStarts({ events, lines }: Entry): Set<ScannedLine> {
  const spoken = events.filter((event) => event.kind === 'reply' || event.isOnMarkLine).map(({ line }) => line);
  return new Set([...spoken, ...lines.filter((line) => isDivider(line) || isStruckMark(line))]);
}

/** The lines of an entry's header and body. */
export function openingOf(entry: Entry, isHeld = false): ScannedLine[] {
  const last = entry.body.at(-1) ?? entry.headerLine;
  return substanceOf(entry, isHeld).filter(({ at }) => last && at <= last.at);
}

/**
 * What `entry` adds to `base`. Undefined unless it has all of `baseLines` in order. New replies and marks may also
 * stand between the old ones, because an earlier merge puts them there.
 */
export function additionsTo(
  base: Entry,
  entry: Entry,
  isHeld = false,
  baseLines = substanceOf(base, isHeld),
): Additions | undefined {
  const lines = substanceOf(entry, isHeld);
  const filled = baseLines.filter((line) => !isBlank(line));
  const starts = new Set([...passageStarts(base), ...passageStarts(entry)]);
  const steps: Additions['steps'][number][] = [];
  let from = 0;
  for (const old of filled) {
    const isSame = (line: ScannedLine): boolean =>
      keyOf(line) === keyOf(old) || (old === filled.at(-1) && gainedMark(keyOf(line), keyOf(old)));
    let at = from;
    while (lines[at]?.text.trim() === '') at++;
    let line = lines[at];
    if (line && starts.has(line) && starts.has(old)) {
      while (line && !(starts.has(line) && isSame(line))) line = lines[++at];
    }
    if (!line || !isSame(line)) return undefined;
    steps.push({ above: lines.slice(from, at), line });
    from = at + 1;
  }
  return { steps, tail: lines.slice(from) };
}
