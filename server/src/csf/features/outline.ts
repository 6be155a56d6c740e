/** The shape of a context: symbols, folding, and the two numbers of an entry. */
import type { DocumentSymbol, Features } from '../../core/features';
import { compose } from '../../core/language';
import { contains } from '../../core/text/textFile';
import { linesOf } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { isBlank } from '../model/syntax/lines';
import { pairNamed } from '../model/syntax/pairing';
import { statusText } from '../wording';
import { clipped, routeOf, titleOf } from './describe';
import { contextIn } from './document';
import { headingTree } from './headings';

function entrySymbol(entry: Entry): DocumentSymbol {
  const { start, end } = entry.headerLine ?? entry.opener;
  const detail = compose((say) => `${say(statusText(entry))} · ${routeOf(entry)}`);
  return { name: titleOf(entry), detail, kind: 'event', span: entry.span, selection: { start, end } };
}

export const outline: Features = {
  symbols(document) {
    const { sections = [], entries = [] } = contextIn(document) ?? {};
    let next = 0;
    return sections.map(({ id, first, last, heading = first }) => {
      const from = next;
      while ((entries[next]?.opener.at ?? Infinity) <= last.at) next++;
      return {
        name: heading.sentinel ? `§${clipped(id)}` : clipped(heading.plain),
        kind: 'namespace',
        span: { start: first.start, end: last.end },
        selection: { start: heading.start, end: heading.end },
        children: entries.slice(from, next).map(entrySymbol),
      };
    });
  },

  outline(document) {
    const context = contextIn(document);
    return context ? headingTree(context, entrySymbol) : [];
  },

  workspaceSymbols: (document) => contextIn(document)?.entries.map(entrySymbol) ?? [],

  folding(document) {
    const context = contextIn(document);
    if (!context) return [];
    const { lines, sections, pairs } = context;
    const ranges = [
      ...sections.map(
        (section) => [section.first, linesOf(context, section).findLast((line) => !isBlank(line))] as const,
      ),
      ...pairs.map(({ opener, closer }) => [opener, closer] as const),
      ...pairNamed(lines, 'template').pairs,
      ...pairNamed(lines, 'other').pairs,
    ];
    return ranges.flatMap(([first, last]) =>
      last && last.index > first.index ? [{ start: first.start, end: last.end }] : [],
    );
  },

  linkedEditing(cursor) {
    const numbers = contextIn(cursor)
      ?.pairs.map(({ opener, closer }) => [opener.sentinel.digits, closer.sentinel.digits])
      .find((spans) => spans.some((span) => contains(span, cursor.offset)));
    // An editor can only mirror ranges that hold the same text.
    return numbers && new Set(numbers.map((span) => cursor.file.slice(span))).size === 1 ? numbers : undefined;
  },
};
