import * as fs from 'node:fs';
import { nodeDisk, realPath, type Disk } from '../service';
import { canonical, dirname, isInside, Refusal, t, upwardsFrom, WrongCall } from '../service/basics';

function folderAt(written: string, base: string): string {
  const path = canonical(written, base);
  if (nodeDisk.stat(path)?.kind === 'directory') return path;
  throw new WrongCall(t(`The folder ${written} does not exist.`, `目录 ${written} 不存在。`));
}

/** The system's own answer has each name in its stored case, so it is right where case is folded and where not. */
function storedPath(path: string): string {
  return realPath(path, fs.realpathSync.native);
}

export function outsideServedFolders(written: string): Refusal {
  return new Refusal(
    'outside-served-folders',
    t(
      `${written} is outside the folders that this server was started for.`,
      `${written} 不在此服务启动时指定的目录之内。`,
    ),
  );
}

/** The disk as one call sees it, and the paths that it was not shown. */
export interface ConfinedDisk extends Disk {
  readonly withheld: { readonly files: Set<string>; readonly folders: Set<string> };
}

/** The folders that an agent may name, read and write in. A link that leads out of them is outside. */
export class ServedFolders {
  readonly folders: readonly string[];
  readonly #default: string;
  readonly #real: readonly string[];

  constructor(named: readonly string[], cwd: string, { prefersCwd = false } = {}) {
    this.folders = named.length > 0 ? named.map((written) => folderAt(written, cwd)) : [cwd];
    this.#real = this.folders.map(storedPath);
    this.#default = prefersCwd && this.#holds(cwd) ? cwd : (this.folders[0] ?? cwd);
  }

  require(path: string, written = path): void {
    if (!this.#holds(path)) throw outsideServedFolders(written);
  }

  workingDirectory(written: unknown): string {
    if (written === undefined) return this.#default;
    if (typeof written !== 'string') throw new WrongCall(t('cwd must be a string.', 'cwd 应为字符串。'));
    this.require(canonical(written, this.#default), written);
    return folderAt(written, this.#default);
  }

  /** Follows no link out of the served folders. What lies above them, such as settings, is still read. */
  disk(): ConfinedDisk {
    const withheld = { files: new Set<string>(), folders: new Set<string>() };
    return {
      withheld,
      stat: nodeDisk.stat,
      list: (folder) => {
        const entries = nodeDisk.list(folder);
        if (entries.length === 0 || !this.#leadsOut(folder)) return entries;
        withheld.folders.add(folder);
        return [];
      },
      readBytes: (path) => {
        if (!this.#leadsOut(path)) return nodeDisk.readBytes(path);
        withheld.files.add(path);
        const reason = t(
          'a link leads out of the folders that this server was started for',
          '它经由链接指向此服务的目录之外',
        );
        throw new Refusal('outside-served-folders', reason);
      },
    };
  }

  #holds(path: string): boolean {
    const real = storedPath(path);
    return this.#real.some((folder) => isInside(real, folder));
  }

  /** Package managers link packages to a store elsewhere, and a check needs to know what they export. */
  #leadsOut(path: string): boolean {
    if (this.#holds(path) || `${path}/`.includes('/node_modules/')) return false;
    return [...upwardsFrom(dirname(path))].some((above) => this.#holds(above));
  }
}
