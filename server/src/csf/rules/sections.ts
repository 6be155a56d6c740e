/** The frame of a context, and whether entries are where they belong in it. */
import { t } from '../../core/language';
import { defineRule, fixOf, type Fix } from '../../core/rules/rule';
import { insert, type TextEdit } from '../../core/text/edits';
import type { TextFile } from '../../core/text/textFile';
import { nextNumber } from '../model/numbering';
import { linesOfSections } from '../model/syntax/contextFile';
import { withoutEmphasis } from '../model/syntax/decoration';
import { addInbox, placerIn, removeBlocks, setCounters } from '../model/syntax/editing';
import type { ScannedLine } from '../model/syntax/lines';
import { pairNamed, type Pair } from '../model/syntax/pairing';
import { INBOX } from '../model/syntax/sections';
import { sentinelText } from '../model/syntax/sentinels';
import { ADD_INBOX } from '../wording';
import { contextFile } from './checkers';
import { cosInbox, devInbox, entry, inbox, QUESTION } from './examples';
import { blockEndFinder, isHeaderLine } from './looseText';
import { fixesTogether } from './together';

export const templateUnbalanced = defineRule({
  id: 'csf/template-unbalanced',
  severity: 'warning',
  summary: t('A TEMPLATE sentinel has no partner.', 'TEMPLATE 哨兵没有配对。'),
  explanation: t(
    "These pairs part the framework's text from the project's own. With one half missing, an upgrade may overwrite the wrong text.",
    '这对哨兵用来区分框架文本和项目文本。缺了一半，升级时可能覆盖不该覆盖的内容。',
  ),
  messages: {
    unclosed: t(
      'This is never closed. Add <!-- @/TEMPLATE:{id} --> where the text ends.',
      '此哨兵没有结束。请在该段文本末尾加上 <!-- @/TEMPLATE:{id} -->。',
    ),
    unopened: t(
      'This closes nothing. Add <!-- @TEMPLATE:{id} --> where the text begins.',
      '此哨兵没有起点。请在该段文本开头加上 <!-- @TEMPLATE:{id} -->。',
    ),
  },
  example: {
    failing: { 'cos-context.md': '<!-- @TEMPLATE:FIXED -->\n## §A 基础\n' },
    passing: { 'cos-context.md': '<!-- @TEMPLATE:FIXED -->\n## §A 基础\n<!-- @/TEMPLATE:FIXED -->\n' },
  },
  on: contextFile,
  check({ path, context }, report) {
    for (const line of pairNamed(context.lines, 'template').unpaired) {
      const { id, closes } = line.sentinel;
      report({ path, span: line, message: closes ? 'unopened' : 'unclosed', values: { id } });
    }
  },
});

export const sectionDuplicate = defineRule({
  id: 'csf/section-duplicate',
  severity: 'warning',
  summary: t('A section starts a second time.', '同一段落出现了两次。'),
  explanation: t(
    'An agent may read or update only one of the two. Entries are still read from every inbox section.',
    'Agent 可能只读取或更新其中一处。各个收件箱段落中的条目仍然都会被读取。',
  ),
  messages: {
    found: t(
      'Section {id} already began on line {line}. Join the two.',
      '段落 {id} 已在第 {line} 行出现过。请把两处合并。',
    ),
  },
  example: {
    failing: { 'cos-context.md': `${inbox()}\n## §C 上次会话\n\n${inbox()}` },
    passing: { 'cos-context.md': `## §C 上次会话\n\n${inbox()}` },
  },
  on: contextFile,
  check({ path, context }, report) {
    const starts = new Map<string, number>();
    for (const { id, first } of context.sections) {
      const line = starts.get(id);
      if (line === undefined) starts.set(id, first.index + 1);
      else report({ path, span: first, message: 'found', values: { id, line } });
    }
  },
});

const INBOX_WITHOUT_SIGN = /^#{1,2} +(?:收件箱|inbox)\s*$/i;

export function addInboxFix(file: TextFile): Fix {
  return fixOf('safe', ADD_INBOX, file.path, addInbox(file));
}

export const inboxMissing = defineRule({
  id: 'csf/inbox-missing',
  severity: 'warning',
  summary: t('One of two contexts has no inbox.', '两个上下文中有一个没有收件箱。'),
  explanation: t(
    'The roles talk only through their inboxes. A project with a single context needs none.',
    '两个角色只通过收件箱沟通。只有一个上下文的项目不需要收件箱。',
  ),
  messages: {
    found: t(
      'This context has no inbox, so the other role cannot write to it. Add a section "## §收件箱".',
      '此上下文没有收件箱，另一个角色无法给它留言。请添加“## §收件箱”段落。',
    ),
  },
  fix: { safety: 'safe', description: t('Append an empty inbox.', '在文件末尾添加空的收件箱。') },
  example: { context: cosInbox(), failing: { 'dev-context.md': '# 开发者\n' }, passing: devInbox() },
  on: contextFile,
  check({ path, root, context: { file, lines, inboxes } }, report) {
    if (inboxes.length > 0 || !root.contexts.cos || !root.contexts.dev) return;
    const heading = lines.find((line) => !line.inert && INBOX_WITHOUT_SIGN.test(withoutEmphasis(line.text)));
    const title = t(
      `Make line ${(heading?.index ?? 0) + 1} the inbox's heading`,
      `把第 ${(heading?.index ?? 0) + 1} 行改为收件箱的标题`,
    );
    const adopt =
      heading && fixOf('choice', title, path, insert(heading.start + heading.text.search(/收件箱|inbox/i), '§'));
    report({ path, span: file.line(0), message: 'found', fixes: [adopt, addInboxFix(file)] });
  },
});

