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
  /** The place in the file. If absent, the location is the start of the file. */
  readonly span?: Span;
}

export interface Reference extends Location {
  /** A declaration is listed among the references only if the editor asks for that. */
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
  /** The text to replace. It must lie within one line and contain the cursor. */
  readonly span: Span;
  /** The text to insert. The default is `label`. */
  readonly text?: string;
  /** True if `text` has `$1` or `${1:name}` stops. Users' text in it must pass through `snippetText`. */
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
  /** The span of the symbol's name, inside `span`. */
  readonly selection?: Span;
  readonly children?: readonly DocumentSymbol[];
}

/** A command shown above a span. With an empty `command`, it is only a label. */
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
  /** The top-level nodes. If there are none, the view shows its welcome content. */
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

/** A family's editor features, called only for files that it claims. None may write, or run workspace code. */
export interface Features {
  completion?(cursor: Cursor): Completion[];
  hover?(cursor: Cursor): Hover | undefined;
  definition?(cursor: Cursor): Location[];
  references?(cursor: Cursor): Reference[];
  /** The span of the name at the cursor, if `rename` can rename it. */
  renameSpan?(cursor: Cursor): Span | undefined;
  /** Computes the edits and file moves of a rename. Throws a `Refusal` if it cannot rename everywhere. */
  rename?(cursor: Cursor, newName: string): Renaming | undefined;
  linkedEditing?(cursor: Cursor): Span[] | undefined;
  /** Actions that need no finding. */
  actions?(cursor: Cursor): (Fix | EditorCommand)[];
  symbols?(document: Document): DocumentSymbol[];
  /** The symbols that our own client gets in place of `symbols`. */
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
