/** What a family offers to editors, in the engine's own terms. The `lsp` door translates. */
import type { Files } from './files/files';
import type { Renaming } from './files/renaming';
import type { Text } from './language';
import type { EditorCommand, Fix } from './rules/rule';
import type { TextEdit } from './text/edits';
import type { Span, TextFile } from './text/textFile';

/** A text, or a string that needs no translation. */
export type Label = Text | string;

/** Markdown. Users' text in it must pass through `markdown/escape`. */
export type Markdown = Label;

export interface Location {
  readonly path: string;
  /** The start of the file, if absent. */
  readonly span?: Span;
}

export interface Reference extends Location {
  /** Left out unless the editor asks for it. */
  readonly isDeclaration?: boolean;
}

export interface Document {
  readonly files: Files;
  readonly file: TextFile;
}

export interface Cursor extends Document {
  readonly offset: number;
}

export interface Completion {
  readonly label: string;
  readonly kind: 'property' | 'value' | 'class' | 'function' | 'keyword' | 'snippet' | 'file' | 'folder' | 'reference';
  /** What it replaces: within one line, and holding the cursor. */
  readonly span: Span;
  /** The label, if absent. */
  readonly text?: string;
  /** The text has `$1` and `${1:name}` stops. Pass users' text in it through `snippetText`. */
  readonly isSnippet?: boolean;
  readonly detail?: Label;
  readonly documentation?: Markdown;
  readonly filterText?: string;
  readonly otherEdits?: readonly TextEdit[];
}

export function snippetText(text: string): string {
  return text.replace(/[$}\\]/g, '\\$&');
}

export interface Hover {
  readonly span: Span;
  readonly markdown: Markdown;
}

export interface DocumentSymbol {
  readonly name: string;
  readonly detail?: Label;
  readonly kind: 'namespace' | 'class' | 'property' | 'function' | 'object' | 'event' | 'key' | 'constant';
  readonly span: Span;
  /** Its name, inside `span`. */
  readonly selection?: Span;
  readonly children?: readonly DocumentSymbol[];
}

/** With an empty `command`, it is only a label. */
export interface CodeLens extends EditorCommand {
  readonly span: Span;
}

export interface InlayHint {
  readonly offset: number;
  readonly label: Label;
  readonly tooltip?: Markdown;
}

export interface TreeNode {
  /** Stable and unique among its siblings, so that the view keeps what is unfolded. */
  readonly id: string;
  readonly label: Label;
  readonly description?: Label;
  readonly tooltip?: Markdown;
  /** A codicon name, and a theme colour for it. */
  readonly icon?: string;
  readonly color?: string;
  /** Words that the `when` clauses of menus match in `viewItem`. */
  readonly tags?: readonly string[];
  /** JSON, which a menu command gets as its argument. */
  readonly data?: unknown;
  /** A click opens the location, or else runs the command. */
  readonly location?: Location;
  readonly command?: EditorCommand;
  readonly children?: readonly TreeNode[];
  readonly expanded?: boolean;
}

export interface Tree {
  /** With none, the view shows its welcome content. */
  readonly nodes: readonly TreeNode[];
  readonly badge?: { readonly value: number; readonly tooltip: Text };
}

export interface WorkspaceView {
  readonly files: Files;
  /** The workspace folders. */
  readonly folders: readonly string[];
  /** The files that this family claims, sorted. */
  readonly paths: readonly string[];
}

/** Only called for a file that the family claims by name. Nothing here writes, or runs workspace code. */
export interface Features {
  completion?(cursor: Cursor): Completion[];
  hover?(cursor: Cursor): Hover | undefined;
  definition?(cursor: Cursor): Location[];
  references?(cursor: Cursor): Reference[];
  /** The name at the cursor, if `rename` answers for it. */
  renameSpan?(cursor: Cursor): Span | undefined;
  /** Throws a `Refusal` when it cannot be done whole. */
  rename?(cursor: Cursor, newName: string): Renaming | undefined;
  linkedEditing?(cursor: Cursor): Span[] | undefined;
  /** Actions that need no finding. */
  actions?(cursor: Cursor): (Fix | EditorCommand)[];
  symbols?(document: Document): DocumentSymbol[];
  /** In place of `symbols`, for our own client. */
  outline?(document: Document): DocumentSymbol[];
  workspaceSymbols?(document: Document): DocumentSymbol[];
  folding?(document: Document): Span[];
  codeLenses?(document: Document): CodeLens[];
  inlayHints?(document: Document): InlayHint[];
  /** Sidebar trees, by view id. `settings` is the editor's `agentContracts` section. */
  readonly trees?: Readonly<Record<string, (view: WorkspaceView, settings: unknown) => Tree>>;
  /** Read-only documents, by the first segment of `agent-contracts:/KIND/NAME?ARGUMENT`. They follow every edit. */
  readonly documents?: Readonly<Record<string, (view: WorkspaceView, argument: string) => Label>>;
  readonly lookups?: Lookups;
}

/** Facts that the client's commands ask for, such as the items of a picker, by name. JSON in and out. */
export type Lookups = Readonly<Record<string, (view: WorkspaceView, argument: never) => unknown>>;
