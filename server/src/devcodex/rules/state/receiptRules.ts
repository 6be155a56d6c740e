/** Receipts that claim more than they prove. A record gets at most one of the five warnings. */
import { listOf, t, type Text } from '../../../core/language';
import { defineRule } from '../../../core/rules/rule';
import { objectsAt, stringAt } from '../../model/fields';
import { staleIdsOf } from '../../plans/state/freshness';
import type { Receipt } from '../../plans/state/receipt';
import { sessionRecord } from './checkers';
import { claim, hookState, observed, SOURCE } from './examples';
import { STATUS } from './subject';

const MAX_IDS_SHOWN = 20;

function idList(ids: readonly string[]): Text {
  return listOf(ids, MAX_IDS_SHOWN);
}

export const bindingMismatch = defineRule({
  id: 'devcodex/receipt-binding-mismatch',
  severity: 'warning',
  summary: t('A receipt or binding belongs to another plan.', '回执或绑定属于另一个计划。'),
  explanation: t(
    "The receipt and the plan's `contextBinding` must agree with the plan in epoch, `planId`, `planContentId`, active root and project. Otherwise the reads prove nothing about this plan. Recorded paths are compared only with each other, so state from another machine is fine.",
    '回执和计划的 `contextBinding` 必须在纪元、`planId`、`planContentId`、活动根目录和项目上与计划一致，否则这些读取不能为该计划作证。记录中的路径只相互比较，因此来自其他机器的状态不受影响。',
  ),
  messages: {
    found: t(
      '{key} is "{found}", but the plan has "{planned}", so this proves nothing about that plan. Plan again.',
      '{key} 为“{found}”，而计划中是“{planned}”，因此不能为该计划作证。请重新生成计划。',
    ),
  },
  example: {
    failing: hookState({ planId: 'plan-2' }, { planId: 'plan-1' }),
    passing: hookState({ planId: 'plan-2' }, { planId: 'plan-2' }),
  },
  on: sessionRecord,
  check({ contradiction, at }, report) {
    if (contradiction?.kind !== 'binding-mismatch') return;
    const { found, planned } = contradiction;
    report({ ...at(contradiction.at), message: 'found', values: { key: contradiction.at.join('.'), found, planned } });
  },
});

export const unboundComplete = defineRule({
  id: 'devcodex/receipt-unbound-complete',
  severity: 'warning',
  summary: t('Completion is claimed for reads that no plan bound.', '读取未绑定计划，却声称已完成。'),
  explanation: t(
    'Only reads that carry the exact binding of a structured plan can complete a receipt. Any other read is partial or unverified at best. A receipt that says so itself is silent.',
    '只有带着结构化计划的准确绑定的读取才能完成回执，其他读取至多是部分完成或未验证。如实标明这一点的回执不会被报告。',
  ),
  messages: {
    plan: t(
      'Completion is claimed, but there is no plan. Plan again, and load under it.',
      '声称已完成，但没有计划。请重新生成计划，并按计划加载。',
    ),
    binding: t(
      'Completion is claimed, but the plan has no contextBinding. Plan again, and load with its binding.',
      '声称已完成，但计划没有 contextBinding。请重新生成计划，并带上绑定加载。',
    ),
    mode: t(
      'Completion is claimed, but only the verificationMode structured-plan can complete. Plan again.',
      '声称已完成，但只有 verificationMode 为 structured-plan 时才能完成。请重新生成计划。',
    ),
    read: t(
      'Completion is claimed for a legacy-unbound read. Plan again, and load with the binding.',
      '声称已完成，但读取是 legacy-unbound。请重新生成计划，并带上绑定加载。',
    ),
  },
  example: {
    failing: hookState(null, { status: 'completed' }),
    passing: hookState(null, { status: 'unverified' }),
  },
  on: sessionRecord,
  check({ contradiction, at }, report) {
    if (contradiction?.kind === 'unbound-complete') report({ ...at(STATUS), message: contradiction.cause });
  },
});

export const memoryOnly = defineRule({
  id: 'devcodex/receipt-memory-only',
  severity: 'warning',
  summary: t('Completion is claimed on memory alone.', '仅凭记忆就声称已完成。'),
  explanation: t(
    'Memory helps an agent find its way, and never stands in for the profile. Here a `memory:` source is satisfied and no `profile:` source is.',
    '记忆只用于导航，绝不能代替 Profile。此回执中有 `memory:` 来源已满足，却没有任何 `profile:` 来源满足。',
  ),
  messages: {
    found: t(
      'Completion is claimed, but only memory was read, and no profile file. Plan again, and load the selected files.',
      '声称已完成，但只读取了记忆，没有读取任何 Profile 文件。请重新生成计划，并加载所选文件。',
    ),
  },
  example: { failing: claim(observed('memory:memory_status')), passing: claim(observed(SOURCE)) },
  on: sessionRecord,
  check({ contradiction, at }, report) {
    if (contradiction?.kind === 'memory-only') report({ ...at(STATUS), message: 'found' });
  },
});

