/** What a receipt is worth now, whoever wrote it. */
import { sha256 } from '../../../core/digest';
import { query, type Files } from '../../../core/files/files';
import { compareStrings } from '../../../core/paths';
import { findingOf, type Finding, type Rule } from '../../../core/rules/rule';
import type { Target } from '../../model/layout/target';
import type { DevcodexSourceStanding, DevcodexVerdict } from '../../plans/api';
import type { Delivery } from '../../plans/ownFile';
import { baselineDigestOf } from '../../plans/planning/baseline';
import { configBody, partsOf, recordedTarget, sourceIdOf } from '../../plans/sources';
import { stringAt, timeAt } from '../../model/fields';
import { staleIdsOf } from '../../plans/state/freshness';
import type { SessionRecord } from '../../plans/state/hookState';
import { ownStatus } from '../../plans/stored/status';
import type { OwnRecord } from '../../plans/stored/store';
import { isConfigName } from '../../upstream/names';
import * as planRules from './planRules';
import * as receiptRules from './receiptRules';
import { recordSubject, type RecordSubject } from './subject';

const RECORD_RULES: readonly Rule<RecordSubject>[] = Object.values({ ...receiptRules, ...planRules });

interface Judged {
  readonly target: Target | undefined;
  readonly time: number | undefined;
  readonly contextEpoch: string | undefined;
  readonly planId: string | undefined;
  readonly status: string | undefined;
  readonly verdict: DevcodexVerdict;
  /** The findings, at the rules' own severities: settings change what `check` reports, not a receipt's verdict. */
  readonly findings: readonly Finding[];
  readonly sources: readonly DevcodexSourceStanding[];
  /** For our own receipt: the README, the configuration or the list of files is no longer what the plan delivered. */
  readonly baselineChanged?: boolean;
}

export type Assessment = Judged &
  (
    | { readonly origin: 'devcodex'; readonly record: SessionRecord }
    | { readonly origin: 'own'; readonly record: OwnRecord }
  );

/** The worst negative verdict that applies, whether or not the receipt claims success. Undefined if none does. */
function doubtAbout(
  { status, findings, sources, baselineChanged }: Pick<Judged, 'status' | 'findings' | 'sources' | 'baselineChanged'>,
  exitCondition: unknown,
): DevcodexVerdict | undefined {
  if (findings.some(({ severity }) => severity === 'warning')) return 'contradicted';
  if (status === 'blocked' || exitCondition === 'blocked') return 'blocked';
  if (status === 'stale' || baselineChanged || staleIdsOf(sources).length > 0) return 'stale';
  return status === 'unverified' ? status : undefined;
}

export function assessSession(files: Files, home: string, record: SessionRecord): Assessment {
  const subject = recordSubject(files, home, record);
  const findings: Finding[] = [];
  for (const rule of RECORD_RULES) rule.check?.(subject, (report) => findings.push(findingOf(rule, report)));
  const { target, sources } = subject;
  const { status, fields, claimsCompletion } = record.receipt;
  const holds = claimsCompletion && sources.every(({ satisfied }) => satisfied);
  return {
    origin: 'devcodex',
    record,
    target,
    time: record.time,
    contextEpoch: stringAt(fields, 'contextEpoch'),
    planId: stringAt(fields, 'planId'),
    status,
    verdict:
      doubtAbout({ status, findings, sources }, record.plan?.exitCondition) ?? (holds ? 'complete' : 'incomplete'),
    findings,
    sources,
  };
}

const textDigest = query((files, path): string | undefined => {
  const file = files.read(path);
  return file && sha256(file.text);
});

function bodyDigest(files: Files, target: Target, name: string): string | undefined {
  if (isConfigName(name)) return sha256(configBody(files, target, name));
  const [file] = partsOf(files, target, name);
  return file && textDigest(files, file.path);
}

function ownStanding(files: Files, target: Target | undefined, name: string, given?: Delivery): DevcodexSourceStanding {
  const satisfied = given?.isDelivered === true;
  const wasRead = given !== undefined && (satisfied || given.deliveredBytes > 0);
  const hasChanged = wasRead && target !== undefined && bodyDigest(files, target, name) !== given.digest;
  return {
    sourceId: sourceIdOf(name),
    satisfied,
    freshness: hasChanged ? 'stale' : satisfied && target ? 'fresh' : 'unknown',
    evidence: satisfied ? 'delivered' : 'none',
  };
}

export function assessOwn(files: Files, home: string, record: OwnRecord): Assessment {
  const { plan, receipt } = record;
  const target = recordedTarget(files, home, plan.identity.project);
  const deliveries = new Map(receipt.deliveries.map((delivery) => [delivery.file, delivery]));
  const sources = plan.profile.selectedFiles
    .toSorted(compareStrings)
    .map((name) => ownStanding(files, target, name, deliveries.get(name)));
  const status = ownStatus(plan, receipt);
  const baselineChanged =
    target !== undefined && baselineDigestOf(files, target) !== plan.baselineContext.baselineDigest;
  const judged = { status, findings: [], sources, baselineChanged };
  return {
    ...judged,
    origin: 'own',
    record,
    target,
    time: timeAt(plan, 'createdAt'),
    contextEpoch: plan.identity.contextEpoch,
    planId: plan.planId,
    verdict: doubtAbout(judged, plan.exitCondition) ?? (status === 'delivered' ? status : 'incomplete'),
  };
}
