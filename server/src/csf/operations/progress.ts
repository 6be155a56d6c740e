/** The commands that read the progress table, and move one of its rows. */
import { Type } from '@sinclair/typebox';
import { oneOf } from '../../core/json/schema';
import { compose, localize, t, type Language } from '../../core/language';
import { defineOperation, type OperationContext, type Parameter } from '../../core/operation';
import type { CsfRole, CsfTaskJson } from '../api';
import { locateRoot, readableBoxes } from '../inbox/locate';
import { refuseIf } from '../inbox/refusals';
import { tasksIn } from '../model/progress';
import { contextOf } from '../model/root';
import { advance, type Advanced, type Order } from '../tasks/advance';
import { briefOf } from '../tasks/briefs';
import { requestsFor } from '../tasks/requests';
import { wrongRole } from '../tasks/steps';
import { TASK_STATE_NAMES, taskStatusText } from '../tasks/wording';
import { AS, FORCE, optionalFlag, optionalText, role, ROOT } from './parameters';

const NO_TASKS = t(
  'There is no task: §B of the Dev context has no row in a table with the columns 设计 and 开发.',
  '没有任务：Dev 上下文的 §B 中没有带“设计”和“开发”两列的表格，或表中没有任务。',
);

export const listTasks = defineOperation({
  name: 'progress list',
  tool: 'progress_list',
  summary: t(
    'List the tasks of the CSF progress table, each with its state, blockers, brief and acceptance request.',
    '列出 CSF 进度表中的任务，及其状态、阻塞项、任务书和求验条目。',
  ),
  effect: 'reads',
  input: Type.Object({ root: optionalText }),
  parameters: { root: ROOT },
  async run(input, call): Promise<{ tasks: CsfTaskJson[] }> {
    const { files, cwd } = call;
    const root = await locateRoot(input.root, call);
    readableBoxes(files, root);
    const rows = tasksIn(contextOf(files, root, 'dev'));
    const requests = requestsFor(rows, files, root);
    const tasks = rows.map((task) => {
      const { key, title, line, state, blockedBy } = task;
      const request = requests.get(task)?.entry.id ?? null;
      return { key, title, line: line.index + 1, state, blockedBy, brief: briefOf(task, files, root, cwd), request };
    });
    return { tasks };
  },
  format({ tasks }, language) {
    const lines = tasks.map((task) =>
      compose((say) =>
        [task.title, `[${say(taskStatusText(task))}]`, task.request, task.brief].filter(Boolean).join('  '),
      ),
    );
    return (lines.length > 0 ? lines : [NO_TASKS]).map((line) => localize(line, language)).join('\n');
  },
});

const TARGET = { key: Type.String(), as: role, root: optionalText };
const KEY: Parameter = {
  description: t("the first word of the row's first cell, or that whole cell", '该行第一格的第一个词，或完整的第一格'),
  positional: true,
  value: 'KEY',
};

async function take(order: Order, input: { as: CsfRole; root?: string }, call: OperationContext): Promise<Advanced> {
  refuseIf(wrongRole(order.step, input.as));
  return advance(order, await locateRoot(input.root, call), call);
}

function format({ key, state, request }: Advanced, language: Language): string {
  const { en, zh } = TASK_STATE_NAMES[state];
  return localize(
    request ? t(`${key}: ${en} (${request})`, `${key}：${zh}（${request}）`) : t(`${key}: ${en}`, `${key}：${zh}`),
    language,
  );
}

export const finishTask = defineOperation({
  name: 'progress done',
  tool: 'progress_done',
  summary: t(
    'For Dev: mark a task 🟡, and send CoS its acceptance request.',
    '供 Dev 使用：把任务标为 🟡，并向 CoS 求验。',
  ),
  effect: 'writes',
  input: Type.Object({ ...TARGET, body: optionalText, force: optionalFlag }),
  parameters: {
    key: KEY,
    as: AS,
    body: { description: t('what was done, and how to verify it', '做了什么，以及如何验证'), value: 'TEXT' },
    force: FORCE,
    root: ROOT,
  },
  run: (input, call) => take({ step: 'done', key: input.key, text: input.body ?? '', force: input.force }, input, call),
  format,
});

export const acceptTask = defineOperation({
  name: 'progress accept',
  tool: 'progress_accept',
  summary: t(
    "For CoS: turn a task's 🟡 to ✅, reply to its acceptance request and mark that closed.",
    '供 CoS 使用：把任务的 🟡 改为 ✅，回馈求验条目并加上闭环标记。',
  ),
  effect: 'writes',
  input: Type.Object({ ...TARGET, text: Type.String(), verdict: Type.Optional(oneOf(['ok', 'changed'])) }),
  parameters: {
    key: KEY,
    as: AS,
    text: { description: t('the reply to Dev', '给 Dev 的回馈'), value: 'TEXT' },
    verdict: { description: t('as is (the default), or with changes', '接受（默认），或有调整地接受') },
    root: ROOT,
  },
  run: (input, call) =>
    take({ step: 'accept', key: input.key, text: input.text, verdict: input.verdict ?? 'ok' }, input, call),
  format,
});

export const rejectTask = defineOperation({
  name: 'progress reject',
  tool: 'progress_reject',
  summary: t(
    "For CoS: turn a task's 🟡 back to ⬜, and reply ❌ to its acceptance request.",
    '供 CoS 使用：把任务的 🟡 改回 ⬜，并以 ❌ 回馈求验条目。',
  ),
  effect: 'writes',
  input: Type.Object({ ...TARGET, text: Type.String() }),
  parameters: {
    key: KEY,
    as: AS,
    text: { description: t('what Dev must change', '需要 Dev 修改什么'), value: 'TEXT' },
    root: ROOT,
  },
  run: (input, call) => take({ step: 'reject', key: input.key, text: input.text, verdict: 'rejected' }, input, call),
  format,
});
