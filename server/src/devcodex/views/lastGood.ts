import type { Files } from '../../core/files/files';

const remembered = new WeakMap<Files, Map<string, unknown>>();

/** Reads state files for a view, which must not flicker while a program is rewriting one. */
export class LastGood {
  readonly #values: Map<string, unknown>;

  constructor(private readonly files: Files) {
    this.#values = remembered.get(files) ?? new Map<string, unknown>();
    remembered.set(files, this.#values);
    for (const path of this.#values.keys()) if (!files.kind(path)) this.#values.delete(path);
  }

  /** Reads each path, and gives the last good value of one that fails. A path must always have the same `read`. */
  readAll<T>(paths: readonly string[], read: (files: Files, path: string) => T | undefined): T[] {
    return paths.flatMap((path) => {
      const value = read(this.files, path) ?? (this.#values.get(path) as T | undefined);
      if (value === undefined) return [];
      this.#values.set(path, value);
      return [value];
    });
  }
}
