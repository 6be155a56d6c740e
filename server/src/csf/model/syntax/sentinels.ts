import type { Line, Span } from '../../../core/text/textFile';
import { halfWidth } from './decoration';

export interface MessageSentinel {
  readonly kind: 'opener' | 'closer' | 'counter';
  readonly number: number;
  readonly digits: Span;
  /** The comment only resembles the sentinel that it is read as. */
  readonly misspelt: boolean;
  /** Words beside the number, as in `@MSG:3 urgent`. They are the author's, so a fix keeps them. */
  readonly note: string | undefined;
}

export interface NamedSentinel {
  /** A placeholder is a MSG sentinel without a digit, such as `@MSG:N`. */
  readonly kind: 'section' | 'template' | 'placeholder' | 'other';
  readonly id: string;
  readonly closes: boolean;
}

export type Sentinel = MessageSentinel | NamedSentinel;

/** These two match half-width text. An editor may have turned two hyphens into a dash. */
const COMMENT_START = /<!(?:-{2,4}|[—–]{1,2})/g;
const COMMENT_END = /(?:-{2,4}|[—–]{1,2})>/g;
const MESSAGE = /^(?:@\s?(\/)?|(\/)@?)?\s?MSG\s*:\s*(NEXT\s*:\s*)?(.*)$/is;
const EXACT_MESSAGE = /^<!--\s*@(?:\/MSG|MSG|MSG:NEXT):\d+\s*-->$/;
/** Matches at most 15 digits. Past that, adding one may leave a number unchanged. */
const NUMBER = /^0*\d{1,15}$/;
/** The placeholder with an explanation, as in `@MSG:N 从 1 开始`. */
const GUIDANCE = /^N[^a-z\d]{2}/i;
const NAMED = /^@(\/)?(?:(SECTION|TEMPLATE):)?(.*)$/s;

const PREFIXES = { opener: '@MSG', closer: '@/MSG', counter: '@MSG:NEXT' };

export function sentinelText(kind: MessageSentinel['kind'], number: number | string): string {
  return `<!-- ${PREFIXES[kind]}:${number} -->`;
}

export function isNumbered(sentinel: Sentinel | undefined): sentinel is MessageSentinel {
  return sentinel !== undefined && 'number' in sentinel;
}

/** A quick test that spares most lines the conversion to half-width characters. */
function mayHoldComment(text: string): boolean {
  return /[<＜《][!！]/.test(text);
}

/** The comment with which a half-width text begins: where its inside starts and ends, and its own end. */
function leadingComment(text: string): { inside: Span; end: number } | undefined {
  COMMENT_START.lastIndex = 0;
  const opening = text.startsWith('<!') ? COMMENT_START.exec(text) : null;
  if (opening?.index !== 0) return undefined;
  COMMENT_END.lastIndex = opening[0].length;
  const closing = COMMENT_END.exec(text);
  return closing ? { inside: { start: opening[0].length, end: closing.index }, end: COMMENT_END.lastIndex } : undefined;
}

/** Reads a comment as a MSG sentinel or its placeholder. `inner` is the trimmed inside of `comment`. */
function readMessage(comment: Line, inner: Line): Sentinel | undefined {
  const [all, slashAfter, slashBefore, next, id = ''] = MESSAGE.exec(halfWidth(inner.text)) ?? [];
  if (all === undefined) return undefined;
  const closes = (slashAfter ?? slashBefore) !== undefined;
  const hasAt = /^\/?@/.test(all);
  const digits = /\d+/.exec(id);
  if (!digits || !NUMBER.test(digits[0]) || (closes && next) || GUIDANCE.test(id)) {
    return hasAt ? { kind: 'placeholder', id, closes } : undefined;
  }
  const hasWords = /\d|\p{Script=Han}|\p{L}{2}|\p{Extended_Pictographic}/u.test(id.replace(digits[0], ' '));
  // With words and no `@`, it is a comment about an entry.
  if (hasWords && !hasAt) return undefined;
  const start = inner.end - id.length + digits.index;
  return {
    kind: next ? 'counter' : closes ? 'closer' : 'opener',
    number: Number(digits[0]),
    digits: { start, end: start + digits[0].length },
    misspelt: !EXACT_MESSAGE.test(comment.text),
    note: hasWords ? inner.text.slice(-id.length) : undefined,
  };
}

function readNamed(inner: string): NamedSentinel | undefined {
  const [all, slash, family, name = ''] = NAMED.exec(inner) ?? [];
  if (all === undefined) return undefined;
  const id = name.trim();
  const closes = slash !== undefined;
  if (family === 'SECTION') return { kind: 'section', id: id.toUpperCase(), closes };
  if (family === 'TEMPLATE' && (id === 'FIXED' || id === 'PROJECT')) return { kind: 'template', id, closes };
  return { kind: 'other', id, closes };
}

/** The sentinel that is alone in this text. */
export function readSentinel({ text, start }: Pick<Line, 'text' | 'start'>): Sentinel | undefined {
  if (!mayHoldComment(text)) return undefined;
  const comment = trimmed({ text, start, end: start + text.length, index: 0 }, 0);
  const found = leadingComment(halfWidth(comment.text));
  if (found?.end !== comment.text.length) return undefined;
  const inner = trimmed(comment, found.inside.start, found.inside.end);
  return readMessage(comment, inner) ?? readNamed(inner.text);
}

function trimmed(line: Line, from: number, to?: number): Line {
  const piece = line.text.slice(from, to);
  const text = piece.trim();
  const start = line.start + from + (piece.length - piece.trimStart().length);
  return { index: line.index, start, end: start + text.length, text };
}

/** Splits numbered sentinels off both ends of a line. A quote or another comment may mention sentinels freely. */
export function splitAtSentinels(line: Line): Line[] {
  if (!mayHoldComment(line.text) || EXACT_MESSAGE.test(line.text)) return [line];
  const narrow = halfWidth(line.text);
  const narrowOf = ({ start, end }: Span): string => narrow.slice(start - line.start, end - line.start);
  const leading: Line[] = [];
  const trailing: Line[] = [];
  let rest = trimmed(line, 0);
  for (let found = leadingComment(narrowOf(rest)); found; found = leadingComment(narrowOf(rest))) {
    const first = trimmed(rest, 0, found.end);
    if (!isNumbered(readSentinel(first))) break;
    leading.push(first);
    rest = trimmed(rest, found.end);
  }
  while (!rest.text.startsWith('>') && !narrowOf(rest).startsWith('<!')) {
    const at = narrowOf(rest).lastIndexOf('<!');
    if (at === -1 || !isNumbered(readSentinel(trimmed(rest, at)))) break;
    trailing.push(trimmed(rest, at));
    rest = trimmed(rest, 0, at);
  }
  const pieces = [...leading, ...(rest.text === '' ? [] : [rest]), ...trailing.reverse()];
  return pieces.length > 1 ? pieces : [line];
}
