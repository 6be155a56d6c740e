/** The input and the results of `profile check`, `profile compile` and `profile preview`. */
import type { DiagnosticJson } from '../../core/rules/diagnostic';
import type { PolicyLayer } from '../upstream/policy';

export type ProfileFailureCode =
  'static-errors' | 'build-failed' | 'load-failed' | 'render-failed' | 'timeout' | 'host-failed';

/** Why a profile failed. A failed preview is a refusal with these keys. A `file` is relative to the working folder. */
export interface ProfileFailure {
  readonly code: ProfileFailureCode;
  readonly message: string;
  readonly file: string;
  /** The line in the author's source, from 1. */
  readonly line: number | null;
}

export interface ProfileCheckInput {
  /** Paths or keys. None means every profile. */
  readonly targets?: readonly string[];
  readonly all?: boolean;
  readonly system?: boolean;
  readonly project?: string;
  /** How long a profile may run, in seconds. */
  readonly timeout?: number;
}

export interface ProfileCompileInput extends ProfileCheckInput {
  /** True insists on NeuroBook's own compiler, and false never uses it. */
  readonly host?: boolean;
}

export interface ProfileChecked {
  readonly key: string;
  readonly file: string;
  readonly source: 'user' | 'system' | 'loose';
  readonly ok: boolean;
  readonly diagnostics: readonly DiagnosticJson[];
  readonly failure: ProfileFailure | null;
}

export interface ProfileCompiled extends ProfileChecked {
  readonly by: 'host' | 'self';
  readonly artifact: string | null;
  /** Whether NeuroBook can now load it. */
  readonly hostReady: boolean;
}

export interface ProfileCheckResult<Item extends ProfileChecked = ProfileChecked> {
  readonly ok: boolean;
  readonly profiles: readonly Item[];
}

export type ProfileCompileResult = ProfileCheckResult<ProfileCompiled>;

export type ProfileTokenizer = 'estimate' | 'o200k';
export type ProfileAgentMode = 'normal' | 'plan' | 'discuss';

export interface ProfilePreviewInput extends Pick<ProfileCheckInput, 'system' | 'project' | 'timeout'> {
  readonly target: string;
  /** The value of `ctx.initial`. A sample by default. */
  readonly initial?: unknown;
  /** The value of `ctx.invocation.payload`. The string `sample` asks for a sample. */
  readonly payload?: unknown;
  readonly settings?: unknown;
  /** The variables by whole path, or an array with one such object for each turn. */
  readonly vars?: unknown;
  readonly clientState?: unknown;
  readonly message?: string;
  readonly mode?: ProfileAgentMode;
  /** The turn to show, from 1, which is the default. */
  readonly turn?: number;
  readonly resetHome?: boolean;
  readonly tokenizer?: ProfileTokenizer;
  /** Asks for the `comparison` with the system version. */
  readonly diff?: boolean;
  /** Asks for a `ProfileCost` in place of the prompt. */
  readonly summary?: boolean;
  /** Asks for a `ProfileExcerpt` in place of the whole. */
  readonly section?: ProfileExcerpt['section'];
  readonly page?: number;
}

/** One part of a preview as plain text, for a reader who has no room for the whole. */
export interface ProfileExcerpt extends Pick<ProfilePreview, 'key' | 'file' | 'turn' | 'sections' | 'notes'> {
  /** `details` are the inputs, tools, skills and policy. */
  readonly section: 'system' | ProfileMessageSection | 'details';
  /** The page number, from 1. The texts of all pages, joined, are the text of the section. */
  readonly page: number;
  readonly pages: number;
  readonly text: string;
}

export type ProfileMessageSection = 'history' | 'modelContext' | 'appending';

/** Where a node's opening tag stands. `line` is null for a node made by a call, and for a `prepare` plan. */
export interface ProfileOrigin {
  readonly file: string;
  readonly line: number | null;
}

export interface ProfileText extends ProfileOrigin {
  readonly text: string;
  readonly tokens: number;
  /** The label of the `Import`, when the whole text comes from one. */
  readonly label?: string;
}

export interface ProfileMessage extends ProfileText {
  readonly section: ProfileMessageSection;
  readonly role: 'user' | 'assistant' | 'toolResult';
  readonly stored: boolean;
  readonly toolCalls?: readonly { readonly id: string; readonly name: string; readonly args: unknown }[];
  readonly toolCallId?: string;
  readonly toolName?: string;
  readonly isError?: boolean;
}

export type ProfileSkipReason = 'condition' | 'empty' | 'unchanged' | 'dropped' | 'new-session';

