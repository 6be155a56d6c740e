import { expect, test } from 'vitest';
import { fill, languageOf, t } from '../../server/src/core/language';
import { nearest } from '../../server/src/core/nearest';

test("a user's text in a message is never expanded", () => {
  const filled = fill(t('{a} {b} {constructor}', '{b}{a}'), { a: '{b} $&', b: t('two', '二') });
  expect(filled).toEqual(t('{b} $& two {constructor}', '二{b} $&'));
});

test('every Chinese locale gets Chinese, and no other does', () => {
  expect(['zh', 'zh-cn', 'zh_CN.UTF-8', 'zh-Hans'].map(languageOf)).toEqual(Array(4).fill('zh-CN'));
  expect(['C', 'zha', 'de', undefined].map(languageOf)).toEqual(Array(4).fill('en'));
});

test.each([
  ['RULES', 'rules'],
  ['ingore', 'ignore'],
  ['plugins', undefined],
  ['x', undefined],
  ['', undefined],
])('the nearest name to "%s" is %s', (name, expected) => {
  expect(nearest(name, ['rules', 'ignore', 'id'])).toBe(expected);
});
