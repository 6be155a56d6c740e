/** Judging the changes to §B: the progress table, and the memos. */
import { distance } from 'fastest-levenshtein';
import { basename } from '../../core/paths';
import type { Finding } from '../../core/rules/rule';
import { memoAreas, memosIn, type Memo } from '../model/memos';
import { ACCEPTED, tasksIn } from '../model/progress';
import { isLogName } from '../model/root';
import { linesOfSections } from '../model/syntax/contextFile';
import { actsForOther, memoRemoved } from '../rules/roles';
import { findingIn, type Revision, type Scope } from './scope';

/** Reports Dev's changes to the design column and the acceptance mark, which are CoS's. Rows match by first cell. */
export function cellsOfCos(scope: Scope, { before, after }: Revision): Finding[] {
  const committed = tasksIn(before);
  const bare = (cell: string): string => cell.replace(/[\s\uFE0F]/g, '');
  return tasksIn(after).flatMap(({ title: task, line, mark, design }) => {
    const rows = committed.filter(({ title }) => title === task);
    if (rows.length === 0) return [];
    if (mark === ACCEPTED && rows.every((row) => row.mark !== ACCEPTED))
      return [findingIn(scope, actsForOther, 'accepted', line, { task })];
    const isRedesigned = rows.every((row) => bare(row.design) !== bare(design));
    return isRedesigned ? [findingIn(scope, actsForOther, 'designed', line, { task })] : [];
  });
}

function wordsOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
}

/** A memo's own words, without the source that the template asks for. */
function gistOf({ text }: Memo): string {
  return wordsOf(text.replace(/(?<=.)来源[:：].*$/, '')) || text;
}

/** Whether two texts are close in edit distance. A text that only adds to the other counts as equal to it. */
function isAlike(a: string, b: string): boolean {
  return distance(a, b) - Math.abs(a.length - b.length) <= Math.min(a.length, b.length) / 2;
}

/** The memos that have no successor: none with the same words, none with like words, and no new one in their place. */
function dropped(before: readonly Memo[], after: readonly Memo[]): Memo[] {
  const successors = new Map<Memo, Memo>();
  const free = new Set(after);
  const isInPlaceOf = (old: Memo, now: Memo): boolean => {
    const above = before.slice(0, before.indexOf(old)).findLast((memo) => successors.has(memo));
    return after[after.indexOf(now) - 1] === (above && successors.get(above));
  };
  const tests: ((old: Memo, now: Memo) => boolean)[] = [
    (old, now) => gistOf(old) === gistOf(now),
    (old, now) => isAlike(gistOf(old), gistOf(now)),
    isInPlaceOf,
  ];
  for (const matches of tests) {
    for (const old of before) {
      const now = successors.has(old) ? undefined : [...free].find((memo) => matches(old, memo));
      if (!now) continue;
      successors.set(old, now);
      free.delete(now);
    }
  }
  return before.filter((memo) => !successors.has(memo));
}

export function removedMemos(scope: Scope, { before, after }: Revision): Finding[] {
  const gone = dropped(memosIn(before), memosIn(after)).filter(({ isOpen }) => isOpen);
  if (gone.length === 0) return [];
  const { paths, after: snapshot } = scope.changes;
  const logs = paths.filter((path) => isLogName(basename(path))).map((path) => snapshot.files.read(path)?.text ?? '');
  // A memo that was joined to another, or moved within §B, is still there.
  const window = linesOfSections(after, 'B');
  const unchanged = new Set(linesOfSections(before, 'B').map(({ text }) => text));
  const kept = window.filter(({ text }) => !unchanged.has(text) || gone.some(({ line }) => line.text === text));
  const places = [...logs, ...kept.map(({ text }) => text)].map(wordsOf);
  const headings = memoAreas(after).map(({ heading }) => heading);
  return gone
    .filter((memo) => !places.some((text) => text.includes(gistOf(memo))))
    .map(({ text: memo, heading }) => {
      const anchor = headings.find(({ text }) => text === heading.text) ?? headings[0] ?? window[0];
      return findingIn(scope, memoRemoved, 'found', anchor, { memo });
    });
}
