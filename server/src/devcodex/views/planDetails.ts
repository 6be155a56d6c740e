/** What lies beneath a plan in its view. Ours has DevCodex's field names, so one reading serves both. */
import type { Label, TreeNode } from '../../core/features';
import type { Files } from '../../core/files/files';
import { listOf, t } from '../../core/language';
import type { DevcodexNodeData } from '../plans/api';
import { DEFAULT_BUDGET } from '../plans/loading/budget';
import { reasonText } from '../plans/planning/reasons';
import { callFor } from '../plans/planning/replan';
import { BASELINE_FILES, fileOfSource } from '../plans/sources';
import { numberAt, objectsAt, stringAt, stringsAt, type Fields } from '../model/fields';
import { decideFeature, FEATURES, optimizationStateOf } from '../plans/state/optimization';
import { remedyFor } from '../rules/blockers';
import type { Activity } from './activity';
import { bytesText, fact, fileNode, group, joined, leaf, withData } from './nodes';
import { withStaleClaims } from './staleClaims';

interface Source {
  readonly name: string;
  readonly layer?: string;
  readonly bytes?: number;
  readonly reason?: Label;
}

function sourcesAt(plan: Fields, key: string): Source[] | undefined {
  return objectsAt(plan, key)?.flatMap((source) => {
    const name = fileOfSource(stringAt(source, 'sourceId') ?? '');
    const sizes = (objectsAt(source, 'sourceRefs') ?? []).flatMap((ref) => numberAt(ref, 'size') ?? []);
    const bytes = sizes.length > 0 ? sizes.reduce((sum, size) => sum + size) : undefined;
    const reason =
      reasonText(stringAt(source, 'reasonCode')) ?? stringAt(source, 'reason') ?? stringAt(source, 'skipReason');
    return name === undefined ? [] : [{ name, layer: stringAt(source, 'sourceLayer'), bytes, reason }];
  });
}

/** With the baseline. A shortened plan has only the names. */
export function selectedSourcesOf(plan: Fields): Source[] {
  const names = (): string[] =>
    stringsAt(plan, 'profile', 'selectedFiles') ??
    (stringsAt(plan, 'mandatorySourceIds') ?? []).flatMap((id) => fileOfSource(id) ?? []);
  return sourcesAt(plan, 'selectedSources') ?? names().map((name) => ({ name }));
}

function targetFacts({ rememberedProject }: Activity, plan: Fields): TreeNode[] {
  return [
    ...fact(t('Active root', '活动根目录'), stringAt(plan, 'identity', 'activeRoot')),
    ...fact(t('Tier', '档位'), stringAt(plan, 'baselineContext', 'profileTier')),
    ...fact(t('Mode', '模式'), stringAt(plan, 'baselineContext', 'mode')),
    ...fact(t('Risk', '风险'), stringAt(plan, 'actionEnvelope', 'riskCeiling')),
    ...fact(t('Epoch', '纪元'), stringAt(plan, 'identity', 'contextEpoch')),
    ...fact(t('Remembered project', '记住的项目'), rememberedProject),
  ];
}

function selectionNodes(files: Files, { target }: Activity, plan: Fields): TreeNode[] {
  const nodeOf = ({ name, layer, bytes, reason }: Source): TreeNode =>
    fileNode(files, target, name, joined(layer, bytes !== undefined && bytesText(bytes), reason));
  const deliveredNodeOf = (source: Source): TreeNode => withStaleClaims(files, nodeOf(source));
  const all = selectedSourcesOf(plan);
  const baseline = all.filter(({ name }) => BASELINE_FILES.includes(name));
  const selected = all.filter((source) => !baseline.includes(source));
  const total = selected.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
  const used = bytesText(total);
  const budget = bytesText(DEFAULT_BUDGET);
  const excluded = sourcesAt(plan, 'excludedSources') ?? [];
  return [
    ...group(t('Baseline', '基线'), 'book', baseline.map(deliveredNodeOf)),
    ...group(t('Selected', '已选择'), total > DEFAULT_BUDGET ? 'warning' : 'checklist', selected.map(deliveredNodeOf), {
      description: selected.some(({ bytes }) => bytes !== undefined)
        ? t(`${used} of ${budget}`, `${used} / ${budget}`)
        : undefined,
      expanded: true,
    }),
    ...group(t('Excluded', '已排除'), 'exclude', excluded.map(nodeOf), { description: String(excluded.length) }),
  ];
}