export const evidenceMissing = defineRule({
  id: 'devcodex/receipt-evidence-missing',
  severity: 'warning',
  summary: t('Completion is claimed, and a mandatory source was not read.', '声称已完成，但有必读来源未被读取。'),
  explanation: t(
    "A source is satisfied when its last decisive observation is a success and, in a V2 receipt, has seen the body and its digest. This is worked out from the observations; the receipt's own `satisfiedSourceIds` is never trusted.",
    '来源的最后一条决定性观测为成功，且（对于 V2 回执）观测到了正文及其摘要，该来源才算满足。这一结论由观测重新计算得出，从不采信回执自己的 `satisfiedSourceIds`。',
  ),
  messages: {
    found: t(
      'Completion is claimed, but no observation shows that these were read: {sources}. Plan again, and load them.',
      '声称已完成，但没有观测能证明读取过：{sources}。请重新生成计划并加载它们。',
    ),
  },
  example: { failing: claim({ sourceId: SOURCE, outcome: 'attempted' }), passing: claim(observed(SOURCE)) },
  on: sessionRecord,
  check({ contradiction, at }, report) {
    if (contradiction?.kind !== 'evidence-missing') return;
    report({ ...at(STATUS), message: 'found', values: { sources: idList(contradiction.sourceIds) } });
  },
});

export const cacheOnly = defineRule({
  id: 'devcodex/receipt-cache-only',
  severity: 'warning',
  summary: t('Completion rests on a cached delivery that may not be reused.', '完成状态依赖不可复用的缓存交付。'),
  explanation: t(
    'A delivery may be reused only in the same host session and for the same `planContentId`, and the receipt must say that it was. A cache hit of the plan is another matter, and is silent when the bodies were observed.',
    '交付只能在同一宿主会话、同一 `planContentId` 下复用，且回执必须注明。计划的缓存命中与此无关：只要观测到了正文，就不会被报告。',
  ),
  messages: {
    found: t(
      'Completion is claimed, but these came from a cache, with no proof that this session got them: {sources}. Plan again, and load them.',
      '声称已完成，但这些来源取自缓存，无法证明本会话收到过：{sources}。请重新生成计划并加载它们。',
    ),
  },
  example: { failing: claim(observed(SOURCE, { cache: true })), passing: claim(observed(SOURCE, { cache: false })) },
  on: sessionRecord,
  check({ contradiction, at }, report) {
    if (contradiction?.kind !== 'cache-only') return;
    report({ ...at(STATUS), message: 'found', values: { sources: idList(contradiction.sourceIds) } });
  },
});

function reasonForReplan({ fields }: Receipt): string | undefined {
  const last = objectsAt(fields, 'escalations')?.findLast(({ action }) => action === 'replan-required');
  return stringAt(last, 'reason') || stringAt(last, 'trigger') || undefined;
}

export const stale = defineRule({
  id: 'devcodex/receipt-stale',
  severity: 'info',
  summary: t('What the agent read no longer holds.', 'Agent 读过的内容已失效。'),
  explanation: t(
    'DevCodex marked the receipt stale, or a file has changed since it was read. That is normal after a session; it matters if the agent is still at work. Age alone is silent, and so is a file that cannot be shown to have changed.',
    'DevCodex 已将回执标记为失效，或某个文件在读取后发生了变化。会话结束后这很正常；若 Agent 仍在工作则需留意。仅仅时间久远，或无法证明文件已变化，都不会被报告。',
  ),
  messages: {
    sources: t(
      'Changed or deleted since the agent read it: {sources}. If it is still at work, have it plan again.',
      'Agent 读取之后已变化或删除：{sources}。若它仍在工作，请让它重新生成计划。',
    ),
    status: t(
      'DevCodex marked this receipt stale ({reason}). The agent must plan again.',
      'DevCodex 已将此回执标记为失效（{reason}）。Agent 必须重新生成计划。',
    ),
  },
  example: {
    failing: hookState({}, { status: 'stale', escalations: [{ reason: 'compact', action: 'replan-required' }] }),
    passing: hookState({}, { status: 'baseline-ready' }),
  },
  on: sessionRecord,
  check({ record: { receipt }, sources, at }, report) {
    const ids = staleIdsOf(sources);
    if (ids.length > 0) report({ ...at(STATUS), message: 'sources', values: { sources: idList(ids) } });
    else if (receipt.status === 'stale') {
      const reason = reasonForReplan(receipt) ?? t('no reason is recorded', '未记录原因');
      report({ ...at(STATUS), message: 'status', values: { reason } });
    }
  },
});
