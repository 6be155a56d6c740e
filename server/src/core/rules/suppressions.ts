import { jsonComments } from '../json/document';
import { fencedLines } from '../markdown/blocks';
import { codeSpans } from '../markdown/inline';
import type { Span, TextFile } from '../text/textFile';

export const DIRECTIVE = 'agent-contracts-disable-';

export interface NamedRule extends Span {
  readonly id: string;
}

export interface Suppression {
  /** The whole comment, with the braces of a JSX one. */
  readonly comment: Span;
  /** The line that it covers, from 0, or `file`. */
  readonly covers: number | 'file';
  readonly rules: readonly NamedRule[];
  /** True if the author's own words follow the rules, with or without `--` before them. */
  readonly hasReason: boolean;
}

/** In fenced code only two comments count: a `#` one that ends a line of code, and any on a directory tree's entry. */
const TREE_ENTRY = /[├└]─|[|`]-- /;
const FENCED_COMMENT = new RegExp(`(?<=\\S[ \\t]{1,200})#[ \\t]*${DIRECTIVE}line .*`);

/** Finds the comments of a Markdown file that may be suppressions. A comment inside backticks does not count. */
function markdownComments(file: TextFile): Span[] {
  const lines = file.lines();
  const fenced = fencedLines(lines, 'text');
  return lines.flatMap((line) => {
    if (!line.text.includes(DIRECTIVE)) return [];
    if (fenced[line.index]) {
      const found = line.text.search(FENCED_COMMENT);
      if (found !== -1) return [{ start: line.start + found, end: line.end }];
      if (!TREE_ENTRY.test(line.text)) return [];
    }
    const quoted = codeSpans(line).reverse();
    /** Whether an offset is inside inline code. It must be called with rising offsets. */
    const isQuoted = (offset: number): boolean => {
      while ((quoted.at(-1)?.end ?? Infinity) < offset) quoted.pop();
      return (quoted.at(-1)?.start ?? Infinity) <= offset;
    };
    return [...line.text.matchAll(/<!--(?:(?!<!--|-->).){1,2000}-->/g)]
      .map((match) => ({ start: line.start + match.index, end: line.start + match.index + match[0].length }))
      .filter(({ start }) => !isQuoted(start));
  });
}

/** The comments of a Markdown or JSON file. Undefined for another language, which its family parses. */
export function commentsOf(file: TextFile): Span[] | undefined {
  if (/\.md$/i.test(file.path)) return markdownComments(file);
  return /\.json$/i.test(file.path) ? jsonComments(file.text) : undefined;
}

const OPENING = new RegExp(`^(?://|/\\*+|<!--|#)\\s*${DIRECTIVE}(next-line|line|file)(?![\\w-]*\\w)`);

const NAME = String.raw`\w+(?:[/-]\w+)*`;
/** Matches the rule names. The reason begins at the first word with no comma before it and no slash in it. */
const NAMES = new RegExp(String.raw`^[\s:：]*${NAME}(?:\s*[,，、]\s*${NAME}|\s+(?=[\w-]+/)${NAME})*`);

function parseComment(file: TextFile, span: Span): Suppression[] {
  const text = file.slice(span);
  const opening = OPENING.exec(text);
  if (!opening) return [];
  const from = opening[0].length;
  const body = text.slice(from).replace(/(?:-->|\*+\/)$/, '');
  const names = NAMES.exec(body)?.[0] ?? '';
  const rules = [...names.matchAll(new RegExp(NAME, 'g'))].map(({ 0: id, index }) => {
    const start = span.start + from + index;
    return { id, start, end: start + id.length };
  });
  const hasReason = /[^\s,，、—*-]/.test(body.slice(names.length));
  const hasBraces = file.text[span.start - 1] === '{' && file.text[span.end] === '}' && /x$/.test(file.path);
  const comment = hasBraces ? { start: span.start - 1, end: span.end + 1 } : span;
  const line = file.positionAt(span.end).line + (opening[1] === 'next-line' ? 1 : 0);
  return [{ comment, rules, hasReason, covers: opening[1] === 'file' ? 'file' : line }];
}

export function suppressionsIn(file: TextFile, comments: () => readonly Span[]): Suppression[] {
  return file.text.includes(DIRECTIVE) ? comments().flatMap((span) => parseComment(file, span)) : [];
}

/** Returns a function that finds the rule names, in these suppressions, that silence a rule at an offset. */
export function suppressionFinder(
  file: TextFile,
  suppressions: readonly Suppression[],
): (rule: string, offset: number) => NamedRule[] {
  const byPlace = new Map<string, NamedRule[]>();
  for (const { covers, rules } of suppressions) {
    for (const named of rules) {
      const place = `${covers} ${named.id}`;
      const names = byPlace.get(place) ?? [];
      names.push(named);
      byPlace.set(place, names);
    }
  }
  return (rule, offset) =>
    byPlace.size === 0
      ? []
      : ['file', file.positionAt(offset).line].flatMap((at) => byPlace.get(`${at} ${rule}`) ?? []);
}

/** For a Markdown or JSON file: whether a comment suppresses a rule at an offset. */
export function suppressedIn(file: TextFile): (rule: string, offset: number) => boolean {
  const find = suppressionFinder(
    file,
    suppressionsIn(file, () => commentsOf(file) ?? []),
  );
  return (rule, offset) => find(rule, offset).length > 0;
}
