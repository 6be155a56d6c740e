/** What lies beneath a receipt in its view. */
import type { Label, TreeNode } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t, type Text } from '../../core/language';
import type { Finding } from '../../core/rules/rule';
import type { Target } from '../model/layout/target';
import type { DevcodexSourceStanding } from '../plans/api';
import type { Assessment } from '../rules/state/assessment';
import { fileOfSource } from '../plans/sources';
import { objectsAt, stringAt, valueAt } from '../model/fields';
import type { SessionRecord } from '../plans/state/hookState';
import type { Observation } from '../plans/state/receipt';
import type { OwnRecord } from '../plans/stored/store';
import { ageOf, bytesText, fact, fileNode, group, joined, leaf } from './nodes';
import { selectedSourcesOf } from './planDetails';

/** DevCodex itself keeps no more. */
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

function sourceNode(files: Files, target: Target | undefined, sourceId: string, description: Label): TreeNode {
  const name = fileOfSource(sourceId);
  return name === undefined ? leaf(sourceId, sourceId, description) : fileNode(files, target, name, description);
}

function bytesOf(assessment: Assessment, sourceId: string): Label | undefined {
  const name = fileOfSource(sourceId);
  let given: number | undefined, full: number | undefined;
  if (assessment.origin === 'own') {
    const delivery = assessment.record.receipt.deliveries.find(({ file }) => file === name);
    [given, full] = [delivery?.deliveredBytes, delivery?.fullBytes];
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
  const isJudged = isStale || (satisfied && fileOfSource(sourceId) !== undefined);
  const description = joined(isJudged && FRESHNESS[freshness], EVIDENCE[evidence], bytesOf(assessment, sourceId));
  return {
    ...sourceNode(files, assessment.target, sourceId, description),
    icon: isStale ? 'diff-modified' : satisfied ? 'check' : 'circle-large-outline',
    color: isStale ? 'list.warningForeground' : undefined,
  };
}

function problemNode({ rule, message, severity, path, span }: Finding): TreeNode {
  return { ...leaf(`${rule} ${message.en}`, message, rule), icon: severity, location: { path, span } };
}

export function observationNodes(
  files: Files,
  target: Target | undefined,
  observations: readonly Observation[],
): TreeNode[] {
  return observations.slice(-MAX_OBSERVATIONS).map(({ sourceId, outcome, satisfies, evidence, bytes }, index) => {
    const description = joined(outcome, satisfies && EVIDENCE[evidence], bytes !== undefined && bytesText(bytes));
    const icon = satisfies ? 'eye' : outcome === 'attempted' ? 'ellipsis' : 'eye-closed';
    return { ...sourceNode(files, target, sourceId, description), id: String(index), icon };
  });
}

function sessionHistory(files: Files, target: Target | undefined, { receipt }: SessionRecord): TreeNode[] {
  const { fields, observations = [] } = receipt;
  const escalations = (objectsAt(fields, 'escalations') ?? []).slice(-MAX_OBSERVATIONS).map((each, index) => {
    const [trigger = '', reason] = [stringAt(each, 'trigger'), stringAt(each, 'reason')];
    return leaf(
      String(index),
      trigger || (reason ?? ''),
      joined(reason !== trigger && reason, stringAt(each, 'action')),
    );
  });
  const isReused = valueAt(fields, 'delivery', 'reused') === true;
  const reuse = [
    ...fact(t('Earlier plan', '先前的计划'), stringAt(fields, 'reuseFrom', 'planId')),
    ...fact(t('Delivery reused', '复用了交付'), isReused ? (stringAt(fields, 'delivery', 'reasonCode') ?? '✓') : ''),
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
    ...group(t('Escalations', '升级'), 'arrow-up', fact(t('Load refused', '加载被拒绝'), receipt.staleCode)),
    ...group(t('Reuse', '复用'), 'sync', fact(t('Same content as', '内容相同的计划'), plan.reuseFrom?.planId)),
  ];
}

export function receiptDetails(files: Files, assessment: Assessment): TreeNode[] {
  const { target, findings, sources } = assessment;
  return [
    ...findings.map(problemNode),
    ...sources.map((standing) => standingNode(files, assessment, standing)),
    ...(assessment.origin === 'own'
      ? ownHistory(files, target, assessment.record)
      : sessionHistory(files, target, assessment.record)),
  ];
}
