import { test } from 'vitest';
import { expectFindings } from '../../support/findings';
import { OWN } from '../fixtures';
import { expectMended, expectStale, fenced, packageJson, saying, touch } from './fixtures';

const REPOSITORY = {
  ...packageJson({}),
  '.gitignore': 'dist/\n.env\n',
  ...touch('src/a.ts', 'src/b.ts', 'src/util/c.ts', 'test/a.test.ts', 'README.md', 'packages/core/index.js'),
  ...touch('packages/core/README.md', 'packages/core/src/d.ts'),
  'packages/core/package.json': '{"name": "@shop/core"}',
};
const tree = (...lines: string[]) => fenced(['shop/', '├── test/', '├── package.json', ...lines].join('\n'));

test.each([
  [['├── ⟦path-missing|lib/⟧   # 源码', '│   ├── a.js', '│   └── deep/b.js', '└── ⟦path-missing|Makefile⟧']],
  [
    [
      '└── src/',
      '    ├── a.ts / ⟦path-missing~src/x.ts is not|x.ts⟧ / b.ts  # 甲 / y.ts',
      '    └── ⟦path-missing|y.ts⟧、⟦path-missing|z/⟧',
    ],
  ],
  [
    [
      '├── ⟦path-missing|a.js⟧（入口）',
      '├── 📁 ⟦path-missing|lib/⟧ 源码',
      '├── ⟦path-missing|b.js⟧ ← 配置',
      '└── ⟦path-missing|说明.md⟧: 文档',
    ],
  ],
  [['├── src\\util\\', '│\u00a0\u00a0 └─ ⟦path-missing|x.ts⟧', '│', '└── src/a.ts / b.ts']],
  [['├── dist/', '│   └── a.js', '├── .env', '├── node_modules/', '└── .devcodex/', '    └── .memory/']],
  [
    [
      '├── ...',
      '├── *.md',
      '├── <name>/',
      '│   └── a.js',
      '├── [id].ts',
      '├── 00- ~ 17-*.md',
      '├── 其他文件',
      '└── (更多)',
    ],
  ],
  [['├── old/   # 已删除', '│   └── a.js', '├── new/   # planned', '├── api/  # 自动生成', '└── ~~older/~~']],
  [['└── src/', '    ├── a', '    ├── a.ts / .mts', '    ├── a.ts/b.ts', '    └── b.ts', '        └── connect']],
  [['├── logs/ ← 空目录', '├── cache/ # 可选', '├── bin/ 或 cli/', '└── 规模、演化.md']],
  [['├── lib/ <!-- agent-contracts-disable-line devcodex/path-missing -->', '└── ⟦path-missing|bin/⟧']],
  [['├── Docs', '│   └── README.md', '└── src/', '├── a.ts']],
])('%j', (lines) => expectStale(tree(...lines), REPOSITORY));

test.each([
  '.\n|-- src/\n|   `-- ⟦path-missing|x.ts⟧\n|-- test/\n`-- ⟦path-missing|lib/⟧',
  '├── src/\n├── test/\n└── ⟦path-missing|lib/⟧',
  'E:\\code\\store\\\n├── src/\n├── test/\n└── ⟦path-missing|lib/⟧',
  'src/   # 源码\n├── a.ts\n├── util/\n└── ⟦path-missing|README.md⟧',
  '<repo-root>/\n├── src/\n├── test/\n└── ⟦path-missing|lib/⟧',
  'shop/src/\n├── a.ts\n├── b.ts\n└── ⟦path-missing|x.ts⟧',
  '@shop/core\n├── index.js\n├── src/\n└── ⟦path-missing|test/⟧',
  'src/\n├── a.ts\n└── ⟦path-missing|x.ts⟧\ntest/\n└── a.test.ts\n⟦path-missing|lib/⟧\n└── a.js',
  '⟦path-missing|packages/old/⟧\n├── src/\n└── package.json',
  'src/\n  util/\n  ⟦path-missing|jobs/⟧\n⟦path-missing|lib/⟧\n  model/\ntest/',
  'src/\n  a.ts  # 入口\n  b.ts\n  ⟦path-missing|x.ts⟧',
])('the base decides where a tree lies: %j', (text) => expectStale(fenced(text), REPOSITORY));

test.each([
  fenced('shop/\n├── src/\n├── lib/\n└── bin/'),
  fenced('my-app/\n├── src/\n├── package.json\n└── routes/'),
  fenced('blog/\n├── src/\n├── package.json\n├── posts/\n├── themes/\n└── site.yml'),
  fenced('src/\n├── test/\n├── package.json\n└── lib/'),
  fenced('src/   →   out/src/\ntest/  →   out/test/\nlib/   →   out/lib/'),
  fenced('.github/\n├── test/\n├── README.md\n└── workflows/'),
  fenced('<skill>/\n├── SKILL.md\n├── src/\n├── test/\n└── references/'),
  fenced('<novel>/\n├── README.md\n├── src/\n├── test/\n└── chapters/'),
  `## 用户的数据目录\n${fenced('├── README.md\n├── src/\n└── chapters/')}`,
  fenced('GET /orders\n├── src\n├── test\n└── cache'),
  fenced('src/\ntest/\ntmp/'),
  `安装后，用户项目如下：\n${fenced('app/\n├── src/\n├── package.json\n└── routes/')}`,
  `## 目标结构\n${tree('└── lib/')}`,
  `<!--\n${tree('└── lib/')}-->`,
  `## packages/core\n${fenced('├── src/\n│   └── d.ts\n├── README.md\n└── index.js')}`,
])('nothing is missing from %j', (text) => expectStale(text, REPOSITORY));

test('what has vanished from a tree is a claim on every page', () =>
  expectFindings({
    ...saying(tree('├── ⟦path-missing|lib/⟧', '├── ⟦path-missing|docs/⟧', '└── ⟦path-missing|index.mjs⟧'), REPOSITORY),
    [`${OWN}/03-代码风格.md`]: [
      '`⟦path-missing|lib/⟧` `⟦path-missing|lib/errors.js⟧` `⟦path-missing|lib/model⟧` `⟦path-missing|index.mjs⟧` `⟦path-missing|lib⟧` 目录',
      '例如 `⟦path-missing|lib/a.js⟧`，`node ⟦path-missing|index.mjs⟧`',
      '| 目录 | 提交类型 |\n|-|-|\n| `⟦path-missing|lib⟧` | `docs` |',
      '提交类型：`docs`、`lib/*.js`、`library/a.js`',
      fenced('⟦path-missing|lib/⟧\n├── a.js\n└── b.js'),
    ].join('\n\n'),
  }));

test('an entry is mended only to a place below its parent', () =>
  expectMended(
    tree('├── src/', '│   ├── c.ts  # 工具', '│   └── d.ts'),
    tree('├── src/', '│   ├── util/c.ts  # 工具', '│   └── d.ts'),
    REPOSITORY,
  ));
