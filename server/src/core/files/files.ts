import type { Text } from '../language';
import type { TextFile } from '../text/textFile';
import type { Derivation } from './dependencies';
import type { Entry, Kind, Stat } from './disk';

/** Why a file that exists has no text. */
export interface ReadFailure {
  readonly code: 'too-large' | 'unreadable' | 'encoding';
  /** A clause without a full stop. */
  readonly reason: Text;
}

/**
 * How a family sees the workspace: unsaved editor text laid over the disk. Paths are canonical. Each answer is cached
 * and recorded, "not there" too, and that record is how a change re-checks exactly its dependants. So whatever a
 * finding depends on must be read through here. Nothing throws.
 */
export interface Files {
  /** Undefined when the file is missing, or has a `failure`. */
  read(path: string): TextFile | undefined;
  /** The text on the disk, which agents see, whatever an editor has laid over it. */
  readSaved(path: string): TextFile | undefined;
  failure(path: string): ReadFailure | undefined;
  kind(path: string): Kind | undefined;
  /** Sorted by name. Empty when the path is no folder. */
  list(folder: string): readonly Entry[];
  /** The kind, size and time of the saved file. Unlike `kind`, this answer changes with every save. */
  stat(path: string): Stat | undefined;
  /** The saved bytes, read anew on each call. Undefined when they are unreadable or more than `maxBytes`. */
  bytes(path: string, maxBytes?: number): Buffer | undefined;
  /** The working directory of a command; in an editor, the workspace folder that holds the path. */
  workingFolder(path: string): string;
  /** The cache behind `query`. Call `query`, not this. */
  derive<T>(derivation: Derivation<Files, T>, key: string): T;
}

export type Query<T> = (files: Files, key: string) => T;

/**
 * Makes a function whose result for a key, usually a path, is kept until something that it read changes.
 * This is how a file is parsed once per version. Mark it `heavy` when the result holds a syntax tree.
 */
export function query<T>(compute: Query<T>, { heavy = false } = {}): Query<T> {
  const derivation = { compute, heavy };
  return (files, key) => files.derive(derivation, key);
}
