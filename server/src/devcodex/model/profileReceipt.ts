/** The receipt that DevCodex leaves in a profile that it generated, held against the files as they are saved now. */
import { sha256 } from '../../core/digest';
import type { Files } from '../../core/files/files';
import { jsonTooDeepAt } from '../../core/json/document';
import { child, dirname } from '../../core/paths';
import { numberAt, objectsAt, parseObject, stringAt, type Fields } from './fields';
import { valueDigest } from './valueDigest';

export const PROFILE_RECEIPT_SCHEMA = 'ProfileMaterializationReceiptV1';

export type ProfileReceiptFault =
  | { readonly kind: 'unreadable' | 'edited' }
  /** `line-ends`: the files would match with LF line ends and no byte-order mark. */
  | { readonly kind: 'changed' | 'line-ends'; readonly names: readonly string[] };

function matches(listed: Fields, content: Buffer | undefined): boolean {
  return content !== undefined && content.length === numberAt(listed, 'bytes') && sha256(content) === listed.sha256;
}

/** Why DevCodex rejects a profile's receipt. Undefined when it accepts it. */
export function profileReceiptFault(files: Files, path: string): ProfileReceiptFault | undefined {
  const text = files.read(path)?.text ?? '';
  const { receiptDigest, ...content } = (jsonTooDeepAt(text) === undefined && parseObject(text)) || {};
  const listed = objectsAt(content, 'manifest', 'files');
  if (content.schemaVersion !== PROFILE_RECEIPT_SCHEMA || !listed) return { kind: 'unreadable' };
  const nameOf = (entry: Fields): string => stringAt(entry, 'file') ?? '';
  // DevCodex lists plain names. A path could lead out of the profile, so it is never opened.
  if (listed.some((entry) => /^\.{0,2}$|[\\/]/.test(nameOf(entry)))) return { kind: 'unreadable' };
  if (receiptDigest !== valueDigest(content)) return { kind: 'edited' };
  const pathOf = (entry: Fields): string => child(dirname(path), nameOf(entry));
  const differing = listed.filter((entry) => !matches(entry, files.bytes(pathOf(entry))));
  if (differing.length === 0) return undefined;
  const hasSameText = (entry: Fields): boolean => {
    const file = files.read(pathOf(entry));
    return file !== undefined && (file.raw !== file.text || file.storage.bom) && matches(entry, Buffer.from(file.text));
  };
  return { kind: differing.every(hasSameText) ? 'line-ends' : 'changed', names: differing.map(nameOf) };
}
