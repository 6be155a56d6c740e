/** The file that holds one of our plans and its receipt. It has no body of a profile file, and no configuration. */
import { Type, type Static, type TNull, type TSchema, type TUnion } from '@sinclair/typebox';
import { oneOf } from '../../core/json/schema';

function orNull<T extends TSchema>(schema: T): TUnion<[T, TNull]> {
  return Type.Union([schema, Type.Null()]);
}

const Word = Type.String({ minLength: 1 });
const Names = Type.Array(Type.String());

export const Binding = Type.Object(
  {
    schemaVersion: Type.Literal('ContextReadBindingV1'),
    contextEpoch: Word,
    planId: Word,
    planContentId: Word,
    activeRoot: Word,
    project: Word,
  },
  { additionalProperties: false },
);
export type Binding = Static<typeof Binding>;

const SourceRef = Type.Object({
  path: Type.String(),
  layer: Type.String(),
  exists: Type.Boolean(),
  size: orNull(Type.Number()),
  mtimeMs: orNull(Type.Number()),
});
export type SourceRef = Static<typeof SourceRef>;

const SOURCE = { sourceId: Word, selector: Word };

/** Our plan. It has DevCodex's field names, so that one view shows both, but a schema name that is not DevCodex's. */
const StoredPlan = Type.Object({
  schemaVersion: Type.Literal('AgentContractsPlanV1'),
  planId: Word,
  planContentId: Word,
  createdAt: Word,
  identity: Type.Object({
    contextEpoch: Word,
    activeRoot: Word,
    project: Word,
    finalIntent: Word,
    confidence: Type.Number(),
    invocationNonce: Word,
  }),
  contextBinding: Binding,
  changeTypes: Names,
  exitCondition: Word,
  fullRead: Type.Boolean(),
  fullReadReason: orNull(Word),
  actionEnvelope: Type.Object({ riskCeiling: Word }),
  profile: Type.Object({
    selectedFiles: Names,
    excludedFiles: Names,
    unclassifiedFiles: Names,
    missingFiles: Names,
    configLocalRequested: Type.Boolean(),
  }),
  selectedSources: Type.Array(
    Type.Object({
      ...SOURCE,
      kind: Word,
      mandatory: Type.Boolean(),
      reason: Word,
      reasonCode: Word,
      sourceLayer: Word,
      sourceRefs: Type.Array(SourceRef),
    }),
  ),
  excludedSources: Type.Array(Type.Object({ ...SOURCE, skipReason: Word, reasonCode: Word })),
  /** The required files that are missing. Unlike `missingFiles`, it may name a file of the baseline. */
  existenceSources: Type.Array(Type.Object({ ...SOURCE, required: Type.Boolean(), exists: Type.Boolean() })),
  memory: Type.Object({ requiredQueries: Names, optionalQueries: Names }),
  baselineContext: Type.Object({ layout: Word, mode: Word, profileTier: Word, baselineDigest: Word }),
  executionOptimization: Type.Object({ mode: Type.String(), status: Word }),
  reuseFrom: orNull(Type.Object({ planId: Word, planContentId: Word })),
});
export type StoredPlan = Static<typeof StoredPlan>;

const Spans = Type.Array(Type.Object({ start: Type.Integer(), end: Type.Integer() }));

/** What the loads under a plan gave of one file. */
const Delivery = Type.Object({
  file: Word,
  /** The digest of the whole body, when it was last loaded. */
  digest: Word,
  fullBytes: Type.Integer(),
  deliveredBytes: Type.Integer(),
  isDelivered: Type.Boolean(),
  /** `given` has the sections that were given, and `owed` those that were deferred and not given since. */
  given: Spans,
  owed: Spans,
  loadedAt: Word,
});
export type Delivery = Static<typeof Delivery>;

const STALE_CODES = ['CONTEXT_BASELINE_STALE', 'PROFILE_SOURCE_CHANGED'] as const;
export type StaleCode = (typeof STALE_CODES)[number];

export const OwnFile = Type.Object({
  version: Type.Literal(1),
  /** Orders the plans of a folder, even if the clock is set back. */
  sequence: Type.Integer(),
  plan: StoredPlan,
  /** The digest of each selected body when the plan was made, by name. The first release stored none. */
  digests: Type.Optional(Type.Record(Type.String(), Word)),
  receipt: Type.Object({
    /** The refusal that made the receipt stale, which every later load gets too. */
    staleCode: Type.Optional(oneOf(STALE_CODES)),
    deliveries: Type.Array(Delivery),
  }),
});
export type OwnFile = Static<typeof OwnFile>;
export type OwnReceipt = OwnFile['receipt'];
