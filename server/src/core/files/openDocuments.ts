import { isInside } from '../paths';
import { withoutBom } from '../text/encoding';
import type { Versions } from '../text/mergeLines';
import { TextFile } from '../text/textFile';
import type { FileStore } from './fileStore';

interface OpenDocument {
  readonly file: TextFile;
  /** Whether the editor's current text has ever been on the disk. */
  wasSaved: boolean;
  /** The last text that the editor and the disk both had. */
  base: TextFile;
}

/**
 * An editor's open documents, compared with their files. A document whose file was deleted is ignored unless it has
 * unsaved text: editors keep such a document open, VS Code even for minutes after its tab has closed.
 */
export class OpenDocuments {
  readonly #documents = new Map<string, OpenDocument>();

  constructor(private readonly files: FileStore) {}

  set(path: string, text: string | undefined): void {
    if (text === undefined) return void this.#documents.delete(path);
    const file = new TextFile(path, withoutBom(text));
    const base = this.#documents.get(path)?.base ?? this.files.readSavedNow(path) ?? file;
    this.#documents.set(path, { file, wasSaved: false, base });
  }

  /** Records that the document has all that is on the disk, because it was saved or merged with its file. */
  markCaughtUp(path: string): void {
    const document = this.#documents.get(path);
    if (document) document.base = this.files.readSavedNow(path) ?? document.base;
  }

  /** The documents at or below these paths. */
  within(paths: readonly string[]): string[] {
    return [...this.#documents.keys()].filter((path) => paths.some((changed) => isInside(path, changed)));
  }

  /** The text to lay over the file, judged by the disk as it is now. */
  textOf(path: string): string | undefined {
    const document = this.#documents.get(path);
    if (!document) return undefined;
    if (!this.files.disk.stat(path)) return document.wasSaved ? undefined : document.file.raw;
    if (this.files.readSavedNow(path)?.text === document.file.text) {
      document.wasSaved = true;
      document.base = document.file;
    }
    return document.file.raw;
  }

  /** The versions to merge when another program has written changes that the document lacks. `ours` is the disk's. */
  divergence(path: string): Versions<TextFile> | undefined {
    const document = this.#documents.get(path);
    const saved = document && this.files.readSavedNow(path);
    if (!saved || saved.text === document.file.text || saved.text === document.base.text) return undefined;
    return { base: document.base, ours: saved, theirs: document.file };
  }
}
