/** What each step needs of a row, and what it does to the row's cell. The editor asks the same to offer its actions. */
import { Refusal } from '../../core/errors';
import { listOf, t, type Text } from '../../core/language';
import { replace, type TextEdit } from '../../core/text/edits';
import type { TextFile } from '../../core/text/textFile';
import type { CsfBox, CsfRole, CsfTaskStep } from '../api';
import { ACCEPTED, DONE, RowNames, TO_DO, type Doubt, type Task } from '../model/progress';
import { nameOf } from '../upstream/roles';
import { isAccepted, isPending, type Request } from './requests';

export const STEP_ROLES: Readonly<Record<CsfTaskStep, CsfBox>> = { done: 'dev', accept: 'cos', reject: 'cos' };
const STEP_MARKS: Readonly<Record<CsfTaskStep, string>> = { done: DONE, accept: ACCEPTED, reject: TO_DO };

export function wrongRole(step: CsfTaskStep, role: CsfRole): Refusal | undefined {
  if (role === STEP_ROLES[step]) return undefined;
  const name = nameOf(role);
  return new Refusal(
    'wrong-role',
    step === 'done'
      ? t(`Only Dev marks a task as done, not ${name}.`, `只有 Dev 可以把任务标为完成，${name} 不可以。`)
      : t(`Only CoS accepts or rejects a task, not ${name}.`, `只有 CoS 可以验收或退回任务，${name} 不可以。`),
  );
}

export function taskNotFound(name: string, tasks: readonly Task[]): Refusal {
  const keys = listOf([...new Set(tasks.map(({ key }) => key))], 12);
  return new Refusal(
    'task-not-found',
    tasks.length > 0
      ? t(`The progress table has no task ${name}. It has ${keys.en}.`, `进度表中没有任务 ${name}。现有：${keys.zh}。`)
      : t(
          `There is no task ${name}: §B of the Dev context has no row in a table with the columns 设计 and 开发.`,
          `没有任务 ${name}：Dev 上下文的 §B 中没有带“设计”和“开发”两列的表格，或表中没有任务。`,
        ),
  );
}

export function taskNamed(name: string, tasks: readonly Task[]): Task {
  const rows = new RowNames(tasks).named(name);
  const exact = rows.filter(({ key, title }) => key === name || title === name);
  const [task, another] = exact.length > 0 ? exact : rows;
  if (!task) throw taskNotFound(name, tasks);
  if (!another) return task;
  const lines = listOf(rows.map(({ line }) => `${line.index + 1}`));
  const advice =
    task.title === another.title
      ? t('Give each a first cell of its own.', '请让各行的第一格互不相同。')
      : t(`Give the whole first cell, such as "${task.title}".`, `请写出完整的第一格，例如“${task.title}”。`);
  throw new Refusal(
    'task-ambiguous',
    t(`${name} names the rows on lines ${lines.en}. ${advice.en}`, `第 ${lines.zh} 行都叫 ${name}。${advice.zh}`),
    { line: task.line.index + 1 },
  );
}

const DOUBTS: Readonly<Record<Doubt, Text>> = {
  columns: t(
    'its table has two columns headed 设计 or 开发. Rename one.',
    '所在表格有两列“设计”或“开发”。请给其中一列改名。',
  ),
  cells: t(
    'its cells do not match the columns. Give it one for each, and write a bar in a cell as \\|.',
    '它的格数与列数不符。请每列写一格，格内的竖线写成 \\|。',
  ),
  marks: t('its cell under 开发 holds several marks. Keep one.', '它的“开发”一格里有多个标记。请只保留一个。'),
};

/** Describes a row's state, for the refusal of a step that needs another state. */
function standing({ key, state, blockers, cell }: Task, request: Request | undefined): Text {
  const id = request?.entry.id ?? '';
  switch (state) {
    case 'designing':
      return t(`${key} is not designed yet: it has no ✅ under 设计.`, `${key} 尚未完成设计：“设计”列还没有 ✅。`);
    case 'blocked':
      return t(`${key} is blocked by "${blockers}".`, `${key} 被“${blockers}”阻塞。`);
    case 'ready':
      return t(
        `${key} is not done: it has "${cell?.text}" under 开发.`,
        `${key} 尚未完成：“开发”列是“${cell?.text}”。`,
      );
    case 'done':
      return isAccepted(request)
        ? t(
            `${key} was accepted in ${id}, and waits for CoS to write ✅.`,
            `${key} 已在 ${id} 中通过验收，等待 CoS 标 ✅。`,
          )
        : t(`${key} is done already, and ${id} asks for its acceptance.`, `${key} 已经完成，${id} 正在求验。`);
    case 'accepted':
      return t(`${key} is finished, and nothing is left to do on it.`, `${key} 已经结束，没有可做的了。`);
  }
}

/** Whether a step fits a row. A step that has reached only one of the inbox and the table may run again to finish. */
function isDue(step: CsfTaskStep, { state, mark }: Task, request: Request | undefined): boolean {
  if (step === 'done') return state === 'ready' || (state === 'done' && !isPending(request) && !isAccepted(request));
  return state === 'done' || (mark === STEP_MARKS[step] && isPending(request));
}

export function whyNoStep(step: CsfTaskStep, task: Task, request: Request | undefined): Refusal | undefined {
  const { key, doubt, mark, cell } = task;
  const line = task.line.index + 1;
  if (doubt) {
    const { en, zh } = DOUBTS[doubt];
    const text = t(`${key} on line ${line} was not changed: ${en}`, `未改动第 ${line} 行的 ${key}：${zh}`);
    return new Refusal('task-ambiguous', text, { line });
  }
  if (!isDue(step, task, request)) return new Refusal('task-state', standing(task, request), { line });
  if (mark !== undefined || cell?.text === '') return undefined;
  return new Refusal(
    'task-state',
    t(
      `${key} was not changed: it has "${cell?.text}" under 开发, and no mark to replace. Put ⬜ there.`,
      `未改动 ${key}：“开发”列是“${cell?.text}”，没有可替换的标记。请在那里写上 ⬜。`,
    ),
    { line },
  );
}

/** The steps that lead on from where a row is, and that this role may take. Owner may act for either. */
export function stepsOn(task: Task, request: Request | undefined, role: CsfRole = 'owner'): CsfTaskStep[] {
  const steps: CsfTaskStep[] = task.state === 'done' ? ['accept', 'reject', 'done'] : ['done'];
  return steps.filter((step) => (role === 'owner' || role === STEP_ROLES[step]) && !whyNoStep(step, task, request));
}

/** The edits that change a row's mark and keep its notes. `log` is written after a new 🟡, replacing an earlier log. */
export function markEdits(file: TextFile, { cell, mark }: Task, step: CsfTaskStep, log?: string): TextEdit[] {
  if (!cell || mark === STEP_MARKS[step]) return [];
  const written = STEP_MARKS[step] + (log === undefined ? '' : ` ${log}`);
  const old = new RegExp(`${mark ?? ''}\\uFE0F?${log === undefined ? '' : String.raw`(?: devlog-\d+(?!\S))?`}`, 'u');
  const { index = 0, 0: found = '' } = old.exec(file.slice(cell)) ?? {};
  const start = cell.start + index;
  return [replace({ start, end: start + found.length }, written)];
}
