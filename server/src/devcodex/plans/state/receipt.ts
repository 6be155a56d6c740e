/** A `ContextReadReceipt` of DevCodex's. What it proves is recomputed from its observations, never taken on trust. */
import { numberAt, objectsAt, stringAt, valueAt, type Fields } from '../../model/fields';

const V1 = 'ContextReadReceiptV1';
const V2 = 'ContextReadReceiptV2';
const SUCCESSES = ['baseline-ready', 'observed-success'];
const COMPLETION_CLAIMS = ['relevant-complete', 'completed'];
const FLAGS = ['observable', 'transportSuccess', 'activeRootMatch', 'sourceRefsMatch', 'schemaMatch', 'targetMatch'];

export interface Observation {
  readonly sourceId: string;
  readonly outcome: string | undefined;
  /** Whether the observation can settle its source: it is no mere attempt, and belongs to the call that it names. */
  readonly decides: boolean;
  readonly satisfies: boolean;
  /** `server`: the text was sent, and no hook saw it arrive. `cache`: an earlier delivery was reused. */
  readonly evidence: 'hook' | 'server' | 'cache';
  readonly digest: string | undefined;
  readonly bytes: number | undefined;
  readonly hostSessionId: string | undefined;
  readonly isUnbound: boolean;
}

export interface Receipt {
  /** The receipt's JSON, as it was recorded. */
  readonly fields: Fields;
  readonly isV1: boolean;
  readonly status: string | undefined;
  readonly claimsCompletion: boolean;
  readonly observations: readonly Observation[] | undefined;
  /** The deciding observation of each source that has one. */
  readonly deciding: ReadonlyMap<string, Observation>;
}

/** Whether a receipt, an observation or a state says that its read carried no binding. */
export function saysUnbound(fields: unknown): boolean {
  return [fields, valueAt(fields, 'contextBinding')].some(
    (each) => stringAt(each, 'bindingStatus') === 'legacy-unbound',
  );
}

export function observationOf(fields: Fields, { needsBody }: { readonly needsBody: boolean }): Observation {
  const outcome = stringAt(fields, 'outcome');
  const digest = stringAt(fields, 'contentIdentity', 'digest') || undefined;
  return {
    sourceId: stringAt(fields, 'sourceId') ?? '',
    outcome,
    decides: outcome !== 'attempted' && fields.correlationValid !== false,
    satisfies:
      SUCCESSES.includes(outcome ?? '') &&
      fields.successful === true &&
      FLAGS.every((flag) => fields[flag] !== false) &&
      (!needsBody || (fields.bodyObserved === true && digest !== undefined)),
    evidence: fields.cache === true ? 'cache' : fields.toolCallId === 'mcp-direct' ? 'server' : 'hook',
    digest,
    bytes: numberAt(fields, 'contentIdentity', 'bytes'),
    hostSessionId: stringAt(fields, 'hostSessionId'),
    isUnbound: saysUnbound(fields),
  };
}

/** Reads a recorded receipt. Undefined for a `schemaVersion` that we do not know. */
export function receiptOf(fields: Fields): Receipt | undefined {
  const { schemaVersion } = fields;
  if (schemaVersion !== undefined && schemaVersion !== V1 && schemaVersion !== V2) return undefined;
  const status = stringAt(fields, 'status');
  const needsBody = schemaVersion === V2;
  const observations = objectsAt(fields, 'observations')?.map((each) => observationOf(each, { needsBody }));
  return {
    fields,
    isV1: schemaVersion === V1,
    status,
    claimsCompletion: COMPLETION_CLAIMS.includes(status ?? ''),
    observations,
    deciding: new Map(observations?.filter(({ decides }) => decides).map((each) => [each.sourceId, each])),
  };
}

export function isSatisfied({ deciding }: Receipt, sourceId: string): boolean {
  return deciding.get(sourceId)?.satisfies === true;
}
