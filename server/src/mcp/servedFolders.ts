import { Refusal, WrongCall } from '../core/errors';
import { nodeDisk } from '../core/files/disk';
import { realPath } from '../core/files/diskWriter';
import { t } from '../core/language';
import { canonical, isInside } from '../core/paths';

function folderAt(written: string, base: string): string {
  const path = canonical(written, base);
  if (nodeDisk.stat(path)?.kind === 'directory') return path;
  throw new WrongCall(t(`The folder ${written} does not exist.`, `目录 ${written} 不存在。`));
}

/** The folders that an agent may name and write in. A link that leads out of them is outside. */
export class ServedFolders {
  readonly #first: string;
  readonly #real: readonly string[];

  constructor(named: readonly string[], cwd: string) {
    const folders = named.map((written) => folderAt(written, cwd));
    this.#first = folders[0] ?? cwd;
    this.#real = (folders.length > 0 ? folders : [cwd]).map(realPath);
  }

  require(path: string, written = path): void {
    const real = realPath(path);
    if (this.#real.some((folder) => isInside(real, folder))) return;
    throw new Refusal(
      'outside-served-folders',
      t(
        `${written} is outside the folders that this server was started for.`,
        `${written} 不在此服务启动时指定的目录之内。`,
      ),
    );
  }

  workingDirectory(written: unknown): string {
    if (written === undefined) return this.#first;
    if (typeof written !== 'string') throw new WrongCall(t('cwd must be a string.', 'cwd 应为字符串。'));
    this.require(canonical(written, this.#first), written);
    return folderAt(written, this.#first);
  }
}
