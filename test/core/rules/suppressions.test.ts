import { expect, test } from 'vitest';
import { checkTodos } from '../todoFamily';

const NEXT = 'agent-contracts-disable-next-line';
const FILE = 'agent-contracts-disable-file';

async function check(text: string) {
  const { findings, run, writer, read } = await checkTodos({ 'a.todo.md': text });
  const found = findings().map((each) => each.replace(' a.todo.md', ''));
  await run.fix(writer, { unsafe: false });
  return { found, fixed: read('a.todo.md') };
}

test.each([
  `<!-- ${NEXT} todo/typo -->\nteh teh`,
  `<!--${NEXT} todo/typo-->\r\nteh`,
  `\uFEFF  <!-- ${NEXT} todo/typo, todo/double -- a quotation -->\nteh!!`,
  `text <!-- ${NEXT} todo/typo，todo/double ——引文 -->\nteh!!`,
  `teh\n\n<!-- ${FILE} todo/typo -->\nteh`,
  `<!-- ${FILE} core/unused-suppression -->\n<!-- ${NEXT} todo/typo -->\n`,
])('%j is silent, and no fix touches it', async (text) => {
  expect(await check(text)).toEqual({ found: [], fixed: text });
});

test('a suppression covers only its rule and its line', async () => {
  const { found } = await check(`<!-- ${NEXT} todo/typo -->\nteh!!\nteh`);
  expect(found).toEqual(['todo/double:2', 'todo/typo:3']);
});

test.each([
  `\`<!-- ${FILE} todo/typo -->\``,
  `~~~\n<!-- ${FILE} todo/typo -->\n~~~`,
  `${FILE} todo/typo`,
  `<!-- ${FILE}s todo/typo -->`,
])('%j is prose', async (text) => {
  expect((await check(`teh\n${text}`)).found).toEqual(['todo/typo:1']);
});

test.each([
  [`a\r\n  <!-- ${NEXT} todo/typo -->\r\nb\n`, 'a\r\nb\n'],
  [`a\n<!-- ${FILE} -->`, 'a'],
  [`😀 <!-- ${NEXT} todo/typo -->\nb`, '😀\nb'],
  [`<!-- ${FILE} todo/double -->b`, 'b'],
  [`<!-- ${FILE} todo/double, todo/typo -- why -->\nteh`, `<!-- ${FILE} todo/typo -- why -->\nteh`],
  [`<!-- ${FILE} todo/typo, todo/double -->\nteh`, `<!-- ${FILE} todo/typo -->\nteh`],
])('what is unused in %j is reported and removed', async (text, fixed) => {
  expect(await check(text)).toEqual({ found: [expect.stringContaining('core/unused-suppression')], fixed });
});

test.each([
  'todo/tpyo',
  'todo/typo, todo/dobule',
  'todo/typo -- why',
  'todo/typo - ticket 12',
  'todo/typo（历史条目）',
  '这是历史条目',
])("an unused suppression of %j is reported, and stays: the words are the author's", async (words) => {
  const text = `<!-- ${FILE} ${words} -->\nb`;
  expect(await check(text)).toEqual({ found: ['core/unused-suppression:1'], fixed: text });
});

test.each([
  ' - kept as history, ticket 12',
  ' — why',
  ': why',
  ' kept on purpose',
  '，历史条目',
  '——历史条目',
  '--why',
])('a reason that begins %j names no rule', async (reason) => {
  const text = `<!-- ${FILE} todo/typo${reason} -->\nteh`;
  expect(await check(text)).toEqual({ found: [], fixed: text });
});

test('nothing is called unused while a rule could not run', async () => {
  expect((await check(`<!-- ${FILE} todo/crash -->\nCRASH`)).found).toEqual(['core/internal-error:1']);
});

test('turning a rule off does not make its suppressions unused', async () => {
  const { findings } = await checkTodos({
    'agent-contracts.json': '{ "rules": { "todo/typo": "off" } }',
    'a.todo.md': `<!-- ${FILE} todo/typo -->\nteh`,
  });
  expect(findings()).toEqual([]);
});
