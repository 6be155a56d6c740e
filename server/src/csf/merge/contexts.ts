/**
 * Two branches add to the same place in an inbox and take the same numbers, so a merge by lines always conflicts. Here
 * the entries are taken out and merged by number, and only the rest is merged by lines.
 */
import { applyEdits } from '../../core/text/edits';
import { TextFile } from '../../core/text/textFile';
import { parseContext, type Context } from '../model/syntax/context';
import { place, removeBlocks, wrapped } from '../model/syntax/editing';
import type { Entry } from '../model/syntax/entry';
import { sentinelText } from '../model/syntax/sentinels';
import type { Cast } from '../upstream/roles';
import { asWritten, longerOf, mergeEntry, type MergedEntry } from './entries';
import { mapVersions, mergeLines, type Versions } from '../../core/text/mergeLines';

export interface Merged {
  /** With LF line ends. */
  readonly text: string;
  readonly conflicts: number;
  readonly renumbered: readonly { readonly from: number; readonly to: number }[];
}

function withoutEntries({ file, entries, counters }: Context): string {
  return applyEdits(
    file,
    removeBlocks(file, [...entries, ...counters.map((line) => ({ opener: line, closer: line }))]),
  );
}

/** The entries that keep their numbers, and those of theirs that need a new one. */
function mergeEntries(contexts: Versions<Context>): { kept: Map<number, MergedEntry>; displaced: Entry[] } {
  const { base, ours, theirs } = mapVersions(
    contexts,
    ({ entries }) => new Map(entries.map((each) => [each.number, each])),
  );
  const kept = new Map<number, MergedEntry>();
  for (const [number, entry] of base) {
    const merged = mergeEntry(entry, ours.get(number), theirs.get(number));
    if (merged) kept.set(number, merged);
  }
  for (const [number, entry] of ours) if (!base.has(number)) kept.set(number, asWritten(entry));

  const ourNumbers = new Set(contexts.ours.pairs.map(({ number }) => number));
  const ourCounter = contexts.ours.counters.reduce((most, { sentinel }) => Math.max(most, sentinel.number), 0);
  const displaced: Entry[] = [];
  for (const [number, entry] of theirs) {
    if (base.has(number)) continue;
    const twin = ours.get(number);
    const same = twin && longerOf(twin, entry);
    if (!same && (ourNumbers.has(number) || ourCounter > number)) displaced.push(entry);
    else kept.set(number, asWritten(same ?? entry));
  }
  return { kept, displaced: displaced.sort((a, b) => a.number - b.number) };
}

export function mergeContexts(files: Versions<TextFile>, cast: Cast): Merged {
  // Git's temporary files do not say whose context this is, and nothing that is merged depends on it.
  const parse = (text: string): Context => parseContext(new TextFile('', text), 'cos', cast);
  const contexts = mapVersions(files, ({ text }) => parse(text));
  const { base, ours, theirs } = contexts;
  const all = [base, ours, theirs];
  const byLines = (): Merged => ({ ...mergeLines(mapVersions(files, ({ text }) => text)), renumbered: [] });
  if (all.some(({ damage }) => damage) || ours.inboxes.length === 0 || theirs.inboxes.length === 0) return byLines();

  const rest = mergeLines(mapVersions(contexts, withoutEntries));
  if (all.every(({ entries, counters }) => entries.length + counters.length === 0)) return { ...rest, renumbered: [] };
  const { kept, displaced } = mergeEntries(contexts);
  let highest = Math.max(base.highest, ours.highest, theirs.highest);
  const renumbered = displaced.map((entry) => {
    kept.set(++highest, asWritten(entry));
    return { from: entry.number, to: highest };
  });
  const blocks = [...kept].sort(([a], [b]) => a - b).map(([number, { lines }]) => wrapped(number, lines));
  const frame = parse(rest.text);
  const text = applyEdits(frame.file, [place(frame, [...blocks, sentinelText('counter', highest + 1)])]);
  const conflicts = rest.conflicts + [...kept.values()].filter(({ isConflict }) => isConflict).length;
  // A fence or comment that one side left open can end in the other side's text, and hide the sentinels between.
  const result = parse(text);
  const isSound = conflicts > 0 || (!result.damage && result.entries.length === kept.size);
  return isSound ? { text, conflicts, renumbered } : byLines();
}
