import type { TObject } from '@sinclair/typebox';
import type { AgentSupport } from './agentSupport';
import type { Diagnostic } from './rules/diagnostic';
import type { Features } from './features';
import type { Files } from './files/files';
import type { FileStore } from './files/fileStore';
import type { Text } from './language';
import type { Operation, OperationContext } from './operation';
import type { Versions } from './text/mergeLines';
import type { Checker, Rule } from './rules/rule';
import type { Span, TextFile } from './text/textFile';

/** The arguments of `check --as ROLE`. */
export interface RoleCheckRequest {
  readonly role: string;
  readonly staged?: boolean;
  readonly since?: string;
  /** The root whose rules apply to the paths outside every root, as the user wrote it. */
  readonly root?: string;
  /** The paths that were named. Empty for all changes. */
  readonly paths: readonly string[];
}

/** What the next commit would hold. */
export interface StagedFiles {
  readonly files: FileStore;
  /** True for a file that can be read but is no part of the commit, such as an ignored one. */
  readonly isLeftOut: (path: string) => boolean;
}

/** A family of files. To add a family, make a folder that exports this object, and list it in `families.ts`. */
export interface Family {
  /** The prefix of its rule ids, and its section in the settings. */
  readonly id: string;
  readonly title: Text;
  /** Whether a file may be ours, by its path alone. Called for every file of the workspace, so it must be cheap. */
  claims(path: string, name: string): boolean;
  /** Folders of ours, in which a name such as `build` or `out` is no build output. */
  readonly homes?: readonly string[];
  readonly settings: TObject;
  /** The exports of the family's generated `rules/index.ts`. */
  readonly rules: Readonly<Record<string, Rule>>;
  /** Checkers for the family's free-form files, which only the `core/*` rules look at. */
  readonly checkersWithoutRules?: readonly Checker[];
  /** Merges what an agent wrote on disk (`ours`) with the editor's unsaved text (`theirs`). */
  mergeUnsaved?(files: Files, versions: Versions<TextFile>): Promise<{ text: string; conflicts: number }>;
  /** Checks git's changes against what a role may write. The committed settings are already applied to the result. */
  roleCheck?(request: RoleCheckRequest, context: OperationContext): Promise<Diagnostic[]>;
  /** The staged files of the repository around a path. */
  staged?(files: Files, path: string): Promise<StagedFiles>;
  /** For a file that is neither JSON nor Markdown: where its comments are, and where it nests past the limit. */
  readonly syntax?: {
    comments(files: Files, path: string): readonly Span[];
    tooDeepAt(files: Files, path: string): number | undefined;
  };
  /** The files that are checked as a part of `path`. A check of `path` reports their findings too. */
  partsOf?(files: Files, path: string): readonly string[];
  /** The spans of a claimed file that a quoted source line must mask. It must work on a file that does not parse. */
  secrets?(file: TextFile): readonly Span[];
  /** Loads the editor features on first use, so that `check` does not pay for them. Their results are joined. */
  features(): Promise<readonly Features[]>;
  agents?(): Promise<AgentSupport>;
  operations(): Promise<readonly Operation[]>;
}
