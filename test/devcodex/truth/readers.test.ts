/** How a stale claim reaches those who read the profile. */
import { expect, test } from 'vitest';
import { applyChanges, basisOf } from '../../../server/src/core/checking/fixer';
import { silencingFixes } from '../../../server/src/core/checking/silencing';
import { localize } from '../../../server/src/core/language';
import { profileFeatures } from '../../../server/src/devcodex/features';
import { planTree } from '../../../server/src/devcodex/views/planView';
import { registry } from '../../../server/src/service';
import { checkInMemory, cursorIn } from '../../support/findings';
import { MEMORY_ROOT } from '../../support/memoryDisk';
import { workspace } from '../../support/workspace';
import { fenced, INFO, packageJson, saying, touch } from './fixtures';

const REPOSITORY = {
  ...packageJson({ version: '2.0.0', license: 'ISC', dependencies: { zod: '^3 || ^4' } }),
  ...touch('src/a.ts', 'test/a.ts'),
  Makefile: 'CC = cc\nall:\n',
};
const TEXT =
  '# 项目\n\n## 发布\n当前版本：1.0.0\n\n## 代码\n`src/a.ts` 与 `src/b.ts`\n\n| 依赖 | 版本 |\n|-|-|\n| zod | ^2 |\n';
const FILE = '01-项目信息.md';

test('load tells of the false lines in the text that it gives, and leaves the text alone', async () => {
  const ws = workspace(saying(TEXT, REPOSITORY));
  const [whole] = (await ws.json('load', '--unbound', FILE)).files;
  expect(whole.body).toBe(TEXT);
  expect(whole.staleClaims).toEqual([
    { line: 4, kind: 'version', value: '1.0.0', actual: '2.0.0' },
    { line: 7, kind: 'path', value: 'src/b.ts', actual: null },
    { line: 11, kind: 'dependency', value: '^2', actual: '^3 || ^4', subject: 'zod' },
  ]);
  const { stdout } = await ws.run('load', '--unbound', FILE);
  expect(stdout).toContain(`| zod | ^2 |\n\nThe repository contradicts these lines of ${FILE}`);
  expect(stdout).toContain('- Line 4: version 1.0.0 is now 2.0.0.\n- Line 7: path src/b.ts is not in the project.');

  await ws.json('plan', '--intent', 'fix', '--change', 'source-code');
  const [section] = (await ws.json('load', '--section', `${FILE}#发布`)).files;
  expect(section.staleClaims.map(({ line }) => line)).toEqual([4]);

  const flat = (nodes = []) => nodes.flatMap((node) => [node, ...flat(node.children)]);
  const marked = flat(planTree({ files: ws.files(), folders: [ws.root], paths: [] }).nodes).filter(
    ({ icon }) => icon === 'warning',
  );
  expect(marked.map(({ label }) => label)).toEqual([FILE]);
  expect(marked[0].description.en).toMatch(/^3 stale/);
  expect(marked[0].children[1].location).toMatchObject({
    path: ws.path(INFO),
    span: { start: TEXT.indexOf('`src/a') },
  });
});

test('config --truth says what it checked, and fails only with --check', async () => {
  const ws = workspace(saying(`${TEXT}\nNode: >=16\n`, REPOSITORY));
  const { stdout, status } = await ws.run('config', '--truth');
  expect([status, (await ws.run('config', '--truth', '--check')).status]).toEqual([0, 1]);
  expect(stdout).toContain('Claims checked: 4 (version 1, fact 0, dependency 1, script 0, path 2). Nothing else');
  ws.write({ [INFO]: 'Node: >=16\n`src/b.ts` <!-- agent-contracts-disable-line devcodex/path-missing -->\n' });
  expect((await ws.run('config', '--check')).status).toBe(0);
  const { truth, profileTrustState } = await ws.json('config', '--truth');
  expect([profileTrustState, ...truth.map((row) => row.status)]).toEqual([
    'partially-unverifiable',
    'unverifiable',
    'intentional-exception',
  ]);
});

test('the matrix puts what is stale first, and links each row to its line', () => {
  const view = cursorIn(saying(TEXT, REPOSITORY));
  const matrix = localize(
    profileFeatures.documents!.truth(view, JSON.stringify({ home: MEMORY_ROOT, name: 'work' })),
    'en',
  );
  expect(matrix).toContain(`(file://${encodeURI(`${MEMORY_ROOT}/${INFO}`)}#L11) | zod \`^2\` | \`^3 \\|\\| ^4\` `);
  expect(matrix.match(/^## .*|^Claims checked: \d+/gm)).toEqual([
    'Claims checked: 4',
    '## No longer true (3)',
    '## True (1)',
  ]);
});

test.each([
  ['License: M‸IT', '**Stale**: `license` in `package.json` is `ISC`, not `MIT`.', 'package.json', '"license"'],
  [
    '| 包 | 版本 |\n|-|-|\n| zod | ^‸4 |',
    '**Aligned**: `zod` in `package.json` is `^3 || ^4`.',
    'package.json',
    '"zod"',
  ],
  ['`make a‸ll`', '**Aligned**: `Makefile` has this target.', 'Makefile', 'all:'],
  [fenced('├── test/\n└── src/\n    └── a‸.ts'), '**Aligned**: `src/a.ts` exists.', 'src/a.ts', undefined],
  ['[a](../../src/a‸.ts)', '**Aligned**: `src/a.ts` exists.', 'src/a.ts', undefined],
])('%j has a hover and a definition', (text, hover, file, place) => {
  const cursor = cursorIn(saying(text, REPOSITORY));
  expect(localize(profileFeatures.hover!(cursor)!.markdown, 'en')).toBe(hover);
  const [{ path, span }] = profileFeatures.definition!(cursor);
  expect([path, span && cursor.files.read(path)!.slice(span)]).toEqual([`${MEMORY_ROOT}/${file}`, place]);
});

test.each([
  [
    '| 依赖 | 版本 | 用途 |\n|-|-|-|\n| zod | ^2 | 校验 |\n| ms | ^1 | 时间 |\n',
    '| zod | ^2 <!-- agent-contracts-disable-line devcodex/dependency-drift --> | 校验 |\n',
  ],
  [
    fenced('├── src/\n├── lib/  # 旧\n├── bin/\n└── test/'),
    '├── lib/  # 旧 # agent-contracts-disable-line devcodex/path-missing\n',
  ],
])('one line of %j is suppressed by itself', async (text, suppressed) => {
  const { store, writer, diagnostics, content, path } = await checkInMemory(saying(text, REPOSITORY));
  const [{ changes }] = silencingFixes(registry, store, diagnostics[0]);
  await applyChanges(writer, changes, basisOf(store, changes));
  const after = content.get(path(INFO))!.toString();
  expect(after).toContain(suppressed);
  const remaining = (await checkInMemory(saying(after, REPOSITORY))).diagnostics;
  expect(remaining.map(({ message }) => message)).toEqual([diagnostics[1].message]);
});
