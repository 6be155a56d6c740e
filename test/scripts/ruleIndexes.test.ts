import { expect, test } from 'vitest';
import { rulesIn } from '../../scripts/generate/ruleIndexes';

test('every rule of a file goes into the index', () => {
  const source = 'export const first = defineRule({});\nconst other = 1;\nexport const second = defineRule({});\n';
  expect(rulesIn('a.ts', source)).toEqual(['first', 'second']);
});

test.each(['const hidden = defineRule({});', 'export const both = [defineRule({})];'])('refuses %s', (source) => {
  expect(() => rulesIn('a.ts', source)).toThrow('a.ts: write each rule as');
});
