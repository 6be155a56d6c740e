import { describe, expect, test, vi } from 'vitest';
import { CheckRun } from '../../../server/src/core/checking/checkRun';
import { registry } from '../../../server/src/service';
import { MEMORY_ROOT, memoryWorkspace } from '../../support/memoryDisk';
import { expectMended, expectStale, fenced, packageJson, saying, touch } from './fixtures';

const REPOSITORY = { ...packageJson({}), ...touch('src/a.ts', 'docs/使用 指南.md', 'docs/Guide.md') };

test.each([
  '`src/a.ts#L3` `⟦path-missing|src/b.ts:3⟧` `⟦path-missing|./src/lib/⟧` `lib/b.ts` `src/b` `/src/b.ts` `see src/b.ts`',
  '`src/*.ts` `src/.../b.ts` `src/<name>.ts` `src/{id}.ts` `docs/vX.Y.Z.md` `docs/NNN-a.md` `docs/YYYY-MM.md` `src/xxx.ts`',
  '<!-- `src/b.ts`\n\n```\n`src/c.ts` --> `⟦path-missing|src/d.ts⟧` ~~`src/b.ts`~~ <del>`src/b.ts`</del>',
  '`<!--` `⟦path-missing|src/b.ts⟧` `-->` ~~甲\n\n`⟦path-missing|src/b.ts⟧` 乙~~',
  '`src/b.ts` 已删除\n\n规划中：`src/b.ts`\n\nREMOVED: `src/b.ts`\n\n`⟦path-missing|src/planned/deprecated.ts⟧`',
  '不要修改 `⟦path-missing|src/b.ts⟧`\n\nDo not edit `⟦path-missing|src/b.ts⟧`\n\n不要创建 `src/utils/`',
  '没有 `src/b/`、`src/c/`\n\nUse `src/a.ts` instead of `src/b.ts`\n\n`src/b.ts` 已移至 `⟦path-missing|src/c.ts⟧`\n\n`src/b.ts`（如存在）',
  '例如 `src/user.ts`、`src/order.ts`\n\n| 规则 | 示例 |\n|-|-|\n| `⟦path-missing|src/b/⟧` | `src/b/c.ts` |',
  'We used to keep `src/b/`, now `⟦path-missing|src/c/⟧`\n\nIf `src/b.ts` exists, run it\n\n执行计划在 `⟦path-missing|src/b.ts⟧`',
  '结果写入 `docs/out.json`，代码写入 `⟦path-missing|src/b.ts⟧`\n\n测试用例 `⟦path-missing|src/b.ts⟧`\n\n如 `⟦path-missing|docs/examples/a.md⟧`',
  '| 旧路径 | 新路径 |\n|-|-|\n| `src/b.ts` | `⟦path-missing|src/c.ts⟧` |',
  '`docs/guide.md` `.devcodex/.memory/a.md` `.devcodex/reports/` `⟦path-missing|.devcodex/profile/08-a.md⟧`',
])('a code span: %j', (text) => expectStale(text, REPOSITORY));

test('a path may be written from a folder that its line or its heading names', () =>
  expectStale(
    '`site/` 的首页是 `docs/index.md`。\n\n`⟦path-missing|docs/index.md⟧`\n\n## @shop/site\n`docs/index.md`',
    {
      ...REPOSITORY,
      'site/package.json': '{"name": "@shop/site"}',
      ...touch('site/docs/index.md'),
    },
  ));

test('what DevCodex installs on each machine is no claim', () =>
  expectStale('`.github/agents/` `⟦path-missing|.github/workflows/b.yml⟧`', touch('.github/workflows/a.yml')));

test.each([
  '| 目录 | 职责 |\n|-|-|\n| `src/` | 甲 |\n| `docs/` | 乙 |\n| `⟦path-missing|lib/⟧` | 丙 |\n\n见 `⟦path-missing|lib/a.js⟧`',
  '- **`src/a.ts`**: one\n- `⟦path-missing|lib/a.js⟧`: two\n- `docs/`: three',
  '- `src/`\n- `docs/`\n- `routes/`\n- `models/`',
  '- `src/`\n- `docs/`\n  - `guides/`\n- `old/`（已删除）',
  '- `src/`\n- `docs/`\n\n- `lib/`',
])('a list of folders, most of which exist: %j', (text) => expectStale(text, REPOSITORY));

