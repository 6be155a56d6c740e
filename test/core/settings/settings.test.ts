import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { globFor, globMatcher } from '../../../server/src/core/globs';
import { sectionIn } from '../../../server/src/core/settings/settings';
import { runs, textOf } from '../../support/property';
import { checkTodos, todoRegistry } from '../todoFamily';

const SETTINGS = 'agent-contracts.json';

async function severities(settings: Record<string, object | string>, ...folders: string[]) {
  const texts = Object.entries(settings).map(([folder, value]) => [
    `${folder}/${SETTINGS}`,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);
  const todos = folders.map((folder) => [`${folder}/a.todo.md`, 'teh']);
  const { run, path } = await checkTodos(Object.fromEntries([...texts, ...todos]));
  return folders.map((folder) => run.diagnostics().find((each) => each.path === path(`${folder}/a.todo.md`))?.severity);
}

const level = (wanted: string) => ({ rules: { 'todo/typo': wanted } });

test('the nearest settings apply, alone', async () => {
  const settings = { '.': level('error'), a: {}, b: level('off') };
  expect(await severities(settings, '.', 'x/y', 'a', 'b/c')).toEqual(['error', 'error', 'warning', undefined]);
});

test('a later override wins', async () => {
  const overrides = [
    { files: ['old/**'], ...level('info') },
    { files: ['old/older'], ...level('hint') },
  ];
  expect(await severities({ '.': { ...level('error'), overrides } }, 'new', 'old', 'old/older')).toEqual([
    'error',
    'info',
    'hint',
  ]);
});

test('the rest applies beside a fault', async () => {
  const text = '// why\n{ "ignore": [7, "a"], "rules": { "nope": "off", "todo/typo": "hint", }, "overrides": 3 ';
  expect(await severities({ '.': text }, 'a', 'b')).toEqual([undefined, 'hint']);
});

describe('ignore', () => {
  test.each(['old', 'old/', './old', '/old/**', 'old\\**', '**/.deep', 'o*/**/*.md'])('takes %s', async (glob) => {
    expect(await severities({ '.': { ignore: [glob] } }, 'old/.deep', 'new')).toEqual([undefined, 'warning']);
  });

  test('hides a folder that has settings of its own', async () => {
    expect(await severities({ '.': { ignore: ['old'] }, 'old/x': {} }, 'old/x')).toEqual([undefined]);
  });

  test('has exceptions, inside an ignored folder too', async () => {
    const settings = { '.': { ignore: ['old/**', '!old/a/kept'] } };
    expect(await severities(settings, 'old', 'old/a', 'old/a/kept')).toEqual([undefined, undefined, 'warning']);
  });
});

test('the glob that is written for a path matches it', () => {
  const matches = fc.property(textOf([...'*?(){}[]!+@|^$",-.#% 中a\\'], 6), (piece) => {
    const isMatch = globMatcher('/w', [globFor(`${piece}x/a.json`)]);
    expect([isMatch(`/w/${piece}x/a.json`), isMatch('/w/other/a.json')]).toEqual([true, false]);
  });
  fc.assert(matches, runs(1000));
});

test("a family's section comes without its faulty keys", async () => {
  const { files, path } = await checkTodos({ [SETTINGS]: '{ "todo": { "limit": "many", "owner": "me" } }' });
  const { settings } = todoRegistry.families[0];
  expect(sectionIn(files, path('a/b'), 'todo', settings)).toEqual({ folder: path('.'), values: { owner: 'me' } });
});

test.each([
  ['{ "rule": {} }', 'There is no setting "rule". Did you mean "rules"?', '{ "rules": {} }'],
  ['{ "rules": { "typo": "off" } }', 'Did you mean "todo/typo"?', '{ "rules": { "todo/typo": "off" } }'],
  ['{ "rules": { "todo/typo": "warn" } }', 'Did you mean "warning"?', '{ "rules": { "todo/typo": "warning" } }'],
  ['{ "rules": {}, "Rules": {} }', 'Did you mean "rules"?', undefined],
  ['{ "overrides": [{ "rules": {} }] }', '"overrides.0.files" is missing.', undefined],
  ['{ "version": 2 }', '"version" must be 1.', undefined],
  ['[]', 'The root must be an object.', undefined],
  ['{ "ignore"： [] }', 'half-width', undefined],
])('%s is one finding that names the cause', async (text, message, fixed) => {
  const { run, writer, read } = await checkTodos({ [SETTINGS]: text });
  expect(run.diagnostics().map((each) => each.message.en)).toEqual([expect.stringContaining(message)]);
  await run.fix(writer, { unsafe: true });
  expect(read(SETTINGS)).toBe(fixed ?? text);
});
