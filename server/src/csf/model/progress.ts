/** The progress table in the Dev context's §B. */
import { tables, type Cell, type Row, type Table } from '../../core/markdown/tables';
import { escapeRegExp } from '../../core/text/regExp';
import type { Line } from '../../core/text/textFile';
import type { CsfTaskState } from '../api';
import { withoutLinks } from './links';
import { linesOfSections, type ContextFile } from './syntax/contextFile';
import { withoutEmphasis } from './syntax/decoration';
import { isBlank } from './syntax/lines';

export const TO_DO = '⬜';
export const DONE = '🟡';
export const ACCEPTED = '✅';
const MARKS = /[⬜🟡✅]/gu;
const DASH = /^[-–—―－]+$/;

/** Why no command can tell which cell, or which mark in it, is the row's state. */
export type Doubt = 'columns' | 'cells' | 'marks';

interface TableRow {
  readonly line: Line;
  /** The first cell without its decoration, and its first word. */
  readonly title: string;
  readonly key: string;
  readonly design: string;
  /** The cell under 开发. A short row may lack it. */
  readonly cell: Cell | undefined;
  /** The mark that gives that cell its meaning. */
  readonly mark: string | undefined;
  readonly blockers: string;
  readonly doubt: Doubt | undefined;
}

export interface Task extends TableRow {
  readonly state: CsfTaskState;
  /** The keys of the unfinished rows that it waits for. */
  readonly blockedBy: readonly string[];
}

