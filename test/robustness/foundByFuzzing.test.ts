import { expect, test } from 'vitest';
import { checkInMemory } from '../support/findings';
import { FAILING } from './corpus';

/** A rule's failing example, with one text replaced. */
async function exampleWith(rule: string, text: string, replacement: string) {
  const [, texts] = FAILING.find(([id]) => id === rule)!;
  const changed = Object.entries(texts).map(([name, each]) => [name, each.replace(text, replacement)]);
  const checked = await checkInMemory(Object.fromEntries(changed));
  return { ...checked, own: checked.diagnostics.filter((each) => each.rule === rule) };
}

test('one fix removes a prop that is written twice', async () => {
  const { run, writer } = await exampleWith('profile/unknown-prop', ' diffMaxChars={400}', '$&$&');
  expect([(await run.fix(writer, { unsafe: false })).applied, run.diagnostics()]).toEqual([1, []]);
});

test('no catalog is appended inside a fence that never closes', async () => {
  const { own } = await exampleWith('devcodex/file-uncatalogued', '`profile-lite`。', '$&\n\n```');
  expect(own).toMatchObject([{ fixes: [] }]);
});
