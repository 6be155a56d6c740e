/** What the protocol's terms are called and mean, wherever a user meets them. */
import { t, type Text } from '../core/language';
import type { EditorCommand } from '../core/rules/rule';
import type { CsfAction, CsfState, CsfTarget, CsfType, CsfVerdict } from './api';
import { nameOf } from './upstream/roles';

export const VERDICT_NAMES: Readonly<Record<CsfVerdict, Text>> = {
  ok: t('accepted as is', '接受'),
  changed: t('accepted with changes or conditions', '有调整或有条件地接受'),
  rejected: t('rejected', '拒绝'),
};

export const TYPE_MEANINGS: Readonly<Record<CsfType, Text>> = {
  assign: t(
    'Work, a question, a report or an acceptance request. The recipient answers with a verdict.',
    '任务、提问、报告或求验。收件人须给出结论。',
  ),
  notice: t(
    'A finding that blocks nothing. It is closed once the recipient has placed it.',
    '不阻塞工作的发现。收件人将其归位后即可闭环。',
  ),
  'heads-up': t(
    'For information. The recipient closes it alone, with a mark or "noted".',
    '知会。收件人加标记或写 noted 即闭环。',
  ),
};

export const STATE_NAMES: Readonly<Record<CsfState, Text>> = {
  open: t('Open', '待处理'),
  answered: t('Answered', '已回馈'),
  closing: t('Closing', '待确认闭环'),
  held: t('Held', '已挂起'),
  closed: t('Closed', '已闭环'),
};

export const STATE_MEANINGS: Readonly<Record<CsfState, Text>> = {
  open: t('Nobody has replied yet.', '还没有人回馈。'),
  answered: t('It has a reply, and the other party goes next.', '已有回馈，轮到另一方。'),
  closing: t('One party has marked it finished, and the other has to confirm.', '一方已标记结束，等待另一方确认。'),
  held: t('Frozen by hold-. It does not count towards the limit.', '已用 hold- 冻结，不计入活跃上限。'),
  closed: t("Finished. The inbox's role may sweep it into the log.", '已经结束。收件箱的主人可以把它清理到日志中。'),
};

/** Such as "Answered, CoS's turn". */
export function statusText({ state, turn }: { readonly state: CsfState; readonly turn?: string | null }): Text {
  const { en, zh } = STATE_NAMES[state];
  if (!turn) return t(en, zh);
  const role = nameOf(turn);
  return state === 'closed'
    ? t(`${en}, for ${role} to sweep`, `${zh}，待 ${role} 清理`)
    : t(`${en}, ${role}'s turn`, `${zh}，轮到 ${role}`);
}

const COMMAND_TITLES: Readonly<Record<CsfAction | 'send', Text>> = {
  send: t('Send', '发送'),
  reply: t('Reply', '回馈'),
  close: t('Close', '闭环'),
  hold: t('Hold', '挂起'),
  release: t('Release', '解除挂起'),
  sweep: t('Sweep', '清理'),
};

/** One of the client's inbox commands. */
export function inboxCommand(verb: CsfAction | 'send', target: CsfTarget, title = COMMAND_TITLES[verb]): EditorCommand {
  return { title, command: `agentContracts.csf.${verb}`, arguments: [target] };
}

export const ADD_INBOX = t('Add Inbox', '添加收件箱');

export function addInboxCommand(path: string): EditorCommand {
  return { title: ADD_INBOX, command: 'agentContracts.csf.addInbox', arguments: [path] };
}
