/** No fix makes one entry of two, parts an entry from its text, or changes who asks whom. */
import { describe, expect, test } from 'vitest';
import { checkInMemory, expectFindings, expectFixed } from '../support/findings';
import { workspace } from '../support/workspace';
import { cosInbox, devInbox, entry, inbox, parse, QUESTION, TASK } from './support';

const UNSAFE = { unsafe: true };
const OTHER = 'notice-Dev→CoS / 排序\n内容：乙。';
const open = (number: number) => `<!-- @MSG:${number} -->`;
const close = (number: number) => `<!-- @/MSG:${number} -->`;

test.each([
  [
    'two that lost the sentinels between them',
    [`${open(1)}\n${QUESTION}`, `${OTHER}\n${close(2)}`],
    [entry(1), entry(2, OTHER)],
  ],
  [
    'two that a fence has joined',
    [entry(1, `${QUESTION}\n~~~\n甲`), entry(2, `${OTHER}\n~~~js\n乙\n~~~`)],
    [entry(1, `${QUESTION}\n~~~\n甲\n~~~`), entry(2, `${OTHER}\n~~~js\n乙\n~~~`)],
  ],
  [
    'two that a comment has joined',
    [entry(1, `${QUESTION}\n<!-- 未完`), entry(2, `${OTHER}\nA --> B`)],
    [entry(1, `${QUESTION}\n<!-- 未完\n-->`), entry(2, `${OTHER}\nA --> B`)],
  ],
  ['an unclosed entry above a loose message', [`${open(1)}\n${QUESTION}`, OTHER], [entry(1), entry(2, OTHER)]],
  [
    'a closer that a fence hides',
    [entry(1, `${QUESTION}\n~~~`), '## §C\n~~~js\n甲\n~~~'],
    [entry(1, `${QUESTION}\n~~~\n~~~`), '## §C\n~~~js\n甲\n~~~'],
  ],
  ['an orphan that quotes a header', [`${QUESTION}\n> ${TASK}\n${close(1)}`], [entry(1, `${QUESTION}\n> ${TASK}`)]],
  [
    'a reply below a nested entry',
    [entry(1, `${QUESTION}\n${entry(2, OTHER)}\n[回馈] ❌ 不行`)],
    [`${entry(1, `${QUESTION}\n[回馈] ❌ 不行`)}\n${entry(2, OTHER)}`],
  ],
])('%s: --fix leaves it, and --fix-unsafe keeps each message whole', async (_, before, after) => {
  await expectFixed(cosInbox(...before), cosInbox(...before));
  await expectFixed(cosInbox(...before), cosInbox(...after), UNSAFE);
});

test.each([
  ['a misspelt second header', `${open(1)}\n${QUESTION}\n${OTHER.replace('notice', 'notise')}\n${close(2)}`],
  ['unassign', entry(1, `un${QUESTION}`)],
  ['a sender who is somebody else', entry(1, QUESTION.replace('Dev', 'DBA'))],
  ['a recipient who is somebody else', entry(1, QUESTION.replace('CoS', 'COO'))],
  ['an entry for a box that is not there', entry(1, TASK)],
])('only the author can mend %s', async (_, text) => {
  await expectFixed(cosInbox(text), cosInbox(text), UNSAFE);
  const { diagnostics } = await checkInMemory(cosInbox(text));
  expect(diagnostics.flatMap(({ fixes }) => fixes.map(({ safety }) => safety))).toEqual(['choice']);
});

test("misfiled entries go to their recipients' inboxes, with the next numbers there", () =>
  expectFixed(
    {
      ...cosInbox(entry(1, TASK), entry(4), '<!-- @MSG:NEXT:5 -->'),
      ...devInbox(entry(1), entry(2, OTHER), '<!-- @MSG:NEXT:3 -->'),
    },
    {
      ...cosInbox(entry(4), entry(5), entry(6, OTHER), '<!-- @MSG:NEXT:7 -->'),
      ...devInbox(entry(3, TASK), '<!-- @MSG:NEXT:4 -->'),
    },
    UNSAFE,
  ));

test.each<[string, (number: number) => string, string]>([
  ['outside the inbox', (number) => entry(number), '## §C'],
  ['unwrapped', () => QUESTION, ''],
  ['of one number', () => entry(1), ''],
])('300 entries %s are mended with one write', async (_, block, heading) => {
  const blocks = Array.from({ length: 300 }, (__, index) => block(index + 1));
  const { run, writer, content, path } = await checkInMemory(cosInbox('<!-- @MSG:NEXT:301 -->', heading, ...blocks));
  let writes = 0;
  await run.fix({ ...writer, edit: (...args) => (writes++, writer.edit(...args)) }, UNSAFE);
  const { entries, damage } = parse(content.get(path('cos-context.md'))!.toString());
  expect([entries.length, damage, writes]).toEqual([300, undefined, 1]);
});

test('mending all at once leaves a suppressed one alone', () => {
  const sample = `<!-- agent-contracts-disable-next-line csf/entry-outside-inbox -->\n${entry(9)}`;
  return expectFixed(
    cosInbox('## §C', entry(1), sample, entry(2)),
    cosInbox(entry(1), entry(2), '## §C', sample),
    UNSAFE,
  );
});

describe('conflict markers', () => {
  test('are reported once, and no fix writes among them', async () => {
    const conflicted = cosInbox(
      `⟦conflict-markers⟧<<<<<<< HEAD\n${entry(1)}\n⟦counter-stale⟧<!-- @MSG:NEXT:2 -->\n=======\n${entry(2)}\n>>>>>>> 1a2b3c (Dev->CoS)`,
    );
    await expectFindings(conflicted);
    const { diagnostics } = await checkInMemory({
      'cos-context.md': conflicted['cos-context.md'].replace(/⟦.*?⟧/g, ''),
    });
    expect(diagnostics.flatMap(({ fixes }) => fixes)).toEqual([]);
  });

  test('one that was left behind counts', () =>
    expectFindings(cosInbox(entry(1), '⟦conflict-markers⟧>>>>>>> feature')));

  test('fenced ones, an underline and an ornament do not', () =>
    expectFindings(
      cosInbox(
        '```\n<<<<<<< HEAD\n=======\n>>>>>>> x\n```',
        '标题\n=======',
        '<<<<<<< 重要 >>>>>>>',
        '>>>>>>> 重要 <<<<<<<',
      ),
    ));
});

test('no comment or setting hides a finding that blocks writing', async () => {
  const ws = workspace({
    'agent-contracts.json': '{"rules": {"csf/number-duplicate": "off", "core/unused-suppression": "off"}}',
    'cos-context.md': `<!-- agent-contracts-disable-file csf/number-duplicate -->\n${inbox(entry(1), entry(1))}`,
  });
  expect(await ws.findings()).toEqual(['csf/number-duplicate cos-context.md:9']);
});
