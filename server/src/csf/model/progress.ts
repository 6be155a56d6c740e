/** The progress table in the Dev context's §B. */
import { tables, type Row } from '../../core/markdown/tables';
import type { Line } from '../../core/text/textFile';
import { linesOfSections, type Context } from './syntax/context';
import { withoutEmphasis } from './syntax/decoration';

interface ProgressRow {
  readonly line: Line;
  /** The first cell, and its first word. */
  readonly task: string;
  readonly key: string;
  readonly design: string;
  readonly development: string;
  readonly blockers: string;
}

function cellsOf({ cells }: Row): string[] {
  return cells.map(({ text }) => withoutEmphasis(text).trim());
}

export function progressRows(context: Context | undefined): ProgressRow[] {
  const lines = context ? linesOfSections(context, 'B') : [];
  const inert = lines.map((line) => line.inert !== undefined);
  return tables(lines, inert).flatMap(({ header, rows }) => {
    const titles = cellsOf(header);
    if (!titles.includes('设计') || !titles.includes('开发')) return [];
    return rows.map((row) => {
      const cells = cellsOf(row);
      const under = (title: string): string => cells[titles.indexOf(title)] ?? '';
      const task = cells[0] ?? '';
      const key = task.split(/\s/, 1)[0] ?? '';
      return { line: row.line, task, key, design: under('设计'), development: under('开发'), blockers: under('阻塞') };
    });
  });
}

/** The first task that is designed, not begun and not blocked. */
export function nextTask(context: Context | undefined): string | undefined {
  const isFree = (blockers: string): boolean => ['', '-', '—', '无'].includes(blockers) || blockers.includes('✅');
  return progressRows(context).find(
    ({ design, development, blockers }) => design.includes('✅') && development.includes('⬜') && isFree(blockers),
  )?.task;
}
