/** State files that cannot be used. They may be half-written, huge or binary, and none of that is the user's error. */
import { t } from '../../../core/language';
import { defineRule } from '../../../core/rules/rule';
import { hookState, optimizationState } from './checkers';
import { HOOK_STATE } from './examples';

export const stateUnreadable = defineRule({
  id: 'devcodex/state-unreadable',
  severity: 'info',
  summary: t('A hook state cannot be read.', '无法读取 Hook 状态。'),
  explanation: t(
    'It is no JSON object, is past the size limit, or holds a receipt of an unknown `schemaVersion`. It counts as no record, and everything else is still checked.',
    '它不是 JSON 对象、超过大小上限，或其回执的 `schemaVersion` 无法识别。它不算作记录，其他内容照常检查。',
  ),
  messages: {
    found: t(
      'This state is not shown or checked: {reason}. DevCodex writes it anew in its next turn.',
      '此状态不会被显示或检查：{reason}。DevCodex 会在下一轮重新写入。',
    ),
  },
  example: {
    failing: { [HOOK_STATE]: '{ "version": 2, "contextAcq\n' },
    passing: { [HOOK_STATE]: '{ "version": 2 }\n' },
  },
  on: hookState,
  check: ({ path, firstLine, reason }, report) =>
    report({ path, span: firstLine, message: 'found', values: { reason } }),
});

const OPTIMIZATION_STATE = '.devcodex/.runtime-state/execution-optimization/v2/state.json';

export const optimizationStateInvalid = defineRule({
  id: 'devcodex/optimization-state-invalid',
  severity: 'warning',
  summary: t(
    'The optimization state is invalid, so every optimization is off.',
    '执行优化状态无效，所有优化都已关闭。',
  ),
  explanation: t(
    'DevCodex fails closed: it then uses no cache, and loads whole files in place of sections. A V2 state needs a known mode, one record for each of the six features, and a digest that matches its content. With no file, all features are on trial.',
    'DevCodex 遇到无效状态时按最保守的方式处理：不使用缓存，并加载完整文件而非章节。V2 状态需要已知的模式、六项特性各一条记录，以及与内容相符的摘要。没有此文件时，所有特性都处于 trial。',
  ),
  messages: {
    found: t(
      'Every optimization is off, because this state is invalid: {reason}. Restore it, or delete it to start afresh.',
      '此状态无效，所有优化都已关闭：{reason}。请恢复它，或删除它以重新开始。',
    ),
  },
  example: {
    failing: { [OPTIMIZATION_STATE]: '{ "schemaVersion": "ExecutionOptimizationStateV2", "features": [] }\n' },
    passing: {
      [OPTIMIZATION_STATE]:
        '{ "schemaVersion": "ExecutionOptimizationStateV1", "features": { "profile-section-load": "enabled" } }\n',
    },
  },
  on: optimizationState,
  check: ({ path, firstLine, reason }, report) =>
    report({ path, span: firstLine, message: 'found', values: { reason } }),
});
