/** What the SDK needs from whatever runs it. The child process connects this before a profile is loaded. */
import type { Text } from '../../core/language';
import { shortened } from '../../core/text/shorten';

export interface FrontMatter {
  readonly fields: Readonly<Record<string, unknown>>;
  readonly body: string;
}

export type PresetFolder = 'styles' | 'references';

export interface Host {
  /** Whether the installed NeuroBook knows a name that we do not. */
  vouches(name: string): boolean;
  /** Whether it knows a group or a field of the runtime policy that we do not. */
  vouchesForPolicy(name: string): boolean;
  frontMatter(text: string): FrontMatter;
  /** The Markdown files of `folders`, or by default of the writer's presets. `file` is relative to the application. */
  presets(kind: PresetFolder, folders?: readonly string[]): (FrontMatter & { readonly file: string })[];
  /** The fields of a project's `project.yaml`. None when it has no such file. */
  projectFields(workspace: string, name: string): Readonly<Record<string, unknown>>;
  /** Notes that the caller used something that only NeuroBook can supply, and returns the text that stands for it. */
  placeholder(name: string): string;
  /** The text that stands for a preset that does not exist. `name` is the helper that looked for it. */
  missingPreset(name: string, spellings: readonly string[]): string;
}

let connected: Host | undefined;

export function connectHost(services: Host): void {
  connected = services;
}

export function host(): Host {
  if (!connected) throw new Error('The profile SDK is used outside a profile run.');
  return connected;
}

/** An author's mistake, in both languages. */
export class ProfileError extends Error {
  constructor(readonly text: Text) {
    super(text.en);
  }
}

/** A short account of a value that is not what was expected. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(shortened(value, 60));
  if (typeof value === 'function') return 'function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? '[…]' : value instanceof Promise ? 'Promise' : '{…}';
}
