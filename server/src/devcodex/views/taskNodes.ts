/** The open tasks of a project, for the Plan view and for Resume Task. */
import type { TreeNode, WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { join } from '../../core/paths';
import { targetLabel, type Target } from '../model/layout/target';
import type { DevcodexTaskChoice } from '../plans/api';
import { callFor } from '../plans/planning/replan';
import { nameKey } from '../tasks/identity';
import { tasksOf, type Task } from '../tasks/tasks';
import { TASK_KIND_NAMES } from '../tasks/wording';
import { SESSIONS_FILE } from '../upstream/tasks';
import { targetsOf } from './activity';
import { group, joined, leaf, withData } from './nodes';

function openTasksOf(files: Files, target: Target): { task: Task; choice: DevcodexTaskChoice }[] {
  const open = tasksOf(files, target).filter(({ status }) => status === 'active');
  const counts = new Map<string, number>();
  for (const { name } of open) counts.set(nameKey(name), (counts.get(nameKey(name)) ?? 0) + 1);
  const { cwd, input } = callFor(target);
  return open.map((task) => {
    const name = counts.get(nameKey(task.name)) === 1 ? task.name : (task.identity?.taskId ?? task.name);
    const description = joined(TASK_KIND_NAMES[task.kind], targetLabel(target));
    return { task, choice: { cwd, input: { ...input, name }, label: task.name, description } };
  });
}

export function openTasks(view: WorkspaceView): DevcodexTaskChoice[] {
  return targetsOf(view).flatMap((target) => openTasksOf(view.files, target).map(({ choice }) => choice));
}

/** The group of a project's open tasks, or no node if it has none. */
export function openTasksNode(files: Files, target: Target, { expanded }: { readonly expanded: boolean }): TreeNode[] {
  const nodes = openTasksOf(files, target).map(({ task: { folder, name, kind }, choice }): TreeNode => {
    const sessions = join(folder, SESSIONS_FILE);
    return {
      ...leaf(folder, name, TASK_KIND_NAMES[kind], [kind]),
      icon: kind === 'bugs' ? 'bug' : 'issues',
      location: files.kind(sessions) === 'file' ? { path: sessions } : undefined,
      ...withData({ task: choice }),
    };
  });
  return group(t('Open tasks', '进行中的任务'), 'tasklist', nodes, { description: String(nodes.length), expanded });
}
