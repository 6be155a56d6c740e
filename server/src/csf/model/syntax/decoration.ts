/**
 * Agents dress lines up as headings, quotes, list items, bold and code. Lines are matched without all that, and shown
 * with the author's own characters.
 */
import type { Line, Span } from '../../../core/text/textFile';

const EMPHASIS = /\*\*|`/g;
const LEADER = /[\s#>]+|(?:[-*+]|\d{1,9}[.)])\s/y;

export function withoutEmphasis(text: string): string {
  return text.replace(EMPHASIS, '');
}

function leaderLength(text: string): number {
  let length = 0;
  for (LEADER.lastIndex = 0; LEADER.test(text);) length = LEADER.lastIndex;
  return length;
}

export function undecorated(text: string): string {
  const bare = withoutEmphasis(text);
  return bare.slice(leaderLength(bare)).trimEnd();
}

/** How many `>` a line begins with, among its other leading marks. */
export function quoteDepth(text: string): number {
  return text.includes('>') ? text.slice(0, leaderLength(text)).split('>').length - 1 : 0;
}

/** Where a part of a line's undecorated text stands in the file. */
export function spanInLine({ text, start }: Pick<Line, 'text' | 'start'>, part: Span): Span {
  const leader = leaderLength(withoutEmphasis(text));
  const offsetOf = (index: number): number => {
    let offset = leader + index;
    for (const emphasis of text.matchAll(EMPHASIS)) {
      if (emphasis.index > offset) break;
      offset += emphasis[0].length;
    }
    return start + Math.min(offset, text.length);
  };
  const from = offsetOf(part.start);
  return { start: from, end: part.end > part.start ? offsetOf(part.end - 1) + 1 : from };
}

/**
 * A line as its author wrote it, without its leading marks and the first `skipped` characters of its undecorated text.
 * Bold or code that was opened in the skipped part loses its closing mark too.
 */
export function writtenText({ text }: Pick<Line, 'text'>, skipped = 0): string {
  const cut = skipped === 0 ? leaderLength(text) : spanInLine({ text, start: 0 }, { start: 0, end: skipped }).end;
  let rest = text.slice(cut).trim();
  if (!/[*`]/.test(text)) return rest;
  const isOpen = (mark: string): boolean => text.slice(0, cut).split(mark).length % 2 === 0;
  const innermostFirst = ['**', '`'].sort((a, b) => text.lastIndexOf(b, cut - 1) - text.lastIndexOf(a, cut - 1));
  for (const mark of innermostFirst.filter(isOpen)) {
    const at = text.startsWith(mark, cut) ? rest.indexOf(mark) : rest.lastIndexOf(mark);
    if (at !== -1) rest = rest.slice(0, at) + rest.slice(at + mark.length);
  }
  return rest.trim();
}

/** Turns what a Chinese input method types into ASCII. Every character keeps its place. */
export function halfWidth(text: string): string {
  return text.replace(/[！-～《》]/g, (wide) => (wide === '《' ? '<' : wide === '》' ? '>' : wide.normalize('NFKC')));
}
