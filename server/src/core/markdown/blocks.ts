/**
 * Markdown's block structure, scanned by line. remark costs about 1 ms per KB and its tables are quadratic in rows,
 * so it stays off the keystroke path. The tests hold this scanner against it.
 */
import { MAX_NESTING } from '../limits';
import type { Line } from '../text/textFile';

const FENCE_OPENER = /^([\s>]*(?:(?:[-*+]|\d{1,9}[.)])\s+)?)(?:(`{3,})[^`]*$|(~{3,}))/;
const FENCE_CLOSER = /^([\s>]*)(`{3,}|~{3,})\s*$/;
/** How much deeper than its opener a closing fence may be indented. A deeper fence is part of the code. */
const MAX_EXTRA_INDENT = 3;
/** Deeper openers are taken as this deep, which bounds how often a text without closers is scanned. */
const MAX_INDENT = 16;

interface Fence {
  readonly marks: string;
  readonly isQuoted: boolean;
  readonly indent: number;
}

function fenceOf(pattern: RegExp, line = ''): Fence | undefined {
  const match = pattern.exec(line);
  if (!match) return undefined;
  const [, prefix = '', backticks, tildes] = match;
  const indent = Math.min(prefix.replaceAll('\t', '    ').length, MAX_INDENT);
  return { marks: backticks ?? tildes ?? '', isQuoted: prefix.includes('>'), indent };
}

function closes(opener: Fence, line: string | undefined): boolean {
  const closer = fenceOf(FENCE_CLOSER, line);
  if (!closer?.marks.startsWith(opener.marks)) return false;
  return (opener.isQuoted || !closer.isQuoted) && closer.indent <= opener.indent + MAX_EXTRA_INDENT;
}

/**
 * Returns a function that maps the index of a fence's opening line to that of its closing line, or to `lines.length` if
 * it never closes. Call that function with rising indexes.
 */
export function fenceCloserIn(lines: readonly Pick<Line, 'text'>[]): (index: number) => number | undefined {
  /** The shortest fence of each kind that is known to have no closer, which keeps the scan linear. */
  const neverClosed = new Map<string, number>();
  return (index) => {
    const opener = fenceOf(FENCE_OPENER, lines[index]?.text);
    if (!opener) return undefined;
    const kind = [opener.marks[0], opener.isQuoted, opener.indent].join();
    if (opener.marks.length >= (neverClosed.get(kind) ?? Infinity)) return lines.length;
    let last = index + 1;
    while (last < lines.length && !closes(opener, lines[last]?.text)) last++;
    if (last === lines.length) neverClosed.set(kind, opener.marks.length);
    return last;
  };
}

/**
 * For each line, whether it belongs to fenced code, the fences included. A fence that never closes runs to the end,
 * as in CommonMark, or with `unclosed: 'text'` is ordinary text.
 */
export function fencedLines(lines: readonly Pick<Line, 'text'>[], unclosed: 'code' | 'text' = 'code'): boolean[] {
  const fenced = lines.map(() => false);
  const closerOf = fenceCloserIn(lines);
  for (let index = 0; index < lines.length; index++) {
    const last = closerOf(index);
    if (last === undefined || (last === lines.length && unclosed === 'text')) continue;
    fenced.fill(true, index, last + 1);
    index = last;
  }
  return fenced;
}

export interface Heading {
  readonly level: number;
  /** The heading's text, without any closing `#`s. */
  readonly title: string;
}

/** Reads a `#` heading. None of our formats accepts an underlined heading. */
export function headingOf(line: string): Heading | undefined {
  const marks = /^ {0,3}(#{1,6})(?:[ \t]|$)/.exec(line);
  if (!marks?.[1]) return undefined;
  const title = line.slice(marks[0].length).trim();
  return { level: marks[1].length, title: title.replace(/(?:^|[ \t])#+$/, '').trimEnd() };
}

const CONTAINER = / {0,3}(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])/y;

/** The offset of the first line that nests quotes and lists past the limit. */
export function markdownTooDeepAt(text: string): number | undefined {
  const itemIndents: number[] = [];
  for (const match of text.matchAll(/^([ \t]*)(?=>|[-*+][ \t]|\d{1,9}[.)][ \t])/gm)) {
    const indent = match[0].length;
    while ((itemIndents.at(-1) ?? -Infinity) + 2 > indent) itemIndents.pop();
    let depth = itemIndents.length;
    CONTAINER.lastIndex = match.index + indent;
    while (depth <= MAX_NESTING && CONTAINER.test(text)) depth++;
    if (depth > MAX_NESTING) return match.index;
    itemIndents.push(indent);
  }
  return undefined;
}
