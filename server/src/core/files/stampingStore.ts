import type { ReadFailure } from './files';
import type { TextFile } from '../text/textFile';
import type { Entry, Kind, Stat } from './disk';
import { FileStore } from './fileStore';
import { contentStamp, kindStamp, type Stamps } from './stamps';

/** A store that stamps each path before first reading it. Its answers are valid while the stamps are unchanged. */
export class StampingStore extends FileStore {
  /** The folders that were listed. */
  readonly listed = new Set<string>();
  readonly #kinds: Stamps = {};
  readonly #contents: Stamps = {};

  get stamps(): Stamps {
    return { ...this.#kinds, ...this.#contents };
  }

  /** Stamps a path's content. Call it directly for a path that is read in some other way, such as by git. */
  watch(path: string): void {
    this.#contents[path] ??= contentStamp(path);
  }

  override kind(path: string): Kind | undefined {
    this.#kinds[path] ??= kindStamp(path);
    return super.kind(path);
  }

  override read(path: string): TextFile | undefined {
    this.watch(path);
    return super.read(path);
  }

  override readSaved(path: string): TextFile | undefined {
    this.watch(path);
    return super.readSaved(path);
  }

  override failure(path: string): ReadFailure | undefined {
    this.watch(path);
    return super.failure(path);
  }

  override list(folder: string): readonly Entry[] {
    this.watch(folder);
    this.listed.add(folder);
    return super.list(folder);
  }

  override stat(path: string): Stat | undefined {
    this.watch(path);
    return super.stat(path);
  }
}
