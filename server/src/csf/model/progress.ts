/** The tasks of the progress table, and the state of each. */
import type { Cell, Row } from '../../core/markdown/tables';
import { escapeRegExp } from '../../core/text/regExp';
import type { Line } from '../../core/text/textFile';
import type { CsfTaskState } from '../api';
import { plainText, progressTables, type ProgressTable } from './progressTables';
import type { ContextFile } from './syntax/contextFile';

export const TO_DO = '⬜';
export const DONE = '🟡';
export const ACCEPTED = '✅';
const MARKS = /[⬜🟡✅]/gu;
const DASH = /^[-–—―－]+$/;

/** Why no command can tell which cell, or which mark in it, is the row's state. */
export type Doubt = 'columns' | 'cells' | 'marks';

interface TableRow {
  readonly line: Line;
  /** `title` is the first cell without its decoration, and `key` is its first word. */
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
  /** The keys of the unfinished rows that this task waits for. */
  readonly blockedBy: readonly string[];
}

/** Removes struck-through text: a mark or a blocker in it no longer counts. */
function withoutStruck(text = ''): string {
  return text.replace(/~~.*?~~/g, '');
}

/** A cell's mark: the first, as a note may hold others. In `🟡→✅` it is the last, but not in `🟡（验收后→✅）`. */
function markIn(cell: string): string | undefined {
  const text = withoutStruck(cell);
  const afterArrows = text.replace(/[(（][^)）]*[)）]/g, '').match(/(?<=(?:→|->)\s*)[⬜🟡✅]/gu);
  return afterArrows?.at(-1) ?? text.match(MARKS)?.[0];
}

/** A title's first word, skipping an emoji or a tree's branch before it, as in `└ IT-1`. */
function keyOf(title: string): string {
  const words = title.replace(/^(?:[^\p{L}\p{N}\s]+\s|[\p{So}\uFE0F\u200D])+/u, '');
  return /^.[^\s：，、（(]*/u.exec(words)?.[0].replace(/(?<=.)[:,]$/, '') ?? title;
}

function rowsOf({ titles, rows }: ProgressTable): TableRow[] {
  const isRepeated = (title: string): boolean => titles.indexOf(title) !== titles.lastIndexOf(title);
  const doubtIn = ({ cells }: Row, cell: Cell | undefined): Doubt | undefined => {
    if (isRepeated('设计') || isRepeated('开发')) return 'columns';
    if (!cell || cells.slice(titles.length).some(({ text }) => text !== '')) return 'cells';
    return (cell.text.match(MARKS)?.length ?? 0) > 1 ? 'marks' : undefined;
  };
  return rows.flatMap((row) => {
    const under = (title: string): Cell | undefined => row.cells[titles.indexOf(title)];
    const title = plainText(row.cells[0]?.text);
    // A divider, an empty row and a legend's row are no tasks.
    if (!/[\p{L}\p{N}]/u.test(title)) return [];
    const cell = under('开发');
    return {
      line: row.line,
      title,
      key: keyOf(title),
      design: plainText(withoutStruck(under('设计')?.text)),
      cell,
      mark: markIn(cell?.text ?? ''),
      blockers: plainText(withoutStruck(under('阻塞')?.text)),
      doubt: doubtIn(row, cell),
    };
  });
}

/** The form in which names are compared: without regard to case, width and spacing. */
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
      // Chinese needs no space, so `T4导出` also answers to `T4`.
      const [id] = /^[a-z][\w.-]*\d(?=\p{Script=Han})/iu.exec(row.key) ?? [];
      if (id !== undefined) add(this.#byKey, id, row);
    }
  }

  /** The rows with this name. A whole first cell goes before a key, or `T1` could not be told from `T1 再修`. */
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

/** The state of a finished row, else undefined. A dash under 开发 means that the row needs no code. */
function finishedState(row: TableRow): CsfTaskState | undefined {
  if (row.mark === DONE) return 'done';
  const needsNoCode = DASH.test(plainText(row.cell?.text).split(/[\s(（]/, 1)[0] ?? '');
  return row.mark === ACCEPTED || (!row.mark && needsNoCode && isDesigned(row)) ? 'accepted' : undefined;
}

const NO_BLOCKER = /^[(（]?(?:[-–—―－/]*|暂?无(?:阻塞)?|none|n\/a)[)）]?[。.]?$/i;
/** What may stand between the keys in a cell that names nothing else, as in `等 T1、T2 完成`. */
const JOINING_WORDS =
  /等待?|待|依赖于?|需要?|先|已?完成后?|和|与|及|\b(?:after|and|done|needs|on|waits|for)\b|[\s\p{P}\p{S}]/gu;

function blockingOf(row: TableRow, names: RowNames<TableRow>): { isBlocked: boolean; blockedBy: string[] } {
  const { blockers } = row;
  if (NO_BLOCKER.test(blockers) || blockers.includes(ACCEPTED)) return { isBlocked: false, blockedBy: [] };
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
  const rows = progressTables(context).flatMap(rowsOf);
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
