import { realPath } from '../files/diskWriter';
import type { FileStore } from '../files/fileStore';
import { FolderWatcher } from '../files/folderWatcher';
import { OpenDocuments } from '../files/openDocuments';
import { SETTINGS_FILE } from '../files/settingsFile';
import { basename, child, compareStrings, dirname, isInside, upwardsFrom } from '../paths';
import { Analysis } from './analysis';
import { DECIDING_FILES, Discovery } from './discovery';
import type { Registry } from './registry';

/** Whether one handle can watch a whole tree. On Windows each handle also keeps its folder from being moved. */
const HAS_TREE_WATCH = process.platform === 'win32' || process.platform === 'darwin';
const POLL_MS = 3000;
const CHANGES_BETWEEN_COLLECTIONS = 500;

export interface LiveOptions {
  /** The files and folders to keep checked. */
  readonly roots: readonly string[];
  /** True when the door passes on an editor's file events for the roots. What lies outside them is watched here. */
  readonly isWatched: boolean;
  /** Called when everything is current again. `reported` are the files whose diagnostics were computed anew. */
  onSettled(reported: ReadonlySet<string>): void;
  onError(error: unknown): void;
}

/** Whether the path itself is a symbolic link. A link in a folder above it does not count. */
function isLink(path: string): boolean {
  return realPath(path) !== child(realPath(dirname(path)), basename(path));
}

