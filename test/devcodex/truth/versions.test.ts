import { describe, test } from 'vitest';
import { expectFindings, expectFixed } from '../../support/findings';
import { API, BASE, lite, LITE, MARKER, OWN, WORKSPACE } from '../fixtures';
import { expectMended, expectStale, packageJson } from './fixtures';

const INFO = '01-项目信息.md';
const manifest = (fields: object = {}) =>
  JSON.stringify({ name: 'shop', version: '2.4.0', scripts: { test: 'x' }, ...fields });
const saying = (text: string, files = {}) => ({
  ...LITE,
  'package.json': manifest(),
  [`${OWN}/${INFO}`]: text,
  ...files,
});

describe('versions', () => {
  test.each([
    '| **当前版本** | v⟦version-drift|2.3.0⟧ | 2.4.0 |',
    '> 1. **当前发布事实：** 已发布 `⟦version-drift|2.3.0⟧`',
    '当前发布基线: 2.4.0，上一版 2.3.0',
    '| 当前版本 | 待定 | 2.3.0 |',
    '| 当前版本说明 | 2.3.0 |\n\n上一个当前版本：2.3.0\n\n- 当前阶段：2.3.0',
    '当前版本：⟦version-drift|２．３．０⟧\n\n当前版本：２.４.０',
    '| 项 | 值 |\n|-|-|\n| **名称** | `shop` |\n| **版本** | ⟦version-drift|2.3.0⟧ |',
    '| 项 | 值 |\n|-|-|\n| 名称 | Redis |\n| 版本 | 7.2.0 |\n\n> 名称：shop\n> 版本：1.0.0',
    '## 文档信息\n| 项 | 值 |\n|-|-|\n| 项目名 | shop |\n| 版本 | 1.0.0 |',
    '| 项 | 值 |\n|-|-|\n| 名称 | shop |\n| 当前版本 | 2.4.0 |\n| 版本 | 1.0.0 |',
    '```\n当前版本：2.3.0\n```',
  ])('%j', (text) => expectFindings(saying(text)));

  test('other files, and a project with nothing to compare with, are silent', async () => {
    await expectFindings(saying('', { [`${OWN}/02-架构约束.md`]: '当前版本：1.0.0' }));
    await expectFindings({ ...LITE, [`${OWN}/${INFO}`]: '当前版本：1.0.0 `npm run x`' });
    await expectFindings(saying('当前版本：1.0.0 `npm run x`', { 'package.json': '{"version": "2.0.0",' }));
  });

  test('the base describes the root only while there is no project', async () => {
    await expectFindings({
      ...MARKER,
      ...lite(BASE),
      'package.json': manifest(),
      [`${BASE}/${INFO}`]: '当前版本：⟦version-drift|1.0.0⟧',
    });
    await expectFindings({
      ...WORKSPACE,
      'package.json': manifest(),
      'api/package.json': manifest(),
      [`${API}/config.json`]: '{}',
      [`${BASE}/${INFO}`]: '当前版本：1.0.0',
    });
  });

  test("DevCodex's own version is held against DevCodex", () =>
    expectFindings({
      ...WORKSPACE,
      'api/package.json': manifest({ name: 'devcodex', version: '1.18.0' }),
      [`${BASE}/${INFO}`]: 'DevCodex 工作区规范版本\n- 当前阶段：⟦version-drift|1.17.0⟧',
      [`${BASE}/config.json`]: '{"pluginVersion": "v⟦version-drift|1.17.0⟧"}',
      [`${API}/config.json`]: '{}',
      [`${API}/${INFO}`]: '| registry/tag 验收 | ⟦version-drift|1.17.0⟧ |\n| x | v⟦version-drift|1.16.0⟧ 发布分发 |',
    }));

  test('an installed DevCodex counts', () =>
    expectFindings(
      saying('', {
        [`${OWN}/config.json`]: '{"pluginVersion": "⟦version-drift|2.4.0⟧"}',
        'node_modules/devcodex/package.json': '{"version": "1.17.11"}',
      }),
    ));

  test('a split authority is reported in place of drift', async () => {
    await expectFindings(
      saying('当前版本：1.0.0', { 'plugin.json': '{"name": "Shop", ⟦release-authority-split|"version"⟧: "2.3.0"}' }),
    );
    await expectFindings(saying('当前版本：2.4.0', { 'plugin.json': '{"name": "other", "version": "2.3.0"}' }));
  });
});

test.each([
  ['**`CURRENT VERSION`**: ⟦version-drift|1.0.0⟧', '2.0.0'],
  ['当前版本：⟦version-drift|2.0.0-beta.1⟧。', '2.0.0'],
  ['当前版本：⟦version-drift|2.0.0-beta.1⟧', '2.0.0-beta.2'],
  ['当前版本：2.0.0-beta.1.', '2.0.0-beta.1+build.5'],
  ['当前版本：2.0.0-2026-04-01', '2.0.0'],
  ['当前版本：2.0.0-开发中', '2.0.0'],
  ['当前版本：~~1.0.0~~ 2.0.0', '2.0.0'],
  ['当前版本：2.0.0', '0.0.0-development'],
])('%s, against %s', (text, version) => expectStale(text, packageJson({ version })));

test.each([
  ['⟦version-drift~pyproject.toml says 0.4.0rc1|0.4.0⟧', { 'pyproject.toml': '[project]\nversion = "0.4.0rc1"' }],
  ['0.4.0-beta.2', { 'pyproject.toml': '[project]\nversion = "0.4.0b2"' }],
  ['0.3.0', { 'pyproject.toml': '[project]\ndynamic = ["version"]' }],
  ['0.3.0', { 'pyproject.toml': '[project\nversion = "0.4.0"', 'Cargo.toml': '[package]\nversion = "0.4.0"' }],
  ['0.0.0', { 'pyproject.toml': '[project]\nversion = "0.4.0"' }],
  ['⟦version-drift|0.3.0⟧', { 'pyproject.toml': '[tool.ruff]', 'Cargo.toml': '[package]\nversion = "0.4.0"' }],
  [
    '⟦version-drift|0.3.0⟧',
    { 'Cargo.toml': '[workspace.package]\nversion = "0.4.0"\n[package]\nversion.workspace = true' },
  ],
  ['⟦version-drift|0.4.0⟧', { ...packageJson({ version: '1.0.0' }), 'Cargo.toml': '[package]\nversion = "0.4.0"' }],
])('当前版本：%s, against %j', (version, repository) => expectStale(`当前版本：${version}`, repository));

test('a section on a member of a monorepo is held against that member', () =>
  expectStale(
    '## packages/core\n当前版本：0.3.0\n## 命令行\n包名：@shop/cli\n当前版本：⟦version-drift~packages/cli/package.json says 0.9.0|0.3.0⟧\n## 整体\n当前版本：⟦version-drift|0.3.0⟧',
    {
      ...packageJson({ version: '2.0.0' }),
      'packages/core/package.json': '{"name": "@shop/core", "version": "0.3.0"}',
      'packages/cli/package.json': '{"name": "@shop/cli", "version": "0.9.0"}',
    },
  ));

test('only --fix-unsafe rewrites a claim', async () => {
  const before = saying('当前版本：v2.3.1\n');
  await expectFixed(before, before);
  await expectMended(
    '当前版本：v2.3.1-rc.1，已发布',
    '当前版本：v2.4.0-beta.1，已发布',
    packageJson({ version: '2.4.0-beta.1' }),
  );
});
