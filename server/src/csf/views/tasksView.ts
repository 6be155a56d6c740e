/** The Tasks part of the Inbox view: state, then row. */
import type { TreeNode } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, listOf, t, type Text } from '../../core/language';
import { code, plain } from '../../core/markdown/escape';
import type { CsfRole, CsfTaskState, CsfTaskTarget } from '../api';
import { clipped } from '../features/describe';
import { tasksIn, type Task } from '../model/progress';
import { contextOf, type Root } from '../model/root';
import { briefFileOf } from '../tasks/briefs';
import { isAccepted, requestsFor, type Request } from '../tasks/requests';
import { stepsOn } from '../tasks/steps';
import { TASK_STATE_NAMES, taskStatusText } from '../tasks/wording';

/** Each task state with its icon, the most urgent first. */
const STATE_ICONS: readonly [CsfTaskState, Pick<TreeNode, 'icon' | 'color'>][] = [
  ['done', { icon: 'circle-large-filled', color: 'charts.yellow' }],
  ['ready', { icon: 'play-circle', color: 'charts.blue' }],
  ['blocked', { icon: 'circle-slash', color: 'charts.red' }],
  ['designing', { icon: 'edit', color: 'disabledForeground' }],
  ['accepted', { icon: 'pass', color: 'charts.green' }],
];

function noteOn({ state, blockedBy, blockers }: Task, request: Request | undefined): Text | string | undefined {
  if (state === 'blocked') {
    const { en, zh } = listOf(blockedBy);
    return blockedBy.length > 0 ? t(`waits for ${en}`, `等待 ${zh}`) : clipped(blockers);
  }
  const isRejected = request?.entry.verdict === 'rejected';
  if (state === 'ready') return isRejected ? t('was rejected', '曾被退回') : undefined;
  if (state !== 'done') return undefined;
  if (!request || isRejected) return t('not requested', '尚未求验');
  return isAccepted(request) ? t('lacks its ✅', '还没标 ✅') : request.entry.id;
}

export function taskNodes(files: Files, root: Root, role: CsfRole): TreeNode[] {
  const context = contextOf(files, root, 'dev');
  const tasks = tasksIn(context);
  if (!context || tasks.length === 0) return [];
  const { path } = context.file;
  const requests = requestsFor(tasks, files, root);
  const nodeOf = (task: Task): TreeNode => {
    const request = requests.get(task);
    const hasBrief = task.state !== 'accepted' && briefFileOf(task, files, root) !== undefined;
    return {
      id: task.title,
      label: clipped(task.title),
      description: noteOn(task, request),
      tooltip: compose((say) =>
        [`**${plain(clipped(task.title))}**`, plain(say(taskStatusText(task))), request && code(request.entry.id)]
          .filter(Boolean)
          .join(' · '),
      ),
      tags: [...stepsOn(task, request, role).map((step) => `${step}Task`), ...(hasBrief ? ['openBrief'] : [])],
      data: { root: root.folder, task: task.title } satisfies CsfTaskTarget,
      location: { path, span: task.line },
    };
  };
  const groups = STATE_ICONS.flatMap(([state, icon]): TreeNode[] => {
    const children = tasks.filter((task) => task.state === state).map((task) => ({ ...nodeOf(task), ...icon }));
    const group = { id: state, label: TASK_STATE_NAMES[state], description: `${children.length}` };
    return children.length > 0 ? [{ ...group, children, expanded: state !== 'accepted' }] : [];
  });
  const accepted = tasks.filter(({ state }) => state === 'accepted').length;
  return [
    {
      id: 'tasks',
      label: t('Tasks', '任务'),
      description: t(`${accepted} of ${tasks.length} accepted`, `已验收 ${accepted}/${tasks.length}`),
      icon: 'checklist',
      children: groups,
      expanded: true,
    },
  ];
}
