/** What a task's states and steps are called, wherever a user meets them. */
import { listOf, t, type Text } from '../../core/language';
import type { EditorCommand } from '../../core/rules/rule';
import type { CsfTaskJson, CsfTaskState, CsfTaskStep, CsfTaskTarget } from '../api';

export const TASK_STATE_NAMES: Readonly<Record<CsfTaskState, Text>> = {
  designing: t('In design', '设计中'),
  blocked: t('Blocked', '被阻塞'),
  ready: t('Ready', '可开工'),
  done: t('Awaiting acceptance', '待验收'),
  accepted: t('Accepted', '已验收'),
};

export function taskStatusText({ state, blockedBy }: Pick<CsfTaskJson, 'state' | 'blockedBy'>): Text {
  if (state !== 'blocked' || blockedBy.length === 0) return TASK_STATE_NAMES[state];
  const { en, zh } = listOf(blockedBy);
  return t(`Blocked by ${en}`, `被 ${zh} 阻塞`);
}

const STEP_TITLES: Readonly<Record<CsfTaskStep, Text>> = {
  done: t('Mark Done', '完成并求验'),
  accept: t('Accept', '验收通过'),
  reject: t('Reject', '退回'),
};

export function taskCommand(step: CsfTaskStep, target: CsfTaskTarget, title = STEP_TITLES[step]): EditorCommand {
  return { title, command: `agentContracts.csf.${step}Task`, arguments: [target] };
}
