import { describe, expect, test } from 'vitest';
import { checkInMemory, expectFindings, expectFixed } from '../../support/findings';
import { head, INVENTORY, LITE, OWN, readme, row, STANDARD, without } from '../fixtures';

const INFO = `${OWN}/01-项目信息.md`;
const inventory = (text: string) => ({ ...STANDARD, [INVENTORY]: text });
const LEGACY =
  '| Feature | public surface | Consumers | 验证路线 |\n|---|---|---|---|\n| 导出 | CLI | 运营 | 单元测试 |\n';

describe('the table', () => {
  test.each([
    [
      'a title and another table above',
      `# 清单\n\n| a | b |\n| --- | --- |\n\n${head()}${row({ 公开面: '`a\\|b`' })}后记 | 无关\n`,
    ],
    ['V1', `⟦inventory-v1⟧${head(10)}${row({}, 10)}`],
    ['legacy', `⟦inventory-v1⟧${LEGACY}`],
    ['legacy under a schema name', `FeatureInventorySchemaV1\n\n⟦inventory-table⟧${LEGACY}`],
    ['a fenced example above', `~~~\n${head()}${row({ 证据状态: '?' })}~~~\n\n${head()}${row()}`],
    ['only a fenced table', `~~~\n${head()}${row()}~~~\n`],
    ['no table', '⟦inventory-table⟧# 清单\n'],
    ['a short divider under a title', `⟦inventory-table⟧# 清单\n\n${head().replaceAll('---', '-')}${row()}`],
    ['a short divider', `⟦inventory-table⟧${head().replaceAll('---', '--')}${row()}`],
    [
      'only placeholders',
      `⟦inventory-table⟧${head()}${row({ '能力 ID': 'TBD', 证据状态: '?' })}${row({ 能力组: '' })}`,
    ],
    [
      'no recognised source',
      `⟦inventory-source-unrecognised⟧${head()}${row({ 事实来源: '源码' })}${row({ '能力 ID': 'todo' })}`,
    ],
    [
      'broken rows',
      `${head()}⟦inventory-row-broken⟧${row({ 公开面: 'a|b', 证据状态: '?' })}⟦inventory-row-broken⟧${row().replace(/\|\n/, '\n')}${row({ 证据日期: '⟦inventory-value|May⟧' })}`,
    ],
    [
      'bad cells',
      head() +
        row({
          生命周期状态: '⟦inventory-value|`planned`⟧',
          证据状态: '⟦inventory-value|Validated⟧',
          证据引用: '⟦inventory-value⟧',
        }),
    ],
  ])('%s', (_, text) => expectFindings(inventory(text), { also: ['inventory-v1'] }));

  test('closed-loop takes no legacy table, and lite checks none', async () => {
    const closed = {
      [`${OWN}/README.md`]: readme('profile-closed-loop'),
      [`${OWN}/07-用户文档与契约规范.md`]: '稳定基线 活文档 条件必需或本地文档',
    };
    await expectFindings({ ...inventory(`⟦inventory-table⟧${LEGACY}`), ...closed });
    await expectFindings({ ...LITE, [INVENTORY]: '⟦file-uncatalogued⟧nothing\n' });
  });

  test('a line may name another source', async () => {
    const naming = (line: string) => ({ ...without(STANDARD, INVENTORY), [INFO]: line });
    await expectFindings({
      ...naming('功能清单来源：`../../docs/功能.md`\n'),
      'docs/功能.md': head() + row({ 证据状态: '⟦inventory-value|ok⟧' }),
    });
    const suppressed = '<!-- agent-contracts-disable-file devcodex/inventory-value -->\n\n';
    await expectFindings({
      ...naming('功能清单来源: ../../a.md\n'),
      'a.md': suppressed + head() + row({ 证据状态: 'ok' }),
    });
    await expectFindings(naming('Feature inventory source: ⟦inventory-source-missing|gone.md⟧\n'));
  });

  test('a header in another spelling is corrected, not added again', () =>
    expectFixed(
      inventory(head().replace('能力 ID', '能力id').replace('公开面', '**公开面**') + row()),
      { [INVENTORY]: head() + row() },
      { unsafe: true },
    ));

  test('fixes write the value that was meant, and leave an ambiguous date', () =>
    expectFixed(
      inventory(
        head() +
          row({ 生命周期状态: '`released`', 证据状态: '', 证据日期: '2026年5月4日', 证据引用: '' }) +
          row({ 证据日期: '01/02/2026' }),
      ),
      {
        [INVENTORY]:
          head() + row({ 生命周期状态: 'released', 证据状态: 'unverified' }) + row({ 证据日期: '01/02/2026' }),
      },
      { unsafe: true },
    ));
});

test('evidence must exist, and is never memory', () =>
  expectFindings(
    {
      ...inventory(
        head() +
          row({ '能力 ID': 'a', 证据引用: '`src/a.ts:12`（src/a.ts#main）、https://example.com/x.md, A/B' }) +
          row({ '能力 ID': 'b', 事实来源: '⟦inventory-evidence|src/gone.ts⟧', 证据引用: '`src/gone/`' }) +
          row({ '能力 ID': 'c', 证据引用: '⟦inventory-evidence|Memory⟧' }) +
          row({ '能力 ID': 'd', 证据状态: 'unverified', 证据引用: '记忆' }) +
          row({ '能力 ID': 'e', 生命周期状态: 'historical', 证据引用: '`src/gone.ts`' }) +
          row({ '能力 ID': 'f', 证据引用: 'unverified: src/gone.ts' }),
      ),
      'src/a.ts': '',
    },
    { also: ['path-missing'] },
  ));

test('01 may summarise, but neither copy nor contradict', () =>
  expectFindings({
    ...inventory(
      head() +
        row() +
        row({ '能力 ID': 'preview-pane', 发布状态: 'v1.2.0' }) +
        row({ '能力 ID': '导入', 发布状态: 'unverified 1.0.0' }),
    ),
    [INFO]: [
      '⟦inventory-release-conflict⟧- export-csv 自 2.1.0 起提供',
      '- export-csv-v2 已发布，导出已发布',
      '- preview-pane 已发布',
      '⟦inventory-release-conflict⟧- preview-pane 未发布',
      '- 导入 未发布\n',
      `⟦inventory-copied⟧${head(10)}${row({ 发布状态: '已发布' }, 10)}`,
    ].join('\n'),
  }));

test('8,000 rows and very long lines are checked', async () => {
  const ids = Array.from({ length: 8000 }, (_, index) => `f${index}`);
  const { diagnostics } = await checkInMemory({
    ...inventory(head() + ids.map((id) => row({ '能力 ID': id })).join('')),
    [INFO]: ids.map((id) => `- ${id} 已发布\n`).join(''),
    [`${OWN}/02-架构约束.md`]: [' ', '1', 'Profile tier ', '`a/', '| ', 'conditional ', '当前版本 ']
      .map((piece) => piece.repeat(1e5))
      .join('x\n'),
  });
  expect(diagnostics.filter(({ rule }) => rule === 'devcodex/inventory-release-conflict')).toHaveLength(8000);
  expect(diagnostics).toHaveLength(8000);
});
