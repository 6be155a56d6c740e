/** The rules that only `check --as` reports. Their checks are in `csf/roles/`. */
import { t } from '../../core/language';
import { defineRule, type ExampleFiles, type RuleInfo } from '../../core/rules/rule';
import { ANSWERED, CLOSED, entry, inbox, QUESTION } from './examples';

/** An example that needs git. Each key names a file, and says which version of it this is. */
function situation(failing: ExampleFiles, passing: ExampleFiles): Pick<RuleInfo, 'example' | 'onlyWithRole'> {
  return { example: { failing, passing, illustrative: true }, onlyWithRole: true };
}

const committed = (text: string): ExampleFiles => ({ 'HEAD:cos-context.md': text });
const changedBy = (role: string, text: string): ExampleFiles => ({ [`--as ${role}: cos-context.md`]: text });

export const writeForbidden = defineRule({
  id: 'csf/write-forbidden',
  severity: 'error',
  summary: t('A role changed what it may not write.', '角色改动了无权写入的内容。'),
  explanation: t(
    "Only Dev writes code, and Dev writes no design, protocol or raw material. In the other role's context, Dev may write only the inbox, and CoS only the inbox and §B. Reported by `check --as ROLE`, which with `--staged` leaves out what the other window has not committed.",
    '代码只由 Dev 编写；Dev 不写设计、规范和原始材料。在对方的上下文中，Dev 只能写收件箱，CoS 只能写收件箱和 §B。由 `check --as ROLE` 报告；加上 `--staged` 可排除另一个窗口尚未提交的改动。',
  ),
  messages: {
    file: t(
      '{role} may not change this file: it is part of {what}. If {role} did, undo it and ask {writer}. If it is uncommitted work of another role, leave it and check only the staged changes.',
      '{role} 不能改动此文件：它属于{what}。若是 {role} 改的，请撤销并交给 {writer} 处理；若是其他角色尚未提交的工作，请保留，改为只检查已暂存的改动。',
    ),
    deleted: t("{role} may not delete {writer}'s context. Restore it.", '{role} 不能删除 {writer} 的上下文。请恢复。'),
    sections: t(
      "{role} may write only {what} in {writer}'s context, and this differs from the commit. If {role} changed it, undo it and send an entry. If it is uncommitted work of another role, leave it and check only the staged changes.",
      '在 {writer} 的上下文中，{role} 只能写{what}，而此处与已提交的版本不同。若是 {role} 改的，请撤销并改为发送条目；若是其他角色尚未提交的工作，请保留，改为只检查已暂存的改动。',
    ),
  },
  ...situation(
    { '--as cos: src/export.ts': 'export const pageSize = 200;' },
    { '--as dev: src/export.ts': 'export const pageSize = 200;' },
  ),
});

export const appendOnly = defineRule({
  id: 'csf/append-only',
  severity: 'error',
  summary: t("A role rewrote or removed text in another's inbox.", '角色改写或删除了别人收件箱里的内容。'),
  explanation: t(
    "The recipient may already have acted on what was there. In the other role's inbox and in `owner-inbox.md` a role only adds; stubs, `hold-` and the counter may change. Reported by `check --as ROLE`.",
    '收件人可能已经照原来的内容行动了。在对方的收件箱和 `owner-inbox.md` 中只能追加；回馈占位、`hold-` 和计数器可以改动。由 `check --as ROLE` 报告。',
  ),
  messages: {
    gone: t(
      'MSG:{number} is gone, and only {writer} may remove it. Restore it.',
      'MSG:{number} 不见了，而只有 {writer} 可以删除它。请恢复。',
    ),
    rewritten: t(
      'The committed text of MSG:{number} was changed, and {role} may only add to it. Restore it, and reply instead.',
      'MSG:{number} 已提交的内容被改动了，而 {role} 只能追加。请恢复原文，改用回馈说明。',
    ),
    owner: t(
      "A committed line was changed or removed, and {role} may only add to Owner's inbox. Restore it.",
      '已提交的行被改动或删除了，而 {role} 对 Owner 的收件箱只能追加。请恢复。',
    ),
  },
  ...situation(
    { ...committed(inbox(entry(1))), ...changedBy('dev', inbox(entry(1, QUESTION.replace('XLSX', 'PDF')))) },
    changedBy('dev', inbox(entry(1, `${QUESTION}\n---\n[回馈-Dev] PDF 也可以。`))),
  ),
});

