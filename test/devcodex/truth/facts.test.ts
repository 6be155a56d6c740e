import { describe, test } from 'vitest';
import { expectMended, expectStale, packageJson } from './fixtures';

describe('a licence', () => {
  test.each([
    ['- **许可**：⟦fact-drift~"license" in package.json is Apache-2.0|MIT⟧', 'Apache-2.0'],
    ['| `LICENCE` | [⟦fact-drift|MIT⟧](https://example.com) License |', 'Apache-2.0'],
    ['> License: ⟦fact-drift|GPL-3.0⟧', 'AGPL-3.0-only'],
    ['License: ⟦fact-drift|GPL-3.0-only⟧', 'GPL-3.0-or-later'],
    ['License: ⟦fact-drift|MIT OR Apache-2.0⟧', 'MIT'],
    ['| 许可证： | ⟦fact-drift|ＭＩＴ⟧ |', 'Apache-2.0'],
    ['开源协议：⟦fact-drift|MIT⟧', 'UNLICENSED'],
    ['License: AGPL-3.0.', 'AGPL-3.0-or-later'],
    ['License: Apache 2.0（原 MIT）', 'Apache-2.0'],
    ['License: mit', '(MIT OR Apache-2.0)'],
    ['许可证：原为 MIT，现为 Apache-2.0', 'Apache-2.0'],
    ['许可证：私有\n\n协议：HTTP\n\n依赖的许可证：MIT', 'Apache-2.0'],
    ['License: MIT', 'SEE LICENSE IN COPYING'],
    ['License: MIT', undefined],
  ])('%j, against %s', (text, license) => expectStale(text, packageJson({ license })));

  test.each([
    { 'pyproject.toml': '[project]\nlicense = "ISC"' },
    { 'pyproject.toml': '[project]\nlicense = { text = "ISC" }' },
    { 'Cargo.toml': '[package]\nlicense = "ISC/Apache-2.0"' },
  ])('is read from %j', (repository) => expectStale('License: ⟦fact-drift|MIT⟧\nLicense: ISC', repository));
});

test.each([
  '| **npm 包名** | `⟦fact-drift|@old/shop⟧` |',
  'Package name: ⟦fact-drift|store⟧ (private)',
  '| **项目名** | ⟦fact-drift|@old/shop⟧ |\n| 项目名 | store |',
  '包名：shop',
  '包名：`@shop/core`',
  '包名：kebab-case\n\nPackage name: always in lower case\n\n包名：com.shop.app\n\n包名：`@shop/<name>`',
])('a package name: %j', (text) =>
  expectStale(text, { ...packageJson({}), 'packages/core/package.json': '{"name": "@shop/core"}' }),
);

describe('a runtime', () => {
  test.each([
    '| Node.js | `⟦fact-drift|>= 16⟧` |',
    '- Node 版本：⟦fact-drift|v18+⟧',
    '**Node.js 最低版本**：⟦fact-drift|18.0.0⟧',
    'node version: ⟦fact-drift|20 or later⟧',
    '| **运行时** | Node.js ⟦fact-drift|≥ 18⟧ | 服务端 |',
    '| Runtime | Node.js | ⟦fact-drift|>=18⟧ |',
    '| Node | ⟦fact-drift|^18.17 \\|\\| >=20⟧ |',
    'Node: >=20.9.0\nNode: 22+',
    'Node: 18\n\nNode: 18.x 上测试过\n\n说明：该工具需要 Node >= 14\n\n运行时：node-fetch ^2',
  ])('%j', (text) => expectStale(text, packageJson({ engines: { node: '^20.9.0 || >=22' } })));

  test.each([undefined, 'lts', '*'])('engines.node %j contradicts nothing', (node) =>
    expectStale('Node: >=16', packageJson({ engines: { node } })),
  );

  test('Python and Rust have theirs', async () => {
    await expectStale('Python: ⟦fact-drift|3.9+⟧\n语言：Python >= 3.10', {
      'pyproject.toml': '[project]\nrequires-python = ">=3.10, <4, !=3.11.0"',
    });
    await expectStale('MSRV: ⟦fact-drift|1.70⟧', { 'Cargo.toml': '[package]\nrust-version = "1.75"' });
  });
});

test('a package manager is a claim when it is the only one named', () =>
  expectStale(
    '| 包管理 | ⟦fact-drift|npm⟧ |\n\n包管理器：pnpm 9\n\n包管理器：npm / pnpm / yarn\n\n包管理：不用 npm',
    packageJson({ packageManager: 'pnpm@9.1.0' }),
  ));

test('a manifest that does not parse contradicts nothing', () =>
  expectStale('License: MIT\n包名：store\nNode: >=16', { 'package.json': '{"license": "ISC", "name": "shop",' }));

test("the fix writes the manifest's value in the author's form", () =>
  expectMended(
    '| 项 | 值 |\n|-|-|\n| 许可证 | MIT |\n| 包名 | `store` |\n| Node | `>= 16` |\n| Node | 18.0.0+ |\n| Node | 16.x+ |\n| Node | ^16 \\|\\| ^18 |',
    '| 项 | 值 |\n|-|-|\n| 许可证 | ISC OR 0BSD |\n| 包名 | `shop` |\n| Node | `>= 20` |\n| Node | 20.0.0+ |\n| Node | 20+ |\n| Node | ^20 \\|\\| ^22 |',
    packageJson({ license: '(ISC OR 0BSD)', engines: { node: '^20 || ^22' } }),
  ));