function plainText(text = ''): string {
  const bare = withoutEmphasis(withoutLinks(text)).replace(/<br\s*\/?>/gi, ' ');
  return bare
    .replace(/(?<!\S)(__|~~|[*_])(\S(?:.*?\S)?)\1(?!\w)/g, '$2')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The first mark counts, since a note may hold others. In `🟡→✅`, the last does. */
function markIn(text: string): string | undefined {
  return /(?:→|->)\s*([⬜🟡✅])/u.exec(text)?.[1] ?? text.match(MARKS)?.[0];
}

/** A blank line between two rows ends the table for a Markdown renderer, but not for the role that reads the text. */
function tablesOf(context: ContextFile): Table[] {
  const all = linesOfSections(context, 'B');
  const headers = new Set(
    tables(
      all,
      all.map(({ inert }) => inert !== undefined),
    ).map(({ header }) => header.line),
  );
  const filled = all.filter((line) => !isBlank(line));
  const lines = filled.flatMap((line, index) => {
    const isAfterGap = line.at - 1 !== filled[index - 1]?.at;
    const goesOn = line.text.trimStart().startsWith('|') && !headers.has(line);
    return isAfterGap && !goesOn ? [{ ...line, text: '' }, line] : [line];
  });
  return tables(
    lines,
    lines.map(({ inert }) => inert !== undefined),
  );
}

function rowsOf({ header, rows }: Table): TableRow[] {
  // A title may say whose column it is, as in `设计（CoS）`.
  const titles = header.cells.map(({ text }) => plainText(text).replace(/\s*[(（].*[)）]$/, ''));
  if (!titles.includes('设计') || !titles.includes('开发')) return [];
  const isRepeated = (title: string): boolean => titles.indexOf(title) !== titles.lastIndexOf(title);
  const doubtIn = ({ cells }: Row, cell: Cell | undefined): Doubt | undefined => {
    if (isRepeated('设计') || isRepeated('开发')) return 'columns';
    if (!cell || cells.slice(titles.length).some(({ text }) => text !== '')) return 'cells';
    return (cell.text.match(MARKS)?.length ?? 0) > 1 ? 'marks' : undefined;
  };
  return rows.flatMap((row) => {
    const under = (title: string): Cell | undefined => row.cells[titles.indexOf(title)];
    const title = plainText(row.cells[0]?.text);
    // An empty row, a legend's row and a repeated header are no tasks.
    if (!/[\p{L}\p{N}]/u.test(title) || plainText(under('开发')?.text) === '开发') return [];
    const cell = under('开发');
    return {
      line: row.line,
      title,
      key: /^.[^\s：，（]*/u.exec(title)?.[0].replace(/(?<=.)[:,]$/, '') ?? title,
      design: plainText(under('设计')?.text),
      cell,
      mark: markIn(cell?.text ?? ''),
      blockers: plainText(under('阻塞')?.text),
      doubt: doubtIn(row, cell),
    };
  });
}

/** Names are compared without regard to case, width and spacing. */
export function folded(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** Finds rows by their key or whole first cell. */
export class RowNames<Named extends Pick<TableRow, 'key' | 'title'>> {
  readonly #byTitle = new Map<string, Named[]>();
  readonly #byKey = new Map<string, Named[]>();
  #pattern: RegExp | undefined;

  constructor(rows: readonly Named[]) {
    const add = (table: Map<string, Named[]>, name: string, row: Named): void =>
      void table.set(folded(name), [...(table.get(folded(name)) ?? []), row]);
    for (const row of rows) {
      add(this.#byTitle, row.title, row);
      add(this.#byKey, row.key, row);
    }
  }

  /** A whole first cell goes before a key, or the row `T1` could not be told from `T1 再修`. */
  named(name: string): readonly Named[] {
    return this.#byTitle.get(folded(name)) ?? this.#byKey.get(folded(name)) ?? [];
  }

  /** The rows for each name that a text holds, and the rest of the text. `T1` is not in `T10` or `T1.2`. */
  mentionedIn(text: string): { mentions: (readonly Named[])[]; rest: string } {
    if (this.#byKey.size === 0) return { mentions: [], rest: text };
    this.#pattern ??= new RegExp(
      [...this.#byTitle.keys(), ...this.#byKey.keys()]
        .sort((a, b) => b.length - a.length)
        .map((name) => {
          const before = /^\w/.test(name) ? String.raw`(?<!\w[-.]?)` : '';
          const after = /\w$/.test(name) ? String.raw`(?![-.]?\w)` : '';
          return before + escapeRegExp(name) + after;
        })
        .join('|'),
      'g',
    );
    const names = folded(text).match(this.#pattern) ?? [];
    return { mentions: names.map((name) => this.named(name)), rest: folded(text).replace(this.#pattern, ' ') };
  }
}

function isDesigned({ design }: TableRow): boolean {
  return markIn(design) === ACCEPTED;
}

/** A dash under 开发 means that the row needs no code. */
function finishedState(row: TableRow): CsfTaskState | undefined {
  if (row.mark === DONE) return 'done';
  const needsNoCode = DASH.test(plainText(row.cell?.text).split(/[\s(（]/, 1)[0] ?? '');
  return row.mark === ACCEPTED || (!row.mark && needsNoCode && isDesigned(row)) ? 'accepted' : undefined;
}

/** What may stand between the keys in a cell that names nothing else, as in `等 T1、T2 完成`. */
const JOINING_WORDS = /等待?|待|依赖于?|需要?|先|完成|和|与|及|\b(?:after|and|needs|on|waits|for)\b|[\s\p{P}\p{S}]/gu;

function blockingOf(row: TableRow, names: RowNames<TableRow>): { isBlocked: boolean; blockedBy: string[] } {
  const { blockers } = row;
  if (['', '无'].includes(blockers) || DASH.test(blockers) || blockers.includes(ACCEPTED))
    return { isBlocked: false, blockedBy: [] };
  const { mentions, rest } = names.mentionedIn(blockers);
  const unfinished = mentions.flat().filter((other) => other !== row && !finishedState(other));
  const namesOnlyRows = mentions.length > 0 && rest.replace(JOINING_WORDS, '') === '';
  return {
    isBlocked: unfinished.length > 0 || !namesOnlyRows,
    blockedBy: [...new Set(unfinished.map(({ key }) => key))],
  };
}

const known = new WeakMap<ContextFile, Task[]>();

export function tasksIn(context: ContextFile | undefined): readonly Task[] {
  if (context?.box !== 'dev') return [];
  const cached = known.get(context);
  if (cached) return cached;
  const rows = tablesOf(context).flatMap(rowsOf);
  const names = new RowNames(rows);
  const tasks = rows.map((row): Task => {
    const finished = finishedState(row);
    if (finished) return { ...row, state: finished, blockedBy: [] };
    const { isBlocked, blockedBy } = blockingOf(row, names);
    if (!isDesigned(row)) return { ...row, state: 'designing', blockedBy };
    return { ...row, state: isBlocked ? 'blocked' : 'ready', blockedBy };
  });
  known.set(context, tasks);
  return tasks;
}

/** The first task that is designed, not begun and not blocked. */
export function nextTask(context: ContextFile | undefined): Task | undefined {
  return tasksIn(context).find(({ state, mark }) => state === 'ready' && mark === TO_DO);
}
