import type { Cursor, Features, Hover, Markdown } from '../../core/features';
import { compose, t, type Text } from '../../core/language';
import { plain } from '../../core/markdown/escape';
import { contains, type Span } from '../../core/text/textFile';
import { spanInLine } from '../model/syntax/decoration';
import type { Entry } from '../model/syntax/entry';
import type { ScannedLine } from '../model/syntax/lines';
import type { Sentinel } from '../model/syntax/sentinels';
import { VERDICT_SIGNS, type Mark, type Reply } from '../model/syntax/thread';
import { nameOf } from '../upstream/roles';
import { STATE_MEANINGS, TYPE_MEANINGS, VERDICT_NAMES } from '../wording';
import { threadOf } from './describe';
import { contextIn, entryAt, lineAt } from './document';
import { mentionAt } from './mentions';

const MESSAGE_BOUND = t(
  'Bounds an entry. Both sentinels have the same number, which is never used again.',
  '条目的边界。首尾哨兵编号相同，编号递增、不复用。',
);

const SENTINEL_MEANINGS: Readonly<Record<Sentinel['kind'], Text>> = {
  opener: MESSAGE_BOUND,
  closer: MESSAGE_BOUND,
  counter: t("The counter: this inbox's next free number.", '计数器：此收件箱的下一个空闲编号。'),
  placeholder: t(
    'A placeholder. With no number it is a sample, not an entry.',
    '占位哨兵。没有编号，只是示例，不是条目。',
  ),
  section: t(
    'Bounds a section: A is the fixed base, B the task window, C the last session, D the next, and INBOX the inbox.',
    '段落的边界：A 是固定基础，B 是任务窗口，C 是上次会话，D 是下次会话，INBOX 是收件箱。',
  ),
  template: t(
    "Bounds the framework's text (FIXED) or the project's own (PROJECT).",
    '框架文本（FIXED）或项目文本（PROJECT）的边界。',
  ),
  other: t(
    "A mark for Clarity, CSF's desktop tool, or an anchor for editing. It is not checked.",
    'CSF 桌面工具 Clarity 的标记，或编辑用的锚点。不作检查。',
  ),
};

function paragraphs(parts: readonly Markdown[], separator = '\n\n'): Text {
  return compose((say) => parts.map(say).join(separator));
}

function replyMeaning({ author, isSigned, verdict }: Reply): Text {
  const name = plain(nameOf(author));
  const by = isSigned
    ? t(`A reply by ${name}.`, `${name} 的回馈。`)
    : t(`An unsigned reply, taken to be by ${name}.`, `未署名的回馈，按 ${name} 所写处理。`);
  return verdict ? compose((say) => `${say(by)}\n\n${VERDICT_SIGNS[verdict]} ${say(VERDICT_NAMES[verdict])}`) : by;
}

function markMeaning(mark: Mark, { standing, ignored, state }: Entry): Text {
  const name = mark.signer && plain(nameOf(mark.signer));
  const by = name
    ? t(`${name}'s closing mark.`, `${name} 的闭环标记。`)
    : t('An unsigned closing mark.', '未署名的闭环标记。');
  if (standing.includes(mark)) return paragraphs([by, STATE_MEANINGS[state]]);
  return paragraphs([
    by,
    ignored.includes(mark)
      ? t('It does not count: this role already has one.', '不计入：该角色已有一个标记。')
      : t('It no longer counts: a later reply cleared it.', '已失效：后面的回馈清除了它。'),
  ]);
}

function hoverInEntry(entry: Entry, line: ScannedLine, offset: number): Hover | undefined {
  if (line === entry.opener || line === entry.closer)
    return { span: line, markdown: paragraphs([threadOf(entry), MESSAGE_BOUND]) };
  if (line === entry.headerLine) {
    const words: [Span | undefined, Text][] = [
      [entry.header?.typeWord, TYPE_MEANINGS[entry.type]],
      [entry.header?.hold, STATE_MEANINGS.held],
    ];
    const hovers = words.flatMap(([word, markdown]) => (word ? [{ span: spanInLine(line, word), markdown }] : []));
    return hovers.find(({ span }) => contains(span, offset)) ?? { span: line, markdown: threadOf(entry) };
  }
  const meanings = entry.events
    .filter((event) => (event.kind === 'reply' && event.texts[0]?.line === line) || event.line === line)
    .slice(0, 3)
    .map((event) => (event.kind === 'reply' ? replyMeaning(event) : markMeaning(event, entry)));
  return meanings.length > 0 ? { span: line, markdown: paragraphs(meanings) } : undefined;
}

function hoverInContext(cursor: Cursor): Hover | undefined {
  const context = contextIn(cursor);
  const line = context && lineAt(context, cursor.offset);
  if (!context || !line) return undefined;
  const entry = entryAt(context, cursor.offset);
  const inEntry = entry && hoverInEntry(entry, line, cursor.offset);
  return inEntry ?? (line.sentinel && { span: line, markdown: SENTINEL_MEANINGS[line.sentinel.kind] });
}

export const navigation: Features = {
  hover(cursor) {
    const mention = mentionAt(cursor);
    if (!mention) return hoverInContext(cursor);
    return {
      span: mention.span,
      markdown: paragraphs(
        mention.referents.map(({ markdown }) => markdown),
        '\n\n---\n\n',
      ),
    };
  },
  definition: (cursor) => mentionAt(cursor)?.referents.map(({ location }) => location) ?? [],
};
