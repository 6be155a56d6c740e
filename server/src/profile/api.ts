/** What the profile commands that run nothing return, and what the editor's lookups answer. */
import type { Style } from './upstream/generations';
import type { ProfileSource } from './workspace/roots';
import type { HostStatus } from './workspace/status';

export interface ProfileCreated {
  readonly key: string;
  readonly file: string;
  readonly style: Style;
}

export interface ProfileRestored {
  readonly key: string;
  readonly file: string;
  readonly backup: string;
  /** The system file that is now in effect. Null for a builtin whose system file we cannot see. */
  readonly system: string | null;
  readonly dryRun: boolean;
}

export interface ProfileUpdated {
  readonly key: string;
  readonly file: string;
  /** Whether the override was rewritten, or in a dry run would be. False with conflicts. */
  readonly changed: boolean;
  readonly conflicts: number;
  readonly backup: string | null;
  /** The path of `FILE.merge`, if that file exists. A dry run leaves out an outdated one. */
  readonly merge: string | null;
  /** In a dry run, the unified diff from the override to the result. */
  readonly diff?: string;
  readonly dryRun: boolean;
}

export interface ProfileRenamed {
  /** The edited files, by their names before the rename. */
  readonly edited: readonly string[];
  readonly moved: readonly { readonly from: string; readonly to: string }[];
  /** What is left to do by hand. */
  readonly notice: string | null;
  readonly dryRun: boolean;
}

export interface FieldReferences {
  readonly references: readonly { readonly file: string; readonly line: number; readonly column: number }[];
}

export interface ProfileReviewItem {
  /** A name, an import or a passage. A character that a reader would not see is written as `⟨U+200B⟩`. */
  readonly subject: string;
  readonly note: string | null;
  /** Whether the item reaches beyond what NeuroBook's SDK offers. */
  readonly isRisk: boolean;
  readonly file: string;
  readonly line: number;
}

export type ProfileReviewSection =
  'powerfulTools' | 'otherTools' | 'imports' | 'hooks' | 'schemas' | 'filesRead' | 'prose';

export interface ProfileReview extends Readonly<Record<ProfileReviewSection, readonly ProfileReviewItem[]>> {
  readonly key: string;
  readonly name: string;
  readonly file: string;
  /** The helper files that the profile imports. The lists cover them too. */
  readonly helpers: readonly string[];
  /** Notes on what the profile replaces, and on what the review could not see. */
  readonly warnings: readonly string[];
}

export type ProfileStatus = HostStatus & {
  readonly key: string;
  readonly name: string;
  readonly file: string;
  readonly source: ProfileSource;
  /** False for a system file that a user's file replaces. */
  readonly active: boolean;
  readonly overrides: string | null;
  /** The state of our own artifact. */
  readonly local: 'none' | 'fresh' | 'stale';
};

/** A profile as the lookups `profile.list` and `profile.at` return it. Paths are absolute. */
export interface ProfileEntry {
  readonly path: string;
  readonly key: string;
  readonly name: string;
  readonly source: ProfileSource;
  /** The line of the definition, from 1. */
  readonly line: number;
  /** The system file that this one replaces. */
  readonly overrides: string | null;
  /** The user's file that replaces this one. */
  readonly shadowedBy: string | null;
  readonly restorable: boolean;
  /** Whether this is an edited override whose system file has changed since it was copied. */
  readonly isBehind: boolean;
  readonly helpers: readonly string[];
  readonly testFile: string | null;
  /** A working folder from which commands find this profile's two roots. */
  readonly installation: string;
  readonly projects: readonly string[];
}

/** What the client tells our plugin in the editor's TypeScript server. */
export interface PluginConfig {
  /** The names that our findings call unknown. A path has forward slashes. */
  readonly reported?: readonly { readonly path: string; readonly name: string }[];
}
