import type { TextEdit } from '../text/edits';
import type { TextFile } from '../text/textFile';

export type ComputeEdits = (file: TextFile) => readonly TextEdit[] | Promise<readonly TextEdit[]>;

export interface EditOptions {
  /** The encoding to use in place of the one that is declared for this path. */
  readonly encoding?: string;
  /** A missing file counts as empty. */
  readonly create?: boolean;
  /** Refuses, as `unsaved`, a document that the user may yet discard. Set it when a next step relies on the edit. */
  readonly mustBeSaved?: boolean;
}

/**
 * The only way to change a file. Each step is atomic and flushed before it resolves, and creates missing folders.
 * A failure is a `Refusal`: `busy`, `read-only`, `file-missing`, `too-large`, `unreadable`, `unencodable` or
 * `write-failed`.
 */
export interface Writer {
  /**
   * Locks the file, reads it anew and applies what `compute` returns, keeping encoding, line ends, mode and links.
   * `compute` runs again if the file changed meanwhile, and may throw a refusal. A document that is open in the editor
   * is edited there.
   */
  edit(path: string, compute: ComputeEdits, options?: EditOptions): Promise<void>;
  /** Creates a file, or returns false if the path exists. A string is saved in the declared encoding. */
  create(path: string, content: string | Uint8Array): Promise<boolean>;
  /** Replaces a file that we own, such as one under `.agent-contracts/`. Never a user's. */
  store(path: string, content: string | Uint8Array): Promise<void>;
  /** Saves the same text as UTF-8. It gets a byte-order mark only while the settings declare another encoding. */
  convertToUtf8(path: string): Promise<void>;
  /** Moves a file or folder, or returns false if `to` exists. */
  rename(from: string, to: string): Promise<boolean>;
  /** Deletes a file that we own. A missing one is no failure. */
  remove(path: string): Promise<void>;
}

/** A writer that calls `before` with each path it is about to touch, and `after` when the step has ended. */
export function observeWriter(
  writer: Writer,
  hooks: { readonly before?: (path: string) => void; readonly after?: (path: string) => void },
): Writer {
  async function touching<T>(paths: string[], step: () => Promise<T>): Promise<T> {
    for (const path of paths) hooks.before?.(path);
    try {
      return await step();
    } finally {
      for (const path of paths) hooks.after?.(path);
    }
  }
  return {
    edit: (path, compute, options) => touching([path], () => writer.edit(path, compute, options)),
    create: (path, content) => touching([path], () => writer.create(path, content)),
    store: (path, content) => touching([path], () => writer.store(path, content)),
    convertToUtf8: (path) => touching([path], () => writer.convertToUtf8(path)),
    rename: (from, to) => touching([from, to], () => writer.rename(from, to)),
    remove: (path) => touching([path], () => writer.remove(path)),
  };
}
