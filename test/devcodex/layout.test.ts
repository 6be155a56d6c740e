import { describe, expect, test } from 'vitest';
import { Refusal } from '../../server/src/core/errors';
import { determineProject } from '../../server/src/devcodex/model/layout/determine';
import { knownProjects } from '../../server/src/devcodex/model/layout/projects';
import { checkInMemory, expectFindings, expectFixed } from '../support/findings';
import { MEMORY_ROOT, memoryWorkspace } from '../support/memoryDisk';
import { API, BASE, lite, LITE, MARKER, readme, WORKSPACE } from './fixtures';

const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '{}']));

function determined(fixture, request = {}, cwd = '.') {
  const memory = memoryWorkspace(fixture);
  try {
    return determineProject(memory.files(), memory.path(cwd), request).name;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [error.code, error.details.candidates];
  }
}

test('known projects are physical ones and valid namespace folders', () => {
  const files = memoryWorkspace({
    ...MARKER,
    ...empty('api/package.json', 'api/inner/package.json', 'a/b/c/go.mod', 'a/b/d/e/go.mod', 'apps/package.json'),
    ...empty('x/y/packages/libs/deep/Cargo.toml', 'docs/package.json', 'docs/site/package.json', 'repo/.git/HEAD'),
    ...empty('node_modules/p/package.json', 'dist/package.json', '.hidden/package.json'),
    ...empty('.devcodex/gone/profile/config.json', '.devcodex/g/workspace/profile/config.json'),
    ...empty(
      '.devcodex/Reports/profile/config.json',
      '.devcodex/g/data/profile/config.json',
      '.devcodex/a b/profile/config.json',
    ),
  }).files();
  expect(knownProjects(files, MEMORY_ROOT)).toEqual([
    'a/b/c',
    'api',
    'docs/site',
    'g/workspace',
    'gone',
    'repo',
    'x/y/packages/libs/deep',
  ]);
});

describe('the project of a workspace', () => {
  const MONO = {
    ...MARKER,
    ...empty('api/package.json', 'apps/web/package.json', 'libs/web/package.json', 'apps/admin/package.json'),
  };
  const ALL = ['api', 'apps/admin', 'apps/web', 'libs/web'];
  const REQUIRED = ['PROJECT_REQUIRED', ALL];

  test.each([
    ['apps/web', 'apps/web'],
    ['ADMIN', 'apps/admin'],
    ['Monorepo', '__workspace__'],
    ['web', ['PROFILE_TARGET_AMBIGUOUS', ['apps/web', 'libs/web']]],
    ['../api', ['PROJECT_NAMESPACE_INVALID', ALL]],
    ['reports', ['PROJECT_NAMESPACE_INVALID', ALL]],
    ['billing', ['PROFILE_TARGET_NOT_FOUND', ALL]],
  ])('--project %s', (project, wanted) => expect(determined(MONO, { project })).toEqual(wanted));

  test.each([
    ['看看api项目的配置', 'api'],
    ['修复 admin 里的问题', 'apps/admin'],
    ['Fix the bug in API.', 'api'],
    ['edit apps/web/src/main.ts', 'apps/web'],
    ['scan the workspace for api', 'api'],
    ['扫描所有项目', '__workspace__'],
    ['in api, and for admin', ['PROFILE_TARGET_AMBIGUOUS', ['api', 'apps/admin']]],
    ['the api is slow', REQUIRED],
    ['in api-docs, within api, or rapi/', REQUIRED],
    ['不要扫描全工作区', REQUIRED],
    ["don't process the workspace", REQUIRED],
    ['edit pnpm-workspace.yaml', REQUIRED],
  ])('the prompt "%s"', (prompt, wanted) => expect(determined(MONO, { prompt })).toEqual(wanted));

  test('the working directory decides, and a single candidate does not', () => {
    expect(determined(MONO, {}, 'apps/web/src')).toBe('apps/web');
    expect(determined(MONO, {}, '.devcodex/api/profile')).toBe('api');
    expect(determined({ ...MARKER, ...empty('api/package.json') })).toEqual(['PROJECT_REQUIRED', ['api']]);
    expect(determined({ ...MARKER, ...empty('package.json') })).toBe('__workspace__');
  });
});

test('in the default layout it is the nearest profile, or else a named subfolder', () => {
  expect(determined(LITE, {}, 'src/deep')).toBe('work');
  expect(determined(LITE, { project: '.' })).toBe('work');
  expect(determined(LITE, { project: 'other' })).toEqual(['PROFILE_TARGET_NOT_FOUND', ['work']]);
  const below = lite('订单/.devcodex/profile');
  expect(determined(below)).toEqual(['PROJECT_REQUIRED', ['订单']]);
  expect(determined(below, { project: '订单' })).toBe('订单');
  expect(determined(empty('package.json'))).toEqual(['PROFILE_MISSING', []]);
});

describe('folders that DevCodex does not read', () => {
  const FAULTY = { [`${API}/config.json`]: '{"mode": 1}\n' };

  test('a faulty marker hides the base and the projects', async () => {
    await expectFindings({
      ...WORKSPACE,
      ...FAULTY,
      '.devcodex/layout.json': '{⟦layout-invalid|"mode"⟧: "Workspace"}\n',
    });
    await expectFindings({ ...WORKSPACE, ...FAULTY, '.devcodex/layout.json': '⟦layout-invalid⟧[]\n' });
    await expectFindings({
      ...WORKSPACE,
      ...FAULTY,
      '.devcodex/layout.json': '{"mode": "workspace-namespace",⟦json-invalid⟧}\n',
    });
    await expectFindings({
      ...WORKSPACE,
      '.devcodex/layout.json': '{"mode": " workspace-namespace ", "workspaceDir": "x"}\n',
    });
  });

  test('each gets one finding, on its head', async () => {
    await expectFindings({
      [`${API}/01-项目信息.md`]: '# x\n',
      [`${API}/config.json`]: '⟦profile-unreachable⟧{"mode": 1}\n',
    });
    await expectFindings({ ...WORKSPACE, '.devcodex/profile/README.md': `⟦profile-unreachable⟧${readme()}` });
    await expectFindings({ ...WORKSPACE, '.devcodex/订单/profile/config.json': '⟦namespace-invalid⟧{"mode": 1}\n' });
    await expectFindings({ ...WORKSPACE, '.devcodex/gone/profile/config.json': '⟦namespace-orphan⟧{}\n' });
  });

  test('reserved folders, subfolders and other config.json files are not ours', async () => {
    const names = ['.devcodex/reports/profile', `${BASE}/notes`, '.devcodex/workspace/x/profile', 'api'];
    await expectFindings({ ...WORKSPACE, ...Object.fromEntries(names.map((name) => [`${name}/config.json`, '{'])) });
  });

  test.each(['.devcodex/profile', 'api/.devcodex/profile'])('no fix creates a marker that hides %s', async (folder) => {
    const { diagnostics } = await checkInMemory({ ...lite(folder), '.devcodex/backup/profile/README.md': readme() });
    expect(diagnostics).toMatchObject([{ rule: 'devcodex/profile-unreachable', fixes: [] }]);
  });

  test('a marker gains its mode', () =>
    expectFixed(
      { '.devcodex/layout.json': '{\n  "version": 1\n}\n' },
      { '.devcodex/layout.json': '{\n  "version": 1,\n  "mode": "workspace-namespace"\n}\n' },
      { unsafe: true },
    ));
});
