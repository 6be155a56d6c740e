import * as fs from 'node:fs';
import { messageOf, Refusal, systemCode } from '../errors';
import { compose, t } from '../language';
import { basename, canonical, child, dirname } from '../paths';
import { applyEdits } from '../text/edits';
import { encode, PLAIN_UTF8 } from '../text/encoding';
import { TextFile } from '../text/textFile';
import { moveWithoutReplacing, renameWhile, writeBeside } from './atomic';
import { readContent, type ReadFailure } from './content';
import { nodeDisk } from './disk';
import { busy, withLock } from './lock';
import type { Writer } from './writer';

const ATTEMPTS = 3;
const NO_ROUND_TRIP: ReadFailure = {
  code: 'unreadable',
  reason: t(
    'some of its bytes would change if it were written back; save it as UTF-8 first',
    '写回时部分字节会改变，请先将其另存为 UTF-8',
  ),
};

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

/** Turns a system error, such as a full disk, into a refusal. */
export async function refusingFailure<T>(path: string, step: () => Promise<T> | T): Promise<T> {
  try {
    return await step();
  } catch (error) {
    if (error instanceof Refusal || systemCode(error) === undefined) throw error;
    const name = basename(path);
    const cause = messageOf(error).split(',')[0] ?? '';
    throw new Refusal(
      'write-failed',
      t(`${name} could not be written (${cause}), and is as it was.`, `无法写入 ${name}（${cause}），文件保持原样。`),
    );
  }
}

export const diskWriter: Writer = {
  edit: (path, compute, { create = false } = {}) =>
    refusingFailure(path, () =>
      rewrite(path, create, async (file) => encode(applyEdits(file, await compute(file)), file.storage)),
    ),
  convertToUtf8: (path) => refusingFailure(path, () => rewrite(path, false, (file) => encode(file.raw, PLAIN_UTF8))),
  create: (path, content) =>
    refusingFailure(path, () => {
      if (fs.existsSync(path)) return false;
      fs.mkdirSync(dirname(path), { recursive: true });
      return writeBeside(path, content, (temporary) => moveWithoutReplacing(temporary, path));
    }),
  store: (path, content) =>
    refusingFailure(path, async () => {
      fs.mkdirSync(dirname(path), { recursive: true });
      await writeBeside(path, content, (temporary) => renameWhile(() => true, temporary, path));
    }),
  rename: (from, to) =>
    refusingFailure(from, () => {
      fs.mkdirSync(dirname(to), { recursive: true });
      return moveWithoutReplacing(from, to);
    }),
  remove: (path) =>
    refusingFailure(path, () => {
      fs.rmSync(path, { force: true });
    }),
};
