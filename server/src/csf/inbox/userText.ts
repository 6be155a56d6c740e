/** A subject, body or reply must stay text: it may not end its entry, or pose as a reply or a mark. */
import { Refusal } from '../../core/errors';
import { t, type Text } from '../../core/language';
import { fencedLines } from '../../core/markdown/blocks';
import { TextFile, type Line } from '../../core/text/textFile';
import { quoteDepth, undecorated } from '../model/syntax/decoration';
import { isConflictMarker } from '../model/syntax/lines';
import { signersOnMarkLine } from '../model/syntax/marks';
import { readSentinel, splitAtSentinels } from '../model/syntax/sentinels';
import { readTag } from '../model/syntax/tags';
import type { Cast } from '../upstream/roles';

export function textUnsafe(text: Text): Refusal {
  return new Refusal('text-unsafe', text);
}

/** The refusal for a text that would close its entry. That depends on its place, so commands check the edited entry. */
export function wouldClose(): Refusal {
  return textUnsafe(
    t(
      'Part of this text would be read as closing the entry. Reword it, or put it in a code fence.',
      '这段文本中有一部分会被当作闭环。请改写，或把它放进代码块。',
    ),
  );
}

/** Refuses a NUL character, which would make the whole file binary. */
function refuseNul(text: string): void {
  if (text.includes('\0'))
    throw textUnsafe(t('The text holds a NUL character. Remove it.', '文本中含有 NUL 字符，请删除。'));
}

export function safeSubject(subject: string): string {
  refuseNul(subject);
  if (!/[\r\n\u2028\u2029]/.test(subject)) return subject.trim();
  throw textUnsafe(
    t('The subject has a line break. Put further lines in the body.', '主题中有换行。其余内容请写在正文里。'),
  );
}

function structureOf(line: Line, cast: Cast): Text | undefined {
  if (splitAtSentinels(line).some(readSentinel)) return t('a sentinel', '哨兵');
  if (isConflictMarker(line.text)) return t('a conflict marker', '冲突标记');
  if (quoteDepth(line.text) > 0) return undefined;
  const plain = undecorated(line.text);
  if (readTag(plain, cast)) return t('the tag of a reply', '回馈标签');
  return signersOnMarkLine(plain, cast).length > 0 ? t('a closing mark', '闭环标记') : undefined;
}

/** A body or reply with LF line ends and no blank lines around it. Throws if a line would be read as structure. */
export function safeText(written: string, cast: Cast): string {
  refuseNul(written);
  const file = new TextFile('', written);
  const lines = file.lines();
  const fenced = fencedLines(lines, 'text');
  const fencedOrOpen = fencedLines(lines, 'code');
  for (const line of lines.filter(({ index }) => !fenced[index])) {
    const number = line.index + 1;
    const found = structureOf(line, cast);
    if (fencedOrOpen[line.index]) {
      throw textUnsafe(
        t(
          `The code fence on line ${number} of the text is never closed. Close it.`,
          `文本第 ${number} 行的代码块没有结束，请补上结束标记。`,
        ),
      );
    }
    if (!found) continue;
    throw textUnsafe(
      t(
        `Line ${number} of the text would be read as ${found.en}. Reword it, or put it in a code fence.`,
        `文本第 ${number} 行会被当作${found.zh}。请改写，或把它放进代码块。`,
      ),
    );
  }
  return file.text.slice(file.lineAt(Math.max(0, file.text.search(/\S/))).start).trimEnd();
}

/** Puts a text after its label. A fence only opens at the start of a line, so such a text begins on the next. */
export function labelled(label: string, text: string): string {
  const [opensFence] = fencedLines([{ text: text.split('\n', 1)[0] ?? '' }]);
  return opensFence ? `${label.trimEnd()}\n${text}` : label + text;
}
