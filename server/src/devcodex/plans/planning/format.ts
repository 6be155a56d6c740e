/** A plan as text. It ends with what to do next. */
import { localize, t, type Language, type Text } from '../../../core/language';
import type { DevcodexPlan } from '../api';
import { commandLine } from '../commandLine';
import { sizeOf } from './baseline';

/** The command to run next, or why there is none. It loads the baseline too, which the plan's text leaves out. */
function nextStep({ planId, exitCondition }: DevcodexPlan, sources: DevcodexPlan['selectedSources']): Text | string {
  if (exitCondition === 'blocked') {
    return t(
      'The plan is blocked. Mend the files above, then plan again.',
      '计划已阻塞。请处理上述文件后重新生成计划。',
    );
  }
  const names = sources.map(({ selector }) => selector);
  return commandLine(['load', '--plan', planId, ...names]);
}

export function formatPlan(plan: DevcodexPlan, language: Language): string {
  const say = (text: Text | string): string => localize(text, language);
  const { identity, profile, baselineContext, planId } = plan;
  const group = (title: Text, items: readonly string[]): string[] =>
    items.length > 0 ? ['', say(title), ...items.map((item) => `  ${item}`)] : [];
  const existing = plan.selectedSources.filter(({ sourceRefs }) => sourceRefs.some(({ exists }) => exists));
  const goal = [identity.finalIntent, plan.changeTypes.join(', '), plan.exitCondition].filter(Boolean).join(' · ');
  return [
    `${planId}  ${goal}`,
    `${identity.project} (${identity.activeRoot}) · ${baselineContext.profileTier} · ${baselineContext.mode}`,
    ...group(t('Full read', '全量读取'), plan.fullReadReason === null ? [] : [plan.fullReadReason]),
    ...group(
      t('Selected', '已选择'),
      existing.map(
        ({ selector, sourceLayer, sourceRefs, reason }) =>
          `${selector}  (${sourceLayer}, ${sizeOf(sourceRefs)} B)  ${reason}`,
      ),
    ),
    ...group(
      t('Excluded', '已排除'),
      plan.excludedSources.map(({ selector, skipReason }) => `${selector}  ${skipReason}`),
    ),
    ...group(
      t('Unclassified: add each to the catalog in README.md', '未分类：请逐个加入 README.md 的文件目录'),
      profile.unclassifiedFiles,
    ),
    ...group(
      t('Missing: create each', '缺失：请逐个创建'),
      plan.existenceSources.map(({ selector }) => selector),
    ),
    ...group(t('Memory queries (advice)', '记忆查询（建议）'), plan.memory.requiredQueries),
    ...group(t('Next', '下一步'), [say(nextStep(plan, existing))]),
  ].join('\n');
}
