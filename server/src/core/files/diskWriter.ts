import * as fs from 'node:fs';
import { messageOf, Refusal, systemCode } from '../errors';
import { compose, t } from '../language';
import { basename, canonical, child, dirname } from '../paths';
import { applyEdits } from '../text/edits';
import { encode, PLAIN_UTF8 } from '../text/encoding';
import { TextFile } from '../text/textFile';
import { readContent, type ReadFailure } from './content';
import { nodeDisk } from './disk';
import { busy, withLock } from './lock';
import type { Writer } from './writer';

const ATTEMPTS = 3;

export function cannotRead(path: string, { code, reason }: ReadFailure): Refusal {
  const name = basename(path);
  return new Refusal(
    code,
    compose((say) => say(t(`${name} cannot be read: ${say(reason)}.`, `无法读取 ${name}：${say(reason)}。`))),
  );
}

/** Where a path leads through links, even if its last parts do not exist yet. */
export function realPath(path: string): string {
  try {
    return canonical(fs.realpathSync(path));
  } catch {
    return dirname(path) === path ? path : child(realPath(dirname(path)), basename(path));
  }
}

/** A rename would replace a read-only file without complaint, so we ask first. */
export function refuseReadOnly(path: string): void {
  const stat = fs.statSync(path, { throwIfNoEntry: false });
  if (!stat) return;
  try {
    fs.accessSync(path, fs.constants.W_OK);
    if (stat.mode & 0o222) return;
  } catch {
    // Refused below.
  }
  const name = basename(path);
  throw new Refusal('read-only', t(`${name} is read-only, so it was not changed.`, `${name} 是只读文件，未作修改。`));
}

function keepOwnerAndMode(descriptor: number, original: fs.Stats): void {
  try {
    fs.fchownSync(descriptor, original.uid, original.gid);
  } catch {
    // Only root may give a file away, and some file systems have no owners.
  }
  if (fs.fstatSync(descriptor).mode !== original.mode) fs.fchmodSync(descriptor, original.mode);
}

/** Writes and flushes a temporary file beside `path`, and lets `commit` move it into place. */
async function writeBeside<T>(
  path: string,
  content: string | Uint8Array,
  commit: (temporary: string) => T | Promise<T>,
): Promise<T> {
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
    return await commit(temporary);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** On Windows a virus scanner or an indexer may hold the target for a moment. */
async function renameWhile(isWanted: () => boolean, from: string, to: string): Promise<boolean> {
  for (let attempt = 1; isWanted(); attempt++) {
    try {
      fs.renameSync(from, to);
      return true;
    } catch (error) {
      const isHeld = process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(systemCode(error) ?? '');
      if (!isHeld || attempt === 10) throw error;
      await new Promise((resolve) => setTimeout(resolve, 20 * attempt));
    }
  }
  return false;
}

/** A hard link fails when its target exists, which a rename does not. Some file systems have no links. */
async function moveWithoutReplacing(from: string, to: string): Promise<boolean> {
  try {
    fs.linkSync(from, to);
  } catch {
    return renameWhile(() => !fs.lstatSync(to, { throwIfNoEntry: false }), from, to);
  }
  fs.unlinkSync(from);
  return true;
}

async function rewrite(
  path: string,
  create: boolean,
  newBytes: (file: TextFile) => Promise<Buffer> | Buffer,
): Promise<void> {
  const target = realPath(path);
  const name = basename(path);
  const missing = new Refusal('file-missing', t(`${name} does not exist.`, `${name} 不存在。`));
  if (create) fs.mkdirSync(dirname(target), { recursive: true });
  else if (!fs.existsSync(target)) throw missing;
  await withLock(target, async () => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const { file = new TextFile(path, ''), failure, bytes } = readContent(nodeDisk, path);
      if (failure) throw cannotRead(path, failure);
      if (!bytes && !create) throw missing;
      const wanted = await newBytes(file);
      if (wanted.equals(bytes ?? Buffer.alloc(0))) return;
      if (bytes && !encode(file.raw, file.storage).equals(bytes)) throw cannotRead(path, NO_ROUND_TRIP);
      refuseReadOnly(target);
      // An agent's editor takes no lock, so the bytes are compared once more at the last moment.
      const commit = (temporary: string): Promise<boolean> =>
        bytes
          ? renameWhile(() => readContent(nodeDisk, target).bytes?.equals(bytes) === true, temporary, target)
          : moveWithoutReplacing(temporary, target);
      if (await writeBeside(target, wanted, commit)) return;
    }
    throw busy(path);
  });
}

const NO_ROUND_TRIP: ReadFailure = {
  code: 'unreadable',
  reason: t(
    'some of its bytes would change if it were written back; save it as UTF-8 first',
    '写回时部分字节会改变，请先将其另存为 UTF-8',
  ),
};

/** Turns a system error, such as a full disk, into a refusal. */
async function attempt<T>(path: string, step: () => Promise<T> | T): Promise<T> {
  try {
    return await step();
  } catch (error) {
    if (error instanceof Refusal || systemCode(error) === undefined) throw error;
    const [name, cause] = [basename(path), messageOf(error).split(',')[0] ?? ''];
    throw new Refusal(
      'write-failed',
      t(`${name} could not be written (${cause}), and is as it was.`, `无法写入 ${name}（${cause}），文件保持原样。`),
    );
  }
}

export const diskWriter: Writer = {
  edit: (path, compute, { create = false } = {}) =>
    attempt(path, () =>
      rewrite(path, create, async (file) => encode(applyEdits(file, await compute(file)), file.storage)),
    ),
  convertToUtf8: (path) => attempt(path, () => rewrite(path, false, (file) => encode(file.raw, PLAIN_UTF8))),
  create: (path, content) =>
    attempt(path, () => {
      if (fs.existsSync(path)) return false;
      fs.mkdirSync(dirname(path), { recursive: true });
      return writeBeside(path, content, (temporary) => moveWithoutReplacing(temporary, path));
    }),
  store: (path, content) =>
    attempt(path, async () => {
      fs.mkdirSync(dirname(path), { recursive: true });
      await writeBeside(path, content, (temporary) => renameWhile(() => true, temporary, path));
    }),
  rename: (from, to) => attempt(from, () => moveWithoutReplacing(from, to)),
  remove: (path) =>
    attempt(path, () => {
      fs.rmSync(path, { force: true });
    }),
};
