import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonical, dirname, isInside, join, relative, upwardsFrom } from '../../server/src/core/paths';
import { runs } from '../support/property';

test.each([
  ['c:\\Users\\张三\\a b', 'C:/Users/张三/a b'],
  ['C:/work/a/../b\\', 'C:/work/b'],
  ['d:\\', 'D:/'],
  ['..\\100%#.md', 'C:/100%#.md'],
  ['\\\\server\\share', '//server/share'],
  ['\\\\wsl.localhost\\Debian\\home\\', '//wsl.localhost/Debian/home'],
  ['\\\\?\\c:\\long\\name', 'C:/long/name'],
  ['\\\\?\\UNC\\server\\share\\a', '//server/share/a'],
])('on Windows, %s is %s', (native, expected) => {
  expect(canonical(native, 'C:/work', win32)).toBe(expected);
  expect(canonical(expected, 'E:/', win32)).toBe(expected);
});

test('elsewhere a backslash and a colon are parts of a name', () => {
  expect(canonical('c:\\a', '/work', posix)).toBe('/work/c:\\a');
});

test.each([
  ['/a/b', ['/a/b', '/a', '/']],
  ['C:/a', ['C:/a', 'C:/']],
  ['//server/share/a', ['//server/share/a', '//server/share']],
])('going up from %s ends at its root', (path, expected) => {
  expect([...upwardsFrom(path)]).toEqual(expected);
  expect(join(path, '../../../../x')).toBe(join(expected.at(-1)!, 'x'));
});

test('a folder does not hold a sibling whose name starts with its own', () => {
  expect(isInside('/work/app-two/a', '/work/app')).toBe(false);
  expect(isInside('C:/a', 'C:/')).toBe(true);
});

test('a path on another drive stays absolute', () => {
  expect(relative('C:/work', 'D:/a.md')).toBe('D:/a.md');
});

test("relative, join and dirname agree with Node's", () => {
  const names = fc.array(fc.constantFrom('a', 'ab', '中 文', '%41', '.x'), { maxLength: 4 });
  const platforms = fc.constantFrom(['/', posix] as const, ['C:/', win32] as const);
  const agrees = fc.property(platforms, names, names, ([root, platform], from, to) => {
    const folder = join(root, ...from);
    const path = join(root, ...to);
    expect(relative(folder, path)).toBe(platform.relative(folder, path).replaceAll('\\', '/') || '.');
    expect(join(folder, relative(folder, path))).toBe(path);
    expect(dirname(path)).toBe(platform.dirname(path));
  });
  fc.assert(agrees, runs(300));
});
