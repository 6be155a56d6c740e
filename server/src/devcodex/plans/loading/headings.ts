/** DevCodex's `atx-v1`: the sections of a Markdown file, and which of them a query means. */
import { fencedLines, headingOf } from '../../../core/markdown/blocks';
import type { Span, TextFile } from '../../../core/text/textFile';

/** The span runs from the heading to the end of the section, without trailing white space. */
export interface Section extends Span {
  readonly title: string;
  readonly level: number;
  /** The heading's line, counted from 1. */
  readonly line: number;
  readonly key: string;
}

const IGNORED = /[\s`*_~[\](){}<>《》“”‘’'":,。.!?/\\|·•—–-]/g;

/** What headings and queries are compared by. */
function headingKey(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(IGNORED, '');
}

function trimmed({ text }: TextFile, start: number, end: number): Span {
  return { start, end: start + text.slice(start, end).trimEnd().length };
}

/** A file's sections. Each runs to the next heading, or with `descendants` to the next of its level or higher. */
export function sectionsOf(file: TextFile, { descendants }: { readonly descendants: boolean }): Section[] {
  const lines = file.lines();
  const fenced = fencedLines(lines);
  const headings = lines.flatMap(({ text, index, start }) => {
    const heading = fenced[index] ? undefined : headingOf(text);
    const key = headingKey(heading?.title ?? '');
    // A line such as `#####` or `# ---` has no title to ask for, and DevCodex ends no section at it.
    return heading && key !== '' ? [{ ...heading, key, line: index + 1, start, end: file.text.length }] : [];
  });
  const open: typeof headings = [];
  for (const heading of headings) {
    for (let last = open.at(-1); last && (!descendants || last.level >= heading.level); last = open.at(-1)) {
      last.end = heading.start;
      open.pop();
    }
    open.push(heading);
  }
  return headings.map((heading) => ({ ...heading, ...trimmed(file, heading.start, heading.end) }));
}

/** The text before the first heading. Undefined when there is none. */
export function preambleOf(file: TextFile, sections: readonly Section[]): Span | undefined {
  const span = trimmed(file, 0, sections[0]?.start ?? 0);
  return span.end > 0 ? span : undefined;
}

export interface Match {
  readonly matchType: 'exact' | 'normalized-contains';
  /** The sections that match. With none the query is *missing*, and with several it is *ambiguous*. */
  readonly sections: readonly Section[];
}

export function matchQuery(sections: readonly Section[], query: string): Match {
  const wanted = headingKey(query);
  const equal = sections.filter(({ key }) => key === wanted);
  if (equal.length > 0 || wanted === '') return { matchType: 'exact', sections: equal };
  return { matchType: 'normalized-contains', sections: sections.filter(({ key }) => key.includes(wanted)) };
}
