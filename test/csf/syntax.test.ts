import { describe, expect, test } from 'vitest';
import { entry, inbox, parse, TASK } from './support';

const only = (text: string) => parse(inbox(entry(1, text))).entries[0];

describe('headers', () => {
  test.each([
    ['assign-CoS→Dev / 分页', 'assign', 'cos', 'dev'],
    ['### **NOTICE：参谋 => 开发者／分页**', 'notice', 'cos', 'dev'],
    ['> 1. `headsup` — owner ⇒ Developer (紧急/今天) / 分页', 'heads-up', 'owner', 'dev'],
    ['heads up 写作者->dev（第二稿）/分页', 'heads-up', '写作者', 'dev'],
    ['hold-CoS→Dev / 分页', 'assign', 'cos', 'dev'],
  ])('%s', (line, type, from, to) => {
    expect(only(line).header).toMatchObject({ type, from, to, subject: '分页' });
  });

  test.each([
    ['请做分页', 'shape'],
    ['CoS→Dev / 分页', 'no-type'],
    ['task-CoS→Dev / 分页', 'type'],
    ['hold-asign-CoS→Dev / 分页', 'type'],
    ['assign-QA→Dev / 分页', 'role'],
    ['assign-CoS→Dev 分页', 'slash'],
    ['assign-CoS→Dev / [主题简述]', 'subject'],
  ])('%s is read as an assign from the other role', (line, fault) => {
    expect(only(line)).toMatchObject({
      headerFault: { fault },
      type: 'assign',
      from: 'cos',
      to: 'dev',
      subject: line,
      state: 'open',
    });
  });
});

test.each<[string, string, string, string | undefined, number]>([
  ['a stub is no reply', '[回馈] （对方处理后在此追加）', 'open', 'dev', 0],
  ['text below a stub makes it a reply', '[回馈]\n✅ 好', 'answered', 'cos', 0],
  ['unsigned replies alternate', '[回馈] ✅ 好\n[再回复] 谢谢', 'answered', 'dev', 0],
  ['a note signs', '[回馈]（参谋长）补充', 'answered', 'dev', 0],
  ['a log name does not sign', '[回馈-coslog-012] ✅ 好', 'answered', 'cos', 0],
  ["an unsigned mark is the last author's", '[回馈] ✅ 好\n[回复] 行\n「closed」', 'closing', 'dev', 1],
  ["or else the recipient's", '「CLOSED」', 'closing', 'cos', 1],
  ['a role before a mark signs it', 'CoS：「closed」', 'closing', 'dev', 1],
  ['two marks on one line', '「closed by Dev」 (7/1) 「closed」CoS', 'closed', 'dev', 2],
  ['words between marks make the second prose', '「closed」等对方追加「closed」', 'closing', 'cos', 1],
  ['a mark ends a reply', '[回馈] ✅ 好「closed」\n「closed」(CoS)', 'closed', 'dev', 2],
  ['asking for a mark is none', '[回馈] ✅ 请追加「closed」', 'answered', 'cos', 0],
  ['a mark in the body is prose', '做完写「closed」', 'open', 'dev', 0],
  ['fenced marks are prose', '```\n「closed」\n「closed」\n```', 'open', 'dev', 0],
  ["a role's second mark is ignored", '「closed」(Dev)\n「closed」(开发者)', 'closing', 'cos', 1],
  ['a rejection clears marks', '「closed」(CoS)\n[回馈-Dev] ❌ 不行', 'answered', 'cos', 0],
  ['another reply does not', '「closed」(CoS)\n[回馈-Dev] ✅ 好', 'closing', 'dev', 1],
  ['any reply opens a closed entry', '「closed」「closed」\n[回馈-Dev] ✅ 好', 'answered', 'cos', 0],
])('%s', (_, thread, state, turn, marks) => {
  const read = only(`${TASK}\n---\n${thread}`);
  expect([read.state, read.turn, read.standing.length]).toEqual([state, turn, marks]);
});

test.each([
  ['「closed」(Dev)', 'closed'],
  ['「closed」(Dev)\n[回馈-CoS] 还有', 'closed'],
  ['Noted', 'closed'],
  ['[回馈] noted，谢谢', 'closed'],
  ['「closed」(CoS)', 'closing'],
  ['「closed」', 'closing'],
  ['内容：as noted before', 'open'],
])('a heads-up with %j is %s', (thread, state) => {
  expect(only(`heads-up-CoS→Dev / 依赖已升级\n${thread}`).state).toBe(state);
});

test.each([
  ['[回馈] ⚠ 改了 ✅', 'changed'],
  ['[回馈] ✅ / ⚠️ / ❌ 结论', undefined],
  ['[回馈] 看过了\n✅', undefined],
  ['[回馈-Dev] ❌ 不行\n[回馈-CoS] ✅ 再试\n[回馈-Dev] 在试', 'rejected'],
])('the verdict of %j', (thread, verdict) => {
  expect(only(`${TASK}\n${thread}`).verdict).toBe(verdict);
});

test('sections come from sentinels or headings, and end as each kind does', () => {
  const text = [
    ...['<!-- @SECTION:A -->', '## §A 基础', '## 附录', '<!-- @/SECTION:A -->'],
    ...['## **§ B** 任务', '### 细节', '## 其他', '## §Dev'],
    ...['# §Inbox', '<!-- @MSG:1 -->', '## §C 在条目里', '<!-- @/MSG:1 -->'],
  ].join('\n');
  expect(parse(text).sections.map(({ id, first, last }) => [id, first.index, last.index])).toEqual([
    ['A', 0, 3],
    ['B', 4, 5],
    ['INBOX', 8, 11],
  ]);
});

test.each([
  ['front matter', (hidden: string) => `---\n${hidden}\n---\n${inbox(entry(2))}`],
  ['a fence', (hidden: string) => inbox(`~~~\n${hidden}\n~~~`, entry(2))],
  ['a comment with a fence in it', (hidden: string) => inbox(`<!-- 示例\n\`\`\`\n${hidden}\n-->`, entry(2), '```')],
  ['a fence with a comment in it', (hidden: string) => inbox(`\`\`\`\n<!--\n${hidden}\n\`\`\``, entry(2), '-->')],
])('%s hides sentinels', (_, around) => {
  expect(parse(around(entry(9)))).toMatchObject({ entries: [{ number: 2 }], highest: 2, damage: undefined });
});

test('a fence or comment that never ends hides nothing', () => {
  expect(parse(inbox('```', '<!-- 未完', entry(2))).entries).toHaveLength(1);
});
