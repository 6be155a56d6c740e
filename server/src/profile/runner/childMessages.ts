/**
 * What passes between us and the child, one JSON value a line, on a pipe of its own. We give a command and the child
 * ends it with `done` or `failed`. Meanwhile it may ask questions, and blocks until each is answered: so it sees the
 * same files as the rest of the engine, unsaved text included, and loads no parser of its own.
 */
import type { Text } from '../../core/language';
import type { TagSource } from '../sdk/element';
import type { Host } from '../sdk/host';
import type { AgentCatalogItem, ProfileSkill } from '../sdk/types/context';
import type {
  ProfileAgentMode,
  ProfileFormField,
  ProfileHomeRun,
  ProfileJsonSchema,
  ProfileMessage,
  ProfileNode,
  ProfileNoteCode,
  ProfileOrigin,
  ProfileSchemas,
  ProfileText,
} from './api';

export const CHANNEL_FD = 3;
/** The name under which a bundle runs. Stack frames in it are the author's. */
export const BUNDLE_NAME = 'profile-bundle.mjs';
/** The global through which a bundle reaches our SDK. */
export const SDK_GLOBAL = '__agentContractsSdk';

export interface SdkGlobal {
  /** The exports of `sdk/modules/ENTRY.ts`, with a stand-in for any other name. */
  withStandIns(entry?: string): object;
  /** The bundle stores the profile's default export here. */
  defaultExport?: unknown;
}

export const MAX_MEMORY_MIB = 512;
export const MAX_OUTPUT_MIB = 16;

/** Where something happened: at a call, at a tag, or at a call below a tag. */
export interface Site {
  readonly stack?: string;
  readonly tag?: TagSource;
  /** Whether the fault is in the default export, which is checked after all the author's code has returned. */
  readonly isDefinition?: boolean;
}

/** The parts of a valid definition that are plain data. */
export interface LoadedProfile {
  readonly key: string;
  readonly name: string;
  readonly schemas: ProfileSchemas;
  readonly tools: readonly string[];
  readonly toolKeys?: readonly string[];
  /** The schema of `report_result`'s data. */
  readonly dataSchema?: ProfileJsonSchema;
  readonly includedSkills?: readonly string[];
  readonly runtimeDefaults?: unknown;
  /** The top-level `summarizer` and `compaction`. */
  readonly olderPolicy: Readonly<Record<string, unknown>>;
}

export interface RenderJob {
  readonly workspace: string;
  readonly project?: { readonly name: string; readonly isOnDisk: boolean };
  readonly initial: unknown;
  readonly payload?: unknown;
  readonly settings: Readonly<Record<string, unknown>>;
  readonly clientState?: unknown;
  readonly message?: string;
  /** The variables of each turn. The last entry also serves all later turns. */
  readonly vars: readonly Readonly<Record<string, unknown>>[];
  readonly mode: ProfileAgentMode;
  readonly turns: number;
  readonly resetHome: boolean;
}

export interface Note {
  readonly code: ProfileNoteCode;
  readonly text: Text;
}

type Unplaced<Item> = Omit<Item, keyof ProfileOrigin | 'tokens'> & { readonly site: Site };

export type RenderedMessage = Unplaced<ProfileMessage>;
/** A node as the child reports it. Without `text`, its tokens are those of its children. */
export type RenderedNode = Unplaced<ProfileNode> & { readonly text?: string };

export interface Prompt {
  readonly systemParts: readonly Unplaced<ProfileText>[];
  readonly messages: readonly RenderedMessage[];
  readonly nodes: readonly RenderedNode[];
  readonly notes: readonly Note[];
}

export interface Rendering extends Prompt {
  /** On a later turn: the texts of the history, which the first turn wrote into the session. */
  readonly earlierHistory: readonly string[];
  readonly home: readonly ProfileHomeRun[];
  readonly placeholders: readonly { readonly name: string; readonly site: Site }[];
  /** The choices of each `resource-preset` field, by path. */
  readonly resources: Readonly<Record<string, ProfileFormField['options']>>;
}

export interface Commands {
  load(request: {
    readonly code: string;
    readonly cwd: string;
    readonly hasFixedClock: boolean;
  }): Promise<LoadedProfile>;
  render(job: RenderJob): Promise<Rendering>;
}

export type Imported = { readonly path: string } & (
  { readonly text: string } | { readonly missing: 'base' | 'file' | 'heading' }
);

export interface Questions extends Omit<Host, 'placeholder' | 'missingPreset'> {
  imported(path: string, heading?: string): Imported;
  skills(): ProfileSkill[];
  catalog(): AgentCatalogItem[];
}

export type ToChild =
  | { readonly command: keyof Commands; readonly argument: unknown }
  | { readonly answer: unknown }
  | { readonly refused: Text };

export type FromChild =
  | { readonly question: keyof Questions; readonly arguments: readonly unknown[] }
  | { readonly done: unknown }
  /** After a fatal failure the child takes no more commands. */
  | { readonly failed: Text | string; readonly site: Site; readonly isFatal?: boolean }
  | { readonly outOfMemory: true };
