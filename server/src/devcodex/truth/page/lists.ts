/** The tables and lists whose entries begin with a name in a code span. */
import type { CodeSpan } from '../../../core/markdown/inline';
import type { Page, ProseLine } from './page';
import { nameIn, type PathToken } from './pathTokens';

export interface ListEntry {
  readonly line: ProseLine;
  readonly span: CodeSpan;
  readonly token: PathToken;
}

/** What stands before the name in a row, or in an item that is below no other. */
const LEAD = /^(?:\||[-*+]|\d{1,9}[.)])[\s*]*$/;

function entryOf(line: ProseLine): ListEntry | undefined {
  const [span] = line.spans;
  const token = span && LEAD.test(line.text.slice(0, span.outer.start - line.start)) ? nameIn(span) : undefined;
  return span && token && { line, span, token };
}

/** A blank line ends a list. */
export function listsIn({ lines }: Page): ListEntry[][] {
  const lists: ListEntry[][] = [];
  let current: ListEntry[] | undefined;
  for (const line of lines.values()) {
    if (!lines.has(line.index - 1) || line.section !== current?.[0]?.line.section) current = undefined;
    const entry = entryOf(line);
    if (entry && !current) lists.push((current = []));
    if (entry) current?.push(entry);
  }
  return lists;
}
