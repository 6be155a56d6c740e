import { Type } from '@sinclair/typebox';
import type { Files } from '../../core/files/files';
import { localize, t, type Language } from '../../core/language';
import { defineOperation } from '../../core/operation';
import type { DevcodexResumed, DevcodexTask } from '../api';
import { choicesAt, determineProject, projectHolding } from '../model/layout/determine';
import { defaultTarget, type Target } from '../model/layout/target';
import { homesAt } from '../plans/homes';
import { resolveTask, taskJson } from '../tasks/resolve';
import { tasksOf } from '../tasks/tasks';
import { TASK_STATUS_NAMES } from '../tasks/wording';

/** The targets to search for a task. As in DevCodex, that is all of them outside any project. Tasks need no profile. */
function targetsToSearch(files: Files, cwd: string, project: string | undefined): readonly Target[] {
  if (project !== undefined) return [determineProject(files, cwd, { project })];
  const choices = choicesAt(files, cwd);
  const current = projectHolding(files, choices, cwd);
  if (current) return [current];
  if (choices.scope) return [...choices.projects, choices.scope];
  const homes = homesAt(files, cwd);
  return homes.length > 0 ? homes.map(defaultTarget) : [determineProject(files, cwd, {})];
}

function taskLine({ name, status, folder }: DevcodexTask, language: Language): string {
  return `${localize(TASK_STATUS_NAMES[status], language)} · ${name} · ${folder}`;
}

export const resume = defineOperation({
  name: 'resume',
  tool: 'devcodex_resume',
  summary: t(
    'Find a DevCodex task by its exact name, as "继续 NAME" does, or list the tasks.',
    '像“继续 任务名”一样按准确名称查找 DevCodex 任务，或列出全部任务。',
  ),
  effect: 'reads',
  input: Type.Object(
    { name: Type.Optional(Type.String()), project: Type.Optional(Type.String()) },
    { additionalProperties: false },
  ),
  parameters: {
    name: {
      positional: true,
      value: 'NAME',
      description: t("the task's name, folder name, alias or id", '任务的名称、目录名、别名或 ID'),
    },
    project: {
      value: 'PROJECT',
      description: t(
        'the project; by default that of the working directory, or else all',
        '项目名；默认取工作目录所在的项目，否则查找全部项目',
      ),
    },
  },
  run({ name, project }, { files, cwd }): Promise<DevcodexResumed> {
    const targets = targetsToSearch(files, cwd, project);
    if (name !== undefined) return Promise.resolve({ task: taskJson(resolveTask(files, targets, name, cwd), cwd) });
    const tasks = targets.flatMap((target) => tasksOf(files, target));
    return Promise.resolve({ tasks: tasks.map((task) => taskJson(task, cwd)) });
  },
  format: (result, language) =>
    ('task' in result ? [result.task] : result.tasks).map((task) => taskLine(task, language)).join('\n') ||
    localize(t('There are no tasks.', '没有任务。'), language),
});
