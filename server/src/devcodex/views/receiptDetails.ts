/** What lies beneath a receipt in its view. */
import type { Label, TreeNode } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t, type Text } from '../../core/language';
import type { Finding } from '../../core/rules/rule';
import type { Target } from '../model/layout/target';
import type { DevcodexSourceStanding } from '../plans/api';
import type { Assessment } from '../rules/state/assessment';
import { fileOfSource, partsOf } from '../plans/sources';
import { objectsAt, stringAt, valueAt } from '../model/fields';
import type { SessionRecord } from '../plans/state/hookState';
import type { Observation } from '../plans/state/receipt';
import type { OwnRecord } from '../plans/stored/store';
import { ageOf, bytesText, fact, fileNode, group, joined, leaf, WARNING_COLOR, type Terms } from './nodes';
import { CAUSE_WORDS, OUTCOME_WORDS, plainWord, QUERY_WORDS } from './plainWords';
import { BASELINE_CHANGED } from '../plans/wording';
import { selectedSourcesOf } from './planDetails';

/** How many observations are shown, which is as many as DevCodex itself keeps. */
const MAX_OBSERVATIONS = 100;

const EVIDENCE: Readonly<Record<DevcodexSourceStanding['evidence'], Text>> = {
  hook: t('seen by a hook', 'Hook 已观测'),
  server: t('sent by the server', '服务端已发送'),
  cache: t('from a cache', '来自缓存'),
  delivered: t('delivered', '已交付'),
  none: t('not read', '未读取'),
};

const FRESHNESS: Readonly<Record<DevcodexSourceStanding['freshness'], Text>> = {
  fresh: t('unchanged', '未变化'),
  stale: t('changed since', '此后已变化'),
  unknown: t('freshness unknown', '无法判断是否变化'),
};

function sourceNode(
  files: Files,
  target: Target | undefined,
  sourceId: string,
  description: Label,
  terms: Terms = [],
): TreeNode {
  const name = fileOfSource(sourceId);
  if (name !== undefined) return fileNode(files, target, name, description, terms);
  const label = plainWord(QUERY_WORDS, sourceId.replace(/^memory:/, '')) ?? sourceId;
  return leaf(sourceId, label, description, [sourceId, ...terms]);
}

function bytesOf(assessment: Assessment, sourceId: string): Label | undefined {
  const name = fileOfSource(sourceId);
  let given: number | undefined;
  let full: number | undefined;
  if (assessment.origin === 'own') {
    const delivery = assessment.record.receipt.deliveries.find(({ file }) => file === name);
    given = delivery?.deliveredBytes;
    full = delivery?.fullBytes;
  } else {
    given = assessment.record.receipt.deciding.get(sourceId)?.bytes;
    // A configuration is delivered as a value, which the size of its files says nothing about.
    const planned = name?.endsWith('.json') ? [] : selectedSourcesOf(assessment.record.plan ?? {});
    full = planned.find((source) => source.name === name)?.bytes;
  }
  if (given === undefined) return undefined;
  return full === undefined ? bytesText(given) : t(`${given} of ${bytesText(full)}`, `${given} / ${bytesText(full)}`);
}

function standingNode(files: Files, assessment: Assessment, standing: DevcodexSourceStanding): TreeNode {
  const { sourceId, satisfied, freshness, evidence } = standing;
  const isStale = freshness === 'stale';
  const { target } = assessment;
  const name = fileOfSource(sourceId);
  const isJudged = isStale || (satisfied && name !== undefined);
  const isDeleted = isStale && target && name !== undefined && partsOf(files, target, name).length === 0;
  const change = isDeleted ? t('deleted since', '此后已删除') : FRESHNESS[freshness];
  const description = joined(isJudged && change, EVIDENCE[evidence], bytesOf(assessment, sourceId));
  return {
    ...sourceNode(files, target, sourceId, description),
    icon: isDeleted ? 'diff-removed' : isStale ? 'diff-modified' : satisfied ? 'check' : 'circle-large-outline',
    color: isStale ? WARNING_COLOR : undefined,
  };
}

function problemNode({ rule, message, severity, path, span }: Finding): TreeNode {
  return { ...leaf(`${rule} ${message.en}`, message, undefined, [rule]), icon: severity, location: { path, span } };
}

export function observationNodes(
  files: Files,
  target: Target | undefined,
  observations: readonly Observation[],
): TreeNode[] {
  return observations.slice(-MAX_OBSERVATIONS).map(({ sourceId, outcome, satisfies, evidence, bytes }, index) => {
    const description = joined(
      plainWord(OUTCOME_WORDS, outcome),
      satisfies && EVIDENCE[evidence],
      bytes !== undefined && bytesText(bytes),
    );
    const icon = satisfies ? 'eye' : outcome === 'attempted' ? 'ellipsis' : 'eye-closed';
    return { ...sourceNode(files, target, sourceId, description, [outcome]), id: String(index), icon };
  });
}

function sessionHistory(files: Files, target: Target | undefined, { receipt }: SessionRecord): TreeNode[] {
  const { fields, observations = [] } = receipt;
  const escalations = (objectsAt(fields, 'escalations') ?? []).slice(-MAX_OBSERVATIONS).map((each, index) => {
    const terms = [...new Set(['trigger', 'reason', 'action'].flatMap((key) => stringAt(each, key) || []))];
    const [cause = '', ...rest] = terms.map((term) => plainWord(CAUSE_WORDS, term));
    return leaf(String(index), cause, joined(...rest), terms);
  });
  const isReused = valueAt(fields, 'delivery', 'reused') === true;
  const reuse = [
    ...fact(t('Earlier plan', '先前的计划'), stringAt(fields, 'reuseFrom', 'planId')),
    ...fact(
      t('Delivery reused', '复用了交付'),
      isReused ? t('yes', '是') : '',
      stringAt(fields, 'delivery', 'reasonCode'),
    ),
  ];
  return [
    ...group(t('Observations', '观测'), 'list-ordered', observationNodes(files, target, observations), {
      description: String(observations.length),
    }),
    ...group(t('Escalations', '升级'), 'arrow-up', escalations),
    ...group(t('Reuse', '复用'), 'sync', reuse),
  ];
}

function ownHistory(files: Files, target: Target | undefined, { plan, receipt }: OwnRecord): TreeNode[] {
  const deliveries = receipt.deliveries.map(({ file, deliveredBytes, loadedAt }) =>
    fileNode(files, target, file, joined(bytesText(deliveredBytes), ageOf(Date.parse(loadedAt)))),
  );
  return [
    ...group(t('Deliveries', '交付'), 'list-ordered', deliveries, { description: String(deliveries.length) }),
    ...group(
      t('Escalations', '升级'),
      'arrow-up',
      fact(t('Load refused', '加载被拒绝'), plainWord(CAUSE_WORDS, receipt.staleCode), receipt.staleCode),
    ),
    ...group(t('Reuse', '复用'), 'sync', fact(t('Same content as', '内容相同的计划'), plan.reuseFrom?.planId)),
  ];
}

export function receiptDetails(files: Files, assessment: Assessment): TreeNode[] {
  const { target, findings, sources, baselineChanged } = assessment;
  const baseline = { ...leaf('baseline', BASELINE_CHANGED), icon: 'diff-modified', color: WARNING_COLOR };
  return [
    ...(baselineChanged ? [baseline] : []),
    ...findings.map(problemNode),
    ...sources.map((standing) => standingNode(files, assessment, standing)),
    ...(assessment.origin === 'own'
      ? ownHistory(files, target, assessment.record)
      : sessionHistory(files, target, assessment.record)),
  ];
}
