/** Where `「closed」` counts as a mark. Spans here count in the line's undecorated text. */
import type { Span } from '../../../core/text/textFile';
import type { Cast, Party } from '../../upstream/roles';
import { halfWidth } from './decoration';

export const CLOSED_MARK = '「closed」';

const MARK = /「\s*closed(?![a-z])[^「」]*」/gi;
const BETWEEN_MARKS = /^\s*(?:[(（][^)）]*[)）]\s*)?$/;
const FULL_STOP = /^\s*[。.．]?$/;
/** Words that make a mark at the end of a sentence a request for one, or an objection to one. */
const ASKS_OR_OBJECTS = /[请等未不别勿]|追加|not(?![a-z])|n['’]t/i;
/** Matches a misspelt mark in half-width form: a role, `closed` in any brackets or none, a note and a full stop. */
const NEAR_MARK =
  /^(?:(\p{L}+)\s*:\s*)?([[【『｢("'“‘]\s*closed(?: by (\p{L}+))?\s*[\]】』｣)"'”’]|closed(?: by (\p{L}+))?)\s*(?:\(([^)]*)\))?\s*[。.]?$/diu;

function marksIn(plain: string): Span[] {
  if (!plain.includes('「')) return [];
  return [...plain.matchAll(MARK)].map(({ 0: mark, index }) => ({ start: index, end: index + mark.length }));
}

/** The signer of each mark that counts on a mark line. Empty for any other line. */
export function signersOnMarkLine(plain: string, cast: Cast): (Party | undefined)[] {
  const marks = marksIn(plain);
  const before = plain.slice(0, marks[0]?.start ?? 0).trim();
  const leader = cast.read(before.replace(/[:：]$/, '').trim());
  if (before !== '' && !leader) return [];
  const signers: (Party | undefined)[] = [];
  for (const [index, { start, end }] of marks.entries()) {
    const next = marks[index + 1]?.start;
    signers.push((index === 0 ? leader : undefined) ?? cast.firstIn(plain.slice(start, next)));
    if (!BETWEEN_MARKS.test(plain.slice(end, next))) break;
  }
  return signers;
}

/** The mark that ends a line of a reply, if it counts. */
export function markAtEnd(plain: string): Span | undefined {
  const last = marksIn(plain).at(-1);
  return last && FULL_STOP.test(plain.slice(last.end)) && !ASKS_OR_OBJECTS.test(plain) ? last : undefined;
}

/** Whether a text is only marks, with their notes and perhaps a full stop. */
export function isOnlyMarks(text: string): boolean {
  const rest = text.replace(MARK, '\0').replace(/\0\s*[(（][^)）]*[)）]/g, '\0');
  return /^[\s*`]*\0[\s*`\0]*[。.．]?$/.test(rest);
}

/** Whether a line says nothing but marks and the roles that sign them. */
export function isBareMarkLine(plain: string, cast: Cast): boolean {
  return plain.split(/closed(?: by)?|[\s\p{P}]/iu).every((word) => word === '' || cast.read(word) !== undefined);
}

/** A line that was meant as a mark and is none, such as `closed (CoS)`: the part to replace, and its right form. */
export function nearMark(plain: string, cast: Cast): { span: Span; wanted: string } | undefined {
  const found = /clo|ｃｌｏ/i.test(plain) && plain.length < 80 ? NEAR_MARK.exec(halfWidth(plain)) : null;
  const [start, end] = found?.indices?.[2] ?? [];
  if (!found || start === undefined || end === undefined) return undefined;
  const [, leader, , signerInside, signer = signerInside, note] = found;
  // `status: closed` and `closed (won't fix)` speak of something else.
  const isProse = [leader, signer].some((name) => name && !cast.read(name)) || (note && !cast.firstIn(note));
  return isProse ? undefined : { span: { start, end }, wanted: signer ? `「closed by ${signer}」` : CLOSED_MARK };
}