export const entryOutsideInbox = defineRule({
  id: 'csf/entry-outside-inbox',
  severity: 'error',
  summary: t('An entry is outside the inbox.', '条目不在收件箱内。'),
  explanation: t(
    'A role looks for messages only in its inbox, and rewrites the other sections. This entry is not listed, though its number counts as taken.',
    '角色只在收件箱里查看消息，其他段落则会被重写。该条目不会被列出，但它的编号算作已占用。',
  ),
  messages: {
    found: t(
      'MSG:{number} is outside the inbox, where nobody looks for it. Move it into §收件箱.',
      'MSG:{number} 在收件箱之外，不会有人看到。请把它移入 §收件箱。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Move it to the end of the inbox.', '把它移到收件箱末尾。') },
  example: { failing: cosInbox('## §C 上次会话', entry(1)), passing: cosInbox(entry(1), '## §C 上次会话') },
  on: contextFile,
  check({ path, context }, report) {
    const { file, strays } = context;
    if (strays.length === 0) return;
    const place = placerIn(context);
    // Moving a line that a sentinel shares would move the text beside it too.
    const isMovable = ({ opener, closer }: Pair): boolean => !opener.isShared && !closer.isShared;
    const textOf = ({ opener, closer }: Pair): string => file.slice({ start: opener.start, end: closer.end });
    const fixesOf = fixesTogether(strays.filter(isMovable), {
      rule: 'csf/entry-outside-inbox',
      file,
      anchor: ({ opener }) => opener,
      title: () => t('Move it to the inbox', '移入收件箱'),
      changes: (some) => [{ path, edits: [place(some.map(textOf)), ...removeBlocks(file, some)] }],
    });
    for (const stray of strays) {
      const fixes = isMovable(stray) ? fixesOf(stray) : [];
      report({ path, span: stray.opener, message: 'found', values: { number: stray.number }, fixes });
    }
  },
});

export const entryUnwrapped = defineRule({
  id: 'csf/entry-unwrapped',
  severity: 'warning',
  summary: t('A message in the inbox has no sentinels.', '收件箱里的消息没有用哨兵包围。'),
  explanation: t(
    'Without sentinels it has no number, so it cannot be listed, answered or swept. Quoted lines are guidance, and are not reported.',
    '没有哨兵就没有编号，也就无法列出、回馈或清理。引用行视为说明文字，不会报告。',
  ),
  messages: {
    found: t(
      'This message is in no entry. Wrap it in sentinels with the next free number, now {number}.',
      '这条消息不属于任何条目。请用哨兵包围它，编号取下一个空闲编号，目前是 {number}。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Wrap it, with the next number.', '用下一个编号的哨兵包围它。') },
  example: { failing: cosInbox(QUESTION), passing: cosInbox(entry(1)) },
  on: contextFile,
  check({ files, root, path, context }, report) {
    if (context.damage) return;
    const inEntry = new Uint8Array(context.lines.length);
    for (const { opener, closer } of context.entries) inEntry.fill(1, opener.at, closer.at + 1);
    const isLoose = (line: ScannedLine): boolean =>
      !inEntry[line.at] && !line.text.trimStart().startsWith('>') && isHeaderLine(line, context);
    const headers = linesOfSections(context, INBOX).filter(isLoose);
    if (headers.length === 0) return;
    const endOf = blockEndFinder(context, isLoose);
    const number = nextNumber(files, root, context);
    const wrap = (header: ScannedLine, index: number): TextEdit[] => [
      insert(header.start, `${sentinelText('opener', number + index)}\n`),
      insert(endOf(header).end, `\n${sentinelText('closer', number + index)}`),
    ];
    const fixesOf = fixesTogether(headers, {
      rule: 'csf/entry-unwrapped',
      file: context.file,
      anchor: (header) => header,
      title: () => t(`Wrap it as MSG:${number}`, `包围为 MSG:${number}`),
      changes: (some) => [{ path, edits: [...some.flatMap(wrap), ...setCounters(context, number + some.length)] }],
    });
    for (const header of headers) {
      report({ path, span: header, message: 'found', values: { number }, fixes: fixesOf(header) });
    }
  },
});
