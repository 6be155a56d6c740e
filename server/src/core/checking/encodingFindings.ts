/** The findings of `core/encoding`, with their fixes. */
import type { Files, ReadFailure } from '../files/files';
import { canDeclareEncoding, declaredEncoding } from '../files/settingsFile';
import { t } from '../language';
import { encoding as rule } from '../rules/fileRules';
import { findingOf, type FileChange, type Finding, type Fix } from '../rules/rule';
import { encodingOverrideFor } from '../settings/overrides';
import { decode, LIKELY_ENCODINGS, PLAIN_UTF8, storageOf, UTF8 } from '../text/encoding';
import { shortened } from '../text/shorten';
import type { TextFile } from '../text/textFile';

const PREVIEW_LENGTH = 30;

/** The text around the first character that is not ASCII, which is where encodings differ. */
function previewOf(text: string): string {
  const at = text.search(/[\u0080-\uffff]/);
  const start = Math.max(text.lastIndexOf('\n', at) + 1, at - 8);
  return shortened(
    text
      .slice(start, at + PREVIEW_LENGTH)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
    PREVIEW_LENGTH,
  );
}

/** A fix that declares the encoding, for each of `encodings` in which the file is valid. Only the user can pick. */
function declarations(files: Files, path: string, encodings: readonly string[]): Fix[] {
  const bytes = files.bytes(path);
  if (!bytes || !canDeclareEncoding(path) || storageOf(bytes, UTF8).bom) return [];
  return encodings.flatMap((encoding): Fix[] => {
    const text = decode(bytes, { encoding, bom: false });
    const change = encodingOverrideFor(files, path, encoding);
    if (text === undefined || !change) return [];
    const name = encoding.toUpperCase();
    const preview = previewOf(text);
    return [
      { title: t(`Declare ${name}: ${preview}`, `声明为 ${name}：${preview}`), safety: 'choice', changes: [change] },
    ];
  });
}

/** The one finding of a file that is not valid in its encoding. */
export function undecodable(files: Files, path: string, { reason }: ReadFailure): Finding {
  const fixes = declarations(files, path, LIKELY_ENCODINGS);
  const span = { start: 0, end: 0 };
  return findingOf(rule, { path, span, message: 'invalid', values: { reason }, severity: 'error', fixes });
}

/**
 * The fix that converts a file to UTF-8. If the settings declare another encoding, it converts with a byte-order mark,
 * declares UTF-8, then converts again to drop the mark. So the file is read rightly wherever the steps stop.
 */
function conversion(files: Files, path: string): Fix {
  const convert: FileChange = { path, convertToUtf8: true };
  const declare = declaredEncoding(files, path) === UTF8 ? undefined : encodingOverrideFor(files, path, UTF8);
  const changes = declare ? [convert, declare, convert] : [convert];
  return { title: t('Convert the file to UTF-8', '将文件转换为 UTF-8'), safety: 'unsafe', changes };
}

/** The warning on a file that was read in another encoding than UTF-8. */
export function notUtf8(files: Files, file: TextFile): Finding | undefined {
  const { path, storage } = file;
  if (storage.encoding === UTF8) return undefined;
  const bytes = files.bytes(path);
  const asUtf8 = bytes && decode(bytes, PLAIN_UTF8);
  // Plain ASCII reads the same in the declared encoding and in UTF-8, so the hosts can read it.
  if (!bytes || asUtf8 === files.readSaved(path)?.raw) return undefined;
  const report = { path, span: file.line(0), values: { encoding: storage.encoding.toUpperCase() } };
  // Converting a file that is UTF-8 already would garble it for good.
  return asUtf8 === undefined || storage.encoding.startsWith('utf-16')
    ? findingOf(rule, { ...report, message: 'found', fixes: [conversion(files, path)] })
    : findingOf(rule, { ...report, message: 'alsoUtf8', fixes: declarations(files, path, [UTF8]) });
}
