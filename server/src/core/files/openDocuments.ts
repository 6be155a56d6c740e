import { isInside } from '../paths';
import { withoutBom } from '../text/encoding';
import { TextFile } from '../text/textFile';
import { readContent } from './content';
import type { Disk } from './disk';

interface OpenDocument {
  readonly text: string;
  /** This text has been on the disk. */
  wasSaved: boolean;
}

/**
 * Which of an editor's documents count. One whose file was deleted does not, unless it has unsaved text: editors keep
 * such a document open, VS Code even for minutes after its tab has closed.
 */
export class OpenDocuments {
  readonly #documents = new Map<string, OpenDocument>();

  constructor(private readonly disk: Disk) {}

  set(path: string, text: string | undefined): void {
    if (text === undefined) this.#documents.delete(path);
    else this.#documents.set(path, { text, wasSaved: false });
  }

  /** The documents at or below these paths. */
  within(paths: readonly string[]): string[] {
    return [...this.#documents.keys()].filter((path) => paths.some((changed) => isInside(path, changed)));
  }

  /** The text to lay over the file, judged by the disk as it is now. */
  textOf(path: string): string | undefined {
    const document = this.#documents.get(path);
    if (!document) return undefined;
    if (!this.disk.stat(path)) return document.wasSaved ? undefined : document.text;
    document.wasSaved ||=
      readContent(this.disk, path).file?.text === new TextFile(path, withoutBom(document.text)).text;
    return document.text;
  }
}
