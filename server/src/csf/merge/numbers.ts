/** Giving each merged entry a number that no other message has, in the inbox or in either side's log. */
import type { Versions } from '../../core/text/mergeLines';
import type { ContextFile } from '../model/syntax/contextFile';
import type { MergedEntry } from './entries';
import type { Message } from './matching';
import { isNumberLogged, type SideLogs } from './sideLogs';

export interface NumberedEntry extends MergedEntry {
  readonly number: number;
  /** The number that the entry had to give up, because another message has it. */
  readonly displacedFrom?: number;
}

/** The number that a message should keep: the new one if a side renumbered it, else the one it has. */
function wantedNumber({ base, ours, theirs }: Message): number {
  const numbers = [ours, theirs].flatMap((entry) => entry?.number ?? []);
  const changed = numbers.filter((number) => number !== base?.number);
  return Math.max(...(changed.length > 0 ? changed : numbers));
}

/** Returns a test of whether a side used a number for a message that it has since swept, or keeps outside the inbox. */
function spentIn(
  side: 'ours' | 'theirs',
  contexts: Versions<ContextFile>,
  messages: readonly Message[],
): (number: number, by: Message) => boolean {
  const { base } = contexts;
  const { entries, strays, counters } = contexts[side];
  const inBase = new Map(messages.flatMap((message) => (message.base ? [[message.base.number, message]] : [])));
  const baseStrays = new Set(base.strays.map(({ number }) => number));
  const newStrays = new Set(strays.map(({ number }) => number).filter((number) => !baseStrays.has(number)));
  const live = new Set(entries.map(({ number }) => number));
  const counter = Math.max(0, ...counters.map(({ sentinel }) => sentinel.number));
  return (number, by) => {
    const old = inBase.get(number);
    if (old) return old.base !== by.base && !old[side];
    if (newStrays.has(number)) return true;
    if (live.has(number) || baseStrays.has(number) || counter <= number) return false;
    // Their counter spends only numbers above the base's, because a cherry-pick's base is not an ancestor of ours.
    return side === 'ours' || number > base.highest;
  };
}

/** The `kept` entries with unique numbers, in rising order. `messages` includes the deleted messages too. */
export function numbered(
  contexts: Versions<ContextFile>,
  messages: readonly Message[],
  kept: readonly MergedEntry[],
  logs: SideLogs,
): NumberedEntry[] {
  const isSpentInOurs = spentIn('ours', contexts, messages);
  const isSpentInTheirs = spentIn('theirs', contexts, messages);
  const isOursFirst = ({ ours, number }: NumberedEntry): number => Number(ours?.number !== number);
  const claims = kept
    .map((entry) => ({ ...entry, number: wantedNumber(entry) }))
    .sort((a, b) => a.number - b.number || isOursFirst(a) - isOursFirst(b));
  let highest = Math.max(contexts.base.highest, contexts.ours.highest, contexts.theirs.highest);
  const taken = new Set<number>();
  const result = claims.map((entry): NumberedEntry => {
    const { number } = entry;
    const isSpent = isSpentInOurs(number, entry) || isSpentInTheirs(number, entry);
    if (taken.has(number) || isSpent || isNumberLogged(entry, logs, contexts.base)) {
      return { ...entry, number: ++highest, displacedFrom: number };
    }
    taken.add(number);
    return entry;
  });
  return result.sort((a, b) => a.number - b.number);
}
