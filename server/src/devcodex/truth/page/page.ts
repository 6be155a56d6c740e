/** A profile's Markdown file, cut into the pieces in which a claim may stand. Nothing here knows the repository. */
import { query, type Query } from '../../../core/files/files';
import { headingOf } from '../../../core/markdown/blocks';
import { codeSpans, type CodeSpan } from '../../../core/markdown/inline';
import { tables, type Cell, type Row, type Table } from '../../../core/markdown/tables';
import type { Line } from '../../../core/text/textFile';
import { markdownAt } from '../../model/documents/markdown';
import { labelledIn, type Labelled } from './labels';
import { visibleText } from './visible';

export interface Section {
  /** Empty above the first heading. */
  readonly title: string;
  readonly level: number;
  readonly parent: Section | undefined;
}

/** Where a line or a block stands. */
export interface Setting {
  readonly section: Section;
  /** The line of text that introduces a list, a table or a fenced block. */
  readonly leadIn: string;
}

/** A line outside fenced code. */
export interface ProseLine extends Line, Setting {
  readonly spans: readonly CodeSpan[];
  /** For a table's row, its cells and the table's header. */
  readonly row: { readonly cells: readonly Cell[]; readonly header: Row } | undefined;
}

export interface Fence extends Setting {
  /** In lower case, and empty if it names none. */
  readonly language: string;
  /** Between the fences. */
  readonly lines: readonly Line[];
}

export interface LabelledLine extends Labelled {
  readonly line: ProseLine;
}

export interface Page {
  readonly path: string;
  /** By index. Blank lines are left out. */
  readonly lines: ReadonlyMap<number, ProseLine>;
  readonly labelled: readonly LabelledLine[];
  /** The lines that give a package's name. In a monorepo, the lines after one are about that package. */
  readonly packageNames: ReadonlyMap<Section, readonly LabelledLine[]>;
  readonly tables: readonly Table[];
  readonly fences: readonly Fence[];
}

/** A longer line is data that a program wrote, and is not read. */
const MAX_LINE_LENGTH = 10_000;

export const LIST_ITEM = /^[\s>]*(?:[-*+]|\d{1,9}[.)])\s+/;

/** The titles of a section and those around it, the nearest first. */
export function titlesOf(section: Section | undefined): string[] {
  return section ? [section.title, ...titlesOf(section.parent)] : [];
}

const PACKAGE_NAME_LABEL = /^(?:npm|pypi|crate)?(?:包名称?|packagename)$/;

/** A project's name may be anything, but a scoped one is a package's. */
function givesPackageName({ label, value }: LabelledLine): boolean {
  return PACKAGE_NAME_LABEL.test(label) || (/^(?:项目名称?|projectname)$/.test(label) && /^[\s*`]*@/.test(value.text));
}

function packageNamesAmong(labelled: readonly LabelledLine[]): Page['packageNames'] {
  const names = new Map<Section, LabelledLine[]>();
  for (const each of labelled.filter(givesPackageName)) {
    if (!names.get(each.line.section)?.push(each)) names.set(each.line.section, [each]);
  }
  return names;
}

function isRead({ text }: Line): boolean {
  return text.length <= MAX_LINE_LENGTH;
}

function sectionAfter(current: Section, text: string): Section {
  const heading = text.includes('#') ? headingOf(text) : undefined;
  if (!heading) return current;
  let parent: Section | undefined = current;
  while (parent && parent.level >= heading.level) parent = parent.parent;
  return { ...heading, parent };
}

/** Undefined for a file that is missing, or that the core reports as one that cannot be checked. */
export const pageAt: Query<Page | undefined> = query(
  (files, path) => {
    const markdown = markdownAt(files, path);
    if (!markdown) return undefined;
    const visible = visibleText(markdown.file);
    const fenced = visible.lines.map(() => false);
    for (const [opener, closer] of visible.fences) fenced.fill(true, opener, closer + 1);
    const found = visible.hidesSome ? tables(visible.lines, fenced) : markdown.tables;
    const rows = new Map<number, ProseLine['row']>();
    for (const { header, divider, rows: body } of found) {
      for (const { line, cells } of [header, divider, ...body]) rows.set(line.index, { cells, header });
    }
    const lines = new Map<number, ProseLine>();
    const labelled: LabelledLine[] = [];
    const fences: Fence[] = [];
    let section: Section = { title: '', level: 0, parent: undefined };
    let leadIn = '';
    for (const each of visible.lines) {
      const { index, text, start, end } = each;
      const closer = visible.fences.get(index);
      if (closer !== undefined) {
        const language = /[`~]{3,}\s*([\w-]*)/.exec(text)?.[1]?.toLowerCase() ?? '';
        fences.push({ language, lines: visible.lines.slice(index + 1, closer).filter(isRead), section, leadIn });
        leadIn = '';
      }
      if (fenced[index] || !isRead(each) || text.trim() === '') continue;
      const before = section;
      section = sectionAfter(section, text);
      const row = rows.get(index);
      const isIntroduced = row !== undefined || LIST_ITEM.test(text);
      const line = {
        index,
        text,
        start,
        end,
        section,
        leadIn: isIntroduced ? leadIn : '',
        spans: codeSpans(each),
        row,
      };
      lines.set(index, line);
      const pair = labelledIn(line);
      if (pair) labelled.push({ ...pair, line });
      if (!isIntroduced) leadIn = section === before ? text : '';
    }
    return { path, lines, labelled, packageNames: packageNamesAmong(labelled), tables: found, fences };
  },
  { heavy: true },
);
