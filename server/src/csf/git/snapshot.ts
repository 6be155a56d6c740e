import type { Disk, Entry, Stat } from '../../core/files/disk';
import type { Files } from '../../core/files/files';
import { FileStore } from '../../core/files/fileStore';
import { MAX_FILE_BYTES } from '../../core/limits';
import { basename, child, compareStrings, dirname, isInside } from '../../core/paths';
import type { Repository } from '../../core/repository';

/** One state of a repository's files. */
export interface Snapshot {
  readonly files: Files;
  /** Fetches many files at once, so that reading them afterwards is faster. */
  preload(paths: readonly string[]): void;
}

/** The files of a commit or of the index, as a disk, so that the same readers serve every version of a root. */
export class StoredSnapshot implements Snapshot, Disk {
  readonly files: Files;
  /** The object id of each file. */
  readonly #objects = new Map<string, string>();
  readonly #folders = new Map<string, Entry[]>();
  readonly #contents = new Map<string, Buffer | undefined>();

  /** Shows `commit`, or the index if that is undefined. Paths outside the repository show the working files. */
  constructor(
    readonly repository: Repository,
    commit: string | undefined,
    private readonly working: Files,
  ) {
    const rows = repository.list(
      commit === undefined ? ['ls-files', '-z', '--stage'] : ['ls-tree', '-z', '-r', commit],
    );
    for (const row of rows) {
      const [, id, name] = /^100\d+ (?:blob )?([0-9a-f]+)[^\t]*\t(.*)$/s.exec(row) ?? [];
      if (id === undefined || name === undefined) continue;
      const path = child(repository.top, name);
      if (!this.#objects.has(path)) this.#enter(path);
      this.#objects.set(path, id);
    }
    this.files = new FileStore({ folders: [repository.top], disk: this });
  }

  get paths(): string[] {
    return [...this.#objects.keys()];
  }

  has(path: string): boolean {
    return this.#objects.has(path);
  }

  stat(path: string): Stat | undefined {
    if (!isInside(path, this.repository.top)) return this.working.stat(path);
    const kind = this.#objects.has(path) ? 'file' : this.#folders.has(path) ? 'directory' : undefined;
    return kind && { kind, size: 0, mtimeMs: 0 };
  }

  list(folder: string): Entry[] {
    if (!isInside(folder, this.repository.top)) return [...this.working.list(folder)];
    return (this.#folders.get(folder) ?? []).toSorted((a, b) => compareStrings(a.name, b.name));
  }

  readBytes(path: string): Buffer {
    this.preload([path]);
    const id = this.#objects.get(path);
    const bytes = id === undefined ? this.working.bytes(path) : this.#contents.get(id);
    if (!bytes) throw new Error(`git has no readable ${basename(path)}`);
    return bytes;
  }

  preload(paths: readonly string[]): void {
    const wanted = paths.flatMap((path) => this.#objects.get(path) ?? []).filter((id) => !this.#contents.has(id));
    if (wanted.length === 0) return;
    for (const id of wanted) this.#contents.set(id, undefined);
    const ask = (mode: string, ids: string[]): Buffer =>
      this.repository.run(['cat-file', mode], { input: ids.map((id) => `${id}\n`).join('') });
    const blobs = [
      ...ask('--batch-check', wanted)
        .toString()
        .matchAll(/^(\w+) blob (\d+)$/gm),
    ]
      .map(([line, id = '', size]) => ({ id, headLength: line.length + 1, size: Number(size) }))
      .filter(({ size }) => size <= MAX_FILE_BYTES);
    const output = ask(
      '--batch',
      blobs.map(({ id }) => id),
    );
    let offset = 0;
    for (const { id, headLength, size } of blobs) {
      this.#contents.set(id, output.subarray(offset + headLength, offset + headLength + size));
      offset += headLength + size + 1;
    }
  }

  /** Lists a file in its folder, and each folder that is new in the one above. */
  #enter(file: string): void {
    for (let path = file; path !== this.repository.top; path = dirname(path)) {
      const entry: Entry = { name: basename(path), kind: path === file ? 'file' : 'directory', isLink: false };
      const siblings = this.#folders.get(dirname(path));
      if (siblings) return void siblings.push(entry);
      this.#folders.set(dirname(path), [entry]);
    }
  }
}
