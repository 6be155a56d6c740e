import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineDiff, type DiffLine } from '../../client/src/webview/lineDiff';

const textOf = ({ pieces }: DiffLine) => pieces.map(({ text }) => text).join('');
const shown = (before: string, after: string) =>
  lineDiff(before, after)
    .flat()
    .map(
      ({ kind, pieces }) => `${kind} ${pieces.map(({ text, isChanged }) => (isChanged ? `⟦${text}⟧` : text)).join('')}`,
    );

test('it marks the words, and the Chinese characters, that changed in a line', () => {
  expect(shown('Title\nBe very brief.\n请用中文回答。\n', 'Title\nBe very kind.\n请用英文回答。\n')).toEqual([
    'same Title',
    'removed Be very ⟦brief⟧.',
    'removed 请用⟦中⟧文回答。',
    'added Be very ⟦kind⟧.',
    'added 请用⟦英⟧文回答。',
  ]);
});

test('it marks nothing inside a line that was rewritten', () => {
  expect(shown('one two three\n', 'four five six\n')).toEqual(['removed one two three', 'added four five six']);
});

test('both texts can be read back from the diff', () => {
  const lines = fc.array(fc.constantFrom('', 'a b c', 'a b d', '中文 🙂', '中文 🙁', ' '));
  const joined = (each: string[]) => each.map((line) => `${line}\n`).join('');
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const diff = lineDiff(joined(before), joined(after)).flat();
      expect(diff.filter(({ kind }) => kind !== 'added').map(textOf)).toEqual(before);
      expect(diff.filter(({ kind }) => kind !== 'removed').map(textOf)).toEqual(after);
    }),
  );
});
