import { distance } from 'fastest-levenshtein';
import { t, type Text } from './language';

/** The candidate that `name` is most likely a slip for. Case is ignored, and a far one is no suggestion. */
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

/** A sentence to append to a message. Empty without a suggestion. */
export function didYouMean(suggestion: string | undefined): Text {
  return suggestion === undefined ? t('', '') : t(` Did you mean "${suggestion}"?`, `是否想写“${suggestion}”？`);
}
