/** `[hold-]TYPE-FROM→TO / SUBJECT`. Spans here count in the line's undecorated text; see `spanInLine`. */
import type { Span } from '../../../core/text/textFile';
import type { CsfType } from '../../api';
import { nameOf, type Cast, type Party } from '../../upstream/roles';
import { undecorated, withoutEmphasis, writtenText } from './decoration';
import type { ScannedLine } from './lines';

export const TYPES = ['assign', 'notice', 'heads-up'] as const satisfies readonly CsfType[];

interface Word extends Span {
  readonly text: string;
}

export interface Heading {
  readonly type: CsfType;
  readonly from: Party;
  readonly to: Party;
  /** As written, with its `**` and backticks. */
  readonly subject: string;
}

export interface Header extends Heading {
  /** `hold` and its dash. */
  readonly hold: Word | undefined;
  /** Absent in `hold-FROM→TO`. */
  readonly typeWord: Word | undefined;
  readonly fromWord: Word;
  readonly toWord: Word;
}

export type HeaderFault =
  | { readonly fault: 'shape' | 'no-type' | 'slash' | 'subject' }
  | { readonly fault: 'type' | 'role'; readonly word: Word };

const DASH = String.raw`(?:\s*[-－—:：]\s*|\s+)`;
const HOLD = new RegExp(`^hold${DASH}`, 'i');
const TYPE = new RegExp(`^(assign|notice|heads[- ]?up)${DASH}`, 'i');
const ARROW = /[→⇒]|[-－=＝][>＞]/;
const RECIPIENT = /^([^/／(（]*)(?:[(（][^)）]*[)）]\s*)?([/／])?/;

/** Whether a subject is empty, or left as the template has it. */
export function isSampleSubject(subject: string): boolean {
  return ['', '主题', '[主题简述]'].includes(withoutEmphasis(subject).trim());
}

function wordIn(text: string, from: number, to: number): Word {
  const piece = text.slice(from, to);
  const start = from + piece.length - piece.trimStart().length;
  return { start, end: start + piece.trim().length, text: piece.trim() };
}

/** The fault of a header with no valid type. The text before the arrow is split at its last dash. */
function faultOfSender(plain: string, sender: Word, isHeld: boolean): HeaderFault {
  const isDash = (offset: number): boolean => /[-－—:：\s]/.test(plain.charAt(offset));
  let end = sender.end;
  while (end > sender.start && !isDash(end - 1)) end--;
  while (end > sender.start && isDash(end - 1)) end--;
  if (end === sender.start) return isHeld ? { fault: 'role', word: sender } : { fault: 'no-type' };
  return { fault: 'type', word: wordIn(plain, sender.start, end) };
}

export function readHeader(line: Pick<ScannedLine, 'text' | 'plain'>, cast: Cast): Header | HeaderFault {
  const { plain } = line;
  const arrow = ARROW.exec(plain);
  if (!arrow) return { fault: 'shape' };
  const left = plain.slice(0, arrow.index);
  const held = HOLD.exec(left)?.[0] ?? '';
  const [typed = '', typeName] = TYPE.exec(left.slice(held.length)) ?? [];
  const fromWord = wordIn(plain, held.length + typed.length, arrow.index);
  const from = cast.read(fromWord.text);
  if (!typeName && !(held && from)) return faultOfSender(plain, fromWord, held !== '');
  if (!from) return { fault: 'role', word: fromWord };

  const afterArrow = arrow.index + arrow[0].length;
  const [beforeSubject = '', recipient = '', slash] = RECIPIENT.exec(plain.slice(afterArrow)) ?? [];
  const toWord = wordIn(plain, afterArrow, afterArrow + recipient.length);
  const to = cast.read(toWord.text);
  if (!slash) return { fault: 'slash' };
  if (!to) return { fault: 'role', word: toWord };
  const subject = writtenText(line, afterArrow + beforeSubject.length);
  if (isSampleSubject(subject)) return { fault: 'subject' };

  const type = TYPES.find((each) => each === typeName?.toLowerCase()) ?? (typeName ? 'heads-up' : 'assign');
  const hold = held ? { start: 0, end: held.length, text: held } : undefined;
  const typeWord = typeName ? wordIn(plain, held.length, held.length + typeName.length) : undefined;
  return { type, from, to, subject, hold, typeWord, fromWord, toWord };
}

export function isHeader(read: Header | HeaderFault): read is Header {
  return !('fault' in read);
}

export function direction({ from, to }: Pick<Heading, 'from' | 'to'>): string {
  return `${nameOf(from)}→${nameOf(to)}`;
}

export function headerText(heading: Heading): string {
  return `${heading.type}-${direction(heading)} / ${heading.subject}`;
}

/** A header in the form that identifies its message: decoration, spelling and `hold-` make no difference. */
export function headerIdentity(text: string, cast: Cast): string {
  const plain = undecorated(text);
  const read = readHeader({ text: plain, plain }, cast);
  return isHeader(read) ? headerText(read) : plain;
}

export function isAcceptanceRequest({ type, from, to, subject }: Heading): boolean {
  return type === 'assign' && from === 'dev' && to === 'cos' && /请验收|待验收|求验/.test(withoutEmphasis(subject));
}
