/** Agents dress lines up as headings, quotes, list items, bold and code. Lines are matched without all that. */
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

/** Where a part of a line's undecorated text stands in the file. */
export function spanInLine({ text, start }: Line, part: Span): Span {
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
