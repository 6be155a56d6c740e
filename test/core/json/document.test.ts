import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonComments, parseJson, valueOf } from '../../../server/src/core/json/document';
import { runs, textOf } from '../../support/property';

const PIECES = [
  ...'{}[],:" \n\t-0.e\\/',
  '/*',
  '"a"',
  '"a":',
  '"__proto__":',
  '1',
  'null',
  '，',
  '\u3000',
  '\u00A0',
  '\f',
];

test('strict JSON is what JSON.parse accepts, with the same value', () => {
  const agrees = fc.property(fc.oneof(textOf(PIECES, 4), textOf(PIECES, 9), fc.json()), (text) => {
    const { root, fault } = parseJson(text);
    if (!fault) return void expect(JSON.stringify(valueOf(root!))).toBe(JSON.stringify(JSON.parse(text)));
    expect(() => JSON.parse(text)).toThrow();
    expect(fault.span.end).toBeLessThanOrEqual(text.length);
  });
  fc.assert(agrees, runs(2000));
});

test('comments and trailing commas are allowed only on request', () => {
  const text = '{ // one\n "a": "// no", /* two */ }';
  expect(parseJson(text).fault?.reason.en).toBe('comments are not allowed');
  expect(parseJson(text, { comments: true }).fault).toBeUndefined();
  expect(jsonComments(text).map(({ start, end }) => text.slice(start, end))).toEqual(['// one', '/* two */']);
});

test.each([
  ['256 levels', '['.repeat(256) + ']'.repeat(256), false],
  ['257 levels', '['.repeat(257) + ']'.repeat(257), true],
  ['brackets in a string', `"${'['.repeat(999)}"`, false],
  ['many siblings', `[${'{},'.repeat(999)}{}]`, false],
  ['closers of the wrong kind', '[}'.repeat(50_000), true],
])('the nesting limit, with %s', (_, text, expected) => {
  expect(parseJson(text).tooDeep).toBe(expected);
});
