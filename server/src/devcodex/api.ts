/** The shapes that the client sees. */
import type { Text } from '../core/language';
import type { TaskKind, TaskStatus } from './upstream/tasks';

/** Identifies a target, so that the server can find it again. */
export interface DevcodexProject {
  /** The folder that holds `.devcodex`. */
  readonly home: string;
  /** The project's name, or `__workspace__` for the base alone. */
  readonly name: string;
}

export interface DevcodexChoice extends DevcodexProject {
  readonly label: Text | string;
  readonly hasBase: boolean;
  readonly description: Text | string;
}

/** The result of the lookup `devcodex.projects`. */
export interface DevcodexChoices {
  /** The project of the file that was asked about. */
  readonly active: DevcodexChoice | undefined;
  readonly all: readonly DevcodexChoice[];
}

/** Something of the base that a project may override: a Markdown file, or a key of a configuration. */
export interface DevcodexBaseItem {
  readonly home: string;
  readonly file: string;
  readonly key?: readonly string[];
}

export interface DevcodexInherited extends DevcodexBaseItem {
  readonly label: string;
  readonly description: string;
}

/** What `devcodex override` returns: where the project now has the item. */
export interface DevcodexOverride {
  readonly path: string;
  readonly line: number;
  /** False when the project had it already, and nothing was written. */
  readonly copied: boolean;
}

/** A file that a project has, and the base has too. */
export interface DevcodexLayeredFile {
  readonly project: string;
  readonly name: string;
  readonly base: string;
  readonly own: string;
}

/** A folder in which Create a DevCodex Profile may run. */
export interface DevcodexInitFolder {
  readonly path: string;
  readonly label: string;
  /** The layout that holds there already. `project` is a project of a workspace, which takes the base's profile. */
  readonly holds: 'nothing' | 'profile' | 'workspace' | 'project';
  /** Present when the folder is a project of a workspace. */
  readonly project?: DevcodexProject;
}

export interface DevcodexTask {
  readonly name: string;
  readonly kind: TaskKind;
  /** Relative to the working directory. */
  readonly folder: string;
  readonly status: TaskStatus;
  readonly project: string;
  /** `null` for a task with no valid `task.json`. */
  readonly taskId: string | null;
}

/** What `resume` returns: the task that was named, or with no name all of them. */
export type DevcodexResumed = { readonly task: DevcodexTask } | { readonly tasks: readonly DevcodexTask[] };

export interface DevcodexInitOutcome {
  readonly tier: string;
  /** Relative to the working directory. */
  readonly folder: string;
  readonly created: readonly string[];
  readonly kept: readonly string[];
  /** A kept file that declares another tier, which therefore stays in force. */
  readonly otherTier: { readonly tier: string; readonly file: string; readonly line: number } | null;
  /** The README was kept and does not name the tier, so plans are blocked until it does. */
  readonly readmeLacksTier: boolean;
}
