/**
 * Putting merged entries back among the headings and notes. An entry that keeps its place is one line, a pin, while the
 * rest of the file is merged by lines. The others are placed afterwards.
 */
import { applyEdits, insert, replace } from '../../core/text/edits';
import { mapVersions, mergeLines, type Versions } from '../../core/text/mergeLines';
import { TextFile } from '../../core/text/textFile';
import { parseContext, type ContextFile } from '../model/syntax/contextFile';
import { place, removeBlocks, wrapped } from '../model/syntax/editing';
import type { Entry } from '../model/syntax/entry';
import type { MessageLine } from '../model/syntax/lines';
import { sentinelText } from '../model/syntax/sentinels';
import type { Message } from './matching';
import type { NumberedEntry } from './numbers';

export interface Layout {
  readonly text: string;
  /** The number of conflicts outside the entries. */
  readonly conflicts: number;
}

type Pinned = Message & { readonly number: number };

/** Matches a pin. Pins begin with NUL, which no text file holds, so that no user's line is taken for one. */
const PIN = /\0(\w+)/g;
const COUNTER_PIN = '\0counter';

function looseCounters({ counters, entries }: ContextFile): MessageLine[] {
  return counters.filter(({ at }) => !entries.some(({ opener, closer }) => opener.at < at && at < closer.at));
}

function frameOf(context: ContextFile, pins: ReadonlyMap<Entry, string>, pinsCounters: boolean): string {
  const counters = looseCounters(context);
  const unpinned = [
    ...context.entries.filter((entry) => !pins.has(entry)),
    ...(pinsCounters ? [] : counters.map((line) => ({ opener: line, closer: line }))),
  ];
  return applyEdits(context.file, [
    ...context.entries.flatMap((entry) => (pins.has(entry) ? replace(entry.span, pins.get(entry) ?? '') : [])),
    ...(pinsCounters ? counters.map((line) => replace(line, COUNTER_PIN)) : []),
    ...removeBlocks(context.file, unpinned),
  ]);
}

/** The frame's text with these entries added: each at the end of the inbox, but above entries with higher numbers. */
function withPlaced(frame: ContextFile, entries: readonly NumberedEntry[], counter: readonly string[]): string {
  const atEnd: string[] = [];
  const edits = entries.flatMap(({ number, lines }) => {
    const above = frame.entries[frame.entries.findLastIndex((entry) => entry.number < number) + 1];
    if (above) return insert(above.span.start, `${wrapped(number, lines)}\n\n`);
    atEnd.push(wrapped(number, lines));
    return [];
  });
  const blocks = [...atEnd, ...counter];
  return applyEdits(frame.file, blocks.length > 0 ? [...edits, place(frame, blocks)] : edits);
}

function layOut(
  contexts: Versions<ContextFile>,
  entries: readonly NumberedEntry[],
  pinned: readonly Pinned[],
  next: number,
): Layout {
  const pins = new Map<Entry, string>();
  for (const { number, base, ours, theirs } of pinned) {
    // Where one side has deleted the entry, the base gets no pin, so the other side counts as having added it.
    for (const entry of [ours, theirs, ours && theirs && base]) if (entry) pins.set(entry, `\0${number}`);
  }
  const counts = mapVersions(contexts, (context) => looseCounters(context).length);
  const pinsCounters = counts.base === counts.ours && counts.base === counts.theirs;
  const { text, conflicts } = mergeLines(mapVersions(contexts, (context) => frameOf(context, pins, pinsCounters)));

  const counter = sentinelText('counter', next);
  const blocks = new Map(entries.map(({ number, lines }) => [`${number}`, wrapped(number, lines)]));
  const found = new Set([...text.matchAll(PIN)].map(([, name]) => name));
  const filled = text.replace(PIN, (_, name: string) => blocks.get(name) ?? counter);
  const frame = parseContext(new TextFile('', filled), contexts.base.box, contexts.base.cast);
  const rest = entries.filter(({ number }) => !found.has(`${number}`));
  return { text: withPlaced(frame, rest, found.has('counter') ? [] : [counter]), conflicts };
}

/** The ways to lay the entries out, from the one that moves fewest to the one that conflicts least. */
export function* layouts(
  contexts: Versions<ContextFile>,
  entries: readonly NumberedEntry[],
  next: number,
): Generator<Layout> {
  const ofBase = entries.filter(({ base }) => base);
  const added = entries.filter(({ base, displacedFrom }) => !base && displacedFrom === undefined);
  // Both sides add at the same place, so only one side's new entries can stay where they are.
  const side = entries.some(({ base, ours }) => !base && ours) ? 'ours' : 'theirs';
  const ofOneSide = added
    .filter((entry) => entry[side])
    .map((entry) => ({ number: entry.number, [side]: entry[side] }));
  yield layOut(contexts, entries, [...ofBase, ...ofOneSide], next);
  yield layOut(contexts, entries, ofBase, next);
  yield layOut(
    contexts,
    entries,
    ofBase.filter(({ ours, theirs }) => ours && theirs),
    next,
  );
}
