/** Replies and marks that do not say what their writer meant. */
import { t } from '../../core/language';
import { defineRule, fixOf, type Fix } from '../../core/rules/rule';
import { replace } from '../../core/text/edits';
import { spanInLine } from '../model/syntax/decoration';
import { isAcceptanceRequest } from '../model/syntax/header';
import { nearMark } from '../model/syntax/marks';
import { speaks, uncutChoiceIn, VERDICT_SIGNS, VERDICTS, type Reply } from '../model/syntax/thread';
import { nameOf } from '../upstream/roles';
import { VERDICT_NAMES } from '../wording';
import { contextFile } from './checkers';
import { ANSWERED, CLOSED, cosInbox, entry, QUESTION } from './examples';

function verdictFixes(path: string, { line: tagLine, texts: [first] }: Reply): Fix[] {
  const choice = first && uncutChoiceIn(first.text);
  const { start, end } = choice ?? { start: 0, end: 0 };
  // A reply with no text, or one that begins with a fence, gets its sign after the tag.
  const isAfterTag = !first || first.line.inert;
  const span = isAfterTag
    ? { start: tagLine.end, end: tagLine.end }
    : spanInLine(first.line, { start: first.from + start, end: first.from + end });
  return VERDICTS.map((verdict) => {
    const sign = VERDICT_SIGNS[verdict];
    const { en, zh } = VERDICT_NAMES[verdict];
    const text = isAfterTag ? ` ${sign}` : choice ? sign : `${sign} `;
    return fixOf('choice', t(`Give the verdict ${sign} ${en}`, `给出结论 ${sign} ${zh}`), path, replace(span, text));
  });
}

function lacksReason({ verdict, texts }: Reply): boolean {
  return verdict !== undefined && verdict !== 'ok' && texts.length === 1 && /^[⚠❌]\uFE0F?$/.test(texts[0]?.text ?? '');
}

export const verdictMissing = defineRule({
  id: 'csf/verdict-missing',
  severity: 'warning',
  summary: t('A reply lacks its verdict, or a verdict its reason.', '回馈缺少结论，或结论缺少理由。'),
  explanation: t(
    'The recipient of an assign answers with ✅ (accepted), ⚠️ (accepted with changes) or ❌ (rejected), and explains the last two. An acceptance request needs an answer from CoS; an ordinary assign may be closed without one.',
    'assign 的收件人要用 ✅（接受）、⚠️（有调整地接受）或 ❌（拒绝）作答，后两种须说明理由。求验必须得到 CoS 的回馈；普通 assign 可以不经回馈直接闭环。',
  ),
  messages: {
    none: t(
      '{role} has replied without a verdict. Put ✅, ⚠️ or ❌ on the first line of the reply.',
      '{role} 的回馈没有结论。请在回馈的第一行写上 ✅、⚠️ 或 ❌。',
    ),
    unexplained: t(
      'This reply is only {sign}. Say what changed, or why not.',
      '这条回馈只有 {sign}。请说明调整了什么，或为何拒绝。',
    ),
    unanswered: t(
      'This acceptance request is closed, but CoS never replied. Add its verdict above the marks.',
      '这条求验已闭环，但 CoS 从未回馈。请在闭环标记之前补上验收结论。',
    ),
  },
  fix: { safety: 'choice', description: t('Pick one of the three verdicts.', '从三种结论中选择一种。') },
  example: {
    failing: cosInbox(entry(1, `${QUESTION}\n---\n[回馈-CoS] 用 CSV。`)),
    passing: cosInbox(entry(1, ANSWERED)),
  },
  on: contextFile,
  check({ path, context }, report) {
    for (const each of context.entries) {
      const answer = each.replies.find(({ author }) => author === each.to);
      if (answer && each.type === 'assign' && !each.verdict) {
        const values = { role: nameOf(each.to) };
        report({ path, span: answer.line, message: 'none', values, fixes: verdictFixes(path, answer) });
      }
      for (const { line, texts } of each.replies.filter(lacksReason)) {
        report({ path, span: line, message: 'unexplained', values: { sign: texts[0]?.text ?? '' } });
      }
      if (!answer && each.state === 'closed' && isAcceptanceRequest(each)) {
        report({ path, span: each.headerLine ?? each.opener, message: 'unanswered' });
      }
    }
  },
});

export const closeMarkInvalid = defineRule({
  id: 'csf/close-mark-invalid',
  severity: 'warning',
  summary: t('A closing mark does not count.', '闭环标记不起作用。'),
  explanation: t(
    'An entry is closed by two marks `「closed」`, one from each party. A second mark by the same role, or the word in other brackets, leaves it open.',
    '条目需要双方各加一个 `「closed」` 才算闭环。同一角色重复标记，或改用其他括号，条目都不会闭环。',
  ),
  messages: {
    repeated: t(
      '{role} has already marked this entry. The second mark must come from the other party.',
      '{role} 已经标记过此条目。第二个标记应由对方来加。',
    ),
    misspelt: t('{found} is no closing mark. Write 「closed」.', '{found} 不是闭环标记。请写成「closed」。'),
  },
  fix: { safety: 'unsafe', description: t('Correct the spelling to `「closed」`.', '把写法改为 `「closed」`。') },
  example: {
    failing: cosInbox(entry(1, `${ANSWERED}\n[closed]`)),
    passing: cosInbox(entry(1, `${ANSWERED}\n「closed」`)),
  },
  on: contextFile,
  check({ path, context }, report) {
    for (const { state, ignored, headerLine, textLines } of context.entries) {
      for (const { line, signer = '' } of state === 'closed' ? [] : ignored) {
        report({ path, span: line, message: 'repeated', values: { role: nameOf(signer) } });
      }
      for (const line of textLines.slice(1)) {
        const near = nearMark(line.plain, context.cast);
        if (!near || !speaks(line, headerLine)) continue;
        const edit = replace(spanInLine(line, near.span), near.wanted);
        const fixes = [fixOf('unsafe', t(`Change to ${near.wanted}`, `改为${near.wanted}`), path, edit)];
        report({ path, span: line, message: 'misspelt', values: { found: line.plain }, fixes });
      }
    }
  },
});

export const replyAfterClose = defineRule({
  id: 'csf/reply-after-close',
  severity: 'warning',
  summary: t('A reply follows both closing marks.', '双方闭环之后又出现了回馈。'),
  explanation: t(
    'The reply opens the entry again, but an agent that sees two marks deletes it without reading on.',
    '这条回馈使条目重新打开，但 Agent 看到双标记就会直接删除，不会再往下读。',
  ),
  messages: {
    found: t(
      'This reply comes after both marks, so an agent may delete it unread. Send it as a new entry, or close the entry again.',
      '这条回馈写在双标记之后，可能未读就被删除。请另发新条目，或由双方重新闭环。',
    ),
  },
  example: {
    failing: cosInbox(entry(1, `${CLOSED}\n[回馈-Dev] 需要表头吗？`)),
    passing: cosInbox(entry(1, CLOSED), entry(2, 'assign-Dev→CoS / CSV 的表头\n内容：需要表头吗？')),
  },
  on: contextFile,
  check({ path, context }, report) {
    for (const { reopenedBy, state } of context.entries) {
      if (reopenedBy && state !== 'closed') report({ path, span: reopenedBy.line, message: 'found' });
    }
  },
});
