/** The text that a load gives: as saved, with LF line ends and no byte-order mark. */
import { sha256 } from '../../../core/digest';
import { Refusal } from '../../../core/errors';
import type { Files } from '../../../core/files/files';
import { t } from '../../../core/language';
import { decode, PLAIN_UTF8 } from '../../../core/text/encoding';
import { TextFile } from '../../../core/text/textFile';
import { requireSoundConfig } from '../../model/config/configFile';
import type { Target } from '../../model/layout/target';
import { isConfigName } from '../../upstream/names';
import { configBody, partsOf } from '../sources';

const MIB = 1024 * 1024;
const MAX_FILE_MIB = 2;
const MAX_TOTAL_MIB = 8;

function requireSmall(files: Files, target: Target, names: readonly string[]): void {
  let total = 0;
  for (const { name, path } of names.flatMap((each) => partsOf(files, target, each))) {
    const size = files.stat(path)?.size ?? 0;
    total += size;
    if (size > MAX_FILE_MIB * MIB) {
      const limit = `${MAX_FILE_MIB} MiB`;
      const text = t(
        `${name} is larger than the limit of ${limit}. Split it.`,
        `${name} 超过了 ${limit} 的上限。请拆分它。`,
      );
      throw new Refusal('SOURCE_TOO_LARGE', text);
    }
  }
  if (total <= MAX_TOTAL_MIB * MIB) return;
  throw new Refusal(
    'SOURCE_TOO_LARGE',
    t(
      `Together these files are larger than the limit of ${MAX_TOTAL_MIB} MiB. Load fewer at a time.`,
      `这些文件合计超过了 ${MAX_TOTAL_MIB} MiB 的上限。请分批加载。`,
    ),
  );
}

function savedText(files: Files, name: string, path: string): string {
  const bytes = files.bytes(path);
  if (!bytes) {
    throw new Refusal(
      'unreadable',
      t(
        `${name} cannot be read. Make sure that it is a saved, regular file that you may read.`,
        `无法读取 ${name}。请确认它是已保存的普通文件，且有读取权限。`,
      ),
    );
  }
  const text = decode(bytes, PLAIN_UTF8);
  if (text !== undefined && !text.includes('\0')) return text;
  throw new Refusal(
    'SOURCE_INVALID_UTF8',
    t(`${name} is not UTF-8 text. Convert it, then plan again.`, `${name} 不是 UTF-8 文本。请转换编码后重新生成计划。`),
  );
}

/** The text of each named source. The `path` of each result is the source's name. */
export function bodiesOf(files: Files, target: Target, names: readonly string[], cwd: string): TextFile[] {
  requireSmall(files, target, names);
  return names.map((name) => {
    const [text = ''] = partsOf(files, target, name).map(({ path }) => savedText(files, name, path));
    if (!isConfigName(name)) return new TextFile(name, text);
    requireSoundConfig(files, target, name, cwd);
    return new TextFile(name, configBody(files, target, name));
  });
}

/** The digest of what a load would give now, by name. A file that a load would refuse has none. */
export function savedDigestsOf(files: Files, target: Target, names: readonly string[]): Record<string, string> {
  const digestOf = (name: string): [string, string][] => {
    try {
      return bodiesOf(files, target, [name], target.home).map(({ text }) => [name, sha256(text)]);
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  };
  return Object.fromEntries(names.flatMap(digestOf));
}
