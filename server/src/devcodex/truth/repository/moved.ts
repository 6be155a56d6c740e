/** Finds where a file or folder has gone. This walks the whole project, so it runs only when a fix is asked for. */
import { query, type Files, type Query } from '../../../core/files/files';
import { basename, child } from '../../../core/paths';
import { HOME } from '../../upstream/names';
import { isIgnoredWithin } from './paths';

const NOT_SEARCHED = new Set(['node_modules', '.git', HOME]);

/** By name, the folders that hold an entry of that name. */
const holdersByName: Query<ReadonlyMap<string, readonly string[]>> = query(
  (files, root) => {
    const holders = new Map<string, string[]>();
    const pending = [root];
    for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
      for (const { name, kind, isLink } of files.list(folder)) {
        const isFolder = kind === 'directory';
        if (NOT_SEARCHED.has(name) || (isFolder && isIgnoredWithin(files, root, child(folder, name), true))) continue;
        if (!holders.get(name)?.push(folder)) holders.set(name, [folder]);
        if (isFolder && !isLink) pending.push(child(folder, name));
      }
    }
    return holders;
  },
  { heavy: true },
);

/** The one file or folder in the project that has the written path's name. With several, we would be guessing. */
export function onlyNamesake(files: Files, root: string, written: string): string | undefined {
  const name = basename(written.replace(/\/$/, ''));
  const found: string[] = [];
  for (const folder of holdersByName(files, root).get(name) ?? []) {
    const path = child(folder, name);
    if (written.endsWith('/') && files.kind(path) !== 'directory') continue;
    if (!isIgnoredWithin(files, root, path, false) && found.push(path) > 1) return undefined;
  }
  return found[0];
}