test("a tool's configuration is stale only when the root has another", async () => {
  const repository = {
    ...REPOSITORY,
    ...touch('eslint.config.js', 'vite.config.ts', 'web/package.json', 'web/vite.config.js'),
  };
  const text =
    '`⟦path-missing|.eslintrc.js⟧` `.prettierrc.json` `vite.config.js`\n\n`.eslintrc.js` 或 `eslint.config.js`';
  await expectStale(text, repository);
  await expectMended('`.eslintrc.js`', '`eslint.config.js`', repository);
});

describe('what git ignores', () => {
  const text = '`docs/api/a.html` `docs/tmp/` `src/a.gen.ts` `⟦path-missing|src/keep.gen.ts⟧` `src/vendor/a.c`';
  const ignoring = {
    ...REPOSITORY,
    '.gitignore': '/docs/api\ndocs/tmp/*\n',
    'src/.gitignore': '*.gen.ts\n!keep.gen.ts\n',
    '.gitmodules': '[submodule "v"]\n\tpath = src/vendor\n',
  };
  test('is no claim', () => expectStale(text, ignoring));
  test('counts in info/exclude too', () => expectStale('`src/b.ts`', { ...REPOSITORY, '.git/info/exclude': 'b.ts\n' }));
});

test.each([
  '`node ⟦path-missing|test/run.js⟧ --all` `python3 ⟦path-missing|./tools/a.py⟧` `bash ⟦path-missing|ci/a.sh⟧` `tsx src/a.ts`',
  '`node index.js` `node shop/../src/a.ts` `node node_modules/a/b.js` `node <dir>/a.js` `node -r a/b.js`',
  '不要运行 `node ⟦path-missing|test/run.js⟧`\n\n`node test/run.js` 已移除',
  fenced('node ⟦path-missing|src/b.js⟧\nnode other/b.js\ncd src\nnode src/c.js', 'sh'),
])('a command: %j', (text) => expectStale(text, REPOSITORY));

test.each([
  '[a](⟦path-missing|../../docs/a.md⟧#top) ![b](⟦path-missing|../../img/b.png⟧ "b")\n\n[c]: ⟦path-missing|../../c.md⟧',
  '[a](../../docs/使用%20指南.md) [a](<../../docs/使用 指南.md>) [b](..\\..\\src\\a.ts) [c](../../docs/Guide) [d](../../src/a.ts:3)',
  '[a](gone.md) [a](../profile/gone.md) [b](../../../other/a.md) [c](https://example.com/../a.md) `[d](../../a.md)`',
])('a link: %j', (text) => expectStale(text, REPOSITORY));

describe('the new place', () => {
  const moved = {
    ...REPOSITORY,
    '.gitignore': 'dist/\n',
    ...touch('src/core/b.ts', 'dist/b.ts', 'node_modules/p/b.ts'),
  };

  test('is written as the old one was', () =>
    expectMended(
      '`./src/b.ts:3` `docs/core/` `tsx tools/b.ts -x` [a](../../使用%20指南.md#一)',
      '`./src/core/b.ts:3` `src/core/` `tsx src/core/b.ts -x` [a](../../docs/使用%20指南.md#一)',
      moved,
    ));

  test('is not guessed among several', () =>
    expectMended('`src/b.ts`', '`src/b.ts`', { ...moved, ...touch('docs/b.ts') }));

  test('is searched for only when a fix is asked for', async () => {
    const memory = memoryWorkspace(saying('`src/b.ts`', { ...moved, ...touch('src/x/y/z/c.ts') }));
    const files = memory.files();
    const list = vi.spyOn(files, 'list');
    const run = await new CheckRun(registry, files, [MEMORY_ROOT]).run();
    const hasSearched = () => list.mock.calls.some(([folder]) => folder.endsWith('/x/y/z'));
    await run.fix(memory.writer, { unsafe: false });
    expect([run.diagnostics().length, hasSearched()]).toEqual([1, false]);
    await run.fix(memory.writer, { unsafe: true });
    expect([run.diagnostics().length, hasSearched()]).toEqual([0, true]);
  });
});
