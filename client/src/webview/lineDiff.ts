import { diffArrays, diffLines } from 'diff';

interface DiffPiece {
  readonly text: string;
  readonly isChanged: boolean;
}

export interface DiffLine {
  readonly kind: 'same' | 'removed' | 'added';
  readonly pieces: readonly DiffPiece[];
}

/** Past these limits a diff gets slow, so the whole text or line is shown as changed. */
const MAX_CHANGED_LINES = 4000;
const MAX_CHANGED_WORDS = 60;

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

/** Splits a line into words. Chinese has no spaces, so each of its characters counts as a word. */
const wordsOf = (line: string): string[] => line.match(/\w+|\s+|./gsu) ?? [];

function whole(kind: DiffLine['kind'], text: string): DiffLine {
  return { kind, pieces: [{ text, isChanged: false }] };
}

/** Compares a line with its replacement. Changed words are marked only if most of the line stays the same. */
function marked(before: string, after: string): [DiffLine, DiffLine] {
  const parts = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_CHANGED_WORDS }) ?? [];
  const kept = parts.reduce(
    (sum, { added, removed, value }) => sum + (added || removed ? 0 : value.join('').length),
    0,
  );
  if (kept * 2 <= Math.min(before.length, after.length)) return [whole('removed', before), whole('added', after)];
  const side = (kind: 'removed' | 'added'): DiffLine => ({
    kind,
    pieces: parts
      .filter((part) => part[kind] || !(part.added || part.removed))
      .map((part) => ({ text: part.value.join(''), isChanged: part[kind] })),
  });
  return [side('removed'), side('added')];
}

function replaced(before: string, after: string): DiffLine[] {
  const removed = linesOf(before);
  const added = linesOf(after);
  const pairs = removed.slice(0, added.length).map((line, index) => marked(line, added[index] ?? ''));
  return [
    ...removed.map((line, index) => pairs[index]?.[0] ?? whole('removed', line)),
    ...added.map((line, index) => pairs[index]?.[1] ?? whole('added', line)),
  ];
}

/** Compares two texts, and returns alternating runs of unchanged and changed lines. */
export function lineDiff(before: string, after: string): DiffLine[][] {
  const parts = diffLines(before, after, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [[...replaced(before, ''), ...replaced('', after)]];
  return parts.flatMap(({ added, removed, value }, index) => {
    const next = parts[index + 1];
    if (removed) return [replaced(value, next?.added ? next.value : '')];
    if (added) return parts[index - 1]?.removed ? [] : [replaced('', value)];
    return [linesOf(value).map((line) => whole('same', line))];
  });
}
