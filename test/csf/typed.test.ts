/** Replies, marks and sentinels as people type them. A loose form may show, but only the exact one closes or is replaced. */
import { expect, test } from 'vitest';
import { replyAsWritten } from '../../server/src/csf/model/syntax/thread';
import { expectFindings, expectFixed } from '../support/findings';
import { ANSWERED, cosInbox, devInbox, entry, inbox, parse, project, QUESTION, TASK } from './support';

const only = (text: string) => parse(inbox(entry(1, text))).entries[0];

test.each<[string, string, string, string | undefined]>([
  ['[反馈] ✅ 好', 'dev', '✅ 好', 'ok'],
  ['［回馈］❌ 不行', 'dev', '❌ 不行', 'rejected'],
  ['回馈：⚠️ 改了', 'dev', '⚠️ 改了', 'changed'],
  ['[回馈] （已完成）', 'dev', '（已完成）', undefined],
  ['[回馈] （请 CoS 确认）', 'dev', '（请 CoS 确认）', undefined],
  ['[回馈：✅ 已完成]', 'dev', '✅ 已完成', 'ok'],
  ['[回馈-CoS：补充] 见下', 'cos', '补充\n见下', undefined],
  ['[回馈-2026-07-01 10:30] ✅ 好', 'dev', '✅ 好', 'ok'],
  ['[回复 CoS] ✅ 好', 'dev', '✅ 好', 'ok'],
  ['[回复 Dev] 再看', 'cos', '再看', undefined],
  ['[回馈](CoS) 补充', 'cos', '补充', undefined],
  ['[回馈-Dev]', 'dev', '', undefined],
  ['**[回馈]** 改了 `src/**/*.ts`\n- **甲**', 'dev', '改了 `src/**/*.ts`\n- **甲**', undefined],
])('%j is a reply', (line, author, text, verdict) => {
  const { replies, stubs } = only(`${TASK}\n${line}`);
  expect([replies.map((reply) => [reply.author, replyAsWritten(reply), reply.verdict]), stubs]).toEqual([
    [[author, text, verdict]],
    [],
  ]);
});

test.each([
  '[回馈表单](表单)',
  '- [回馈](docs/form.md) 见此',
  '[回复模板][1]',
  '[回馈表单]: https://example.invalid/form',
  '> [回馈-Dev] ✅ 好「closed」\n> 「closed」(CoS)',
  '[回馈-Dev] （对方处理后在此追加）',
])('%j is no reply and no stub', (line) => {
  expect(only(`${TASK}\n${line}`)).toMatchObject({ events: [], stubs: [], state: 'open' });
});

test('under a quoted header, quoted lines speak', () => {
  expect(only(`${TASK}\n[回馈] ✅ 好\n「closed」\n「closed」`.replace(/^/gm, '> ')).state).toBe('closed');
});

test.each<[string, number]>([
  ['好「closed」。', 1],
  ['notice 已归位「closed」', 1],
  ...['先不要', '别', '勿', '尚未', 'not ', 'cannot be ', "isn't ", 'isn’t '].map((words): [string, number] => [
    `${words}「closed」`,
    0,
  ]),
  ['上次：\n> 好「closed」', 0],
])('the reply %j has %i marks', (text, marks) => {
  expect(only(`${TASK}\n[回馈] ${text}`).standing).toHaveLength(marks);
});

test.each([
  ['[回馈] ✅ Noted, thanks', 'closed'],
  ['[回馈] As noted before, this breaks', 'answered'],
  ['[回馈] ❌ noted', 'answered'],
  ['[回馈] ❌ 不行\nnoted', 'answered'],
  ['> noted', 'open'],
])('a heads-up with %j is %s', (thread, state) => {
  expect(only(`heads-up-CoS→Dev / 依赖已升级\n${thread}`).state).toBe(state);
});

test.each([
  ['assign-CoS－＞Dev / 检查 src/**/*.ts', '检查 src/**/*.ts'],
  ['**assign-CoS→Dev / 检查 `src/**/*.ts`**', '检查 `src/**/*.ts`'],
  ['- **assign-CoS＝＞Dev /** 用 `a` 和 **b**', '用 `a` 和 **b**'],
  ['## 检查 src/**/*.ts', '检查 src/**/*.ts'],
])('the subject of %j keeps its characters', (line, subject) => {
  expect(only(line).subject).toBe(subject);
});

test.each([
  ['<!-- @MSG：２ -->', '<!-- @MSG:2 -->'],
  ['<！-- @MSG:2 --＞', '<!-- @MSG:2 -->'],
  ['＜！－－ ＠ＭＳＧ：２ －－＞', '<!-- @MSG:2 -->'],
  ['<!-- @MSG:#2 -->', '<!-- @MSG:2 -->'],
  ['<!-- @MSG:2a -->', '<!-- @MSG:2 -->'],
  ['<!-- @MSG:2 紧急 -->', '<!-- @MSG:2 -->\n<!-- 2 紧急 -->'],
  ['说明 <！-- @MSG:2 -->', '说明\n<!-- @MSG:2 -->'],
])('%s is malformed, and its fix keeps every word', async (typed, fixed) => {
  const around = (opener: string) => cosInbox(`${opener}\n${QUESTION}\n<!-- @/MSG:2 -->`);
  await expectFindings(around(`⟦sentinel-malformed⟧${typed}`));
  await expectFixed(around(typed), around(fixed));
});

test('comments about sentinels are none', () =>
  expectFindings(cosInbox('<!-- MSG:3 已删除 -->', '<!-- @MSG:N 从 1 开始 -->', '<!-- @MSG:编号 -->')));

test.each([
  ['closed (CoS)', '「closed」 (CoS)'],
  ['CoS：［Closed］。', 'CoS：「closed」。'],
  ['- closed by CoS', '- 「closed by CoS」'],
])('%j is nearly a mark', async (typed, fixed) => {
  const around = (line: string) => cosInbox(entry(1, `${ANSWERED}\n${line}`));
  await expectFindings(around(`⟦close-mark-invalid⟧${typed}`));
  await expectFixed(around(typed), around(fixed), { unsafe: true });
});

test('prose about something closed is not nearly a mark', () =>
  expectFindings(cosInbox(entry(1, `${ANSWERED}\n状态：closed\nclosed (duplicate)\n> closed`))));

test.each(['[回馈] （已完成）', '[回馈：已完成]', '[回馈-Dev]', '[回复]', '[回馈表单](docs/form.md)', '> [回馈]'])(
  'a reply does not replace %j',
  async (line) => {
    const { run, texts } = await project(devInbox(entry(1, `${TASK}\n---\n${line}`)));
    await run('inbox reply', { id: '1', as: 'cos', text: '收到' });
    expect(texts()).toEqual(devInbox(entry(1, `${TASK}\n---\n${line}\n[回馈-CoS] 收到`)));
  },
);

test('a text that would close its entry is refused, and one that only quotes a mark is not', async () => {
  const { run } = await project(devInbox(entry(1, TASK)));
  const refused = { refused: 'text-unsafe' };
  const headsUp = { as: 'cos', type: 'heads-up', subject: '事' };
  expect(await run('inbox reply', { id: '1', as: 'cos', text: '好「closed」。' })).toEqual(refused);
  expect(await run('inbox send', { ...headsUp, body: '请回\nnoted' })).toEqual(refused);
  expect(await run('inbox send', { ...headsUp, body: '如下\n<<<<<<< HEAD' })).toEqual(refused);
  expect(
    await run('inbox reply', { id: '1', as: 'cos', text: '上次：\n> 「closed」\n先不要「closed」' }),
  ).toMatchObject({ state: 'answered' });
});
