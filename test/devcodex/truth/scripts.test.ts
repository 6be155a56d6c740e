import { describe, test } from 'vitest';
import { expectMended, expectStale, fenced, packageJson, touch } from './fixtures';

const REPOSITORY = packageJson({ scripts: { build: 'x' }, devDependencies: { vitest: '1', typescript: '5' } });

test('scripts are looked for two levels down, outside node_modules', () =>
  expectStale(
    '`pnpm run near -- -x` `⟦script-missing|yarn run far⟧` `⟦script-missing|npm run dep⟧` `npm run <name>` `npm run a && b` `bun run main.ts` npm run prose',
    {
      ...REPOSITORY,
      'a/b/package.json': '{"scripts": {"near": ""}}',
      'a/b/c/package.json': '{"scripts": {"far": ""}}',
      'node_modules/p/package.json': '{"scripts": {"dep": ""}}',
      'main.ts': '',
    },
  ));

test.each([
  '`⟦script-missing|npm test⟧` `⟦script-missing|pnpm test:unit⟧` `⟦script-missing|yarn lint⟧` `pnpm build`',
  '`pnpm install` `yarn prisma` `bun test` `npm start` `npm run env` `npm run test:xxx`',
  '`pnpm run vitest` `yarn run tsc` `⟦script-missing|npm run vitest⟧`',
  '禁止 `npm run a`\n\n勿用 `npm run a`\n\nDon’t run `npm run a`\n\nNever `npm run a`',
  '`npm run a` 已废弃\n\n计划加入 `npm run a`\n\n`npm run a` is no longer used\n\n没有 `npm run a`、`npm run b`',
  '| 禁止 | 改用 |\n|-|-|\n| `npm run a` | `⟦script-missing|npm run b⟧` |',
  '## 禁止事项\n- `npm run a`\n## 更新日志\n- `npm run a`\n## 命令\n- `⟦script-missing|npm run deprecated⟧`',
])('%j', (text) => expectStale(text, REPOSITORY));

test.each([
  fenced('$ npm run build\nCI=1 ⟦script-missing|npm run e2e⟧   # 端到端\nnpm run old # removed', 'bash'),
  fenced('npm run build\n\n# 不要运行\nnpm run a\n\n⟦script-missing|npm run b⟧'),
  fenced('npm run a\nnpm run b', 'sh'),
  fenced('npm run build\ncd ../other\nnpm run a', 'sh'),
  fenced('npm run build\nnpm run a', 'yaml'),
])('a block counts when another script in it exists: %j', (text) => expectStale(text, REPOSITORY));

test('a table of bare names counts when most of them are scripts', async () => {
  const repository = packageJson({ scripts: { build: 'x', 'db:up': 'x' } });
  await expectStale('| 脚本 |\n|-|\n| `build` |\n| db:up |\n| `⟦script-missing|lint⟧` |\n| deploy.sh |', repository);
  await expectStale('| 脚本 |\n|-|\n| build |\n| db:up |\n| backup |\n| restore |', repository);
});

describe('make and just', () => {
  const MAKEFILE =
    'CC := gcc\nURL = http://a:1\n.PHONY: all\nall lint: dep\n\techo stray: $(CC) 5%\ndocs \\\n  site::\n';

  test('a target must be in the file', async () => {
    const text =
      '`make lint` `make site` `make tool` `⟦script-missing~Makefile has no target|make stray⟧` `⟦script-missing|make CC⟧` `just a`';
    await expectStale(text, { Makefile: MAKEFILE, ...touch('tool.c') });
    await expectStale('`just test` `just t` `just quiet` `⟦script-missing|just name⟧` `make a`', {
      justfile: 'name := "a:b"\nalias t := test\ntest filter="a" *rest: build\n  echo\n@quiet:\n  echo\n',
    });
  });

  test.each(['include a.mk', '-include a.mk', '%.o: %.c', 'test-%:', '$(TOOLS):', '.DEFAULT:', '.c.o:'])(
    'a Makefile with %j may have any target',
    (line) => expectStale('`make a`', { Makefile: `${MAKEFILE}${line}\n` }),
  );

  test.each(["import 'a.just'", 'mod a'])('so may a justfile with %j', (line) =>
    expectStale('`just a`', { Justfile: `${line}\nb:\n` }),
  );

  test('the fix is the nearest name, but only for a slip of the keyboard', () =>
    expectMended(
      '`make lintt`、`npm run biuld -- -x`、`npm run unbuild`',
      '`make lint`、`npm run build -- -x`、`npm run unbuild`',
      {
        ...REPOSITORY,
        Makefile: MAKEFILE,
      },
    ));
});
