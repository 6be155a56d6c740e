import { test } from 'vitest';
import { expectMended, expectStale, packageJson } from './fixtures';

const REPOSITORY = {
  ...packageJson({
    dependencies: { fastify: '^5.0.0', pg: '8.11.3', redis: '^4.6.0', '@shop/core': 'workspace:*', next: '15.1.0' },
    devDependencies: { typescript: '~5.6.0' },
    peerDependencies: { zod: '^3 || ^4' },
  }),
  'apps/web/package.json': '{"name": "web", "optionalDependencies": {"vue": "^3.4.0"}}',
};
const table = (...rows: string[]) => ['| 包名 | 用途 | 版本 |', '|-|-|-|', '| pg | 库 | ^8.1.0 |', ...rows].join('\n');

test.each([
  '| `fastify` | 路由 | `⟦dependency-drift~package.json declares ^5.0.0|^4.2.0⟧` |',
  '| **TypeScript**（dev） | 编译 | ⟦dependency-drift|4.x⟧ |',
  '| [vue](https://vuejs.org) | 界面 | ⟦dependency-drift~apps/web/package.json|^2.7⟧ |',
  '| moment | 日期 | ⟦dependency-drift~declares moment|~2.29.0⟧ |',
  '| fastify | 路由 | ≥ 4 |\n| zod | 校验 | ^4.1 |\n| vue | 界面 | 3+ |',
  '| moment | 日期 | 2.29.0 |\n| moment | 已移除 | ^2.29.0 |\n| ~~moment~~ | 日期 | ^2.29.0 |',
  '| @shop/core | 内核 | ^1.0.0 |\n| web | 前端 | ^1.0.0 |\n| node | 运行 | ^20 |\n| Redis | 服务 | 7.x |',
  '| fastify / pg | 两个 | ^4 |\n| fastify | 两个范围 | ^3 或 ^4 |\n| fastify | 无范围 | latest |',
])('a row %j', (row) => expectStale(table(row), REPOSITORY));

test.each([
  '| 依赖 | 版本 |\n|-|-|\n| postgres | ^15 |\n| kafka | ^3 |',
  '| 名称 | 版本 |\n|-|-|\n| fastify | ^4 |',
  '| Package | Latest version | Version |\n|-|-|-|\n| fastify | ^6 | ^5 |',
  `## 已移除的依赖\n${table('| fastify | 路由 | ^4 |')}`,
])('no stale dependency is in %j', (text) => expectStale(text, REPOSITORY));

test('while any package.json does not parse, no dependency is stale', () =>
  expectStale(table('| fastify | 路由 | ^4 |', '| moment | 日期 | ^2 |'), {
    ...REPOSITORY,
    'tools/package.json': '{',
  }));

test.each([
  '- 框架：Fastify ⟦dependency-drift|4⟧、Next.js ⟦dependency-drift|14.2⟧ + TypeScript 5.3',
  '| 类别 | 技术 | 版本 |\n|-|-|-|\n| 界面 | Vue | ⟦dependency-drift|2.x⟧ |\n| 缓存 | Redis | 7 |',
  '- `redis@⟦dependency-drift|^3.1⟧`',
  '- 已从 Fastify 4 升级\n- 不要用 Vue 2\n- pg 10 个连接\n- Express 4\n\nFastify 4',
])('in a section on the stack: %j', async (text) => {
  await expectStale(`## 技术栈\n${text}`, REPOSITORY);
  await expectStale(`## 备注\n${text.replace(/⟦.*?\||⟧/g, '')}`, REPOSITORY);
});

test.each([
  '- `fastify` ^5.0.0\n- `moment` (⟦dependency-drift~declares moment|^2.29⟧)\n- `dayjs@⟦dependency-drift|~1.11.0⟧`',
  '| 工具 | 版本 |\n|-|-|\n| fastify | ^5 |\n| moment | ⟦dependency-drift|^2⟧ |\n| nginx | ^1 |\n| jest | 29 |',
  '- `fastify` ^5\n- the router ^2\n- `core` ^1\n- `pm2` ^5（全局安装）',
  '- Fastify 5\n- `moment` ^2',
])('there, a range of what nothing declares is stale beside one that is declared: %j', (text) =>
  expectStale(`## 依赖\n${text}`, REPOSITORY),
);

test('the fix writes the declared range, and keeps the table whole', () =>
  expectMended(
    table('| fastify | 路由 | `^4.2.0` |', '| zod | 校验 | ^1 \\|\\| ^2 |'),
    table('| fastify | 路由 | `^5.0.0` |', '| zod | 校验 | ^3 \\|\\| ^4 |'),
    REPOSITORY,
  ));
