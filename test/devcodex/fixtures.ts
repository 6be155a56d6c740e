export const OWN = '.devcodex/profile';
export const BASE = '.devcodex/workspace/profile';
export const API = '.devcodex/api/profile';
export const WEB = '.devcodex/web/profile';
export const MARKER = { '.devcodex/layout.json': '{"version": 1, "mode": "workspace-namespace"}\n' };

export const readme = (tier = 'profile-lite', more = '') => `# Profile\n\n> Profile 档位：\`${tier}\`。\n${more}`;

export const lite = (folder = OWN) => ({
  [`${folder}/README.md`]: readme(),
  [`${folder}/01-项目信息.md`]: '# 项目信息\n',
  [`${folder}/02-架构约束.md`]: '# 架构约束\n',
  [`${folder}/03-代码风格.md`]: '# 代码风格\n',
});

export const LITE = lite();
export const WORKSPACE = { ...MARKER, ...lite(BASE), 'api/package.json': '{}\n', 'web/package.json': '{}\n' };

/** A `config.json` with these members of `extensions.devcodex`. */
export const policies = (members: string) =>
  `{\n  "extensions": {\n    "devcodex": {\n      ${members}\n    }\n  }\n}\n`;

const CELLS = {
  '能力 ID': 'export-csv',
  能力组: '导出',
  公开面: 'CLI',
  配置入口: '无',
  主要消费者: '运营',
  文档入口: 'README',
  验证路线: '单元测试',
  事实来源: 'package.json',
  维护责任: '后端组',
  发布状态: 'unreleased',
  生命周期状态: 'implemented',
  证据状态: 'source-backed',
  证据日期: '2026-05-04',
  证据引用: 'unverified',
};

export const row = (cells: Partial<typeof CELLS> = {}, columns = 14) =>
  `| ${Object.values({ ...CELLS, ...cells })
    .slice(0, columns)
    .join(' | ')} |\n`;
export const head = (columns = 14) =>
  `| ${Object.keys(CELLS).slice(0, columns).join(' | ')} |\n|${' --- |'.repeat(columns)}\n`;

export const INVENTORY = `${OWN}/06-功能清单.md`;
export const standard = (folder = OWN) => ({
  ...lite(folder),
  [`${folder}/README.md`]: readme('profile-standard'),
  [`${folder}/04-测试规范.md`]: '# 测试规范\n',
  [`${folder}/05-发布规范.md`]: '# 发布规范\n',
  [`${folder}/06-功能清单.md`]: head() + row(),
});
export const STANDARD = standard();

export const without = (files: Record<string, string>, ...names: string[]) =>
  Object.fromEntries(Object.entries(files).filter(([name]) => !names.includes(name)));
