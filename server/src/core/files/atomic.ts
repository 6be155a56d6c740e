/** Steps on the disk that happen wholly or not at all, even if the process is killed. They throw system errors. */
import * as fs from 'node:fs';
import { systemCode } from '../errors';
import { child, dirname } from '../paths';

const RENAME_ATTEMPTS = 10;

function keepOwnerAndMode(descriptor: number, original: fs.Stats): void {
  try {
    fs.fchownSync(descriptor, original.uid, original.gid);
  } catch {
    // Only root may give a file away, and some file systems have no owners.
  }
  if (fs.fstatSync(descriptor).mode !== original.mode) fs.fchmodSync(descriptor, original.mode);
}

/** Flushes a rename to the disk. Moved text reaches its new file before it leaves the old, even across a power cut. */
function flushFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(folder, 'r');
    fs.fsyncSync(descriptor);
  } catch {
    // Windows cannot flush a folder.
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Writes and flushes a temporary file beside `path`, and lets `commit` move it into place. */
export async function writeBeside(
  path: string,
  content: string | Uint8Array,
  commit: (temporary: string) => Promise<boolean>,
): Promise<boolean> {
  const temporary = child(dirname(path), `.agent-contracts-${Math.random().toString(36).slice(2)}.tmp`);
  const original = fs.statSync(path, { throwIfNoEntry: false });
  const descriptor = fs.openSync(temporary, 'wx', original?.mode);
  try {
    try {
      fs.writeFileSync(descriptor, content);
      if (original) keepOwnerAndMode(descriptor, original);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    const isCommitted = await commit(temporary);
    if (isCommitted) flushFolder(dirname(path));
    return isCommitted;
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Renames unless `isWanted` turns false. It retries on Windows, where a scanner or indexer may hold the target. */
export async function renameWhile(isWanted: () => boolean, from: string, to: string): Promise<boolean> {
  for (let attempt = 1; isWanted(); attempt++) {
    try {
      fs.renameSync(from, to);
      return true;
    } catch (error) {
      const isHeld = process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(systemCode(error) ?? '');
      if (!isHeld || attempt === RENAME_ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, 20 * attempt));
    }
  }
  return false;
}

function overwrite(descriptor: number, bytes: Buffer): void {
  for (let done = 0; done < bytes.length;) done += fs.writeSync(descriptor, bytes, done, bytes.length - done, done);
  fs.ftruncateSync(descriptor, bytes.length);
  fs.fsyncSync(descriptor);
}

/**
 * Gives `to` the content of `from`. A rename would part a file from its other hard links, so such a file is written in
 * place. A failed write is undone, and after a kill in that moment `from` still has the whole text.
 */
export async function replaceWhile(isWanted: () => boolean, from: string, to: string): Promise<boolean> {
  if ((fs.statSync(to, { throwIfNoEntry: false })?.nlink ?? 1) === 1) return renameWhile(isWanted, from, to);
  const wanted = fs.readFileSync(from);
  const descriptor = fs.openSync(to, 'r+');
  try {
    const original = fs.readFileSync(descriptor);
    if (!isWanted()) return false;
    try {
      overwrite(descriptor, wanted);
    } catch (error) {
      overwrite(descriptor, original);
      throw error;
    }
    return true;
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Moves a file, or returns false if `to` exists. It uses a hard link, which unlike a rename fails on an existing
 * target, and renames only where the file system has no links.
 */
export async function moveWithoutReplacing(from: string, to: string): Promise<boolean> {
  try {
    fs.linkSync(from, to);
  } catch {
    return renameWhile(() => !fs.lstatSync(to, { throwIfNoEntry: false }), from, to);
  }
  fs.unlinkSync(from);
  return true;
}
