/** The first step of reading: which lines have structure, and which of those are sentinels. */
import { fenceCloserIn } from '../../../core/markdown/blocks';
import type { Line, TextFile } from '../../../core/text/textFile';
import { undecorated } from './decoration';
import {
  isNumbered,
  readSentinel,
  splitAtSentinels,
  type MessageSentinel,
  type NamedSentinel,
  type Sentinel,
} from './sentinels';

/** Why a line has no structure. Only fenced lines still count as an entry's text. */
type Inert = 'front-matter' | 'fence' | 'comment' | 'placeholder';

/** A line as it is read. A sentinel that shares a line of the file makes several, which have the same `index`. */
export interface ScannedLine extends Line {
  /** Its place among the scanned lines. */
  readonly at: number;
  /** The text without decoration. */
  readonly plain: string;
  readonly inert: Inert | undefined;
  readonly sentinel: Sentinel | undefined;
  readonly isShared: boolean;
}

export type MessageLine = ScannedLine & { readonly sentinel: MessageSentinel };
export type NamedLine = ScannedLine & { readonly sentinel: NamedSentinel };

export function isMessageLine(line: ScannedLine): line is MessageLine {
  return isNumbered(line.sentinel);
}

export function isNamedLine(line: ScannedLine): line is NamedLine {
  return line.sentinel !== undefined && !isNumbered(line.sentinel);
}

export function isBlank({ text }: Pick<Line, 'text'>): boolean {
  return text.trim() === '';
}

export function isDivider({ plain, inert }: ScannedLine): boolean {
  return !inert && /^-{3,}$/.test(plain);
}

/** Whether a line is text, and not a blank line, divider, sentinel or comment. */
export function isText(line: ScannedLine): boolean {
  const { plain, inert } = line;
  if (inert) return inert === 'fence' && !isBlank(line);
  return plain !== '' && !line.sentinel && !isDivider(line) && !(plain.startsWith('<!--') && plain.endsWith('-->'));
}

/** Whether a line is one of git's conflict markers. `=======` is left out, because alone it underlines a heading. */
export function isConflictMarker(text: string): boolean {
  return /^(?:<{7}(?: [^<>]*)?|>{7} (?!.*[<>]{3})\S.*|\|{7} [^|]+)$/.test(text);
}

/** For each line that begins with `<!--`, the line on which that is balanced by a `-->`. */
function commentEnds(lines: readonly Line[]): Map<number, number> {
  const ends = new Map<number, number>();
  const open: (number | undefined)[] = [];
  for (const { text, index } of lines) {
    if (!text.includes('--')) continue;
    const indent = text.length - text.trimStart().length;
    for (const token of text.matchAll(/<!--|-->/g)) {
      if (token[0] === '<!--') open.push(token.index === indent ? index : undefined);
      else {
        const start = open.pop();
        if (start !== undefined) ends.set(start, index);
      }
    }
  }
  return ends;
}

function frontMatterLength(lines: readonly Line[]): number {
  if (lines[0]?.text.trimEnd() !== '---') return 0;
  return lines.findIndex(({ text, index }) => index > 0 && /^(?:---|\.\.\.)\s*$/.test(text)) + 1;
}

/** Marks the lines without structure. The first of a fence and a comment hides the other; an unended one is text. */
function inertLines(lines: readonly Line[]): (Inert | undefined)[] {
  const first = frontMatterLength(lines);
  const inert = lines.map<Inert | undefined>(({ index }) => (index < first ? 'front-matter' : undefined));
  const comments = commentEnds(lines);
  const closerOf = fenceCloserIn(lines);
  for (let index = first; index < lines.length; index++) {
    const last = comments.get(index) ?? closerOf(index) ?? index;
    if (last === index || last === lines.length) continue;
    inert.fill(comments.has(index) ? 'comment' : 'fence', index, last + 1);
    index = last;
  }
  return inert;
}

function muteSamples(lines: ScannedLine[]): void {
  let opened: number | undefined;
  for (const line of lines) {
    if (isMessageLine(line)) opened = undefined;
    if (line.sentinel?.kind !== 'placeholder') continue;
    const { closes } = line.sentinel;
    for (const inner of lines.slice(closes ? (opened ?? line.at) : line.at, line.at + 1)) {
      const sentinel = inner.sentinel?.kind === 'placeholder' ? inner.sentinel : undefined;
      lines[inner.at] = { ...inner, inert: 'placeholder', sentinel };
    }
    opened = closes ? undefined : line.at;
  }
}

export function scanLines(file: TextFile): ScannedLine[] {
  const physical = file.lines();
  const inerts = inertLines(physical);
  const lines: ScannedLine[] = [];
  for (const line of physical) {
    const inert = inerts[line.index];
    const pieces = inert ? [line] : splitAtSentinels(line);
    for (const piece of pieces) {
      const { index, start, end, text } = piece;
      const sentinel = inert ? undefined : readSentinel(piece);
      const isShared = pieces.length > 1;
      lines.push({ index, start, end, text, at: lines.length, plain: undecorated(text), inert, sentinel, isShared });
    }
  }
  muteSamples(lines);
  return lines;
}
