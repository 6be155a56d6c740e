/** The results of `profile test`. */

export interface ProfileTestFailure {
  /** The expectation that failed; or `render` when there was no prompt, and `valid` for a fault in the test itself. */
  readonly expect: 'contains' | 'omits' | 'maxTokens' | 'tools' | 'snapshot' | 'render' | 'valid';
  readonly message: string;
  /** The test file or, for `render`, the profile's source, relative to the working folder. */
  readonly file: string;
  readonly line: number | null;
  /** The unified diff from the snapshot to the prompt. */
  readonly diff?: string;
  /** The snapshot and the prompt, cut to the part that differs. Only the editor gets them. */
  readonly texts?: { readonly expected: string; readonly actual: string };
}

export interface ProfileTestOutcome {
  readonly key: string;
  /** The test's name, or the file's name for a fault of the test file as a whole. */
  readonly name: string;
  /** The test file. */
  readonly file: string;
  readonly ok: boolean;
  readonly failures: readonly ProfileTestFailure[];
  /** The snapshot that this run wrote, if any. */
  readonly written: string | null;
}

export interface ProfileTestResult {
  readonly ok: boolean;
  readonly tests: readonly ProfileTestOutcome[];
}

/** A test file as the lookup `profile.tests` returns it. Paths are absolute, and lines count from 1. */
export interface ProfileTestFileEntry {
  readonly path: string;
  readonly key: string;
  readonly tests: readonly { readonly name: string; readonly line: number }[];
}
