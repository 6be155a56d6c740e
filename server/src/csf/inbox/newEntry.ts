import type { ContextFile } from '../model/syntax/contextFile';
import { place, setCounters, wrapped } from '../model/syntax/editing';
import type { Heading } from '../model/syntax/header';
import { sentinelText } from '../model/syntax/sentinels';
import { messageLines } from './blocks';
import { preview, type Change } from './change';
import { entryIn } from './locate';
import { wouldClose } from './userText';

/** Places an entry at the end of the inbox, and leaves the counter above it. */
export function newEntry(context: ContextFile, number: number, heading: Heading, body: string): Change {
  const counter = context.counters.length > 0 ? [] : [sentinelText('counter', number + 1)];
  const placed = place(context, [wrapped(number, messageLines(heading, body)), ...counter]);
  const change = { edits: [placed, ...setCounters(context, number + 1)], gain: 1 };
  const isBornClosed = heading.type === 'heads-up' && entryIn(preview(context, change), number).state === 'closed';
  if (isBornClosed) throw wouldClose();
  return change;
}
