/** The exact text that commands write. */
import { insert, replace, type TextEdit } from '../../core/text/edits';
import type { CsfRole, CsfVerdict } from '../api';
import type { Entry } from '../model/syntax/entry';
import { headerText, type Heading } from '../model/syntax/header';
import { isDivider } from '../model/syntax/lines';
import { CLOSED_MARK } from '../model/syntax/marks';
import { VERDICT_SIGNS } from '../model/syntax/thread';
import { nameOf } from '../upstream/roles';
import { labelled } from './userText';

export const BODY_LABEL = '内容：';
const REPLY_STUB = ['---', '[回馈] （对方处理后在此追加）'];

export function acceptanceSubject(node: string): string {
  return `节点 ${node} 完成，请验收`;
}

export function bodyLines(body: string): string[] {
  return body === '' ? [] : labelled(BODY_LABEL, body).split('\n');
}

/** What stands between a new entry's sentinels. */
export function messageLines(heading: Heading, body: string): string[] {
  return [headerText(heading), ...bodyLines(body), ...(heading.type === 'heads-up' ? [] : REPLY_STUB)];
}

/** An item for Owner's inbox. The body is indented, so that a list in it makes no further items. */
export function ownerItem(heading: Heading, body: string): string {
  return [`- [ ] ${headerText(heading)}`, ...bodyLines(body).map((line) => line && `  ${line}`)].join('\n');
}

export function replyTag(role: CsfRole): string {
  return `[回馈-${nameOf(role)}]`;
}

export function signedMark(role: CsfRole): string {
  return `${CLOSED_MARK}(${nameOf(role)})`;
}

export function replyText(role: CsfRole, verdict: CsfVerdict | undefined, text: string): string {
  const label = `${replyTag(role)} ${verdict ? `${VERDICT_SIGNS[verdict]} ` : ''}`;
  return labelled(label, text);
}

export function addReply(entry: Entry, role: CsfRole, verdict: CsfVerdict | undefined, text: string): TextEdit {
  const reply = `${entry.lines.some(isDivider) ? '' : '---\n'}${replyText(role, verdict, text)}`;
  const stub = entry.stubs.at(-1);
  return stub && stub === entry.textLines.at(-1) ? replace(stub, reply) : insert(entry.closer.start, `${reply}\n`);
}

export function addMark({ closer }: Entry, role: CsfRole): TextEdit {
  return insert(closer.start, `${signedMark(role)}\n`);
}
