/** The nodes beneath a plan in its view. Our plans have DevCodex's field names, so one reader serves both. */
import type { Label, TreeNode } from '../../core/features';
import type { Files } from '../../core/files/files';
import { listOf, t } from '../../core/language';
import { DEFAULT_BUDGET } from '../plans/loading/budget';
import { reasonText } from '../plans/planning/reasons';
import { BASELINE_FILES, fileOfSource } from '../plans/sources';
import { numberAt, objectsAt, stringAt, stringsAt, type Fields } from '../model/fields';
import { decideFeature, FEATURES, optimizationStateOf } from '../plans/state/optimization';
import type { Activity } from './activity';
import { withStaleClaims } from './staleClaims';
import { recordedBlockerNodes } from './blockerNodes';
import { bytesText, fact, fileNode, group, joined, leaf } from './nodes';
import {
  CACHE_WORDS,
  CAUSE_WORDS,
  FEATURE_WORDS,
  MODE_WORDS,
  OPTIMIZATION_WORDS,
  plainLayer,
  plainWord,
  QUERY_WORDS,
  RISK_WORDS,
  TIER_WORDS,
} from './plainWords';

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

/** A plan's selected sources, the baseline included. For a shortened plan they have only their names. */
export function selectedSourcesOf(plan: Fields): Source[] {
  const names = (): string[] =>
    stringsAt(plan, 'profile', 'selectedFiles') ??
    (stringsAt(plan, 'mandatorySourceIds') ?? []).flatMap((id) => fileOfSource(id) ?? []);
  return sourcesAt(plan, 'selectedSources') ?? names().map((name) => ({ name }));
}

function targetNodes({ rememberedProject }: Activity, plan: Fields): TreeNode[] {
  const tier = stringAt(plan, 'baselineContext', 'profileTier');
  const mode = stringAt(plan, 'baselineContext', 'mode');
  const risk = stringAt(plan, 'actionEnvelope', 'riskCeiling');
  const facts = [
    ...fact(t('Folder', '目录'), stringAt(plan, 'identity', 'activeRoot'), 'activeRoot'),
    ...fact(t('Tier', '档位'), plainWord(TIER_WORDS, tier), tier),
    ...fact(t('Mode', '模式'), plainWord(MODE_WORDS, mode), mode),
    ...fact(t('Risk', '风险'), plainWord(RISK_WORDS, risk), risk),
    ...fact(t('Context id', '上下文 ID'), stringAt(plan, 'identity', 'contextEpoch'), 'contextEpoch'),
    ...fact(t('Remembered project', '记住的项目'), rememberedProject, 'stickyProject'),
  ];
  const description = joined(plainWord(TIER_WORDS, tier), plainWord(MODE_WORDS, mode));
  return group(t('Target', '目标'), 'target', facts, { description, terms: [tier, mode] });
}

function selectionNodes(files: Files, { target }: Activity, plan: Fields): TreeNode[] {
  const nodeOf = ({ name, layer, bytes, reason }: Source): TreeNode =>
    fileNode(files, target, name, joined(bytes !== undefined && bytesText(bytes), plainLayer(layer), reason), [layer]);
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

function optimizationNodes(files: Files, { target }: Activity, plan: Fields): TreeNode[] {
  if (!target) return [];
  const mode = stringAt(plan, 'executionOptimization', 'mode');
  const state = optimizationStateOf(files, target);
  // A shortened plan may leave the mode out. The mode is then unknown, so no decisions are shown.
  const decisions = (mode === undefined ? [] : FEATURES).map((feature) => {
    const { optimizationAllowed, reasonCode } = decideFeature(feature, state, mode);
    const verdict = optimizationAllowed ? t('on', '开') : t('off', '关');
    return {
      ...leaf(feature, FEATURE_WORDS[feature], verdict, [feature, reasonCode]),
      icon: optimizationAllowed ? 'check' : 'circle-slash',
    };
  });
  const status = stringAt(plan, 'executionOptimization', 'status');
  const cacheStatus = stringAt(plan, 'cacheDecision', 'status');
  const cache = fact(t('Plan cache', '计划缓存'), plainWord(CACHE_WORDS, cacheStatus), cacheStatus);
  return group(t('Optimization', '执行优化'), 'zap', [...decisions, ...cache], {
    description: joined(plainWord(OPTIMIZATION_WORDS, mode), plainWord(OPTIMIZATION_WORDS, status)),
    terms: [mode, status],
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
  const queries = (stringsAt(plan, 'memory', 'requiredQueries') ?? []).map((name) =>
    leaf(name, plainWord(QUERY_WORDS, name) ?? name, undefined, [name]),
  );
  const recorded = stringAt(plan, 'fullReadReason')?.trim();
  const reason = plainWord(CAUSE_WORDS, recorded) || t('no reason is recorded', '未记录原因');
  const fullRead = fact(t('Full read', '全量读取'), plan.fullRead === true ? reason : undefined, recorded);
  return [
    ...recordedBlockerNodes(files, activity.target, plan),
    ...targetNodes(activity, plan),
    ...selectionNodes(files, activity, plan),
    ...group(t('Memory queries', '记忆查询'), 'database', queries),
    ...fullRead.map((node) => ({ ...node, icon: 'library' })),
    ...optimizationNodes(files, activity, plan),
    ...recipeNodes(files, activity, plan),
  ];
}
