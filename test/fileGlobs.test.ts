import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { FILE_GLOBS } from '../server/src/protocol';
import { registry } from '../server/src/service';

test("the editor sends the server every file of the rules' examples that a family claims", () => {
  const globs = FILE_GLOBS.flatMap(({ own, read }) => [...own.map(({ glob }) => glob), ...read]);
  const isSent = picomatch(globs, { dot: true, nocase: true });
  const names = [...registry.rules.values()].flatMap(({ example }) =>
    example.illustrative ? [] : Object.keys({ ...example.context, ...example.failing }),
  );
  const claimed = names.map((name) => `/work space/${name}`).filter((path) => registry.claims(path));
  expect(claimed.length).toBeGreaterThan(100);
  expect(claimed.filter((path) => !isSent(path))).toEqual([]);
});
