/** Finds the progress tables in §B. A role reads the text, so a row counts even where a renderer would end the table. */
import { rowOf, tables, type Row } from '../../core/markdown/tables';
import type { Line } from '../../core/text/textFile';
import { withoutLinks } from './links';
import { linesOfSections, type ContextFile } from './syntax/contextFile';
import { withoutEmphasis } from './syntax/decoration';
import { isText, type ScannedLine } from './syntax/lines';

export interface ProgressTable {
  readonly titles: readonly string[];
  /** The rows below the header, including the divider row. */
  readonly rows: readonly Row[];
}

/** A cell's text without its links and emphasis. */
export function plainText(text = ''): string {
  return withoutEmphasis(withoutLinks(text))
    .replace(/<br\s*\/?>|&(?:nb|en|em)sp;/gi, ' ')
    .replace(/(?<!\S)(__|~~|[*_])(\S(?:.*?\S)?)\1(?!\w)/g, '$2')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Splits a line into cells. A full-width bar separates cells only in a row that has too few without it. */
function rowWith(columns: number, line: Line): Row {
  const row = rowOf(line);
  if (row.cells.length >= columns) return row;
  return { line, cells: rowOf({ ...line, text: line.text.replaceAll('｜', '|') }).cells };
}

/** The column titles, if the line heads a progress table. A note after a title, as in `设计（CoS）`, is dropped. */
function titlesIn(line: Line): string[] | undefined {
  if (!line.text.includes('设计')) return undefined;
  const titles = rowWith(3, line).cells.map(({ text }) => plainText(text).replace(/\s*[(（].*[)）]$/, ''));
  return titles.includes('设计') && titles.includes('开发') ? titles : undefined;
}

function beginsWithBar({ text }: Line): boolean {
  return /^\s*[|｜]/.test(text);
}

/** The rows of a table, picked from the lines of text from its header up to the next table. */
function rowsAmong(lines: readonly ScannedLine[], columns: number): Row[] {
  const rows: Row[] = [];
  let last = lines[0];
  for (const [index, line] of lines.entries()) {
    if (index === 0 || line.inert) continue;
    const row = rowWith(columns, line);
    const isNextLine = line.at - 1 === last?.at && line.text.includes('|');
    // Below a heading or a sentence, a row continues the table only if it has the same number of cells.
    const goesOn = beginsWithBar(line) && (lines[index - 1] === last || row.cells.length === columns);
    if (!isNextLine && !goesOn) continue;
    rows.push(row);
    last = line;
  }
  return rows;
}

export function progressTables(context: ContextFile): ProgressTable[] {
  const all = linesOfSections(context, 'B');
  const inert = all.map((line) => line.inert !== undefined);
  const headers = new Set(tables(all, inert).map(({ header }) => header.line));
  const lines = all.filter(isText);
  // A progress table is known by its titles, even if its divider is missing or mistyped.
  const starts = lines.flatMap((line, index) =>
    headers.has(line) || (!line.inert && beginsWithBar(line) && titlesIn(line)) ? [{ line, index }] : [],
  );
  return starts.flatMap(({ line, index }, position) => {
    const titles = titlesIn(line);
    return titles ? { titles, rows: rowsAmong(lines.slice(index, starts[position + 1]?.index), titles.length) } : [];
  });
}
