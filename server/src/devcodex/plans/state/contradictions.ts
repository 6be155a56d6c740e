/** Finds where a session's record contradicts itself. Nothing here reads a profile. */
import { LOCAL_CONFIG } from '../../upstream/names';
import { fileOfSource } from '../sources';
import { stringAt, stringsAt, valueAt, type Fields } from '../../model/fields';
import type { SessionRecord } from './hookState';
import { isSatisfied, type Receipt } from './receipt';

/** Keys that lead from `contextAcquisition` to a property. */
export type KeyPath = readonly string[];

/** Why a receipt does not hold. A record has at most one: the first that applies, in this order. */
export type Contradiction =
  | { readonly kind: 'binding-mismatch'; readonly at: KeyPath; readonly found: string; readonly planned: string }
  | { readonly kind: 'unbound-complete'; readonly cause: 'plan' | 'binding' | 'mode' | 'read' }
  | { readonly kind: 'memory-only' }
  | { readonly kind: 'evidence-missing' | 'cache-only'; readonly sourceIds: readonly string[] };

/** Each part of a binding, with where the plan and the receipt keep it. */
const BOUND: readonly { readonly key: string; readonly inPlan: KeyPath; readonly inReceipt: KeyPath }[] = [
  { key: 'contextEpoch', inPlan: ['identity'], inReceipt: [] },
  { key: 'planId', inPlan: [], inReceipt: [] },
  { key: 'planContentId', inPlan: [], inReceipt: [] },
  { key: 'activeRoot', inPlan: ['identity'], inReceipt: ['identity'] },
  { key: 'project', inPlan: ['identity'], inReceipt: ['identity'] },
];

/** A binding's value in the form to compare. Recorded paths may be another machine's, so they are never resolved. */
function comparable(key: string, value: string): string {
  if (key !== 'activeRoot') return value;
  return value.replaceAll('\\', '/').replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

function bindingMismatch({ plan, receipt }: SessionRecord): Contradiction | undefined {
  const places = [
    ...BOUND.map((part) => ({ ...part, at: ['receipt', ...part.inReceipt, part.key] })),
    ...BOUND.map((part) => ({ ...part, at: ['plan', 'contextBinding', part.key] })),
  ];
  for (const { key, inPlan, at } of places) {
    const found = stringAt({ plan, receipt: receipt.fields }, ...at);
    const planned = stringAt(plan, ...inPlan, key);
    if (found === undefined || planned === undefined) continue;
    if (comparable(key, found) !== comparable(key, planned)) return { kind: 'binding-mismatch', at, found, planned };
  }
  return undefined;
}

function unboundCompletion({ plan, receipt, isUnbound }: SessionRecord): Contradiction | undefined {
  const kind = 'unbound-complete';
  if (plan === null) return { kind, cause: 'plan' };
  if (plan?.contextBinding === null) return { kind, cause: 'binding' };
  const mode = stringAt(receipt.fields, 'verificationMode');
  if (mode !== undefined && mode !== 'structured-plan') return { kind, cause: 'mode' };
  if (isUnbound || [...receipt.deciding.values()].some((each) => each.isUnbound)) return { kind, cause: 'read' };
  return undefined;
}

function memoryOnly(receipt: Receipt): Contradiction | undefined {
  const satisfied = [...receipt.deciding.keys()].filter((id) => isSatisfied(receipt, id));
  const hasProfile = satisfied.some((id) => fileOfSource(id) !== undefined);
  return !hasProfile && satisfied.some((id) => id.startsWith('memory:')) ? { kind: 'memory-only' } : undefined;
}

/** Whether a source came from a cache without proof of the same host session and plan content, which reuse needs. */
function isUnfoundedReuse({ fields, deciding, isV1 }: Receipt, sourceId: string): boolean {
  const observation = deciding.get(sourceId);
  if (isV1 || observation?.evidence !== 'cache') return false;
  const reusedContent = stringAt(fields, 'reuseFrom', 'planContentId');
  return !(
    valueAt(fields, 'delivery', 'reused') === true &&
    reusedContent !== undefined &&
    reusedContent === fields.planContentId &&
    observation.hostSessionId &&
    observation.hostSessionId === stringAt(fields, 'identity', 'hostSessionId')
  );
}

function lackOfEvidence({ plan, receipt }: SessionRecord): Contradiction | undefined {
  if (!receipt.observations) return undefined;
  const mandatory = [...new Set(stringsAt(plan, 'mandatorySourceIds'))];
  const missing = mandatory.filter((id) => !isSatisfied(receipt, id));
  if (missing.length > 0) return { kind: 'evidence-missing', sourceIds: missing };
  const cached = mandatory.filter((id) => isUnfoundedReuse(receipt, id));
  return cached.length > 0 ? { kind: 'cache-only', sourceIds: cached } : undefined;
}

export function contradictionOf(record: SessionRecord): Contradiction | undefined {
  const mismatch = bindingMismatch(record);
  if (mismatch || !record.receipt.claimsCompletion) return mismatch;
  return unboundCompletion(record) ?? memoryOnly(record.receipt) ?? lackOfEvidence(record);
}

interface PlanFault {
  readonly kind: 'noReason' | 'localNotRequested' | 'bodiesSkipped';
  readonly at: KeyPath;
}

const PLACES_OF_SKIP: readonly KeyPath[] = [['cacheDecision'], ['reusePolicy', 'computationReuse'], []];

/** The ways in which a plan breaks the protocol. */
export function planFaultsOf(plan: Fields): PlanFault[] {
  const faults: PlanFault[] = [];
  const hasNoReason = plan.fullReadReason === null || stringAt(plan, 'fullReadReason')?.trim() === '';
  if (plan.fullRead === true && hasNoReason) faults.push({ kind: 'noReason', at: ['plan', 'fullRead'] });
  const selectsLocal = stringsAt(plan, 'profile', 'selectedFiles')?.includes(LOCAL_CONFIG);
  if (selectsLocal && valueAt(plan, 'profile', 'configLocalRequested') === false) {
    faults.push({ kind: 'localNotRequested', at: ['plan', 'profile', 'selectedFiles'] });
  }
  const skip = PLACES_OF_SKIP.find((place) => valueAt(plan, ...place, 'bodyDeliverySkipped') === true);
  if (skip) faults.push({ kind: 'bodiesSkipped', at: ['plan', ...skip, 'bodyDeliverySkipped'] });
  return faults;
}