/** Each offers its quick fix for as long as the profile still needs it. */
function blockerNodes(files: Files, { target }: Activity, plan: Fields): TreeNode[] {
  const nodeOf = (name: string): TreeNode => {
    const remedy = target && remedyFor(files, target, name);
    const node = fileNode(files, target, name, remedy?.title);
    if (!target || !remedy) return node;
    const { cwd, input } = callFor(target);
    const data = { ...(node.data as DevcodexNodeData | undefined), fix: { cwd, input: { ...input, file: name } } };
    return { ...node, ...withData(data) };
  };
  const unclassified =
    stringsAt(plan, 'profile', 'unclassifiedFiles') ??
    (stringsAt(plan, 'catalogCoverage', 'unclassifiedIds') ?? []).flatMap((id) => fileOfSource(id) ?? []);
  const missing = (objectsAt(plan, 'existenceSources') ?? [])
    .filter(({ required, exists }) => required !== false && exists === false)
    .flatMap((source) => stringAt(source, 'selector') ?? []);
  const alarming = { color: 'list.warningForeground', expanded: true };
  return [
    ...group(t('Unclassified', '未分类'), 'question', unclassified.map(nodeOf), alarming),
    ...group(t('Missing', '缺失'), 'warning', missing.map(nodeOf), alarming),
  ];
}

function optimizationNodes(files: Files, { target }: Activity, plan: Fields): TreeNode[] {
  if (!target) return [];
  const mode = stringAt(plan, 'executionOptimization', 'mode');
  const state = optimizationStateOf(files, target);
  // A shortened plan may leave the binding out, and that says nothing of what was bound.
  const decisions = (mode === undefined ? [] : FEATURES).map((feature) => {
    const { optimizationAllowed, reasonCode } = decideFeature(feature, state, mode);
    return { ...leaf(feature, feature, reasonCode), icon: optimizationAllowed ? 'check' : 'circle-slash' };
  });
  const cache = fact(t('Plan cache', '计划缓存'), stringAt(plan, 'cacheDecision', 'status'));
  return group(t('Optimization', '执行优化'), 'zap', [...decisions, ...cache], {
    description: joined(mode, stringAt(plan, 'executionOptimization', 'status')),
  });
}

function recipeNodes(files: Files, { target }: Activity, plan: Fields): TreeNode[] {
  const entries = (objectsAt(plan, 'profile', 'routeLoadRecipe', 'entries') ?? []).map((entry) => {
    const queries = stringsAt(entry, 'headingQueries') ?? [];
    const limit = numberAt(entry, 'maxBytes');
    const description = joined(listOf(queries), limit !== undefined && `≤ ${bytesText(limit)}`);
    return fileNode(files, target, stringAt(entry, 'file') ?? '', description);
  });
  return group(t('Route recipe', '路由加载方案'), 'list-tree', entries);
}

export function planDetails(files: Files, activity: Activity, plan: Fields): TreeNode[] {
  const queries = (stringsAt(plan, 'memory', 'requiredQueries') ?? []).map((name) => leaf(name, name));
  const reason = stringAt(plan, 'fullReadReason')?.trim() || t('no reason is recorded', '未记录原因');
  const fullRead = fact(t('Full read', '全量读取'), plan.fullRead === true ? reason : undefined);
  return [
    ...group(t('Target', '目标'), 'target', targetFacts(activity, plan), {
      description: joined(stringAt(plan, 'baselineContext', 'profileTier'), stringAt(plan, 'baselineContext', 'mode')),
    }),
    ...selectionNodes(files, activity, plan),
    ...blockerNodes(files, activity, plan),
    ...group(t('Memory queries', '记忆查询'), 'database', queries),
    ...fullRead.map((node) => ({ ...node, icon: 'library' })),
    ...optimizationNodes(files, activity, plan),
    ...recipeNodes(files, activity, plan),
  ];
}
