import { describe, test } from 'vitest';
import { expectFindings, expectFixed } from '../../support/findings';
import { API, BASE, lite, LITE, MARKER, OWN, WORKSPACE } from '../fixtures';

const INFO = '01-项目信息.md';
const manifest = (fields: object = {}) =>
  JSON.stringify({ name: 'shop', version: '2.4.0-beta.1', scripts: { test: 'x' }, ...fields });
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

test('scripts are looked for two levels down, outside node_modules', () =>
  expectFindings(
    saying(
      '`pnpm run near -- -x` `⟦script-missing|yarn run far⟧` `⟦script-missing|npm run dep⟧` `npm run <name>` `npm run a && b` `bun run main.ts` npm run prose',
      {
        'a/b/package.json': '{"scripts": {"near": ""}}',
        'a/b/c/package.json': '{"scripts": {"far": ""}}',
        'node_modules/p/package.json': '{"scripts": {"dep": ""}}',
        'main.ts': '',
      },
    ),
  ));

test('a path is a claim only below a folder that exists', () =>
  expectFindings(
    saying(
      '`src/a.ts#L3` `⟦path-missing|src/b.ts:3⟧` `⟦path-missing|./src/lib/⟧` `lib/b.ts` `src/*.ts` `src/b` `/src/b.ts` `see src/b.ts`',
      { 'src/a.ts': '' },
    ),
  ));

test('only --fix-unsafe rewrites a claim', async () => {
  const before = saying('当前版本：v2.3.1，`npm run tests -- -x`\n');
  await expectFixed(before, before);
  await expectFixed(before, { [`${OWN}/${INFO}`]: '当前版本：v2.4.0，`npm run test -- -x`\n' }, { unsafe: true });
});
