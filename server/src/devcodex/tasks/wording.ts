import { t, type Text } from '../../core/language';
import type { TaskKind, TaskStatus } from '../upstream/tasks';

export const TASK_STATUS_NAMES: Readonly<Record<TaskStatus, Text>> = {
  active: t('open', '进行中'),
  completed: t('completed', '已完成'),
  rejected: t('rejected', '已拒绝'),
};

export const TASK_KIND_NAMES: Readonly<Record<TaskKind, Text>> = {
  requirements: t('requirement', '需求'),
  bugs: t('bug', '缺陷'),
  optimizations: t('optimization', '优化'),
  'scenario-tests': t('scenario test', '场景测试'),
};
