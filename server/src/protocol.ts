/** Our own LSP requests. The client bundles this file, so it must stay light. */
import { CORE_GLOBS } from './core/fileGlobs';
import { CSF_GLOBS } from './csf/globs';
import { DEVCODEX_GLOBS } from './devcodex/globs';
import { PROFILE_GLOBS } from './profile/globs';

export { HOST_NAMES, HOSTS, type HostName } from './core/agents/hosts';
export { messageOf } from './core/errors';
export { languageOf, localize, t, type Language, type Text } from './core/language';
export type { DiagnosticJson } from './core/rules/diagnostic';
export type { RuleJson } from './core/rules/explanation';

// What operations return and lookups answer, for the client's commands.
export type * from './csf/api';
export type * from './devcodex/api';
export type * from './devcodex/plans/api';
export type * from './profile/api';
export type * from './profile/runner/api';
export type * from './profile/testing/api';

export const FILE_GLOBS = [CORE_GLOBS, PROFILE_GLOBS, DEVCODEX_GLOBS, CSF_GLOBS];

export interface InitializationOptions {
  /** True for our VS Code client, which has the `agentContracts.*` commands and answers `SAVE` and `REVERT`. */
  readonly ownClient?: boolean;
  /** Whether operations may run workspace code. */
  readonly trusted?: boolean;
  /** `en` or `zh-CN`, in place of the client's locale. */
  readonly language?: string;
}

export interface RefusalJson {
  readonly code: string;
  readonly message: string;
  readonly [detail: string]: unknown;
}

interface RangeJson {
  readonly start: { readonly line: number; readonly character: number };
  readonly end: { readonly line: number; readonly character: number };
}

/** A `TreeNode` of the engine, in the client's language. */
export interface TreeNodeJson {
  readonly id: string;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  readonly icon?: string;
  readonly color?: string;
  readonly tags?: readonly string[];
  readonly data?: unknown;
  readonly location?: { readonly uri: string; readonly range: RangeJson };
  readonly command?: { readonly title: string; readonly command: string; readonly arguments?: readonly unknown[] };
  readonly children?: readonly TreeNodeJson[];
  readonly expanded?: boolean;
}

export interface TreeJson {
  readonly nodes: readonly TreeNodeJson[];
  readonly badge?: { readonly value: number; readonly tooltip: string };
}

export interface Status {
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
  /** Whether the workspace has a file of each family, by id. A name alone, such as `CONTEXT.md`, is not enough. */
  readonly families: Readonly<Record<string, boolean>>;
  /** The URIs of the documents that lack what an agent has since written to their files. */
  readonly changedOnDisk: readonly string[];
}

/** From the client to the server: each method's parameters and result. */
export interface Requests {
  /**
   * Runs an operation, such as `inbox send`. Progress is reported under `workDoneToken`. `unsaved` has the URIs
   * of the documents in which its edits are not on the disk yet.
   */
  'agentContracts/run': {
    params: { name: string; input: unknown; cwd: string; workDoneToken?: string };
    result: { result: unknown; text: string; failed: boolean; unsaved: string[] } | { error: RefusalJson };
  };
  'agentContracts/tree': { params: { view: string; settings?: unknown }; result: TreeJson };
  'agentContracts/document': { params: { kind: string; argument: string }; result: string };
  'agentContracts/lookup': {
    params: { name: string; argument?: unknown };
    result: { result: unknown } | { error: RefusalJson };
  };
}

/** A notification from the server, with a `Status`: files changed and were checked, so views should ask again. */
export const DID_CHECK = 'agentContracts/didCheck';
/** A request from the server, with `{uri}`: save a document that had no unsaved text before we edited it. */
export const SAVE = 'agentContracts/save';
/** A request from the server, with `{uri, version}`: reload that version of a document from the disk. True if done. */
export const REVERT = 'agentContracts/revert';

export const DOCUMENT_SCHEME = 'agent-contracts';
export const FIX_ALL_KIND = 'source.fixAll.agentContracts';
/** The kind of document that explains a rule. Its argument is the rule's id. */
export const RULE_DOCUMENT = 'rule';

/** The commands that the server runs for `workspace/executeCommand`. */
export const SERVER_COMMANDS = {
  /** Takes the pending fix that the server put into a code action. */
  applyFix: 'agentContracts.server.applyFix',
  /** Takes a document's URI. */
  fixAll: 'agentContracts.server.fixAll',
  /** Takes a document's URI, and merges what agents wrote to its file into its unsaved text. */
  mergeFromDisk: 'agentContracts.server.mergeFromDisk',
  /** Takes a rule's id. */
  explain: 'agentContracts.server.explain',
};

/** The context key that our client sets once an operation has succeeded. */
export function ranKey(operation: string): string {
  return `agentContracts.ran.${operation.replaceAll(' ', '.')}`;
}

/** Breaks up Markdown links, because a VS Code notification would make a link of a user's `[text](command:…)`. */
export function withoutLinks(message: string): string {
  return message.replaceAll('](', ']\u200B(');
}
