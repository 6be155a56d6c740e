import { messageOf, Refusal, systemCode } from '../errors';
import { t, type Text } from '../language';
import { MAX_FILE_BYTES, MAX_FILE_MIB } from '../limits';
import { decode, storageOf, type Storage } from '../text/encoding';
import { TextFile } from '../text/textFile';
import type { Disk } from './disk';
import type { ReadFailure } from './files';
import { canDeclareEncoding, SETTINGS_FILE } from './settingsFile';

/** A file's text, or why it has none. Both are absent for a file that does not exist. */
export interface Content {
  readonly file?: TextFile;
  readonly failure?: ReadFailure;
}

export const TOO_LARGE: ReadFailure = {
  code: 'too-large',
  reason: t(`it is larger than the limit of ${MAX_FILE_MIB} MiB`, `文件超过了 ${MAX_FILE_MIB} MiB 的上限`),
};

function unreadable(reason: Text): { failure: ReadFailure } {
  return { failure: { code: 'unreadable', reason } };
}

function notValidIn({ encoding, bom }: Storage, path: string): ReadFailure {
  const name = encoding.toUpperCase();
  const reason =
    bom || !canDeclareEncoding(path)
      ? t(`it is not valid ${name}. Save it as UTF-8`, `它不是有效的 ${name} 文本。请另存为 UTF-8`)
      : t(
          `it is not valid ${name}. Save it as UTF-8, or declare its encoding in ${SETTINGS_FILE}, as in "encoding": "gb18030"`,
          `它不是有效的 ${name} 文本。请另存为 UTF-8，或在 ${SETTINGS_FILE} 中声明它的编码，例如 "encoding": "gb18030"`,
        );
  return { code: 'encoding', reason };
}

/** Reads a file whose declared encoding is `encoding`. A pipe or an oversized file is never opened. */
export function readContent(disk: Disk, path: string, encoding: string): Content & { readonly bytes?: Buffer } {
  const stat = disk.stat(path);
  if (!stat) return {};
  if (stat.kind !== 'file') return unreadable(t('it is not a regular file', '它不是普通文件'));
  if (stat.size > MAX_FILE_BYTES) return { failure: TOO_LARGE };
  let bytes: Buffer;
  try {
    bytes = disk.readBytes(path);
  } catch (error) {
    if (error instanceof Refusal) return unreadable(error.text);
    const cause = systemCode(error) ?? messageOf(error);
    return cause === 'ENOENT' ? {} : unreadable(t(`the system answered ${cause}`, `系统返回 ${cause}`));
  }
  const storage = storageOf(bytes, encoding);
  const raw = decode(bytes, storage);
  const isBinary = storage.encoding.startsWith('utf-16') ? raw?.includes('\0') : bytes.includes(0);
  if (isBinary) {
    return unreadable(t('it is binary, or UTF-16 with no byte-order mark', '它是二进制文件，或是不带 BOM 的 UTF-16'));
  }
  return raw === undefined ? { failure: notValidIn(storage, path) } : { file: new TextFile(path, raw, storage), bytes };
}
