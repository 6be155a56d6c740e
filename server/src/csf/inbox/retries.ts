/** Agents retry a command whose answer they missed. What it wrote the first time must not be written twice. */
import { escapeRegExp } from '../../core/text/regExp';
import type { TextFile } from '../../core/text/textFile';
import type { CsfRole, CsfVerdict } from '../api';
import { isSameText, substanceOf } from '../model/syntax/comparison';
import type { ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { headerText, type Heading } from '../model/syntax/header';
import { isBlank, isDivider } from '../model/syntax/lines';
import { bodyLines, ownerItem, replyText } from './blocks';

function linesOf(text: string): { text: string }[] {
  return text.split('\n').map((line) => ({ text: line }));
}

/** The entry that already has this header and body. After a rejection, the same words are a new request. */
export function sentBefore({ entries }: ContextFile, heading: Heading, body: string): Entry | undefined {
  const wanted = linesOf([headerText(heading), ...bodyLines(body)].join('\n'));
  return entries.findLast((entry) => {
    if (entry.state === 'closed' || entry.verdict === 'rejected') return false;
    const threadStart = entry.events[0]?.line.index ?? Infinity;
    const lines = substanceOf(entry).filter((line) => line.index < threadStart && !isBlank(line));
    const last = lines.at(-1);
    return isSameText(last && isDivider(last) ? lines.slice(0, -1) : lines, wanted);
  });
}

/** The offset of this very item in Owner's inbox, if it is there and not yet ticked. */
export function sentToOwnerBefore({ text }: TextFile, heading: Heading, body: string): number | undefined {
  return new RegExp(`^${escapeRegExp(ownerItem(heading, body))}$(?!\\n+ +\\S)`, 'm').exec(text)?.index;
}

export function isLastReply(entry: Entry, role: CsfRole, verdict: CsfVerdict | undefined, text: string): boolean {
  const reply = entry.replies.at(-1);
  if (!reply) return false;
  const end = entry.events.find(({ line }) => line.index > reply.line.index)?.line.index ?? Infinity;
  const lines = substanceOf(entry).filter(({ index }) => index >= reply.line.index && index < end);
  return isSameText(lines, linesOf(replyText(role, verdict, text)));
}
