/** How DevCodex's releases differ. To follow a new release, add its row, and its keys to `configSchema.ts`. */

/** Where the server records what it sent. */
export interface LedgerFormat {
  /** Its folder in `context-source-observations`. */
  readonly folder: string;
  readonly schemaVersion: string;
}

export interface SearchLimit {
  readonly tasks: number;
  /** The size of all tasks together: their identities, sessions, archive marks and confirmed documents. */
  readonly mebibytes: number;
}

/** How a task is found by its name. */
export interface TaskRules {
  /** The `schemaVersion` that the release writes to a task's `task.json`. */
  readonly identity: string;
  /** Among open tasks, the first of these that matches decides. */
  readonly matchOrder: readonly ('name' | 'folder' | 'alias')[];
  /** Whether a task with no `sessions.md` is refused. */
  readonly needsSessions: boolean;
  /** Which confirmed documents must be unchanged. */
  readonly confirmations: 'all' | 'last';
  /** How much the release searches, in one project and in a whole workspace. */
  readonly limits?: { readonly project: SearchLimit; readonly workspace: SearchLimit };
}

export interface Release {
  /** The newest release of which this row is known to be true. It also stands for those since the row above. */
  readonly version: string;
  /** `two-levels`: an overlay's `extensions.devcodex` replaces the base's entirely. */
  readonly merge: 'two-levels' | 'deep';
  /** The keys of `extensions.devcodex` that the row above does not read. */
  readonly newPolicies: readonly string[];
  readonly ledgers: readonly LedgerFormat[];
  readonly tasks: TaskRules;
}

const LEDGER_V1 = { folder: 'v1', schemaVersion: 'ContextSourceObservationLedgerV1' };
const LEDGER_V3 = { folder: 'v3', schemaVersion: 'ContextSourceObservationLedgerV3' };
const LEDGER_V4 = { folder: 'v4', schemaVersion: 'ContextSourceObservationLedgerV4' };

/** The known releases, oldest first. */
export const RELEASES: readonly [Release, ...Release[]] = [
  {
    version: '1.17.11',
    merge: 'two-levels',
    newPolicies: ['autoAliases', 'concurrency', 'executionOptimization', 'workflowCompletion'],
    ledgers: [LEDGER_V1, LEDGER_V3],
    tasks: {
      identity: 'TaskIdentityV1',
      // This release matches a folder's name only for a task with no other name. Trying it last finds the same tasks.
      matchOrder: ['name', 'alias', 'folder'],
      needsSessions: false,
      confirmations: 'all',
      limits: { project: { tasks: 500, mebibytes: 4 }, workspace: { tasks: 2000, mebibytes: 16 } },
    },
  },
  {
    version: '1.20.7',
    merge: 'deep',
    newPolicies: ['git', 'taskRecovery', 'workflowRouting', 'language'],
    ledgers: [LEDGER_V1, LEDGER_V3, LEDGER_V4],
    tasks: {
      identity: 'TaskIdentityV2',
      matchOrder: ['name', 'folder', 'alias'],
      needsSessions: true,
      confirmations: 'last',
    },
  },
];

export const OLDEST_RELEASE = RELEASES[0];
export const NEWEST_RELEASE = RELEASES.at(-1) ?? OLDEST_RELEASE;

/** Compares two versions `X.Y.Z`: negative when `a` is older, and 0 when they are equal. */
export function compareVersions(a: string, b: string): number {
  const others = b.split('.').map(Number);
  return (
    a
      .split('.')
      .map((part, index) => Number(part) - (others[index] ?? 0))
      .find((difference) => difference !== 0) ?? 0
  );
}

/** The row of a version `X.Y.Z`. Undefined for a release that is newer than all of them. */
export function releaseOf(version: string): Release | undefined {
  return RELEASES.find((release) => compareVersions(version, release.version) <= 0);
}

/** The last release that does not read a key of `extensions.devcodex`. Undefined when all of them do. */
export function lastReleaseWithout(policy: string): Release | undefined {
  return RELEASES[RELEASES.findIndex(({ newPolicies }) => newPolicies.includes(policy)) - 1];
}
