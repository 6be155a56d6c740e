import { messageOf, systemCode } from '../errors';
import { t, type Text } from '../language';
import { MAX_FILE_BYTES, MAX_FILE_MIB } from '../limits';
import { decode } from '../text/encoding';
import { TextFile } from '../text/textFile';
import type { Disk } from './disk';

/** Why a file that exists has no text. */
export interface ReadFailure {
  readonly code: 'too-large' | 'unreadable';
  /** A clause without a full stop. */
  readonly reason: Text;
}

/** Both are absent for a file that does not exist. */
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

/** Reads and decodes a file. A pipe or an oversized file is never opened. */
export function readContent(disk: Disk, path: string): Content & { readonly bytes?: Buffer } {
  const stat = disk.stat(path);
  if (!stat) return {};
  if (stat.kind !== 'file') return unreadable(t('it is not a regular file', '它不是普通文件'));
  if (stat.size > MAX_FILE_BYTES) return { failure: TOO_LARGE };
  let bytes: Buffer;
  try {
    bytes = disk.readBytes(path);
  } catch (error) {
    const cause = systemCode(error) ?? messageOf(error);
    return cause === 'ENOENT' ? {} : unreadable(t(`the system answered ${cause}`, `系统返回 ${cause}`));
  }
  const decoded = decode(bytes);
  if (decoded) return { file: new TextFile(path, decoded.raw, decoded.storage), bytes };
  return unreadable(
    t(
      'it is binary, or not valid UTF-8, UTF-16 or GB18030',
      '它是二进制文件，或不是有效的 UTF-8、UTF-16、GB18030 文本',
    ),
  );
}
