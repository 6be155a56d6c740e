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
  /** A role id, or an extra role as it is written. The same holds for `to` and `turn`. */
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
  /** Owner's open items. */
  readonly owner: readonly CsfOwnerItemJson[];
}

/** The result of sending. `id` and `number` are null for an item sent to Owner. */
export interface CsfSent {
  readonly id: string | null;
  readonly number: number | null;
  readonly file: string;
  readonly line: number;
  /** The same message was there already, so nothing was written. */
  readonly duplicate?: true;
}

export interface CsfSwept {
  readonly swept: readonly string[];
  readonly log: string | null;
  readonly dryRun: boolean;
  /** The log did not exist before. */
  readonly created?: true;
}

export interface CsfInitialized {
  readonly root: string;
  readonly created: readonly string[];
}

export interface CsfCheckedChanges {
  readonly findings: readonly {
    readonly file: string;
    readonly line: number;
    readonly rule: string;
    readonly severity: string;
    readonly message: string;
  }[];
  /** The commit that the changes are from. */
  readonly commit: string;
  readonly changes: readonly CsfChangedFile[];
}

export interface CsfChangedFile {
  readonly file: string;
  readonly status: 'added' | 'changed' | 'deleted';
  /** The changed sections of a context. `id` is null outside every section, and `line` for a section that is gone. */
  readonly sections: readonly {
    readonly id: string | null;
    readonly line: number | null;
    readonly isAllowed: boolean;
  }[];
}

/** The argument of the client's inbox commands. The client asks for whatever is missing. */
export interface CsfTarget {
  /** The absolute path of the root's folder. */
  readonly root: string;
  readonly box?: CsfBox;
  /** An entry's id, such as `dev:7`. */
  readonly id?: string;
}

export type CsfAction = 'reply' | 'close' | 'hold' | 'release' | 'sweep';

/** An item of the lookup `csf.roots`. */
export interface CsfRootChoice {
  /** The absolute path of the root's folder. */
  readonly root: string;
  readonly label: string;
  readonly boxes: readonly CsfBox[];
  /** The AI roles that have a context here, and Owner. */
  readonly roles: readonly CsfRole[];
}

/** An item of the lookup `csf.inboxes`, which is asked about a root and perhaps one box. */
export interface CsfInboxChoice {
  readonly box: CsfBox;
  /** The absolute path of the context file. */
  readonly file: string;
  /** The line on which the inbox begins. */
  readonly line: number;
  readonly damagedLine: number | null;
  readonly limit: number;
  readonly active: readonly { readonly id: string; readonly title: string; readonly canBeHeld: boolean }[];
  readonly toSweep: number;
}

/** An item of the lookup `csf.entries`, which is asked about a root and an action. */
export interface CsfEntryChoice extends CsfEntryJson {
  /** The roles for which the action would not be refused. */
  readonly actors: readonly CsfRole[];
  /** Whether a reply by the recipient must carry a verdict. */
  readonly owesVerdict: boolean;
}

export type CsfTaskState = 'designing' | 'blocked' | 'ready' | 'done' | 'accepted';
/** What a role does to a row of the progress table. */
export type CsfTaskStep = 'done' | 'accept' | 'reject';

export interface CsfTaskJson {
  readonly key: string;
  /** The whole first cell. */
  readonly title: string;
  readonly line: number;
  readonly state: CsfTaskState;
  readonly blockedBy: readonly string[];
  /** The row's first link: the file's path if it exists, else the link as written. */
  readonly brief: string | null;
  /** The id of the task's newest acceptance request, which may have been swept. */
  readonly request: string | null;
}

/** The argument of the client's task commands. */
export interface CsfTaskTarget extends CsfTarget {
  /** The row's whole first cell. */
  readonly task?: string;
}

/** An item of the lookup `csf.tasks`, which is asked about a root. */
export interface CsfTaskChoice {
  readonly key: string;
  readonly title: string;
  /** The steps that would not be refused. */
  readonly steps: readonly CsfTaskStep[];
  /** CoS has accepted the task's request, so only the row's ✅ is missing. */
  readonly isAccepted: boolean;
  /** The absolute path of the task's brief. Null when the row links to no file. */
  readonly brief: string | null;
}

export interface CsfOwnerItemJson {
  readonly id: string;
  readonly line: number;
  readonly subject: string;
}

export interface CsfReplyJson {
  readonly by: string;
  readonly verdict: CsfVerdict | null;
  readonly text: string;
}

/** An entry with its full text. For a swept entry, `file` and `line` locate its record in the log. */
export interface CsfShownEntry extends Omit<CsfEntryJson, 'state'> {
  readonly state: CsfState | 'swept';
  readonly file: string;
  readonly body: string;
  readonly thread: readonly CsfReplyJson[];
  /** The whole text below the header. Present if `body` and `thread` miss some words, such as a remark after a mark. */
  readonly asWritten?: string;
  readonly record?: string;
}

export interface CsfShownOwnerItem extends CsfOwnerItemJson, Pick<CsfShownEntry, 'file' | 'body' | 'thread'> {
  readonly state: 'open' | 'closed';
}
