import type { Nodes } from 'mdast';
import { remark } from '../runtime/libraries';
import type { Line, Span } from '../text/textFile';

/** A piece of one line, with its offset in the file. */
type Piece = Pick<Line, 'text' | 'start'>;

/** Inline code. Its span is the content without backticks and padding; `outer` includes them. */
export interface CodeSpan extends Span {
  readonly text: string;
  readonly outer: Span;
}

function isEscaped(text: string, offset: number): boolean {
  let backslashes = 0;
  while (text[offset - backslashes - 1] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

function backtickRuns(text: string): Span[] {
  const runs: Span[] = [];
  for (let start = text.indexOf('`'), end; start !== -1; start = text.indexOf('`', end)) {
    for (end = start; text[end] === '`';) end++;
    runs.push({ start, end });
  }
  return runs;
}

export function codeSpans({ text, start }: Piece): CodeSpan[] {
  const runs = backtickRuns(text);
  if (runs.length < 2) return [];
  const lastOfLength = new Map<number, number>();
  runs.forEach((run, index) => lastOfLength.set(run.end - run.start, index));
  const spans: CodeSpan[] = [];
  let opener: Span | undefined;
  runs.forEach((run, index) => {
    if (!opener) {
      const from = isEscaped(text, run.start) ? run.start + 1 : run.start;
      if ((lastOfLength.get(run.end - from) ?? -1) > index) opener = { start: from, end: run.end };
    } else if (run.end - run.start === opener.end - opener.start) {
      const inner = text.slice(opener.end, run.start);
      const padding = inner.startsWith(' ') && inner.endsWith(' ') && inner.trim() !== '' ? 1 : 0;
      spans.push({
        start: start + opener.end + padding,
        end: start + run.start - padding,
        text: inner.slice(padding, inner.length - padding),
        outer: { start: start + opener.start, end: start + run.end },
      });
      opener = undefined;
    }
  });
  return spans;
}

/** An inline link. Its span covers the whole `[text](target)`. */
export interface Link extends Span {
  /** The link's destination, with Markdown's escapes resolved but not percent-decoded. */
  readonly target: string;
}

/** A link that needs no parser: nothing before or in it can escape, quote or nest. */
const PLAIN_LINK = /^([^[\]`\\<!]*)\[(?:[^[\]`\\<]|`[^[\]`]+`(?!`))*\]\(([^\s()\\<&`]*)\)/;
/** How far into a line to look. remark is slow on long runs of brackets, and no link that we follow lies further. */
const MAX_LINK_SEARCH = 1000;

function findLink(node: Nodes): Extract<Nodes, { type: 'link' }> | undefined {
  if (node.type === 'link') return node;
  return 'children' in node ? node.children.map(findLink).find((link) => link !== undefined) : undefined;
}

/** A link's target with its `%20` escapes decoded. A target with a malformed escape stays as it is. */
export function percentDecoded(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

/** The first inline link of a line or cell. */
export function firstLink({ text: whole, start }: Piece): Link | undefined {
  const text = whole.slice(0, MAX_LINK_SEARCH);
  if (!text.includes('](')) return undefined;
  const [all, before, target] = PLAIN_LINK.exec(text) ?? [];
  if (all !== undefined) return { start: start + (before?.length ?? 0), end: start + all.length, target: target ?? '' };
  // The prefix keeps remark from reading the piece as a block of code or HTML.
  const prefix = 'x ';
  const link = findLink(remark.remark.parse(prefix + text));
  const at = (offset = 0): number => start + offset - prefix.length;
  return link && { start: at(link.position?.start.offset), end: at(link.position?.end.offset), target: link.url };
}
