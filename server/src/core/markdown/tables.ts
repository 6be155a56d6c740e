import type { Line, Span } from '../text/textFile';

/** A table cell. Its span and text are trimmed, and `\|` is unescaped to `|` in the text. */
export interface Cell extends Span {
  readonly text: string;
}

export interface Row {
  readonly line: Line;
  readonly cells: readonly Cell[];
}

export interface Table {
  readonly header: Row;
  readonly divider: Row;
  /** The body rows as written, so a row may have more or fewer cells than the header. */
  readonly rows: readonly Row[];
}

export function rowOf(line: Line): Row {
  const cells: Cell[] = [];
  const hasEscapes = line.text.includes('\\|');
  let from = 0;
  const endCell = (to: number): void => {
    const piece = line.text.slice(from, to);
    const text = piece.trim();
    const start = line.start + from + (text === '' ? Math.min(1, piece.length) : piece.indexOf(text));
    cells.push({ start, end: start + text.length, text: hasEscapes ? text.replaceAll('\\|', '|') : text });
    from = to + 1;
  };
  for (let bar = line.text.indexOf('|'); bar !== -1; bar = line.text.indexOf('|', bar + 1)) {
    if (line.text[bar - 1] !== '\\') endCell(bar);
  }
  if (line.text.slice(from).trim() !== '') endCell(line.text.length);
  return { line, cells: line.text.trimStart().startsWith('|') ? cells.slice(1) : cells };
}

/** The tables outside the lines that `skipped` marks. A table ends at the first line without a bar. */
export function tables(lines: readonly Line[], skipped: readonly boolean[] = []): Table[] {
  const barred = (index: number): Line | undefined =>
    !skipped[index] && lines[index]?.text.includes('|') ? lines[index] : undefined;
  const found: Table[] = [];
  for (let index = 0; index < lines.length; index++) {
    const first = barred(index);
    const second = barred(index + 1);
    if (!first || !second || /[^\s|:-]/.test(second.text)) continue;
    const divider = rowOf(second);
    if (divider.cells.length === 0 || !divider.cells.every((cell) => /^:?-+:?$/.test(cell.text))) continue;
    const rows: Row[] = [];
    index += 2;
    for (let line = barred(index); line; line = barred(++index)) rows.push(rowOf(line));
    found.push({ header: rowOf(first), divider, rows });
  }
  return found;
}
