import * as fs from 'node:fs';
import { child, compareStrings } from '../paths';

/** What a path leads to, through links. `other` is a pipe, socket or device. */
export type Kind = 'file' | 'directory' | 'other';

export interface Stat {
  readonly kind: Kind;
  readonly size: number;
  readonly mtimeMs: number;
}

export interface Entry {
  readonly name: string;
  readonly kind: Kind;
  readonly isLink: boolean;
}

/** Read access to the real files. Only `readBytes` throws: a system error, or a refusal whose text is a clause. */
export interface Disk {
  stat(path: string): Stat | undefined;
  /** Sorted by name, without broken links. Empty when the path is no readable folder. */
  list(folder: string): Entry[];
  readBytes(path: string): Buffer;
}

function kindOf(found: fs.Stats | fs.Dirent): Kind {
  return found.isFile() ? 'file' : found.isDirectory() ? 'directory' : 'other';
}

function stat(path: string): Stat | undefined {
  try {
    const found = fs.statSync(path, { throwIfNoEntry: false });
    return found && { kind: kindOf(found), size: found.size, mtimeMs: found.mtimeMs };
  } catch {
    return undefined;
  }
}

function list(folder: string): Entry[] {
  const entries: Entry[] = [];
  try {
    for (const found of fs.readdirSync(folder, { withFileTypes: true })) {
      const isLink = found.isSymbolicLink();
      const kind = isLink ? stat(child(folder, found.name))?.kind : kindOf(found);
      if (kind) entries.push({ name: found.name, kind, isLink });
    }
  } catch {
    return [];
  }
  return entries.sort((a, b) => compareStrings(a.name, b.name));
}

export const nodeDisk: Disk = { stat, list, readBytes: (path) => fs.readFileSync(path) };
