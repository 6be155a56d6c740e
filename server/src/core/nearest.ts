import { distance } from 'fastest-levenshtein';
import { t, type Text } from './language';

/** The candidate that `name` is most likely a typo for, ignoring case. Undefined if none is close enough. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.min(Math.max(2, Math.floor(wanted.length / 3)) + 1, wanted.length);
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) >= bestDistance) continue;
    const found = distance(wanted, candidate.toLowerCase());
    if (found < bestDistance) [best, bestDistance] = [candidate, found];
  }
  return best;
}

/**
 * Whether a fix may treat `written` as a typo for `meant`. A word of the opposite meaning differs at its start
 * (`unreleased`, `noSsl`, `minParallel`) or by a mark (`released?`), so the start and the marks must be the same.
 */
export function isSlipFor(written: string, meant: string): boolean {
  const essence = (text: string): string =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s\p{Pd}_`*]/gu, '');
  const a = essence(written);
  const b = essence(meant);
  const marks = (text: string): string => text.replace(/[a-z]/g, '');
  const sorted = (text: string): string => [...text].sort().join('');
  const beginsAlike = a.slice(0, 2) === b.slice(0, 2) || sorted(a) === sorted(b);
  return beginsAlike && marks(a) === marks(b) && distance(a, b) <= 2;
}

/** A sentence to append to a message. Empty without a suggestion. */
export function didYouMean(suggestion: string | undefined): Text {
  return suggestion === undefined ? t('', '') : t(` Did you mean "${suggestion}"?`, `是否想写“${suggestion}”？`);
}
