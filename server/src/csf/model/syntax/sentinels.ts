import type { Line, Span } from '../../../core/text/textFile';

export interface MessageSentinel {
  readonly kind: 'opener' | 'closer' | 'counter';
  readonly number: number;
  readonly digits: Span;
  /** It only resembles the sentinel that it is read as. */
  readonly misspelt: boolean;
}

export interface NamedSentinel {
  /** A placeholder is a MSG sentinel without a number, such as `@MSG:N`. */
  readonly kind: 'section' | 'template' | 'placeholder' | 'other';
  readonly id: string;
  readonly closes: boolean;
}

export type Sentinel = MessageSentinel | NamedSentinel;

const MESSAGE = /^(?:@\s?(\/)?|(\/)@?)?\s?MSG\s*[:：]\s*(NEXT\s*[:：]\s*)?(.*)$/is;
const EXACT_MESSAGE = /^@(?:\/MSG|MSG|MSG:NEXT):\d+$/;
/** Past 15 digits, a number plus one may be the same number. */
const NUMBER = /^0*\d{1,15}$/;
const NAMED = /^@(\/)?(?:(SECTION|TEMPLATE):)?(.*)$/s;

const PREFIXES = { opener: '@MSG', closer: '@/MSG', counter: '@MSG:NEXT' };

export function sentinelText(kind: MessageSentinel['kind'], number: number | string): string {
  return `<!-- ${PREFIXES[kind]}:${number} -->`;
}

export function isNumbered(sentinel: Sentinel | undefined): sentinel is MessageSentinel {
  return sentinel !== undefined && 'number' in sentinel;
}

/** The sentinel that is alone in this text. */
export function readSentinel({ text, start }: Pick<Line, 'text' | 'start'>): Sentinel | undefined {
  const comment = text.trim();
  if (!comment.startsWith('<!--') || comment.indexOf('-->', 4) !== comment.length - 3) return undefined;
  const inner = comment.slice(4, -3).trim();
  const message = MESSAGE.exec(inner);
  if (message) {
    const [, slashAfter, slashBefore, next, id = ''] = message;
    const closes = (slashAfter ?? slashBefore) !== undefined;
    if (!NUMBER.test(id) || (closes && next)) {
      return inner.includes('@') ? { kind: 'placeholder', id, closes } : undefined;
    }
    const at = start + text.lastIndexOf(id);
    return {
      kind: next ? 'counter' : closes ? 'closer' : 'opener',
      number: Number(id),
      digits: { start: at, end: at + id.length },
      misspelt: !EXACT_MESSAGE.test(inner),
    };
  }
  const [all, slash, family, name = ''] = NAMED.exec(inner) ?? [];
  if (all === undefined) return undefined;
  const id = name.trim();
  const closes = slash !== undefined;
  if (family === 'SECTION') return { kind: 'section', id: id.toUpperCase(), closes };
  if (family === 'TEMPLATE' && (id === 'FIXED' || id === 'PROJECT')) return { kind: 'template', id, closes };
  return { kind: 'other', id, closes };
}

function trimmed(line: Line, from: number, to?: number): Line {
  const piece = line.text.slice(from, to);
  const text = piece.trim();
  const start = line.start + from + (piece.length - piece.trimStart().length);
  return { index: line.index, start, end: start + text.length, text };
}

/** A line, cut where a numbered sentinel begins or ends it. A quote or another comment may mention sentinels freely. */
export function splitAtSentinels(line: Line): Line[] {
  const isLoneComment = line.text.lastIndexOf('<!--') === 0 && line.text.indexOf('-->') === line.text.length - 3;
  if (isLoneComment || !line.text.includes('<!--')) return [line];
  const [leading, trailing]: [Line[], Line[]] = [[], []];
  let rest = trimmed(line, 0);
  while (rest.text.startsWith('<!--')) {
    const first = trimmed(rest, 0, rest.text.indexOf('-->', 4) + 3);
    if (!isNumbered(readSentinel(first))) break;
    leading.push(first);
    rest = trimmed(rest, first.text.length);
  }
  while (rest.text.endsWith('-->') && !rest.text.startsWith('>') && !rest.text.startsWith('<!--')) {
    const at = rest.text.lastIndexOf('<!--');
    if (at === -1 || !isNumbered(readSentinel(trimmed(rest, at)))) break;
    trailing.push(trimmed(rest, at));
    rest = trimmed(rest, 0, at);
  }
  const pieces = [...leading, ...(rest.text === '' ? [] : [rest]), ...trailing.reverse()];
  return pieces.length > 1 ? pieces : [line];
}
