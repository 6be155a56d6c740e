/** What the commands and the editor say about boxes and entries. */
import type { CsfEntryJson } from '../api';
import type { ContextFile } from '../model/syntax/contextFile';
import { isActive, type Entry } from '../model/syntax/entry';
import { isAcceptanceRequest } from '../model/syntax/header';

export interface Counts {
  readonly active: number;
  readonly held: number;
  readonly toSweep: number;
}

export function countsOf(context: ContextFile | undefined): Counts {
  const entries = context?.entries ?? [];
  const count = (wanted: Entry['state']): number => entries.filter(({ state }) => state === wanted).length;
  return { active: entries.filter(isActive).length, held: count('held'), toSweep: count('closed') };
}

export function entryJson(entry: Entry): CsfEntryJson {
  const { id, number, opener, type, from, to, subject, state, turn, verdict, replies, standing } = entry;
  return {
    id,
    number,
    line: opener.index + 1,
    type,
    from,
    to,
    subject,
    acceptance: isAcceptanceRequest(entry),
    state,
    turn: turn ?? null,
    verdict: verdict ?? null,
    replies: replies.length,
    marks: standing.length,
  };
}
