/** What the operations and lookups of plans and receipts return. Types only: `protocol.ts` passes them to the client. */
import type { Static } from '@sinclair/typebox';
import type { Text } from '../../core/language';
import type { StoredPlan } from './ownFile';
import type { PlanInput } from './planInput';
import type { StaleClaim } from '../truth/staleClaims';

export type DevcodexPlanInput = Static<typeof PlanInput>;

/** A plan as it is printed: the stored plan, plus the baseline that it delivers. */
export type DevcodexPlan = StoredPlan & {
  readonly baselineContext: { readonly effectiveConfig: object; readonly readme: { readonly content: string } };
};

export interface DevcodexFeatureDecision {
  readonly optimizationAllowed: boolean;
  readonly reasonCode: string;
}

export type DevcodexFallbackReason =
  'low-confidence' | 'no-supported-heading' | 'required-query-missing-or-ambiguous' | 'required-section-over-budget';

export interface DevcodexSectionReceipt {
  readonly schemaVersion: 'ProfileSectionLoadReceiptV1';
  readonly file: string;
  readonly sourceDigest: string;
  readonly fullBytes: number;
  readonly selectedBytes: number;
  readonly matchedHeadings: readonly {
    readonly query: string;
    readonly title: string;
    readonly level: number;
    readonly line: number;
    readonly matchType: 'exact' | 'normalized-contains';
  }[];
  readonly missing: readonly string[];
  readonly ambiguous: readonly { readonly query: string; readonly headings: readonly string[] }[];
  readonly deferredSections: readonly { readonly query: string; readonly bytes: number; readonly required: boolean }[];
  readonly completion: 'complete' | 'partial' | 'fallback-full';
  readonly fallbackReason: DevcodexFallbackReason | null;
}

export interface DevcodexRecoveryCall {
  readonly query: string;
  readonly status: 'replayable' | 'heading-missing' | 'heading-ambiguous';
  /** The arguments of `agent-contracts`, `load` first. */
  readonly args: readonly string[] | null;
}

export interface DevcodexRecovery {
  readonly schemaVersion: 'ProfileRouteRecoveryRecipeV1';
  readonly files: readonly {
    readonly schemaVersion: 'ProfileSectionRecoveryRecipeV1';
    readonly file: string;
    readonly sourceDigest: string;
    readonly satisfiedQueries: readonly string[];
    readonly blockedQueries: readonly string[];
    readonly calls: readonly DevcodexRecoveryCall[];
  }[];
}

/** The status of our own receipt. It never claims completion: we know what we printed, not what a model saw. */
export type DevcodexOwnStatus = 'blocked' | 'stale' | 'delivered' | 'planned' | 'partial';

export interface DevcodexLoad {
  readonly planId: string | null;
  readonly bindingStatus: 'request-bound' | 'legacy-unbound';
  readonly completion: 'complete' | 'partial';
  readonly truncated: boolean;
  readonly loadedFiles: readonly string[];
  readonly deferredFiles: readonly string[];
  readonly usedBytes: number;
  readonly maxBytes: number;
  readonly files: readonly {
    readonly file: string;
    readonly sourceLayer: string;
    readonly body: string;
    readonly digest: string;
    /** The lines of `body` that the repository contradicts. */
    readonly staleClaims: readonly StaleClaim[];
  }[];
  readonly sectionReceipts: readonly DevcodexSectionReceipt[];
  readonly recovery: DevcodexRecovery | null;
  readonly featureDecision: DevcodexFeatureDecision;
  readonly optimizationFallback: 'full-profile-file' | null;
  readonly receipt: {
    readonly status: DevcodexOwnStatus;
    readonly missingFiles: readonly string[];
    readonly bodyObserved: false;
  } | null;
  readonly profileTrustState: 'unreconciled';
}

export type DevcodexOrigin = 'devcodex' | 'own';
export type DevcodexVerdict =
  'contradicted' | 'blocked' | 'stale' | 'unverified' | 'complete' | 'delivered' | 'incomplete';

