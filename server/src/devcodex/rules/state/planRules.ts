import { t } from '../../../core/language';
import { defineRule } from '../../../core/rules/rule';
import { planFaultsOf } from '../../plans/state/contradictions';
import { sessionRecord } from './checkers';
import { hookState } from './examples';

export const planInvalid = defineRule({
  id: 'devcodex/plan-invalid',
  severity: 'warning',
  summary: t("A recorded plan breaks DevCodex's protocol.", '记录中的计划违反了 DevCodex 的协议。'),
  explanation: t(
    'A full read needs a reason, `config.local.json` is read only on request, and no cache may skip the delivery of a body.',
    '全量读取必须有理由；`config.local.json` 只在明确要求时读取；任何缓存都不能跳过正文的交付。',
  ),
  messages: {
    noReason: t(
      'The plan is a full read, but gives no fullReadReason. Plan again, with a reason or with change types.',
      '计划是全量读取，却没有 fullReadReason。请给出理由或变更类型，重新生成计划。',
    ),
    localNotRequested: t(
      'The plan selects the private config.local.json, which was not requested. Plan again without it.',
      '计划选择了私有的 config.local.json，但并未要求读取它。请去掉它，重新生成计划。',
    ),
    bodiesSkipped: t(
      'The plan skipped the delivery of bodies, which no cache may do. Plan again, and load the files.',
      '计划跳过了正文交付，而任何缓存都不允许这样做。请重新生成计划并加载文件。',
    ),
  },
  example: {
    failing: hookState({ fullRead: true, fullReadReason: null }, { status: 'escalated-full' }),
    passing: hookState({ fullRead: true, fullReadReason: 'release' }, { status: 'escalated-full' }),
  },
  on: sessionRecord,
  check({ record: { plan }, at }, report) {
    for (const fault of plan ? planFaultsOf(plan) : []) report({ ...at(fault.at), message: fault.kind });
  },
});

export const planBlocked = defineRule({
  id: 'devcodex/plan-blocked',
  severity: 'info',
  summary: t('A recorded plan is blocked.', '记录中的计划已阻塞。'),
  explanation: t(
    'When the plan was made, a Markdown file was not in the catalog, or a required one was missing. The Plan view names them.',
    '生成计划时，有 Markdown 文件不在文件目录中，或缺少必需的文件。“计划”视图会列出这些文件。',
  ),
  messages: {
    found: t(
      'The plan is blocked: a profile file was unclassified, or a required one missing. Mend that, then plan again.',
      '计划已阻塞：有 Profile 文件未分类，或缺少必需的文件。请处理后重新生成计划。',
    ),
  },
  example: {
    failing: hookState({ exitCondition: 'blocked' }, { status: 'blocked' }),
    passing: hookState({ exitCondition: 'relevant-complete' }, { status: 'baseline-ready' }),
  },
  on: sessionRecord,
  check({ record: { plan }, at }, report) {
    if (plan?.exitCondition === 'blocked') report({ ...at(['plan', 'exitCondition']), message: 'found' });
  },
});
