import { MAX_FILE_BYTES } from '../limits';
import { basename, child, compareStrings, isInside } from '../paths';
import { UTF8, withoutBom } from '../text/encoding';
import { TextFile } from '../text/textFile';
import { readContent, TOO_LARGE, type Content } from './content';
import type { Disk, Entry, Kind } from './disk';

/** The disk as it would be if every open document were saved. */
export class Overlay {
  /** What the disk has under each open document, so that a keystroke does not read and decode it again. */
  readonly #underOpen = new Map<string, { readonly stamp: string; readonly content: Content }>();

  constructor(
    readonly disk: Disk,
    /** The text of each open document, by path. */
    readonly open: Map<string, string>,
  ) {}

  saved(path: string, encoding: string): Content {
    const stamp = this.open.has(path) ? JSON.stringify([encoding, this.disk.stat(path)]) : undefined;
    const known = this.#underOpen.get(path);
    if (known && known.stamp === stamp) return known.content;
    const { file, failure } = readContent(this.disk, path, encoding);
    if (stamp !== undefined) this.#underOpen.set(path, { stamp, content: { file, failure } });
    return { file, failure };
  }

  /** Drops the cached disk contents. Stamps alone do not suffice: a file may change and keep its size and time. */
  forgetSaved(): void {
    this.#underOpen.clear();
  }

  /**
   * The editor's text if the file is open, else the disk's. `garbled` means that the editor wrongly decoded the file as
   * UTF-8: the disk's text is then used, and nothing may be edited.
   */
  content(path: string, encoding: string): Content & { readonly garbled?: boolean } {
    const { file, failure } = this.saved(path, encoding);
    const text = this.open.get(path);
    // An encoding failure stands even for an open file: the editor may show text that agents cannot read.
    if (text === undefined || failure?.code === 'encoding') return { file, failure };
    if (text.length * 3 > MAX_FILE_BYTES && Buffer.byteLength(text) > MAX_FILE_BYTES) return { failure: TOO_LARGE };
    if (text.includes('\uFFFD') || text.includes('\0')) {
      if (failure) return { failure };
      if (file && file.storage.encoding !== UTF8 && !file.raw.includes('\uFFFD')) return { file, garbled: true };
    }
    return { file: new TextFile(path, withoutBom(text), file?.storage ?? { encoding, bom: false }) };
  }

  kind(path: string): Kind | undefined {
    if (this.open.has(path)) return 'file';
    return this.disk.stat(path)?.kind ?? (this.#openBelow(path).length > 0 ? 'directory' : undefined);
  }

  list(folder: string): Entry[] {
    const entries = this.disk.list(folder);
    for (const path of this.#openBelow(folder)) {
      const [name = basename(path), deeper] = path.slice(child(folder, '').length).split('/');
      if (entries.some((entry) => entry.name === name)) continue;
      entries.push({ name, kind: deeper === undefined ? 'file' : 'directory', isLink: false });
      entries.sort((a, b) => compareStrings(a.name, b.name));
    }
    return entries;
  }

  #openBelow(folder: string): string[] {
    return [...this.open.keys()].filter((path) => path !== folder && isInside(path, folder));
  }
}