export interface DevcodexSourceStanding {
  readonly sourceId: string;
  readonly satisfied: boolean;
  readonly freshness: 'fresh' | 'stale' | 'unknown';
  readonly evidence: 'hook' | 'server' | 'cache' | 'delivered' | 'none';
}

/** A receipt as `receipts` lists it. What DevCodex did not record is `null`. */
export interface DevcodexReceipt {
  readonly origin: DevcodexOrigin;
  readonly file: string;
  readonly project: string | null;
  readonly contextEpoch: string | null;
  readonly planId: string | null;
  readonly status: string | null;
  readonly verdict: DevcodexVerdict;
  readonly problems: readonly string[];
  readonly missingSourceIds: readonly string[];
  readonly staleSourceIds: readonly string[];
  /** Only for our own receipts: the README, the configuration or the list of files has changed since the plan. */
  readonly baselineChanged?: boolean;
  readonly sources: readonly DevcodexSourceStanding[];
}

/** An operation's input, with the folder to run it in. */
export interface DevcodexCall<Input = object> {
  readonly cwd: string;
  readonly input: Input;
}

/** What `plan unblock` returns. */
export interface DevcodexUnblocked {
  /** The paths that were written. */
  readonly changed: readonly string[];
  /** The names of the files that still block a plan. */
  readonly remaining: readonly string[];
}

type ProjectCall<More = unknown> = DevcodexCall<{ readonly project: string } & More>;

export interface DevcodexLoadCall extends ProjectCall<{
  readonly plan?: string;
  readonly files: readonly string[];
  readonly isFullRead: boolean;
}> {
  /** The name of the tab that shows the text. */
  readonly title: Text;
  /** The paths of the files to load. Their unsaved edits are not loaded. */
  readonly paths: readonly string[];
  /** The paths of the baseline's files. An unsaved edit of one already makes our own plan stale. */
  readonly baselinePaths: readonly string[];
}

/** A task that can be resumed. `name` is what finds it: its name, or its id where another has that name too. */
export interface DevcodexTaskChoice extends ProjectCall<{ readonly name: string }> {
  readonly label: string;
  readonly description: Text;
}

/** The `data` of a node in our views. Its tags say which parts it has. */
export interface DevcodexNodeData {
  /** The request to make again. */
  readonly plan?: DevcodexCall<DevcodexPlanInput>;
  readonly newPlan?: ProjectCall;
  readonly load?: DevcodexLoadCall;
  /** The file to mend, or with no `file` all that block a plan. `replan` makes the blocked plan again. */
  readonly fix?: ProjectCall<{ readonly file?: string }> & { readonly replan?: DevcodexCall<DevcodexPlanInput> };
  /** The project whose own plans can be removed, by its recorded name. */
  readonly clear?: ProjectCall;
  readonly task?: DevcodexTaskChoice;
  readonly project?: { readonly home: string; readonly name: string };
  /** The base's file, then the project's. */
  readonly layers?: readonly [string, string];
  /** A file of the base that the project can take a copy of. */
  readonly inherited?: ProjectCall<{ readonly file: string }>;
  readonly binding?: object;
  /** Two arguments of the document `devcodex-plan`, the earlier first. */
  readonly compare?: readonly [string, string];
  readonly source?: string;
  readonly stateFile?: string;
}

/** Lookup `devcodex.planChoices`. */
export interface DevcodexPlanChoices {
  readonly targets: readonly { readonly label: Text | string; readonly cwd: string; readonly project: string }[];
  readonly intents: readonly {
    readonly name: string;
    readonly label: Text;
    readonly meaning: Text;
    readonly needsChangeTypes: boolean;
  }[];
  readonly changeTypes: readonly string[];
  /** The plain word for each change type. */
  readonly changeLabels: Readonly<Record<string, Text>>;
}

/** Lookup `devcodex.planPreview`: for each list of change types, what a plan would select. */
export interface DevcodexPreviewRequest extends DevcodexCall<DevcodexPlanInput> {
  readonly alternatives: readonly (readonly string[])[];
}
