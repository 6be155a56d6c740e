import type { Completion, Cursor, Features } from '../../core/features';
import { t } from '../../core/language';
import { dirname } from '../../core/paths';
import type { Span } from '../../core/text/textFile';
import { acceptanceSubject, messageLines, replyTag, signedMark } from '../inbox/blocks';
import { nextNumber } from '../model/numbering';
import { rootAbove, workspacePath, type Root } from '../model/root';
import type { ContextFile } from '../model/syntax/contextFile';
import { setCounters, wrapped } from '../model/syntax/editing';
import { TYPES } from '../model/syntax/header';
import { isMessageLine, isText, type ScannedLine } from '../model/syntax/lines';
import { sentinelText } from '../model/syntax/sentinels';
import { VERDICT_SIGNS, VERDICTS } from '../model/syntax/thread';
import { bugsAt } from '../model/workspaceFiles';
import { nameOf, otherBox, ROLES } from '../upstream/roles';
import { TYPE_MEANINGS, VERDICT_NAMES } from '../wording';
import { contextIn, entryAt, lineAt } from './document';
import { bugMarkdown } from './mentions';

/** How many characters before the cursor are looked at. Nothing that we complete needs more. */
const MAX_TYPED = 100;

/** A cursor in a root, with the text that stands before it on its line. */
interface Typing extends Cursor {
  readonly root: Root;
  readonly typed: string;
}

/** The end of the typed text that a pattern matches. */
function tail({ typed, offset }: Typing, pattern: RegExp): Span | undefined {
  const found = pattern.exec(typed);
  return found ? { start: offset - found[0].length, end: offset } : undefined;
}

function bugIds(typing: Typing): Completion[] {
  const span = tail(typing, /(?<![\w-])B-\d*$/);
  if (!span) return [];
  return bugsAt(typing.files, workspacePath(typing.files, typing.root, 'bugs')).map((bug) => ({
    label: bug.id,
    kind: 'reference',
    span,
    detail: bug.fields[0]?.[1],
    documentation: bugMarkdown(bug),
  }));
}

function wholeEntries(typing: Typing, context: ContextFile, line: ScannedLine): Completion[] {
  if (!/^\s*(?:[a-z-]*|<(?:!-{0,2} ?@?)?)$/i.test(line.text)) return [];
  const number = nextNumber(typing.files, typing.root, context);
  const route = { from: otherBox(context.box), to: context.box };
  const kinds = [
    ...TYPES.map((type) => ({
      name: type,
      type,
      subject: '${1:主题}',
      body: '${2}',
      documentation: TYPE_MEANINGS[type],
    })),
    ...(context.box === 'cos'
      ? [
          {
            name: 'acceptance',
            type: 'assign' as const,
            subject: acceptanceSubject('${1:T1}'),
            body: '',
            documentation: t('Asks CoS to accept finished work.', '请 CoS 验收已完成的工作。'),
          },
        ]
      : []),
  ];
  return kinds.map(({ name, type, subject, body, documentation }) => ({
    label: `${name} MSG:${number}`,
    kind: 'snippet',
    span: { start: line.start, end: line.end },
    text: wrapped(number, messageLines({ ...route, type, subject }, body)),
    isSnippet: true,
    filterText: line.text.includes('<') ? `${line.text}${name}` : `${/^\s*/.exec(line.text)?.[0] ?? ''}${name}`,
    detail: t(
      `A new entry from ${nameOf(route.from)} to ${nameOf(route.to)}`,
      `${nameOf(route.from)} 发给 ${nameOf(route.to)} 的新条目`,
    ),
    documentation,
    otherEdits: setCounters(context, number + 1),
  }));
}

function headerParts(typing: Typing, { box, cast }: ContextFile): Completion[] {
  if (/[/／]/.test(typing.typed)) return [];
  const roles = (first: string, span: Span): Completion[] =>
    [...new Set([first, ...ROLES].map(nameOf)), ...cast.extraRoles].map((label) => ({ label, kind: 'value', span }));
  const recipient = tail(typing, /(?<=(?:→|->|=>|⇒)\s*)\p{L}*$/u);
  if (recipient) return roles(box, recipient);
  const sender = tail(typing, /(?<=(?:assign|notice|heads[- ]?up)\s*[-－—:： ]\s*)\p{L}*$/iu);
  if (sender) return roles(otherBox(box), sender);
  const span = tail(typing, /(?<=^[\s#>*]*(?:hold-)?)(?!hold-)[a-z-]*$/i);
  return span ? TYPES.map((label) => ({ label, kind: 'keyword', span, documentation: TYPE_MEANINGS[label] })) : [];
}

function repliesAndMarks(typing: Typing, { box }: ContextFile): Completion[] {
  const begun = tail(typing, /(?<=^\s*)(?:[[【「][^\]】」\s]*|回馈?|c[a-z]*)?$/i);
  if (!begun) return [];
  // The editor may already have closed the bracket.
  const isAutoClosed = begun.start < begun.end && /[\]】」]/.test(typing.file.text.charAt(begun.end));
  const span = { start: begun.start, end: begun.end + Number(isAutoClosed) };
  const bracket = /^[[【「]/.exec(typing.file.slice(span))?.[0] ?? '';
  const roles = [box, otherBox(box)];
  const replies = roles.flatMap((role) =>
    VERDICTS.map((verdict): Completion => {
      const label = `${replyTag(role)} ${VERDICT_SIGNS[verdict]}`;
      return {
        label,
        kind: 'keyword',
        span,
        text: `${label} `,
        filterText: bracket + label.slice(1),
        detail: VERDICT_NAMES[verdict],
      };
    }),
  );
  const marks = roles.map((role): Completion => {
    const label = signedMark(role);
    const name = nameOf(role);
    return {
      label,
      kind: 'keyword',
      span,
      filterText: bracket + label.slice(1),
      detail: t(`${name}'s closing mark`, `${name} 的闭环标记`),
    };
  });
  return [...replies, ...marks];
}

function inInbox(typing: Typing, context: ContextFile, line: ScannedLine): Completion[] {
  const previous = context.lines.findLast(({ at, sentinel }) => at < line.at && sentinel);
  const pending = previous && isMessageLine(previous) && context.unclosed.includes(previous) ? previous : undefined;
  const opener = entryAt(context, typing.offset)?.opener ?? pending;
  if (!opener) return wholeEntries(typing, context, line);
  const isHeader = !context.lines.slice(opener.at + 1, line.at).some(isText);
  const parts = isHeader ? headerParts(typing, context) : repliesAndMarks(typing, context);
  const closer = pending && sentinelText('closer', pending.sentinel.number);
  if (!closer?.startsWith(line.text.trim())) return parts;
  return [
    {
      label: closer,
      kind: 'keyword',
      span: { start: line.start, end: line.end },
      detail: t('Closes the entry above', '结束上面的条目'),
    },
    ...parts,
  ];
}

export const completion: Features = {
  completion(cursor) {
    const { files, file, offset } = cursor;
    const root = rootAbove(files, dirname(file.path));
    if (!root) return [];
    const { start } = file.lineAt(offset);
    const typing = { ...cursor, root, typed: file.text.slice(Math.max(start, offset - MAX_TYPED), offset) };
    const context = contextIn(cursor);
    const line = context && lineAt(context, offset);
    const isInInbox = line && context.inboxes.some(({ first, last }) => first.at < line.at && line.at <= last.at);
    const hasStructure = isInInbox && !line.inert && !line.sentinel && offset - start <= MAX_TYPED;
    return [...bugIds(typing), ...(hasStructure ? inInbox(typing, context, line) : [])];
  },
};
