import type { Disk, Entry, Stat } from '../../core/files/disk';
import type { Files } from '../../core/files/files';
import { FileStore } from '../../core/files/fileStore';
import { basename, child, compareStrings, dirname, upwardsFrom } from '../../core/paths';
import type { StoredSnapshot } from './snapshot';

/** The working files, except that the given paths are as git stores them, or absent if git lacks them. */
class LayeredDisk implements Disk {
  readonly #replaced: ReadonlySet<string>;
  /** The folders that lead to a stored file. The working tree may have lost them. */
  readonly #folders: ReadonlySet<string>;

  constructor(
    private readonly working: Files,
    private readonly stored: StoredSnapshot,
    paths: readonly string[],
  ) {
    this.#replaced = new Set(paths);
    this.#folders = new Set(
      paths.filter((path) => stored.has(path)).flatMap((path) => [...upwardsFrom(dirname(path))]),
    );
  }

  stat(path: string): Stat | undefined {
    if (this.#replaced.has(path)) return this.stored.stat(path);
    return this.working.stat(path) ?? (this.#folders.has(path) ? this.stored.stat(path) : undefined);
  }

  list(folder: string): Entry[] {
    const kept = this.working.list(folder).filter(({ name }) => !this.#replaced.has(child(folder, name)));
    if (!this.#folders.has(folder)) return kept;
    const names = new Set(kept.map(({ name }) => name));
    const restored = this.stored.list(folder).filter(({ name }) => {
      const path = child(folder, name);
      return !names.has(name) && (this.#replaced.has(path) || this.#folders.has(path));
    });
    return [...kept, ...restored].sort((a, b) => compareStrings(a.name, b.name));
  }

  readBytes(path: string): Buffer {
    const bytes = this.#replaced.has(path) ? this.stored.readBytes(path) : this.working.bytes(path, Infinity);
    if (!bytes) throw new Error(`${basename(path)} cannot be read`);
    return bytes;
  }
}

export function withStoredVersions(working: Files, stored: StoredSnapshot, paths: readonly string[]): FileStore {
  const folders = [working.workingFolder(stored.repository.top)];
  return new FileStore({ folders, disk: new LayeredDisk(working, stored, paths) });
}