export const removedOpen = defineRule({
  id: 'csf/removed-open',
  severity: 'error',
  summary: t('An entry was removed before it was closed.', '条目尚未闭环就被删除了。'),
  explanation: t(
    'The sender would never learn what became of it. An entry may go once it has a sweep record, or if at the commit it was closed, a heads-up, or marked by the other party. Reported by `check --as ROLE`.',
    '发件人将无从得知它的结果。条目有清理记录，或在已提交的版本中已闭环、是 heads-up、已有对方的标记，才可以删除。由 `check --as ROLE` 报告。',
  ),
  messages: {
    found: t(
      'MSG:{number} was removed while still open. Restore it, and sweep it once both parties have marked it.',
      'MSG:{number} 尚未闭环就被删除了。请恢复，待双方标记后再清理。',
    ),
  },
  ...situation(
    { ...committed(inbox(entry(1))), ...changedBy('cos', inbox()) },
    changedBy('cos', inbox(entry(1, ANSWERED))),
  ),
});

export const removedUnlogged = defineRule({
  id: 'csf/removed-unlogged',
  severity: 'warning',
  summary: t('A finished entry was removed, and no log mentions it.', '已结束的条目被删除，但日志中没有记录。'),
  explanation: t(
    'The log is the only memory of what was agreed. `inbox sweep` writes the record, but any mention of `MSG:n` in a log will do. Reported by `check --as ROLE`.',
    '日志是约定内容的唯一记忆。`inbox sweep` 会自动记录；日志中任何提到 `MSG:n` 的文字也算数。由 `check --as ROLE` 报告。',
  ),
  messages: {
    found: t(
      "MSG:{number} was removed, but no log mentions it. Note its outcome in {role}'s log.",
      'MSG:{number} 已删除，但日志中没有提到它。请在 {role} 的日志中记下结果。',
    ),
  },
  ...situation(
    { ...committed(inbox(entry(1, CLOSED))), ...changedBy('cos', inbox()) },
    { ...changedBy('cos', inbox()), 'sessions/coslog-012.md': 'MSG:1 已闭环：导出用 CSV。' },
  ),
});

export const actsForOther = defineRule({
  id: 'csf/acts-for-other',
  severity: 'warning',
  summary: t("A role wrote in the other's name.", '角色以对方的名义写了内容。'),
  explanation: t(
    'A message, reply, mark, design or acceptance means something only if its role gave it. Two windows share one working tree, so this also appears when the other role has not committed: use `--staged` then. Reported by `check --as ROLE`.',
    '消息、回馈、标记、设计和验收，只有出自角色本人才有意义。两个窗口共用一个工作区，对方的改动尚未提交时也会报告，此时请用 `--staged`。由 `check --as ROLE` 报告。',
  ),
  messages: {
    sent: t(
      "MSG:{number} is new and from {other}, but these are {role}'s changes. Leave it to {other}.",
      'MSG:{number} 是以 {other} 名义新发的，但这些是 {role} 的改动。请留给 {other} 自己发。',
    ),
    signed: t(
      "This new line is signed by {other}, but these are {role}'s changes. Leave it to {other}.",
      '新增的这一行署名 {other}，但这些是 {role} 的改动。请留给 {other} 自己写。',
    ),
    designed: t(
      'Only CoS writes the column 设计, and that of {task} changed. Restore it, and send CoS an assign.',
      '“设计”列只由 CoS 填写，而 {task} 的这一格变了。请恢复，并给 CoS 发 assign。',
    ),
    accepted: t(
      'Only CoS marks work as accepted. Mark {task} 🟡, and request acceptance.',
      '只有 CoS 可以标记验收通过。请把 {task} 标为 🟡，并发送求验。',
    ),
  },
  ...situation(
    { ...committed(inbox(entry(1))), ...changedBy('dev', inbox(entry(1, ANSWERED))) },
    changedBy('cos', inbox(entry(1, ANSWERED))),
  ),
});

const memos = (...items: string[]): string => ['## §B 任务窗口', '### 备忘', items.join('\n')].join('\n\n');

export const memoRemoved = defineRule({
  id: 'csf/memo-removed',
  severity: 'warning',
  summary: t('An open memo was dropped.', '未处理的备忘被删除了。'),
  explanation: t(
    'A memo is a list item under a heading of §B that holds `备忘`. It is all that the next session knows of an unfinished matter. Ticking it, rewording it, or quoting it in a changed log is not dropping it. Reported by `check --as ROLE`.',
    '备忘是 §B 中含“备忘”的标题之下的列表项。下次会话只能靠它得知未完的事。勾选、改写，或在有改动的日志中引用原文，都不算删除。由 `check --as ROLE` 报告。',
  ),
  messages: {
    found: t(
      'The open memo "{memo}" is gone. Restore it and tick it, or quote it in the log with what became of it.',
      '未处理的备忘“{memo}”不见了。请恢复后勾选，或在日志中引用原文并写明结果。',
    ),
  },
  ...situation(
    { ...committed(memos('- [ ] 核对时区', '- [ ] 补上超时处理')), ...changedBy('cos', memos('- [ ] 核对时区')) },
    changedBy('cos', memos('- [ ] 核对时区', '- [x] 补上超时处理（coslog-012）')),
  ),
});
