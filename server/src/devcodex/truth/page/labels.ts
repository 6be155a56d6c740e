/** A label is a row's whole first cell, or stands before a colon at the start of a line, an item or a quote. */
import type { Line, Span } from '../../../core/text/textFile';

/** A piece of a line, with its offset in the file. */
export type Piece = Pick<Line, 'text' | 'start'>;

export interface Labelled {
  /** As `labelKey` gives it. */
  readonly label: string;
  /** The next cell, or what follows the colon, with half-width letters and digits. */
  readonly value: Piece;
}

const ROW = /^([\s>]{0,200}\|?([^|]{1,200})\|)((?:[^|\\]|\\.)*)/;
const LINE = /^([\s>]{0,200}(?:(?:[-*+]|\d{1,9}[.)])\s{1,8})?([^:：|]{1,60})[:：])(.*)/;

/** Each has a half-width form of the same length, so offsets hold. */
const FULL_WIDTH = /[０-９Ａ-Ｚａ-ｚ．－＠／]/g;

/** The ranges hold the icons. They compile much faster than the Unicode property. */
export const ICON = '[\\u2300-\\u23ff\\u2600-\\u2bff\\u{1f000}-\\u{1faff}]|\\ufe0f';
const MARKS = new RegExp(`[\\s*_\`]|${ICON}`, 'gu');

/** Case, spaces, full-width forms, bold marks, backticks and icons do not count in a label or a header. */
export function labelKey(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(MARKS, '');
}

export function labelledIn({ text, start }: Piece): Labelled | undefined {
  const match = LINE.exec(text) ?? (text.includes('|') ? ROW.exec(text) : null);
  if (!match) return undefined;
  const [, lead = '', label = '', value = ''] = match;
  return {
    label: labelKey(label).replace(/:$/, ''),
    value: { text: value.replace(FULL_WIDTH, (each) => each.normalize('NFKC')), start: start + lead.length },
  };
}

/** Where a match within a piece is in the file. */
export function spanIn({ start }: Piece, index: number, text: string): Span {
  return { start: start + index, end: start + index + text.length };
}

/** A piece without the white space, bold marks and backticks around it. */
export function unwrapped({ text, start }: Piece): Piece & Span {
  const isMark = (character = ''): boolean => /[\s*`]/.test(character);
  let from = 0;
  let to = text.length;
  while (isMark(text[from])) from++;
  while (to > from && isMark(text[to - 1])) to--;
  return { text: text.slice(from, to), start: start + from, end: start + to };
}
