import { t } from '../../core/language';
import type { TextEdit } from '../../core/text/edits';
import type { CsfRole, CsfVerdict } from '../api';
import type { ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { addReply } from './blocks';
import { preview } from './change';
import { entryIn } from './locate';
import { textUnsafe, wouldClose } from './userText';

const UNREAD_REPLY = t(
  'This text would not be read as a reply. Write some words, and close any code fence that the entry leaves open.',
  '这段文本不会被识别为回馈。请写上文字，并结束条目中未闭合的代码块。',
);

/** Adds a reply, and gives the entry as it then reads. A text that would be read as anything else is refused. */
export function newReply(
  context: ContextFile,
  entry: Entry,
  { author, verdict, text }: { readonly author: CsfRole; readonly verdict?: CsfVerdict; readonly text: string },
): { edits: TextEdit[]; replied: Entry } {
  const edits = [addReply(entry, author, verdict, text)];
  const replied = entryIn(preview(context, { edits }), entry.number);
  if (replied.replies.length !== entry.replies.length + 1) throw textUnsafe(UNREAD_REPLY);
  if (replied.events.length !== entry.events.length + 1) throw wouldClose();
  return { edits, replied };
}
