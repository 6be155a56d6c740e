import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { editsTowards } from '../../../server/src/core/text/difference';
import { append, applyEdits, insert, removeLines, replace } from '../../../server/src/core/text/edits';
import { TextFile } from '../../../server/src/core/text/textFile';
import { runs, textOf } from '../../support/property';

const fileOf = (raw: string) => new TextFile('/a', raw);

describe('applyEdits', () => {
  test('gives new lines the line end of the place where they land', () => {
    const edits = [insert(1, '\nx'), insert(3, '\ny'), insert(5, '\nz')];
    expect(applyEdits(fileOf('a\nb\r\nc'), edits)).toBe('a\nx\nb\r\ny\r\nc\r\nz');
  });

  test('keeps the order of insertions at one place', () => {
    const edits = [replace({ start: 1, end: 2 }, 'B'), insert(1, '1'), insert(1, '2')];
    expect(applyEdits(fileOf('ab'), edits)).toBe('a12B');
  });

  test.each([
    [[replace({ start: 0, end: 2 }, ''), insert(1, '')]],
    [[insert(4, '')]],
    [[insert(-1, '')]],
    [[insert(NaN, '')]],
    [[replace({ start: 2, end: 1 }, '')]],
  ])('refuses %j', (edits) => {
    expect(() => applyEdits(fileOf('abc'), edits)).toThrow(RangeError);
  });

  test('keeps every byte around an edit', () => {
    const raws = textOf(['a', '中', '\n', '\r\n']);
    const keeps = fc.property(raws, raws, raws, (before, inside, after) => {
      const start = fileOf(before).text.length;
      const end = fileOf(before + inside).text.length;
      expect(applyEdits(fileOf(before + inside + after), [{ start, end, text: '😀' }])).toBe(`${before}😀${after}`);
    });
    fc.assert(keeps, runs(300));
  });
});

test.each([
  ['a\r\nb\r\nc', 1, 'a\r\nc'],
  ['a\r\nb', 1, 'a'],
  ['a\nb\n', 1, 'a\n'],
  ['a', 0, ''],
])('removing a line of %j keeps its final line break, or the lack of one', (raw, line, expected) => {
  expect(applyEdits(fileOf(raw), [removeLines(fileOf(raw), line)])).toBe(expected);
});

test('appended text starts on a line of its own', () => {
  const appended = ['', 'a', 'a\r\n'].map((raw) => applyEdits(fileOf(raw), [append(fileOf(raw), 'b\n')]));
  expect(appended).toEqual(['b\n', 'a\nb\n', 'a\r\nb\r\n']);
});

describe('editsTowards', () => {
  const towards = (raw: string, text: string) => applyEdits(fileOf(raw), editsTowards(fileOf(raw), text));

  test('reaches any text', () => {
    const texts = textOf(['a', 'b', '😀', '\n']);
    fc.assert(
      fc.property(texts, texts, (before, after) => towards(before, after) === after),
      runs(500),
    );
  });

  test.each([2, 3000])('lets each of %i changed lines keep its own line end', (count) => {
    const lines = (word: string) => `${word}\r\n${word}\n`.repeat(count / 2);
    expect(towards(lines('old'), fileOf(lines('new')).text)).toBe(lines('new'));
  });
});
