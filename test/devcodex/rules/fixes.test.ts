/** No automatic fix turns a meaning round, or drops what the author wrote. */
import { expect, test } from 'vitest';
import { checkInMemory, expectFindings, expectFixed } from '../../support/findings';
import { head, INVENTORY, LITE, MARKER, OWN, policies, row, STANDARD } from '../fixtures';

const CONFIG = `${OWN}/config.json`;
const unsafe = { unsafe: true };
const withRow = (cells: object) => ({ ...STANDARD, [INVENTORY]: head() + row(cells) });

test.each([
  { 生命周期状态: 'unreleased' },
  { 生命周期状态: 'unimplemented' },
  { 生命周期状态: 'unplanned' },
  { 生命周期状态: '未released' },
  { 生命周期状态: 'released?' },
  { 证据状态: 'unvalidated' },
  { 证据状态: 'invalidated' },
  { 证据状态: 'verified' },
  { 证据状态: '张三已确认' },
  { 证据日期: '2026-05-04, 2026-06-01' },
  { 证据日期: '2026/5/4（复测）' },
  { 证据日期: '2026-02-30' },
  { 证据日期: '2026/2/30' },
  { 证据日期: '2026-13-01' },
])('%j is an error that only the author can mend', async (cells) => {
  const [[header, text]] = Object.entries(cells);
  await expectFindings(withRow({ [header]: `⟦inventory-value|${text}⟧` }));
  await expectFixed(withRow(cells), withRow(cells), unsafe);
});

test.each([
  ['生命周期状态', '**Released**', 'released'],
  ['生命周期状态', 'implemnted', 'implemented'],
  ['证据状态', 'source－backed', 'source-backed'],
  ['证据日期', '２０２４／２／２９', '2024-02-29'],
])('%s %s is a spelling of %s', (header, written, meant) =>
  expectFixed(withRow({ [header]: written }), withRow({ [header]: meant }), unsafe),
);

test('each date of a cell is offered as a choice', async () => {
  const { diagnostics } = await checkInMemory(withRow({ 证据日期: '2026/5/4、2026/6/1' }));
  expect(diagnostics.flatMap(({ fixes }) => fixes.map(({ safety, title }) => `${safety} ${title.en}`))).toEqual([
    'choice Change to 2026-05-04',
    'choice Change to 2026-06-01',
  ]);
});

test.each([
  '"concurrency": {"readOnly": {"minParallel": 2}}',
  '"concurrency": {"readOnly": {"disallowAgents": true}}',
  '"taskRecovery": {"softLimitMiB": 600}',
])('%s is not renamed to its opposite', (members) =>
  expectFixed({ ...LITE, [CONFIG]: policies(members) }, { [CONFIG]: policies(members) }, unsafe),
);

test('a misspelt list of locks is respelt, not removed', () => {
  const locks = (key: string) => ({ [CONFIG]: policies(`"concurrency": {"locks": {"${key}": ["db"]}}`) });
  return expectFixed(
    { ...LITE, ...locks('additionalSingleWriterScope') },
    locks('additionalSingleWriterScopes'),
    unsafe,
  );
});

test.each(['{"mode": "legacy-project-root"}\n', '["api", "web"]\n', '{"version": 1}\n'])(
  'the marker %j stays, since a valid one would hide the profile',
  (text) => {
    const marker = { [Object.keys(MARKER)[0]]: text };
    return expectFixed({ ...LITE, ...marker }, marker, unsafe);
  },
);

test('300 uncatalogued files take two writes: the table, then all its rows', async () => {
  const names = Array.from({ length: 300 }, (_, index) => `${OWN}/note-${index}.md`);
  const { run, writer, content, path } = await checkInMemory({
    ...LITE,
    ...Object.fromEntries(names.map((name) => [name, '# Note\n'])),
  });
  let writes = 0;
  await run.fix({ ...writer, edit: (...values) => (writes++, writer.edit(...values)) }, unsafe);
  expect([writes, run.diagnostics()]).toEqual([2, []]);
  expect(String(content.get(path(`${OWN}/README.md`))).match(/^\| `note-/gm)).toHaveLength(300);
});

test('a name with an underscore is catalogued as a link, the only form in which DevCodex keeps it', async () => {
  const { run, writer, content, path } = await checkInMemory({ ...LITE, [`${OWN}/api_notes (1).md`]: '# Notes\n' });
  await run.fix(writer, unsafe);
  expect(run.diagnostics()).toEqual([]);
  expect(String(content.get(path(`${OWN}/README.md`)))).toContain('| [`api_notes (1).md`](api_notes%20%281%29.md) |');
});
