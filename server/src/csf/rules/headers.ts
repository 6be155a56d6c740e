import { listOf, t } from '../../core/language';
import { didYouMean, isSlipFor, nearest } from '../../core/nearest';
import { defineRule, fixOf, type Fix } from '../../core/rules/rule';
import { replace } from '../../core/text/edits';
import { nextNumber } from '../model/numbering';
import { contextOf } from '../model/root';
import { spanInLine } from '../model/syntax/decoration';
import { placerIn, removeBlocks, setCounters, wrapped } from '../model/syntax/editing';
import type { Entry } from '../model/syntax/entry';
import { direction, isAcceptanceRequest, TYPES } from '../model/syntax/header';
import { isRole, nameOf, otherBox, ROLES } from '../upstream/roles';
import { contextFile } from './checkers';
import { cosInbox, devInbox, entry, TASK } from './examples';
import type { ContextSubject } from './subject';
import { fixesTogether } from './together';

const passing = cosInbox(entry(1));

/** Whether a word is a typo of `meant`. An acronym never is: `COO` is near `CoS`, but is somebody else. */
function isSlip(word: string, meant: string): boolean {
  return !/^[A-Z]{2,3}$/.test(word) && isSlipFor(word, meant);
}

export const headerInvalid = defineRule({
  id: 'csf/header-invalid',
  severity: 'warning',
  summary: t("An entry's header is absent or wrong.", '条目的标题行缺失或有误。'),
  explanation: t(
    'The first line of text is `TYPE-FROM→TO / SUBJECT`, perhaps after `hold-`. Until it is, the entry is read as an assign from the other AI role. Further names can be allowed with the setting `csf.extraRoles`.',
    '条目的第一行文字应为 `类型-发件人→收件人 / 主题`，前面可加 `hold-`。改正之前，该条目按另一个 AI 角色发来的 assign 处理。可以用设置 `csf.extraRoles` 允许更多角色名。',
  ),
  messages: {
    absent: t(
      'This entry is empty. Begin it with a header such as "{sample}".',
      '此条目是空的。请先写标题行，例如“{sample}”。',
    ),
    shape: t(
      'The first line of an entry must be a header such as "{sample}", with an arrow.',
      '条目的第一行应为带箭头的标题行，例如“{sample}”。',
    ),
    'no-type': t(
      'This header has no type. Begin it with one of {choices}, as in "{sample}".',
      '标题行缺少类型。请以 {choices} 之一开头，例如“{sample}”。',
    ),
    type: t('The type "{word}" is not one of {choices}.{suggestion}', '类型“{word}”不是 {choices} 之一。{suggestion}'),
    role: t('The role "{word}" is not one of {choices}.{suggestion}', '角色“{word}”不是 {choices} 之一。{suggestion}'),
    slash: t(
      'The recipient must be followed by a slash and a subject, as in "{sample}".',
      '收件人之后应有斜杠和主题，例如“{sample}”。',
    ),
    subject: t(
      'This header has no subject yet. Say after the slash what it is about.',
      '标题行还没有主题。请在斜杠后写明事由。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Use the nearest type or role.', '改为最接近的类型或角色。') },
  example: { failing: cosInbox(entry(1, 'asign-Dev→CoS / 确认导出格式\n内容：用 CSV 还是 XLSX？')), passing },
  on: contextFile,
  check({ path, context: { entries, box, cast } }, report) {
    const sample = `assign-${direction({ from: otherBox(box), to: box })} / …`;
    for (const { opener, headerLine, headerFault: found } of entries) {
      if (!found) continue;
      const isAboutRole = found.fault === 'role';
      const choices = listOf(isAboutRole ? [...ROLES.map(nameOf), ...cast.extraRoles] : TYPES);
      if (!headerLine || !('word' in found)) {
        report({
          path,
          span: headerLine ?? opener,
          message: headerLine ? found.fault : 'absent',
          values: { sample, choices },
        });
        continue;
      }
      const meant = nearest(found.word.text, isAboutRole ? cast.spellings : TYPES);
      const span = spanInLine(headerLine, found.word);
      const safety = meant && isSlip(found.word.text, meant) ? 'unsafe' : 'choice';
      const fixes = meant ? [fixOf(safety, t(`Change to ${meant}`, `改为 ${meant}`), path, replace(span, meant))] : [];
      const values = { word: found.word.text.slice(0, 40), choices, suggestion: didYouMean(meant) };
      report({ path, span: headerLine, message: found.fault, values, fixes });
    }
  },
});

