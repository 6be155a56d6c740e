import { expect, test } from 'vitest';
import { applyChanges, basisOf } from '../../../server/src/core/checking/fixer';
import { silencingFixes } from '../../../server/src/core/checking/silencing';
import type { Fixture } from '../../support/workspace';
import { checkTodos, todoRegistry } from '../todoFamily';

/** The text of one file after each of the offers for the first finding. Every offer must leave no finding. */
async function offers(fixture: Fixture, name = 'a.todo.md') {
  const { files, run } = await checkTodos(fixture);
  const results = silencingFixes(todoRegistry, files, run.diagnostics()[0]).map(async ({ changes }) => {
    const { writer, content, read } = await checkTodos(fixture);
    await applyChanges(writer, changes, basisOf(files, changes));
    const names = [...new Set([...Object.keys(fixture), name])];
    const after = Object.fromEntries(names.map((each) => [each, content.get(`${files.folders[0]}/${each}`)!]));
    expect((await checkTodos(after)).findings()).toEqual([]);
    return read(name)?.replaceAll('agent-contracts-disable-', '');
  });
  return Promise.all(results);
}

test('a comment goes above the line with its indentation, or below the front matter', async () => {
  expect(await offers({ 'a.todo.md': '---\r\na: b\r\n---\r\n- a\r\n  - teh' })).toEqual([
    '---\r\na: b\r\n---\r\n- a\r\n  <!-- next-line todo/typo -->\r\n  - teh',
    '---\r\na: b\r\n---\r\n<!-- file todo/typo -->\r\n- a\r\n  - teh',
  ]);
});

test('a comment that is there already gains the rule', async () => {
  const [onLine] = await offers({
    'a.todo.md': '<!-- agent-contracts-disable-next-line todo/double -- why -->\nteh!!',
  });
  expect(onLine).toBe('<!-- next-line todo/double, todo/typo -- why -->\nteh!!');
});

test.each([
  ['a table', '| a |\n|---|\n| teh |'],
  ['a table without outer bars', 'a | b\n---|---\nteh | c'],
  ['a code fence', '```\nteh\n```'],
  ['front matter', '---\na: teh\n---\n'],
])('no comment is put inside %s', async (_, text) => {
  expect(await offers({ 'a.todo.md': text })).toEqual([expect.stringContaining('<!-- file todo/typo -->')]);
});

test('a file that can hold no comment gets an override, in new settings if need be', async () => {
  const [created] = await offers({ '(旧) [1]/a.todo.md': '\0' }, 'agent-contracts.json');
  expect(JSON.parse(created!).overrides).toEqual([
    { files: [expect.any(String)], rules: { 'core/unreadable': 'off' } },
  ]);
});

test.each(['{\n\t// ours\n\t"rules": {},\n}\n', '{ "overrides": [{ "files": ["x"], "rules": {} }, ] } // ours'])(
  'an override is added to %j, and the comment stays',
  async (text) => {
    const results = await offers({ 'a.todo.md': '\0', 'agent-contracts.json': text }, 'agent-contracts.json');
    expect(results).toEqual([expect.stringContaining('// ours')]);
  },
);