export interface ProfileNode extends ProfileOrigin {
  readonly node: string;
  /** How deep the node is nested: 0 for `ProfilePrompt`. */
  readonly depth: number;
  /** The section that the node renders into. Null outside any section. */
  readonly section: 'system' | ProfileMessageSection | null;
  /** An `Import`'s path, with `#` and its heading. For other nodes their `id`, `path` or `kind`, if they have one. */
  readonly label: string | null;
  /** The tokens of the node and its children. */
  readonly tokens: number;
  readonly skipped: ProfileSkipReason | null;
}

/** A node with text of its own, or a message of a `prepare` plan. `tokens` leaves out the nodes inside it. */
export interface ProfileLeaf extends Pick<ProfileNode, 'node' | 'label' | 'section' | 'tokens' | keyof ProfileOrigin> {
  /** Its share of the prompt's tokens, from 0 to 1. */
  readonly share: number;
}

export type ProfileJsonSchema = Readonly<Record<string, unknown>>;

export interface ProfileFormField {
  readonly path: string;
  readonly component: string;
  readonly label: string;
  readonly description?: string;
  readonly placeholder?: string;
  /** The choices: a literal list, or the files of a resource preset. Absent when a function gives them. */
  readonly options?: readonly { readonly value: string | number | boolean; readonly label: string }[];
}

/** The schemas of the inputs. They also come with the refusal when a preview fails after loading or on its input. */
export interface ProfileSchemas {
  readonly initial: ProfileJsonSchema;
  readonly payload: ProfileJsonSchema | null;
  readonly settings: {
    readonly schema: ProfileJsonSchema;
    readonly defaults: Readonly<Record<string, unknown>>;
    readonly fields: readonly ProfileFormField[];
  } | null;
}

export interface ProfileHomeRun {
  readonly scope: 'global' | 'project';
  readonly action: 'init' | 'upgrade' | 'reset' | 'none';
  readonly written: readonly string[];
}

export type ProfileNoteCode =
  'settings-fallback' | 'sample-project' | 'import-missing' | 'config-ignored' | 'preset-missing';

export interface ProfilePreview extends Pick<ProfileChecked, 'key' | 'file' | 'source'> {
  readonly name: string;
  /** The user's file that is in effect in place of this builtin. */
  readonly shadowedBy: string | null;
  readonly turn: number;
  readonly project: string | null;
  readonly initial: unknown;
  readonly payload: unknown;
  readonly settings: Readonly<Record<string, unknown>>;
  /** The user's message, which the model gets last. No count includes it. */
  readonly userInput: string | null;
  readonly schemas: ProfileSchemas;
  readonly systemPrompt: string;
  /** The parts that make `systemPrompt` when they are joined with a blank line. */
  readonly systemParts: readonly ProfileText[];
  /** The messages in the order sent, without the user's input. */
  readonly messages: readonly ProfileMessage[];
  readonly sections: { readonly system: { readonly tokens: number } } & Readonly<
    Record<ProfileMessageSection, { readonly messages: number; readonly tokens: number }>
  >;
  readonly tokens: number;
  /** After turn 1: the tokens of the history. The session still holds it, but `tokens` leaves it out. */
  readonly earlierHistoryTokens: number;
  /** The ten leaves with the most tokens, largest first. */
  readonly dearest: readonly ProfileLeaf[];
  readonly tokenizer: ProfileTokenizer;
  /** True when there are placeholders: the host's text for them is not in the counts. */
  readonly hostOnlyLeftOut: boolean;
  /** Every rendered or skipped node, in document order. */
  readonly nodes: readonly ProfileNode[];
  readonly tools: readonly { readonly key: string; readonly executable: boolean }[];
  readonly reportResultSchema: ProfileJsonSchema | null;
  readonly skills: readonly string[];
  /** The runtime policy in effect, by group and then by field. */
  readonly runtime: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** The layer that each policy value comes from, by `GROUP.FIELD`. */
  readonly runtimeLayers: Readonly<Record<string, PolicyLayer>>;
  readonly home: readonly ProfileHomeRun[];
  readonly placeholders: readonly (ProfileOrigin & { readonly name: string })[];
  readonly notes: readonly { readonly code: ProfileNoteCode; readonly message: string }[];
  /** The comparison with the system file that it replaces. `diff` is unified, and empty when nothing differs. */
  readonly comparison?: { readonly file: string; readonly tokens: number; readonly diff: string };
}

/** `profile preview --summary`: what a prompt costs, without its text. */
export type ProfileCost = Pick<
  ProfilePreview,
  | 'key'
  | 'name'
  | 'file'
  | 'source'
  | 'shadowedBy'
  | 'turn'
  | 'project'
  | 'sections'
  | 'tokens'
  | 'earlierHistoryTokens'
  | 'dearest'
  | 'tokenizer'
  | 'hostOnlyLeftOut'
  | 'notes'
>;