/** Keeps the findings of a workspace equal to those of a cold check, while files and open documents change. */
export class LiveWorkspace {
  readonly analysis: Analysis;
  readonly documents: OpenDocuments;
  readonly #discovery: Discovery;
  readonly #watcher = new FolderWatcher(
    (paths) => this.changed(paths.filter((path) => this.#matters(path))),
    () => (this.#poll ??= setInterval(() => this.changed(this.options.roots), POLL_MS).unref()),
  );
  readonly #realRoots: readonly string[];
  readonly #links = new Map<string, string>();
  /** The claimed files on disk. Open ones are checked too, wherever they lie. */
  readonly #found = new Set<string>();
  readonly #toVisit = new Set<string>();
  #reported = new Set<string>();
  #running: Promise<void> | undefined;
  #poll: NodeJS.Timeout | undefined;
  #collectedAt = 0;
  #isDisposed = false;

  constructor(
    private readonly registry: Registry,
    readonly files: FileStore,
    private readonly options: LiveOptions,
  ) {
    this.analysis = new Analysis(registry, files, (path) => this.#reported.add(path));
    this.#discovery = new Discovery(registry, files);
    this.documents = new OpenDocuments(files);
    this.#realRoots = options.roots.map((root) => realPath(root));
    files.onFolderNeeded = (folder) => this.#watch(folder, this.#rootOf(folder) !== undefined);
    for (const root of options.roots) {
      if (HAS_TREE_WATCH && !options.isWatched) this.#watcher.add(root, { recursive: true });
      this.#toVisit.add(root);
    }
    for (const [path, text] of files.open) this.setOpenText(path, text);
    this.#schedule();
  }

  /** The claimed files, sorted. */
  paths(): string[] {
    return [...this.analysis.paths].sort(compareStrings);
  }

  /** Whether `paths` holds all that a walk of this folder would find. */
  covers(folder: string): boolean {
    const root = this.#rootOf(folder);
    return root !== undefined && (root === folder || !this.#discovery.skips(root, folder));
  }

  /** Resolves when every change so far has been checked. */
  async settled(): Promise<void> {
    while (this.#running) await this.#running;
  }

  setOpenText(path: string, text: string | undefined): void {
    this.documents.set(path, text);
    this.#overlay(path);
    if (basename(path) === SETTINGS_FILE) this.#revisit(dirname(path));
    this.#schedule();
  }

  /** These files or folders were created, changed or deleted. */
  changed(paths: readonly string[]): void {
    if (paths.length === 0) return;
    const all = paths.flatMap((path) => [path, ...this.#aliasesOf(path)]);
    this.files.changed(all);
    for (const path of this.documents.within(all)) {
      this.#overlay(path);
      // Report the open document even if its findings are the same: it may now differ from the disk.
      this.#reported.add(path);
    }
    for (const path of all) {
      // A repository's own `.git` is a folder, which changes all the time and decides nothing.
      const decides = DECIDING_FILES.includes(basename(path)) && this.files.disk.stat(path)?.kind !== 'directory';
      this.#revisit(decides ? dirname(path) : path);
    }
    this.#schedule();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.files.onFolderNeeded = undefined;
    this.#watcher.dispose();
    clearInterval(this.#poll);
  }

  #rootOf(path: string): string | undefined {
    return this.options.roots.filter((root) => isInside(path, root)).sort((a, b) => b.length - a.length)[0];
  }

  #matters(path: string): boolean {
    return this.#rootOf(path) !== undefined || this.files.caresAbout(path) || this.#aliasesOf(path).length > 0;
  }

  /** The other names that a path has through the links that were followed. */
  #aliasesOf(path: string): string[] {
    return [...this.#links].flatMap(([link, real]) => {
      if (isInside(path, real)) return [link + path.slice(real.length)];
      return isInside(real, path) && !isInside(link, path) ? [link] : [];
    });
  }

  /** Watches a folder, unless a watch of a whole root sees it. `isCovered` says that such a watch would see it. */
  #watch(folder: string, isCovered: boolean): void {
    if (!this.#isDisposed && (!isCovered || !(this.options.isWatched || HAS_TREE_WATCH))) this.#watcher.add(folder);
  }

  #revisit(path: string): void {
    if (this.#rootOf(path) !== undefined) this.#toVisit.add(path);
    for (const root of this.options.roots) if (isInside(root, path)) this.#toVisit.add(root);
  }

  #overlay(path: string): void {
    this.files.setOpenText(path, this.documents.textOf(path));
    this.#track(path);
  }

  #track(path: string): void {
    const isOurs = this.#found.has(path) || (this.files.open.has(path) && this.registry.claims(path));
    if (isOurs) this.analysis.add(path);
    else this.analysis.delete(path);
  }

  #schedule(): void {
    this.#running ??= this.#run().catch((error: unknown) => {
      this.#running = undefined;
      this.options.onError(error);
    });
  }

  async #run(): Promise<void> {
    // Changes that have already arrived are checked together.
    await new Promise((resolve) => setImmediate(resolve));
    do {
      await this.#visit();
      await this.analysis.update();
    } while (!this.#isDisposed && (this.#toVisit.size > 0 || this.analysis.isStale));
    this.#running = undefined;
    if (this.#isDisposed) return;
    if (this.files.revision > this.#collectedAt + CHANGES_BETWEEN_COLLECTIONS) {
      this.files.collect();
      this.#collectedAt = this.files.revision;
    }
    const reported = this.#reported;
    this.#reported = new Set();
    this.options.onSettled(reported);
  }

  /** Discovers anew what is at and below the paths that changed. */
  async #visit(): Promise<void> {
    if (this.#toVisit.size === 0) return;
    const visited = new Set(this.#toVisit);
    this.#toVisit.clear();
    // Which name of a linked folder is followed depends on the whole walk.
    const touchesLink = [...visited].some((path) => this.#links.has(path) || this.#isNewLink(path));
    if (touchesLink) for (const root of this.options.roots) visited.add(root);
    const isRoot = (path: string): boolean => this.options.roots.includes(path);
    const isVisited = (path: string): boolean => [...upwardsFrom(path)].some((each) => visited.has(each));
    const mayBeOurs = (path: string): boolean =>
      (this.registry.claims(path) || this.files.disk.stat(path)?.kind === 'directory') && this.covers(path);
    const starts = [...visited].filter((path) => isRoot(path) || (!isVisited(dirname(path)) && mayBeOurs(path)));
    const isInRoots = (real: string): boolean => this.#realRoots.some((root) => isInside(real, root));
    const newFolders = [...visited].filter((path) => !isRoot(path));
    const { paths, links } = await this.#discovery.walk(starts, (folder, real) => {
      // On Linux an editor does not watch folders that were made together with their parent, so we watch new ones.
      const isNew = !HAS_TREE_WATCH && newFolders.some((each) => isInside(folder, each));
      this.#watch(folder, isInRoots(real) && !isNew);
    });
    // A link whose target has gone is kept, because only an event for the target will say that it is back.
    for (const [link, real] of this.#links) if (isVisited(link) && this.files.disk.stat(real)) this.#links.delete(link);
    for (const [link, real] of links) {
      if (!isRoot(link) && !isLink(link)) continue;
      this.#links.set(link, real);
      if (!isInRoots(real)) this.#watch(dirname(real), false);
    }
    const onDisk = new Set(paths.filter((path) => !this.files.open.has(path) || this.files.disk.stat(path)));
    const gone = [...this.#found].filter((path) => !onDisk.has(path) && isVisited(path));
    for (const path of gone) this.#found.delete(path);
    for (const path of onDisk) this.#found.add(path);
    for (const path of [...gone, ...onDisk]) this.#track(path);
  }

  #isNewLink(path: string): boolean {
    if (this.files.disk.stat(path)?.kind !== 'directory' || this.options.roots.includes(path)) return false;
    return isLink(path) && this.covers(path);
  }
}
