/**
 * Two branches add to the same place in an inbox and take the same numbers, so a merge by lines always conflicts. Here
 * the entries are merged message by message, and only the rest is merged by lines.
 */
import { mapVersions, mergeLines, type Versions } from '../../core/text/mergeLines';
import { TextFile } from '../../core/text/textFile';
import { parseContext, type ContextFile } from '../model/syntax/contextFile';
import type { Cast } from '../upstream/roles';
import { mergeEntry } from './entries';
import { layouts, type Layout } from './layout';
import { messagesOf } from './matching';
import { numbered, type NumberedEntry } from './numbers';
import { isSweptWhole, type SideLogs } from './sideLogs';

interface Renumbering {
  readonly from: number;
  readonly to: number;
  /** The entry was ours, and their side has swept another message under its number. */
  readonly ours?: true;
}

export interface Merged {
  /** With LF line ends. */
  readonly text: string;
  readonly conflicts: number;
  readonly renumbered: readonly Renumbering[];
}

function renumberings(entries: readonly NumberedEntry[]): Renumbering[] {
  return entries.flatMap(({ displacedFrom: from, number: to, ours }) => {
    if (from === undefined) return [];
    return ours?.number === from ? { from, to, ours: true } : { from, to };
  });
}

export function mergeContexts(files: Versions<TextFile>, cast: Cast, logs: SideLogs = {}): Merged {
  // Git's temporary files do not say whose context this is, and nothing that is merged depends on it.
  const parse = (text: string): ContextFile => parseContext(new TextFile('', text), 'cos', cast);
  const contexts = mapVersions(files, ({ text }) => parse(text));
  const all = [contexts.base, contexts.ours, contexts.theirs];
  const byLines = (): Merged => ({ ...mergeLines(mapVersions(files, ({ text }) => text)), renumbered: [] });
  const lacksInbox = contexts.ours.inboxes.length === 0 || contexts.theirs.inboxes.length === 0;
  const isEmpty = all.every(({ entries, counters }) => entries.length + counters.length === 0);
  if (all.some(({ damage }) => damage) || lacksInbox || isEmpty) return byLines();

  const messages = messagesOf(contexts);
  const kept = messages
    .filter((message) => !isSweptWhole(message, logs, contexts.base))
    .flatMap((message) => mergeEntry(message, cast) ?? []);
  const entries = numbered(contexts, messages, kept, logs);
  const inEntries = entries.filter(({ isConflict }) => isConflict).length;
  const next = Math.max(entries.at(-1)?.number ?? 0, ...all.map(({ highest }) => highest)) + 1;

  // A fence or comment that one side left open can end in the other side's text, and hide the sentinels between.
  const isSound = ({ text, conflicts }: Layout): boolean => {
    const result = parse(text);
    return conflicts + inEntries > 0 || (!result.damage && result.entries.length === entries.length);
  };
  let best: Layout | undefined;
  for (const layout of layouts(contexts, entries, next)) {
    if (layout.conflicts < (best?.conflicts ?? Infinity) && isSound(layout)) best = layout;
    if (best?.conflicts === 0) break;
  }
  if (!best) return byLines();
  return { text: best.text, conflicts: best.conflicts + inEntries, renumbered: renumberings(entries) };
}
