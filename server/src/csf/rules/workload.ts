/** What a role should do next. None of this looks at age: an unread entry is normal. */
import { t } from '../../core/language';
import { defineRule } from '../../core/rules/rule';
import { limitOf } from '../model/settings';
import { isActive } from '../model/syntax/entry';
import { nameOf } from '../upstream/roles';
import { inboxCommand } from '../wording';
import { contextFile } from './checkers';
import { CLOSED, cosInbox, entry, QUESTION } from './examples';

export const readyToSweep = defineRule({
  id: 'csf/ready-to-sweep',
  severity: 'info',
  summary: t('An entry is closed, and can be swept.', '条目已闭环，可以清理。'),
  explanation: t(
    '`inbox sweep` copies it to the log and then removes it. No `--fix` flag ever deletes an entry.',
    '`inbox sweep` 会先把它记入日志，再从收件箱删除。任何 `--fix` 选项都不会删除条目。',
  ),
  messages: {
    found: t(
      'MSG:{number} is closed. {role} can sweep it into the log.',
      'MSG:{number} 已闭环。{role} 可以把它清理到日志中。',
    ),
  },
  example: { failing: cosInbox(entry(1, CLOSED)), passing: cosInbox('<!-- @MSG:NEXT:2 -->') },
  on: contextFile,
  check({ path, root, context: { entries, box } }, report) {
    for (const { id, number, opener, state } of entries) {
      if (state !== 'closed') continue;
      const commands = [
        inboxCommand('sweep', { root: root.folder, box, id }, t(`Sweep MSG:${number}`, `清理 MSG:${number}`)),
      ];
      report({ path, span: opener, message: 'found', values: { number, role: nameOf(box) }, commands });
    }
  },
});

const LIMIT_OF_ONE = { 'agent-contracts.json': '{ "csf": { "maxActive": 1 } }\n' };

export const tooManyActive = defineRule({
  id: 'csf/too-many-active',
  severity: 'warning',
  summary: t('An inbox has too many active entries.', '收件箱的活跃条目过多。'),
  explanation: t(
    'The whole inbox is read at the start of every session. The limit is the setting `csf.maxActive`, 10 by default. Held and closed entries and heads-ups do not count.',
    '每次开局都要通读收件箱。上限由设置 `csf.maxActive` 决定，默认为 10。挂起的、已闭环的条目和 heads-up 不计入。',
  ),
  messages: {
    found: t(
      'This inbox has {active} active entries, and the limit is {limit}. Close or hold some.',
      '此收件箱有 {active} 个活跃条目，上限是 {limit}。请闭环或挂起一部分。',
    ),
  },
  example: {
    failing: { ...LIMIT_OF_ONE, ...cosInbox(entry(1), entry(2)) },
    passing: { ...LIMIT_OF_ONE, ...cosInbox(entry(1), entry(2, `hold-${QUESTION}`)) },
  },
  on: contextFile,
  check({ files, path, root, context: { entries, box } }, report) {
    const active = entries.filter(isActive);
    const limit = limitOf(files, root.folder);
    const over = active[limit];
    if (!over) return;
    const { id, number, opener } = over;
    const commands = [
      inboxCommand('hold', { root: root.folder, box, id }, t(`Hold MSG:${number}`, `挂起 MSG:${number}`)),
    ];
    report({ path, span: opener, message: 'found', values: { active: active.length, limit }, commands });
  },
});
