import { realPath } from '../files/diskWriter';
import type { FileStore } from '../files/fileStore';
import { SETTINGS_FILE } from '../files/settingsFile';
import { GIT_MARK, isNestedWorktree } from '../files/worktrees';
import { child, compareStrings, dirname, isInside, relative, upwardsFrom } from '../paths';
import { isIgnored, settingsIn, type Settings } from '../settings/settings';
import type { Registry } from './registry';

const NEVER_OURS = new Set(['.git', '.hg', '.svn', 'node_modules', '.compiled', '.agent-contracts']);
/** Folders that are skipped as build output, except inside a family's `homes`, where users choose the names. */
const BUILD_OUTPUT = new Set([
  ...['dist', 'build', 'out', 'target', 'coverage', '.next', '.nuxt', '.output', '.svelte-kit', '.turbo'],
  ...['venv', '.venv', '.tox', '__pycache__', 'site-packages', '.vscode-test'],
]);
const VIRTUAL_ENVIRONMENT_MARK = 'pyvenv.cfg';
/** The files that decide what a walk finds in their folder. */
export const DECIDING_FILES = [SETTINGS_FILE, VIRTUAL_ENVIRONMENT_MARK, GIT_MARK];
const SLICE_MS = 15;

export interface Discovered {
  /** The claimed files, sorted. */
  readonly paths: string[];
  /** The links that were followed, each with where it leads. */
  readonly links: Map<string, string>;
}

interface Folder {
  readonly path: string;
  readonly real: string;
  readonly settings: Settings | undefined;
}

/** Finds the files that a family claims. `.gitignore` hides nothing, because our folders are often in it. */
export class Discovery {
  constructor(
    private readonly registry: Registry,
    private readonly files: FileStore,
  ) {}

  /** Whether a walk of `root` would leave out the file or folder at `path`. */
  skips(root: string, path: string): boolean {
    let folder = root;
    for (const name of relative(root, path).split('/')) {
      if ((folder !== root && this.#isForeign(folder)) || this.#skipsFolder(folder, name)) return true;
      folder = child(folder, name);
    }
    return (path !== root && this.#isForeign(path)) || isIgnored(this.files, path);
  }

  /** Finds the claimed files at and below `starts`. A start is entered whatever its name, unless `ignore` covers it. */
  async walk(starts: readonly string[], onFolder?: (folder: string, real: string) => void): Promise<Discovered> {
    const paths = new Set<string>();
    const links = new Map<string, string>();
    const visited = new Set<string>();
    const pending: Folder[] = [];
    const linked: Folder[] = [];
    const roots = starts.filter((path) => !isIgnored(this.files, path)).map((path) => ({ path, real: realPath(path) }));
    for (const { path, real } of roots.toReversed()) {
      if (real !== path) links.set(path, real);
      if (this.files.kind(path) === 'directory') pending.push({ path, real, settings: settingsIn(this.files, path) });
      else if (this.files.kind(path) && this.registry.claims(path)) paths.add(path);
    }
    const aboveRoots = new Set(roots.flatMap(({ real }) => [...upwardsFrom(dirname(real))]));
    let sliceEnd = Date.now() + SLICE_MS;
    // Links wait until the real folders are done, so that a file is known by its real place where it has one.
    for (let folder = pending.pop(); folder; folder = pending.pop() ?? linked.shift()) {
      if (visited.has(folder.real)) continue;
      visited.add(folder.real);
      onFolder?.(folder.path, folder.real);
      const entries = this.files.disk.list(folder.path);
      const holds = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
      const isMarked = holds(VIRTUAL_ENVIRONMENT_MARK) || holds(GIT_MARK);
      if (isMarked && !starts.includes(folder.path) && this.#isForeign(folder.path)) continue;
      const settings = holds(SETTINGS_FILE) ? settingsIn(this.files, folder.path) : folder.settings;
      for (const { name, kind, isLink } of entries) {
        const path = child(folder.path, name);
        const isWanted =
          kind === 'directory' ? !this.#skipsFolder(folder.path, name) : this.registry.claims(path, name);
        if (!isWanted || settings?.ignores(path)) continue;
        const real = isLink ? realPath(path) : child(folder.real, name);
        if (isLink && (aboveRoots.has(real) || isInside(folder.real, real))) continue;
        if (isLink) links.set(path, real);
        if (kind === 'directory') (isLink ? linked : pending).push({ path, real, settings });
        else paths.add(path);
      }
      if (Date.now() < sliceEnd) continue;
      await new Promise((resolve) => setImmediate(resolve));
      sliceEnd = Date.now() + SLICE_MS;
    }
    return { paths: [...paths].sort(compareStrings), links };
  }

  /** Whether a folder is a Python virtual environment or a nested git worktree, which a walk skips. */
  #isForeign(folder: string): boolean {
    return (
      this.files.disk.stat(child(folder, VIRTUAL_ENVIRONMENT_MARK)) !== undefined ||
      isNestedWorktree(this.files, folder)
    );
  }

  #skipsFolder(parent: string, name: string): boolean {
    if (NEVER_OURS.has(name)) return true;
    if (!BUILD_OUTPUT.has(name)) return false;
    return !this.registry.families.some(({ homes = [] }) => homes.some((home) => `${parent}/`.includes(`/${home}/`)));
  }
}
