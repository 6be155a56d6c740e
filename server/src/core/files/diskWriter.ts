import * as fs from 'node:fs';
import { messageOf, Refusal, systemCode } from '../errors';
import { compose, t } from '../language';
import { basename, canonical, child, dirname } from '../paths';
import { applyEdits } from '../text/edits';
import { encode, firstMissing, PLAIN_UTF8, UTF8, type Storage } from '../text/encoding';
import { TextFile } from '../text/textFile';
import { moveWithoutReplacing, renameWhile, replaceWhile, writeBeside } from './atomic';
import { readContent } from './content';
import { nodeDisk } from './disk';
import type { ReadFailure } from './files';
import { FileStore } from './fileStore';
import { busy, withLock } from './lock';
import { declaredEncoding } from './settingsFile';
import type { EditOptions, Writer } from './writer';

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
    code === 'encoding' ? 'unreadable' : code,
    compose((say) => say(t(`${name} cannot be read: ${say(reason)}.`, `无法读取 ${name}：${say(reason)}。`))),
  );
}

/** Where a path leads through links, even if its last parts do not exist yet. */
export function realPath(path: string, resolve: (path: string) => string = fs.realpathSync): string {
  try {
    return canonical(resolve(path));
  } catch {
    return dirname(path) === path ? path : child(realPath(dirname(path), resolve), basename(path));
  }
}

/** Throws a refusal for a read-only file, which a rename would replace without complaint. */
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

export function refuseUnencodable(path: string, text: string, storage: Storage): void {
  const missing = firstMissing(text, storage);
  if (missing === undefined) return;
  const name = basename(path);
  const encoding = storage.encoding.toUpperCase();
  throw new Refusal(
    'unencodable',
    t(
      `${name} was not changed: its encoding, ${encoding}, has no "${missing}". Convert the file to UTF-8 first.`,
      `未修改 ${name}：它的编码 ${encoding} 无法表示“${missing}”。请先把文件转换为 UTF-8。`,
    ),
  );
}

function bytesOf(path: string, text: string, storage: Storage): Buffer {
  refuseUnencodable(path, text, storage);
  return encode(text, storage);
}

/** The encoding that the settings now on the disk declare for a file. */
function encodingOf(path: string): string {
  return declaredEncoding(new FileStore({ folders: [] }), path);
}

async function rewrite(
  path: string,
  { create = false, encoding = encodingOf(path) }: EditOptions,
  newBytes: (file: TextFile, bytes: Buffer) => Promise<Buffer> | Buffer,
): Promise<void> {
  const target = realPath(path);
  const name = basename(path);
  const missing = new Refusal('file-missing', t(`${name} does not exist.`, `${name} 不存在。`));
  if (create) fs.mkdirSync(dirname(target), { recursive: true });
  else if (!fs.existsSync(target)) throw missing;
  await withLock(target, async () => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const {
        file = new TextFile(path, '', { encoding, bom: false }),
        failure,
        bytes,
      } = readContent(nodeDisk, path, encoding);
      if (failure) throw cannotRead(path, failure);
      if (!bytes && !create) throw missing;
      const before = bytes ?? Buffer.alloc(0);
      const wanted = await newBytes(file, before);
      if (wanted.equals(before)) return;
      refuseReadOnly(target);
      // An agent's editor takes no lock, so the bytes are compared once more at the last moment.
      const commit = (temporary: string): Promise<boolean> =>
        bytes
          ? replaceWhile(() => readContent(nodeDisk, target, encoding).bytes?.equals(bytes) === true, temporary, target)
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
  edit: (path, compute, options = {}) =>
    refusingFailure(path, () =>
      rewrite(path, options, async (file, bytes) => {
        const raw = applyEdits(file, await compute(file));
        if (raw === file.raw) return bytes;
        if (file.raw !== '' && !encode(file.raw, file.storage).equals(bytes)) throw cannotRead(path, NO_ROUND_TRIP);
        return bytesOf(path, raw, file.storage);
      }),
    ),
  convertToUtf8: (path) =>
    refusingFailure(path, () =>
      rewrite(path, {}, (file) => encode(file.raw, { ...PLAIN_UTF8, bom: encodingOf(path) !== UTF8 })),
    ),
  create: (path, content) =>
    refusingFailure(path, () => {
      if (fs.existsSync(path)) return false;
      const bytes =
        typeof content === 'string' ? bytesOf(path, content, { encoding: encodingOf(path), bom: false }) : content;
      fs.mkdirSync(dirname(path), { recursive: true });
      return writeBeside(path, bytes, (temporary) => moveWithoutReplacing(temporary, path));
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
