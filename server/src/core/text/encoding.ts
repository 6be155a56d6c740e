import { iconv } from '../runtime/libraries';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'gb18030';

/** How a text is stored. */
export interface Storage {
  readonly encoding: Encoding;
  readonly bom: boolean;
}

export const PLAIN_UTF8: Storage = { encoding: 'utf-8', bom: false };

const BOM = '\uFEFF';

function encodingsToTry(bytes: Uint8Array): Encoding[] {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return ['utf-16le'];
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return ['utf-16be'];
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return ['utf-8'];
  return ['utf-8', 'gb18030'];
}

/**
 * Chinese in UTF-8 with a few broken bytes is often valid GB18030 by chance, and converting that would destroy it.
 * Real GB18030 read as UTF-8 gives far more faults than Chinese characters.
 */
function isDamagedUtf8(bytes: Uint8Array): boolean {
  let balance = 0;
  for (const [found] of new TextDecoder().decode(bytes).matchAll(/[\u4E00-\u9FFF\uFFFD]/g)) {
    balance += found === '\uFFFD' ? -2 : 1;
  }
  return balance > 0;
}

/** The text without its byte-order mark. Undefined for binary content, or bytes in no encoding that we know. */
export function decode(bytes: Uint8Array): { raw: string; storage: Storage } | undefined {
  for (const encoding of encodingsToTry(bytes)) {
    let text: string;
    try {
      text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      continue;
    }
    if (text.includes('\0') || (encoding === 'gb18030' && isDamagedUtf8(bytes))) return undefined;
    return { raw: withoutBom(text), storage: { encoding, bom: text.startsWith(BOM) } };
  }
  return undefined;
}

export function encode(raw: string, { encoding, bom }: Storage): Buffer {
  const text = bom ? BOM + raw : raw;
  if (encoding === 'gb18030') return iconv.encode(text, encoding);
  if (encoding === 'utf-8') return Buffer.from(text);
  const littleEndian = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16le' ? littleEndian : littleEndian.swap16();
}

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}
