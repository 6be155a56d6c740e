import { describe, expect, test } from 'vitest';
import { TextFile } from '../../../server/src/core/text/textFile';
import { Profile } from '../../../server/src/profile/model/profile';
import { checkInMemory } from '../../support/findings';
import { profile, sampleText } from '../support';

/** What the last statement's expression resolves to. */
function resolved(code: string) {
  const model = new Profile(new TextFile('/a.profile.tsx', `${code.replace(/([^;]*)$/, 'export default $1')};`));
  expect(model.errors).toEqual([]);
  const value = model.defaultExport!;
  return value.kind === 'primitive' ? value.value : `<${value.kind}>`;
}

describe('resolves', () => {
  test.each([
    ['const a = {b: [0, -(2 as number)]} as const; (a satisfies object).b[1]!', -2],
    ['const b = `x`; const a = {b}; ({...a}).b', 'x'],
    ['const k = "b"; const {a: {b}} = {a: {[k]: 1}}; b', 1],
    ['const a = {...other, b: 1}; a.b', 1],
    ['const a = {b: 1}; function f(a) { a.b = 2; } ; a.b', 1],
    ['const a = {b: 1}; const f = (x) => x.b; f(a); console.log(a); a.b', 1],
    ['const a = 1; { const a = 2; } ; type T = (a: string) => void; a', 1],
  ])('%s', (code, value) => expect(resolved(code)).toBe(value));
});

describe('does not guess', () => {
  test.each([
    'let a = 1; a',
    'const a = b, b = a; a',
    'const a = {b: 1, ...other}; a.b',
    'const a = {b: 1, [other]: 2}; a.b',
    'const a = {get b() { return 1; }}; a.b',
    'const {b = 2} = {b: 1}; b',
    'const a = [...other, 1]; a[1]',
    'const a = {b: 1}; a.b = 2; a.b',
    'const a = {b: {c: 1}}; (a as any).b.c++; a.b',
    'const a = {b: 1}; delete a.b; a',
    'const a = {b: 1}; [a.b] = [2]; a',
    'const a = []; a.push(1); a',
    'const a = {}; Object.assign(a, other); a',
    'const a = {b: {}}; const {b} = a; b.c = 1; a',
    'const a = [{}]; for (const each of a) each.b = 1; a',
    'const a = [{}]; a.forEach((each) => (each.b = 1)); a',
    'const a = {}; function f(x) { g(x); } function g(y) { y.b = 1; } f(a); a',
    'import {extend} from "./kit"; const a = {}; extend(a); a',
    'import {a} from "./kit"; a',
    'import {builtin} from "other"; builtin',
    'import type {Message} from "nbook/profile-sdk"; Message',
    'function f() {} f = other; f',
  ])('%s', (code) => expect(resolved(code)).toBe('<unknown>'));
});

describe('limits', () => {
  const rulesIn = async (top: string) =>
    (await checkInMemory(profile(`${sampleText()}${top}`))).diagnostics.map(({ rule }) => rule);
  const nested = (open: string, close: string, depth: number) =>
    `const a = ${open.repeat(depth)}${close.repeat(depth)};`;
  const chain = (count: number, line: (name: string, before: string) => string) =>
    Array.from({ length: count }, (_, index) => `const c${index + 1} = ${line(`c${index + 1}`, `c${index}`)};`).join(
      '\n',
    );

  test.each([
    ['arrays', nested('[', ']', 300)],
    ['fragments', nested('<>', '</>', 300)],
    ['a parser stack that overflows', nested('[', ']', 50_000)],
    ['a parse that would take exponential time', nested('async (b = ', ')', 60)],
  ])('%s are too deep, and the next file is read as usual', async (_, top) => {
    expect(await rulesIn(top)).toEqual(['core/too-deep']);
    expect(await rulesIn(nested('(b) => (', '1)', 1))).toEqual([]);
  });

  test.each([
    ['250 levels', nested('<>', '</>', 250)],
    ['a long sum', `let b; const a = <System>{${Array(20_000).fill('b').join(' || ')}}</System>;`],
    ['a long method chain', `const a = b${'.c()'.repeat(5000)};`],
    [
      'a long chain of consts',
      `const c0 = Type.String();\n${chain(5000, (_, before) => `Type.Object({a: ${before}})`)}`,
    ],
    [
      'lists that double',
      `const c0 = [1];\n${chain(60, (_, before) => `[...${before}, ...${before}]`)}\ntoolset(...c60);`,
    ],
  ])('%s is fine', async (_, top) => expect(await rulesIn(top)).toEqual([]));

  test('schemas that share their parts are compared once', async () => {
    const top = `const c0 = Type.String();\n${chain(60, (_, before) => `Type.Object({a: ${before}, b: ${before}})`)}`;
    const sample = { key: 'writer', top, members: { initialSchema: 'c60' } };
    const { diagnostics } = await checkInMemory({
      ...profile(sample),
      ...profile(sample, 'assets/workspace/.nbook/agent/profiles'),
    });
    expect(diagnostics).toEqual([]);
  });
});
