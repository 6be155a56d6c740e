import type { Files } from '../../core/files/files';

/**
 * The first free name of `FILE.bak`, `FILE.bak.2` and so on, which the host ignores. `take` makes the backup, and
 * answers false when the name was taken meanwhile. Without `take`, nothing is written.
 */
export async function backUp(files: Files, path: string, take?: (backup: string) => Promise<boolean>): Promise<string> {
  for (let number = 1; ; number++) {
    const backup = number === 1 ? `${path}.bak` : `${path}.bak.${number}`;
    if (files.kind(backup) === undefined && (!take || (await take(backup)))) return backup;
  }
}
