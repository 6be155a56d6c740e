/** The shapes that the client sees. Paths are relative to the working directory unless a comment says otherwise. */

export type CsfRole = 'owner' | 'cos' | 'dev';
/** An AI role, and the inbox that it owns. */
export type CsfBox = 'cos' | 'dev';
export type CsfType = 'assign' | 'notice' | 'heads-up';
export type CsfVerdict = 'ok' | 'changed' | 'rejected';
export type CsfState = 'open' | 'answered' | 'closing' | 'held' | 'closed';

export interface CsfEntryJson {
  readonly id: string;
  readonly number: number;
  readonly line: number;
  readonly type: CsfType;
  /** A role id, or an extra role as written. So are `to` and `turn`. */
  readonly from: string;
  readonly to: string;
  readonly subject: string;
  readonly acceptance: boolean;
  readonly state: CsfState;
  readonly turn: string | null;
  readonly verdict: CsfVerdict | null;
  readonly replies: number;
  readonly marks: number;
}

export interface CsfBoxJson {
  readonly box: CsfBox;
  readonly file: string;
  readonly active: number;
  readonly limit: number;
  readonly next: number;
  readonly entries: readonly CsfEntryJson[];
}

export interface CsfList {
  readonly root: string;
  readonly boxes: readonly CsfBoxJson[];
}

/** `id` and `number` are null for an item sent to Owner. */
export interface CsfSent {
  readonly id: string | null;
  readonly number: number | null;
  readonly file: string;
  readonly line: number;
}

export interface CsfSwept {
  readonly swept: readonly string[];
  readonly log: string | null;
  readonly dryRun: boolean;
}

export interface CsfInitialized {
  readonly root: string;
  readonly created: readonly string[];
}

export interface CsfReviewed {
  readonly findings: readonly {
    readonly file: string;
    readonly line: number;
    readonly rule: string;
    readonly severity: string;
    readonly message: string;
  }[];
}

/** The argument of the client's inbox commands. The client asks for whatever is missing. */
export interface CsfTarget {
  /** Absolute. */
  readonly root: string;
  readonly box?: CsfBox;
  /** An entry's id, such as `dev:7`. */
  readonly id?: string;
  /** For Send: the progress row whose acceptance is to be requested. */
  readonly acceptance?: string;
}

export type CsfAction = 'reply' | 'close' | 'hold' | 'release' | 'sweep';

/** An item of the lookup `csf.roots`. */
export interface CsfRootChoice {
  /** Absolute. */
  readonly root: string;
  readonly label: string;
  readonly boxes: readonly CsfBox[];
}

/** An item of the lookup `csf.entries`, which is asked about a root and an action. */
export interface CsfEntryChoice extends CsfEntryJson {
  /** The roles for which the action would not be refused. */
  readonly actors: readonly CsfRole[];
  /** Whether a reply by the recipient must carry a verdict. */
  readonly owesVerdict: boolean;
}
