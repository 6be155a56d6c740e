import { describe, expect, test } from 'vitest';
import { checkInMemory, expectFindings, expectFixed } from '../../support/findings';
import {
  API,
  BASE,
  LITE,
  MARKER,
  OWN,
  policies,
  readme,
  standard,
  STANDARD,
  WEB,
  without,
  WORKSPACE,
} from '../fixtures';

const README = `${OWN}/README.md`;
const INFO = `${OWN}/01-项目信息.md`;
const catalog = (...rows: string[]) =>
  `\n| 文件 | 说明 | 必须 |\n| --- | --- | --- |\n${rows.map((row) => `| ${row} |\n`).join('')}`;

describe('the tier', () => {
  test('the first name of a declaration counts, and bare names only without one', async () => {
    await expectFindings({
      ...LITE,
      [README]: 'PROFILE TIER: profile-lite, later profile-standard\n',
      [INFO]: '也许升级到 profile-closed-loop。\n',
    });
    await expectFindings({
      ...LITE,
      [README]: 'profile-lite\n',
      [INFO]: '⟦tier-invalid|profile-standard⟧ 或 profile-closed-loop\n',
    });
  });

  test("an own declaration wins over the base's", () =>
    expectFindings({
      ...WORKSPACE,
      [`${BASE}/02-架构约束.md`]: 'Profile档位 profile-lite\n',
      [`${API}/01-项目信息.md`]:
        'Profile 档位：⟦file-missing⟧⟦file-missing⟧⟦inventory-source-missing⟧profile-standard\n',
    }));

  test('an unknown name is an error, and no name a note', async () => {
    await expectFindings(
      { ...LITE, [README]: '> Profile 档位：`⟦tier-invalid|profile-full⟧`。\n' },
      { also: ['tier-missing'] },
    );
    await expectFindings({ ...LITE, [README]: '⟦tier-missing⟧# Profile\n\nProfile 档位见 profile-guide。\n' });
    await expectFixed({ ...LITE, [README]: '# Profile\n' }, { [README]: readme() }, { unsafe: true });
  });

  test('the lifecycle classes may be spread over files, in English', () =>
    expectFindings({
      ...STANDARD,
      [README]: readme('profile-closed-loop', 'Stable-baseline, Living Documents\n'),
      [`${OWN}/07-用户文档与契约规范.md`]: 'conditional-required / local docs\n',
    }));
});

describe('the catalog', () => {
  test('rows name files by link or text, and optional ones need no file', () =>
    expectFindings({
      ...LITE,
      [README]: readme(
        'profile-lite',
        catalog(
          '[部署](./08-%E9%83%A8%E7%BD%B2.md) | x | 是',
          '**`my_notes.md`** | x | ✅',
          '09.md | x | N/A',
          '10.md | x | ',
          '`08-*.md` | x | 是',
          'a/b.md | x | 是',
          '⟦file-missing|11.md⟧ | x | 是',
        ),
      ),
      [`${OWN}/08-部署.md`]: '',
      [`${OWN}/my_notes.md`]: '',
      [`${OWN}/04-测试规范.md`]: '⟦file-uncatalogued⟧# 测试\n',
    }));

  test('either name of 05 will do, and both missing are one finding', async () => {
    const rest = without(STANDARD, `${OWN}/05-发布规范.md`);
    await expectFindings({
      ...rest,
      [README]: readme('profile-standard', catalog('05-发布规范.md | x | 是')),
      [`${OWN}/05-交付发布规范.md`]: '',
    });
    await expectFindings({
      ...rest,
      [README]: readme('⟦file-missing|profile-standard⟧', catalog('05-交付发布规范.md | x | 是')),
    });
  });

  test("both READMEs count, and the project's row wins", () =>
    expectFindings({
      ...WORKSPACE,
      [`${BASE}/README.md`]: readme('profile-lite', catalog('⟦file-missing|08.md⟧ | x | 是', '09.md | x | 按需')),
      [`${BASE}/stray.md`]: '⟦file-uncatalogued⟧',
      [`${API}/README.md`]: readme('profile-lite', catalog('08.md | x | 可选')),
      [`${API}/09.md`]: '',
      [`${WEB}/08.md`]: '',
    }));

  test('a base with no README only serves its projects', () =>
    expectFindings({
      ...without(WORKSPACE, `${BASE}/README.md`),
      [`${API}/README.md`]: readme(),
      [`${WEB}/config.json`]: '⟦file-missing⟧{}',
    }));

  test('a file that the base lacks too is created there, and no stub hides it', async () => {
    const fixture = { ...without(WORKSPACE, `${BASE}/03-代码风格.md`), [`${API}/config.json`]: '{}\n' };
    const { run, writer, content, path } = await checkInMemory(fixture);
    await run.fix(writer, { unsafe: true });
    expect([BASE, API].map((folder) => content.has(path(`${folder}/03-代码风格.md`)))).toEqual([true, false]);
    expect(run.diagnostics()).toEqual([]);
  });

  test('fixes add rows, and create files that are themselves clean', async () => {
    const strays = { [`${OWN}/08-部署.md`]: '', [`${OWN}/笔记.md`]: '' };
    const listed = readme('profile-lite', catalog('`08-部署.md` | 部署 | 按需', '`笔记.md` | 笔记 | 按需'));
    await expectFixed({ ...LITE, ...strays }, { [README]: listed }, { unsafe: true });
    await expectFixed(
      { ...MARKER, [`${BASE}/config.json`]: '{}\n' },
      { [`${BASE}/README.md`]: readme(), [`${BASE}/03-代码风格.md`]: '# 代码风格\n' },
      { unsafe: true },
    );
  });
});

describe('a finding in the base that several projects share is reported once', () => {
  test('a file beyond their different tiers', () =>
    expectFindings({
      ...WORKSPACE,
      ...standard(BASE),
      [`${BASE}/README.md`]: readme(
        'profile-closed-loop',
        catalog('04-测试规范.md | x | 是', '05-发布规范.md | x | 是', '06-功能清单.md | x | 是'),
      ),
      [`${BASE}/07-用户文档与契约规范.md`]: '⟦file-uncatalogued⟧稳定基线、活文档、条件 / 本地文档\n',
      [`${API}/README.md`]: readme('profile-lite'),
      [`${WEB}/README.md`]: readme('profile-standard'),
    }));

  test('a setting whose explanation they replace', () =>
    expectFindings({
      ...WORKSPACE,
      [`${BASE}/README.md`]: readme('profile-lite', '并发策略：串行。\n'),
      [`${BASE}/config.json`]: policies('⟦config-undocumented⟧"concurrency": { "mode": "serial" }'),
      [`${API}/README.md`]: readme(),
      [`${WEB}/README.md`]: readme(),
    }));
});
