import { expect, test } from 'vitest';
import { localize } from '../../../server/src/core/language';
import { profileFeatures as features } from '../../../server/src/devcodex/features';
import { cursorIn } from '../../support/findings';
import { MEMORY_ROOT } from '../../support/memoryDisk';
import { API, BASE, head, readme, row, WORKSPACE } from '../fixtures';

const FILES = {
  ...WORKSPACE,
  'api/package.json': '{"version": "2.4.0", "scripts": {"test": "node --test", "db:up": "x"}}',
};
const inApi = (name: string, text: string, more = {}) => cursorIn({ ...FILES, ...more, [`${API}/${name}`]: text });
const labels = (cursor) => features.completion!(cursor).map(({ label }) => label);
const CATALOG = readme('profile-lite', '\n| 文件 | 说明 |\n| --- | --- |\n| 01-项目信息.md | x |\n');

test('completion depends on the place', () => {
  expect(labels(inApi('README.md', '> Profile 档位：`pro‸`'))).toEqual([
    'profile-lite',
    'profile-standard',
    'profile-closed-loop',
  ]);
  expect(labels(inApi('04.md', '运行 `pnpm run d‸`'))).toEqual(['test', 'db:up']);
  expect(labels(inApi('06-功能清单.md', `${head()}${row({}, 11).trimEnd()} so‸`))).toEqual([
    'unverified',
    'source-backed',
    'validated',
  ]);
  expect(labels(inApi('06-功能清单.md', '# 清单\n\nFea‸'))).toEqual(['FeatureInventorySchemaV2']);
  expect(labels(inApi('README.md', `${CATALOG}| ‸ |`, { [`${API}/08-部署.md`]: '' })).slice(0, 3)).toEqual([
    '02-架构约束.md',
    '03-代码风格.md',
    '08-部署.md',
  ]);
  expect(labels(inApi('README.md', `${CATALOG}| a.md | ‸ |`))).toEqual([]);
  expect(labels(inApi('04.md', '一句普通的话‸'))).toEqual([]);
});

test('a claim shows what the repository says, and leads there', () => {
  const version = inApi('01-项目信息.md', '当前版本：2.‸3.0');
  expect(localize(features.hover!(version)!.markdown, 'en')).toBe(
    '**Stale**: the version in `api/package.json` is `2.4.0`, not `2.3.0`.',
  );
  expect(features.definition!(version)).toEqual([
    { path: `${MEMORY_ROOT}/api/package.json`, span: { start: 1, end: 10 } },
  ]);
  expect(localize(features.hover!(inApi('04.md', '`npm run te‸st`'))!.markdown, 'en')).toContain('runs `node --test`');
});

test('a catalog row leads to the resolved file', () => {
  const text = CATALOG.replace('| x', '| ‸x');
  expect(features.definition!(inApi('README.md', text))).toEqual([{ path: `${MEMORY_ROOT}/${BASE}/01-项目信息.md` }]);
  expect(features.definition!(inApi('README.md', text, { [`${API}/01-项目信息.md`]: '' }))).toEqual([
    { path: `${MEMORY_ROOT}/${API}/01-项目信息.md` },
  ]);
});

test('lenses compare a shadowing file, and count the users of a base file', () => {
  const titles = (name: string) =>
    features.codeLenses!(cursorIn({ ...FILES, [`${API}/README.md`]: '', [name]: '‸' })).map(({ title }) =>
      localize(title, 'en'),
    );
  expect(titles(`${API}/README.md`)).toEqual(['Compare with base']);
  expect(titles(`${API}/08.md`)).toEqual([]);
  expect(titles(`${BASE}/README.md`)).toEqual(['Used by 1 project']);
  expect(titles(`${BASE}/config.json`)).toEqual(['Show effective config', 'Used by 2 projects']);
});

test('symbols list the features, and a V1 row is never shown as released', () => {
  const symbols = (text: string) =>
    features.symbols!(inApi('06-功能清单.md', `‸${text}`)).map(({ name, detail }) => `${name}: ${detail}`);
  expect(symbols(head() + row())).toEqual(['export-csv: 导出 · implemented · source-backed']);
  expect(symbols(head(10) + row({ 发布状态: 'released' }, 10))).toEqual(['export-csv: 导出 · unverified']);
});
