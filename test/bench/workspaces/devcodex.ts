import { chapters, sentence, table } from './prose';
import { below, merged, times, type Files, type Sample } from './sample';

const TITLES = [
  '01-项目信息',
  '02-架构约束',
  '03-代码风格',
  '04-测试规范',
  '05-发布规范',
  '06-功能清单',
  '07-用户文档与契约规范',
];
const INVENTORY_HEADER = [
  ...[
    '能力 ID',
    '能力组',
    '公开面',
    '配置入口',
    '主要消费者',
    '文档入口',
    '验证路线',
    '事实来源',
    '维护责任',
    '发布状态',
  ],
  ...['生命周期状态', '证据状态', '证据日期', '证据引用'],
];
const SOURCES = ['src/export.ts', 'src/orders.ts', 'scripts/release.js'];
const FAULTS = ['devcodex/version-drift'];

const json = (value: unknown) => `${JSON.stringify(value, undefined, 2)}\n`;

function readme() {
  const catalog = table(
    ['文件', '说明', '必须'],
    TITLES.map((title, index) => [`[${title}.md](./${title}.md)`, sentence(index), '是']),
  );
  return `# Profile

> Profile 档位：\`profile-closed-loop\`。

${catalog}

文档分为稳定基线、活文档和条件或本地文档。并发策略见 \`config.json\` 的 concurrency。
`;
}

function inventory(rows: number) {
  const row = (index: number) => [
    ...[`feature-${index}`, `导出 ${index % 7}`, 'CLI', 'config.json', '运营', 'README.md', '`npm run test`'],
    ...[`\`${SOURCES[index % SOURCES.length]}\`、package.json`, '平台组', '已发布'],
    ...['released', 'source-backed', '2026-07-01', SOURCES[0]],
  ];
  return `# 功能清单\n\nFeatureInventorySchemaV2\n\n${table(INVENTORY_HEADER, times(rows, row))}\n`;
}

/** What every project says for itself. */
function ownFiles(seed: number, rows: number, hasFault: boolean): Files {
  return {
    '01-项目信息.md': `# 项目信息\n\n- 当前版本：${hasFault ? '1.3.0' : '1.4.0'}\n- 入口：\`${SOURCES[0]}\`\n\n${chapters(seed, 4)}\n`,
    '02-架构约束.md': `# 架构约束\n\n${chapters(seed + 1, 3)}\n`,
    '06-功能清单.md': inventory(rows),
    'config.json': json({ mode: 'dev', extensions: { devcodex: { concurrency: { readOnly: { maxParallel: 4 } } } } }),
  };
}

function wholeProfile(rows: number, hasFault: boolean): Files {
  return {
    'README.md': readme(),
    ...Object.fromEntries(TITLES.map((title, index) => [`${title}.md`, `# ${title}\n\n${chapters(index, 4)}\n`])),
    ...ownFiles(0, rows, hasFault),
  };
}

function repository(name: string): Files {
  return {
    'package.json': json({ name, version: '1.4.0', scripts: { build: 'tsc', test: 'vitest run' } }),
    ...Object.fromEntries(SOURCES.map((source) => [source, '// A source file.\n'])),
  };
}

/** A closed-loop profile in the default layout, with `rows` in its inventory and an outdated version. */
export function devcodexProject(rows = 30): Sample {
  const profile = below('.devcodex/profile', wholeProfile(rows, true));
  return { files: { ...repository('orders'), ...profile }, checked: Object.keys(profile).length, faults: FAULTS };
}

/** A base, and projects that each have three documents and a configuration. The last one has an outdated version. */
export function devcodexWorkspace(projects: number): Sample {
  const ours = merged([
    { '.devcodex/layout.json': json({ version: 1, mode: 'workspace-namespace' }) },
    below('.devcodex/workspace/profile', wholeProfile(12, false)),
    ...times(projects, (index) => below(`.devcodex/app${index}/profile`, ownFiles(index, 12, index === projects - 1))),
  ]);
  const repositories = times(projects, (index) => below(`app${index}`, repository(`app${index}`)));
  return { files: merged([ours, ...repositories]), checked: Object.keys(ours).length, faults: FAULTS };
}
