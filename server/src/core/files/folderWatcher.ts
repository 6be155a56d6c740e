import * as fs from 'node:fs';
import { systemCode } from '../errors';
import { basename, canonical, isInside, upwardsFrom } from '../paths';

/** How long changes are gathered into one report, since a checkout changes many files at once. */
const GATHER_MS = 30;

/** Watches folders for a process that gets no file events from an editor. It never keeps the process alive. */
export class FolderWatcher {
  readonly #watchers = new Map<string, fs.FSWatcher>();
  /** Folders that were wanted but not there. They are tried again when something appears above them. */
  readonly #missing = new Set<string>();
  readonly #changed = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly onChange: (paths: string[]) => void,
    /** Called when the system has no watches left, so that changes may be missed. */
    private readonly onExhausted: () => void,
  ) {}

  add(folder: string, { recursive = false } = {}): void {
    if (this.#watchers.has(folder) || this.#missing.has(folder)) return;
    try {
      const watcher = fs.watch(folder, { recursive, persistent: false }, (_, name) => {
        // Linux reports that the folder itself was deleted or moved as a change of an entry with its name.
        if (name === null || name === basename(folder)) this.#renew(folder, recursive);
        if (name !== null) this.#note(canonical(name, folder));
      });
      watcher.on('error', () => this.#renew(folder, recursive));
      this.#watchers.set(folder, watcher);
    } catch (error) {
      if (['ENOSPC', 'EMFILE'].includes(systemCode(error) ?? '')) this.onExhausted();
      else this.#missing.add(folder);
    }
  }

  dispose(): void {
    clearTimeout(this.#timer);
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
  }

  /** Restarts the watches at and below a folder, because a watch follows a folder that moves and not its path. */
  #renew(folder: string, recursive: boolean): void {
    for (const [watched, watcher] of this.#watchers) {
      if (!isInside(watched, folder)) continue;
      watcher.close();
      this.#watchers.delete(watched);
      if (watched !== folder || !recursive) this.#missing.add(watched);
    }
    if (recursive) this.add(folder, { recursive });
    this.#note(folder);
  }

  #note(path: string): void {
    this.#changed.add(path);
    this.#timer ??= setTimeout(() => {
      const paths = new Set(this.#changed);
      this.#changed.clear();
      this.#timer = undefined;
      // Parents come first, so that nothing can appear unseen between a failed try and its parent's watch.
      for (const folder of [...this.#missing].sort()) {
        if (![...upwardsFrom(folder)].some((above) => paths.has(above))) continue;
        this.#missing.delete(folder);
        this.add(folder);
      }
      this.onChange([...paths]);
    }, GATHER_MS).unref();
  }
}
