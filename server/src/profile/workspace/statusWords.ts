/** The host's status of a profile, as the command line, the tree and the lens all say it. */
import { t, type Text } from '../../core/language';
import { hostMessageLine } from './hostErrors';
import type { HostStatus, StaleReason } from './status';

const STALE: Readonly<Record<StaleReason, Text>> = {
  source_changed: t('The source changed after it was compiled.', '编译之后源文件有改动。'),
  artifact_missing: t('The compiled artifact is missing.', '编译产物不存在。'),
  artifact_changed: t('The compiled artifact was changed.', '编译产物被改动过。'),
  dependency_changed: t('A file that it imports changed after it was compiled.', '编译之后，它导入的文件有改动。'),
};

export const STATUS_LABELS: Readonly<Record<HostStatus['status'], Text>> = {
  loaded: t('compiled', '已编译'),
  not_compiled: t('not compiled', '未编译'),
  compile_stale: t('compile is stale', '编译已过期'),
  compile_failed: t('compile failed', '编译失败'),
};

/** The reason for a status, or undefined when its label says it all. A string is the host's own message. */
export function statusReason({ status, reason }: HostStatus): Text | string | undefined {
  if (reason === null) return undefined;
  if (status === 'compile_failed') return hostMessageLine(reason);
  return status === 'compile_stale'
    ? STALE[reason]
    : t('It was compiled by another version of NeuroBook.', '它由另一个版本的 NeuroBook 编译。');
}
