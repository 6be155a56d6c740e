import { iconv, whatwg } from '../runtime/libraries';

/** How a text is stored. `encoding` is a name of the WHATWG Encoding Standard, in lower case. */
export interface Storage {
  readonly encoding: string;
  readonly bom: boolean;
}

export const UTF8 = 'utf-8';
export const PLAIN_UTF8: Storage = { encoding: UTF8, bom: false };

/** The encodings offered in completion, and previewed for an unreadable file. Any other standard one works too. */
export const LIKELY_ENCODINGS = ['utf-8', 'gb18030', 'big5', 'shift_jis', 'euc-kr', 'windows-1252'];

const BOM = '\uFEFF';

/** The standard's name for a label such as `GB2312` or `latin1`. Undefined for one that we cannot read and write. */
export function encodingNamed(label: string): string | undefined {
  const name = whatwg.normalizeEncoding(label);
  return name !== null && iconv.encodingExists(name) ? name : undefined;
}

/** How these bytes are stored: as their byte-order mark says, else in the declared encoding. */
export function storageOf([first, second, third]: Uint8Array, declared: string): Storage {
  if (first === 0xef && second === 0xbb && third === 0xbf) return { encoding: UTF8, bom: true };
  if (first === 0xff && second === 0xfe) return { encoding: 'utf-16le', bom: true };
  if (first === 0xfe && second === 0xff) return { encoding: 'utf-16be', bom: true };
  return { encoding: declared, bom: false };
}

/** The text without its byte-order mark. Undefined when the bytes are not valid in the encoding. */
export function decode(bytes: Uint8Array, { encoding }: Storage): string | undefined {
  // Node's own decoder departs from the standard in windows-1252, GBK, Big5 and EUC-KR.
  const Decoder = encoding === UTF8 ? TextDecoder : whatwg.TextDecoder;
  try {
    return new Decoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The bytes of a text. A character that the encoding lacks is replaced, so call `firstMissing` before writing. */
export function encode(raw: string, { encoding, bom }: Storage): Buffer {
  const text = bom ? BOM + raw : raw;
  return encoding === UTF8 ? Buffer.from(text) : iconv.encode(text, encoding);
}

/** The first character of a text that would not come back from a file in this encoding. */
export function firstMissing(text: string, { encoding }: Storage): string | undefined {
  if (encoding.startsWith('utf-')) return undefined;
  const storage = { encoding, bom: false };
  return [...new Set(text)].find((character) => decode(encode(character, storage), storage) !== character);
}

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}