/** Returns a function that gives the fixes to move an entry to the other box: none while either file is damaged. */
function deliveries({ files, root, path, context }: ContextSubject): (entry: Entry) => Fix[] {
  const box = otherBox(context.box);
  const isForOtherBox = ({ header, from, to }: Entry): boolean => !!header && to === box && from !== to && isRole(from);
  const entries = context.damage ? [] : context.entries.filter(isForOtherBox);
  const target = entries.length > 0 ? contextOf(files, root, box) : undefined;
  if (!target?.inboxes.length || target.damage) return () => [];
  const next = nextNumber(files, root, target);
  const place = placerIn(target);
  // An entry's text in the other box. A counter inside the entry belongs to this box, so it is left out.
  const block = ({ lines }: Entry, index: number): string =>
    wrapped(
      next + index,
      lines.filter(({ sentinel }) => sentinel?.kind !== 'counter').map(({ text }) => text),
    );
  const fixesOf = fixesTogether(entries, {
    rule: 'csf/wrong-inbox',
    file: context.file,
    anchor: ({ headerLine, opener }) => headerLine ?? opener,
    title: () =>
      t(`Move it to ${nameOf(box)}'s inbox, as MSG:${next}`, `移到 ${nameOf(box)} 的收件箱，编号为 MSG:${next}`),
    changes: (some) => [
      { path: target.file.path, edits: [place(some.map(block)), ...setCounters(target, next + some.length)] },
      { path, edits: removeBlocks(context.file, some) },
    ],
  });
  return (entry) => (isForOtherBox(entry) ? fixesOf(entry) : []);
}

export const wrongInbox = defineRule({
  id: 'csf/wrong-inbox',
  severity: 'error',
  summary: t("An entry is not in its recipient's inbox.", '条目不在收件人的收件箱里。'),
  explanation: t(
    'A role reads its own inbox when a session opens, so a message anywhere else never arrives. Entries from or to an extra role are not reported.',
    '角色开局时只扫自己的收件箱，放在别处的消息永远送不到。涉及额外角色的条目不会报告。',
  ),
  messages: {
    elsewhere: t(
      "This is addressed to {to}, but stands in {box}'s inbox. Move it to the recipient's inbox, or correct the direction.",
      '此条目发给 {to}，却放在 {box} 的收件箱里。请移到收件人的收件箱，或改正方向。',
    ),
    self: t('This is from {to} to {to}. Name the real sender.', '此条目由 {to} 发给 {to} 自己。请写明真正的发件人。'),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      "Move it to its recipient's inbox, with the next number there. The editor also offers to swap sender and recipient.",
      '把它移到收件人的收件箱，并使用那里的下一个编号。编辑器中还可以选择对调发件人和收件人。',
    ),
  },
  example: { context: devInbox(), failing: cosInbox(entry(1, TASK)), passing },
  on: contextFile,
  check(subject, report) {
    const { path, context } = subject;
    const { box } = context;
    const movesOf = deliveries(subject);
    for (const each of context.entries) {
      const { header, headerLine: line } = each;
      if (!header || !line || !isRole(header.from) || !isRole(header.to)) continue;
      const { from, to, fromWord, toWord } = header;
      if (to === box && from !== to) continue;
      const swap = [replace(spanInLine(line, fromWord), toWord.text), replace(spanInLine(line, toWord), fromWord.text)];
      const swapped = direction({ from: to, to: from });
      const swaps =
        from === box && to !== box
          ? [fixOf('choice', t(`Change to ${swapped}`, `改为 ${swapped}`), path, ...swap)]
          : [];
      const fixes = [...movesOf(each), ...swaps];
      const values = { to: nameOf(to), box: nameOf(box) };
      report({ path, span: line, message: to === box ? 'self' : 'elsewhere', values, fixes });
    }
  },
});

export const bodyMissing = defineRule({
  id: 'csf/body-missing',
  severity: 'warning',
  summary: t('An assign or notice has no body.', 'assign 或 notice 没有正文。'),
  explanation: t(
    'The recipient wakes with no memory, and knows only what the entry says. A heads-up and an acceptance request need no body.',
    '收件人醒来时没有任何记忆，只知道条目里写的内容。heads-up 和求验不需要正文。',
  ),
  messages: {
    found: t(
      'This {type} has only a subject. Say what is wanted on a line "内容：…" below it.',
      '这条 {type} 只有主题。请在下一行用“内容：…”写明具体要求。',
    ),
  },
  example: { failing: cosInbox(entry(1, 'assign-Dev→CoS / 确认导出格式\n内容：')), passing },
  on: contextFile,
  check({ path, context }, report) {
    for (const { header, headerLine, hasBody } of context.entries) {
      if (!header || !headerLine || hasBody || header.type === 'heads-up' || isAcceptanceRequest(header)) continue;
      report({ path, span: headerLine, message: 'found', values: { type: header.type } });
    }
  },
});
