import { expect, test } from 'vitest';
import { shortened, shortenedAtStart } from '../../../server/src/core/text/shorten';

test('text that fits is kept, and the rest is cut to the length', () => {
  expect([shortened('abcd', 4), shortened('abcde', 4), shortenedAtStart('abcde', 4)]).toEqual(['abcd', 'abc…', '…cde']);
});

test('no half of an emoji is left', () => {
  expect([shortened('😀😀😀', 4), shortenedAtStart('😀😀😀', 4)]).toEqual(['😀…', '…😀']);
});
