/** Finds a task by its exact name, with DevCodex's order of matching and its refusals. */
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files/files';
import { listOf, t, type Text } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { basename, join, relative } from '../../core/paths';
import type { DevcodexTask } from '../api';
import { versionsInUse } from '../model/config/version';
import type { Target } from '../model/layout/target';
import { NEWEST_RELEASE, OLDEST_RELEASE, RELEASES, releaseOf, type TaskRules } from '../upstream/releases';
import { IDENTITY_FILE, SESSIONS_FILE } from '../upstream/tasks';
import { nameKey } from './identity';
import { scaleRefusal } from './scale';
import { sessionsAt, stillHolds } from './sessions';
import { tasksOf, type Task } from './tasks';

const MAX_CANDIDATES_SHOWN = 5;

export function taskJson({ name, kind, folder, status, target, identity }: Task, cwd: string): DevcodexTask {
  return { name, kind, folder: relative(cwd, folder), status, project: target.name, taskId: identity?.taskId ?? null };
}

/** The task rules of the newest release that is declared, is installed or wrote a task; else of the oldest release. */
function rulesInUse(files: Files, targets: readonly Target[], tasks: readonly Task[]): TaskRules {
  const versions = targets.flatMap((target) => versionsInUse(files, target));
  const seen = new Set([
    ...versions.map((version) => releaseOf(version) ?? NEWEST_RELEASE),
    ...tasks.map(({ identity }) => identity?.release),
  ]);
  return (RELEASES.findLast((release) => seen.has(release)) ?? OLDEST_RELEASE).tasks;
}

function namesOf({ name, folder, identity }: Task, way: TaskRules['matchOrder'][number]): readonly string[] {
  return { name: [name], folder: [basename(folder)], alias: identity?.aliases ?? [] }[way];
}

/** The tasks that an id or a name finds. A name finds a closed task only when it finds no open one. */
function matchesOf(tasks: readonly Task[], key: string, { matchOrder }: TaskRules): Task[] {
  const isCalled = (task: Task, ways: TaskRules['matchOrder']): boolean =>
    ways.some((way) => namesOf(task, way).some((name) => nameKey(name) === key));
  const steps = [
    tasks.filter(({ identity }) => identity?.taskId.toLowerCase() === key),
    ...matchOrder.map((way) => tasks.filter((task) => task.status === 'active' && isCalled(task, [way]))),
    tasks.filter((task) => isCalled(task, matchOrder)),
  ];
  return steps.find((matches) => matches.length > 0) ?? [];
}

/** A note on a faulty `task.json`. Its task goes by its folder's name alone, which may be why it was not found. */
function faultyIdentityNote(tasks: readonly Task[], cwd: string): Text {
  const { folder, fault } = tasks.find((task) => task.fault) ?? {};
  if (folder === undefined || !fault) return t('', '');
  const file = relative(cwd, join(folder, IDENTITY_FILE));
  return t(` The names in ${file} do not count: ${fault.en}.`, `${file} 中的名称未被采用：${fault.zh}。`);
}

function notFound(name: string, tasks: readonly Task[], cwd: string): Refusal {
  const note = faultyIdentityNote(tasks, cwd);
  const names = tasks.map((task) => task.name);
  const hint = didYouMean(names.find((each) => nameKey(each).includes(nameKey(name))) ?? nearest(name, names));
  const text = t(
    `No task is called "${name}". Give its whole name, an alias or its id.${hint.en}${note.en}`,
    `没有名为“${name}”的任务。请给出完整的名称、别名或 ID。${hint.zh}${note.zh}`,
  );
  return new Refusal('TASK_NOT_FOUND', text);
}

function ambiguous(name: string, matches: readonly Task[], cwd: string): Refusal {
  const candidates = matches.map((task) => taskJson(task, cwd));
  const list = listOf(
    candidates.map(({ folder }) => folder),
    MAX_CANDIDATES_SHOWN,
  );
  const text = t(
    `${matches.length} tasks are called "${name}": ${list.en}. Name the project, or give the task's id.`,
    `有 ${matches.length} 个任务名为“${name}”：${list.zh}。请指定项目，或给出任务 ID。`,
  );
  return new Refusal('TASK_AMBIGUOUS', text, { candidates });
}

/** Why DevCodex would not go on with a task that it found. */
function obstacleTo(files: Files, task: Task, rules: TaskRules, cwd: string): Refusal | undefined {
  const { name, folder, fault, status, target } = task;
  const details = { task: taskJson(task, cwd) };
  if (fault) {
    const file = relative(cwd, join(folder, IDENTITY_FILE));
    const text = t(
      `${file} is invalid: ${fault.en}. Mend it, and keep its taskId.`,
      `${file} 无效：${fault.zh}。请修正，并保留原有的 taskId。`,
    );
    return new Refusal('TASK_IDENTITY_INVALID', text, details);
  }
  const sessionsPath = join(folder, SESSIONS_FILE);
  const sessions = sessionsAt(files, sessionsPath);
  const failure = files.failure(sessionsPath)?.reason;
  if (!sessions && (rules.needsSessions || failure)) {
    const file = relative(cwd, sessionsPath);
    const reason = failure ?? t('it is missing', '文件不存在');
    const text = t(
      `The state of "${name}" is unknown, because ${file} cannot be read: ${reason.en}.`,
      `无法得知“${name}”的状态，因为无法读取 ${file}：${reason.zh}。`,
    );
    return new Refusal('TASK_CANONICAL_EVIDENCE_UNAVAILABLE', text, details);
  }
  if (status !== 'active') {
    const word = status === 'completed' ? t('is completed', '已完成') : t('was rejected', '已拒绝');
    const text = t(
      `"${name}" ${word.en}. Ask the agent to reopen it, or start a new task.`,
      `“${name}”${word.zh}。请让 Agent 重新打开它，或新建任务。`,
    );
    return new Refusal(status === 'completed' ? 'TASK_COMPLETED' : 'TASK_REJECTED', text, details);
  }
  const stale = (sessions?.confirmations ?? [])
    .slice(rules.confirmations === 'last' ? -1 : 0)
    .find((confirmed) => !stillHolds(files, target.activeRoot, folder, confirmed));
  if (!stale) return undefined;
  const text = t(
    `${stale.document} of "${name}" has changed or gone since it was confirmed. Confirm ${stale.checkpoint} again.`,
    `“${name}”的 ${stale.document} 在确认之后已变化或丢失。请重新确认 ${stale.checkpoint}。`,
  );
  return new Refusal('TASK_CONFIRMATION_STALE', text, details);
}

/** The one open task of that name in these projects. Refuses when there is none, or DevCodex would not go on. */
export function resolveTask(files: Files, targets: readonly Target[], name: string, cwd: string): Task {
  if (nameKey(name) === '') {
    throw new Refusal('TASK_NAME_REQUIRED', t('The name of the task is blank.', '任务名为空。'));
  }
  const tasks = targets.flatMap((target) => tasksOf(files, target));
  const rules = rulesInUse(files, targets, tasks);
  const limit = rules.limits?.[targets.length > 1 ? 'workspace' : 'project'];
  const tooMuch = limit && scaleRefusal(files, tasks, limit);
  if (tooMuch) throw tooMuch;
  const matches = matchesOf(tasks, nameKey(name), rules);
  const [task] = matches;
  if (!task) throw notFound(name, tasks, cwd);
  if (matches.length > 1) throw ambiguous(name, matches, cwd);
  const obstacle = obstacleTo(files, task, rules, cwd);
  if (obstacle) throw obstacle;
  return task;
}
