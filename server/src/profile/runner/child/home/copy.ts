/** The copy of a home that a dry run may change. Paths are relative to it, and `''` is the home itself. */
import * as fs from 'node:fs';
import { child, dirname, join } from '../../../../core/paths';
import { temporaryFolder } from '../lifetime';

export type Kind = 'file' | 'directory';

interface Store {
  kind(path: string): Kind | undefined;
  names(folder: string): string[];
  read(path: string): Buffer;
  /** Writes a file or, without `bytes`, makes a folder. The folders above are made too. */
  write(path: string, bytes?: Buffer): void;
  remove(path: string): void;
}

export function below(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** A store in a folder on the disk. It follows links, so that nothing in a copy leads back to a real file. */
function diskStore(root: string): Store {
  return {
    kind(path) {
      const stat = fs.existsSync(join(root, path)) ? fs.statSync(join(root, path)) : undefined;
      return stat?.isDirectory() ? 'directory' : stat?.isFile() ? 'file' : undefined;
    },
    names(folder) {
      const at = join(root, folder);
      // A link to a folder above is listed as empty, or a copy would never end.
      const isLoop =
        folder !== '' && child(fs.realpathSync(dirname(at)), '').startsWith(child(fs.realpathSync(at), ''));
      return isLoop ? [] : fs.readdirSync(at);
    },
    read: (path) => fs.readFileSync(join(root, path)),
    write(path, bytes) {
      fs.mkdirSync(bytes ? dirname(join(root, path)) : join(root, path), { recursive: true });
      if (bytes) fs.writeFileSync(join(root, path), bytes);
    },
    remove: (path) => fs.rmSync(join(root, path), { recursive: true, force: true }),
  };
}

function memoryStore(): Store {
  const entries = new Map<string, Buffer | undefined>([['', undefined]]);
  const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));
  const store: Store = {
    kind: (path) => (entries.has(path) ? (entries.get(path) ? 'file' : 'directory') : undefined),
    names: (folder) =>
      [...entries.keys()]
        .filter((path) => path && folderOf(path) === folder)
        .map((path) => path.slice(path.lastIndexOf('/') + 1)),
    read: (path) => entries.get(path) ?? Buffer.alloc(0),
    write(path, bytes) {
      if (!entries.has(folderOf(path))) store.write(folderOf(path));
      entries.set(path, bytes);
    },
    remove(path) {
      for (const each of entries.keys()) if (each === path || each.startsWith(`${path}/`)) entries.delete(each);
    },
  };
  return store;
}

export function copyTree(source: Store, from: string, target: Store, to: string): void {
  const kind = source.kind(from);
  if (!kind) return;
  const names = kind === 'directory' ? source.names(from) : [];
  target.write(to, kind === 'file' ? source.read(from) : undefined);
  for (const name of names) copyTree(source, below(from, name), target, below(to, name));
}

/**
 * A copy of a home. It stays in memory until a profile asks for its `root`, which few do. Writing and removing the
 * writer's fifty presets would otherwise take a fifth of a repeated preview.
 */
export class HomeCopy {
  store = memoryStore();
  #root: string | undefined;

  /** `real` is the home to copy. It need not exist. */
  constructor(real: string | undefined) {
    if (real !== undefined) copyTree(diskStore(real), '', this.store, '');
  }

  get root(): string {
    if (this.#root !== undefined) return this.#root;
    const root = fs.mkdtempSync(`${temporaryFolder()}/home-`);
    const onDisk = diskStore(root);
    copyTree(this.store, '', onDisk, '');
    this.store = onDisk;
    return (this.#root = root);
  }
}
