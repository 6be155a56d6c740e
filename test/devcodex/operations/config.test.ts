import { expect, test } from 'vitest';
import { workspace } from '../../support/workspace';
import { API, BASE, LITE, OWN, policies, without, WORKSPACE } from '../fixtures';

const layered = (base: string, overlay: string, more = {}) =>
  workspace({ ...WORKSPACE, [`${BASE}/config.json`]: base, [`${API}/config.json`]: overlay, ...more });

test('objects merge, anything else replaces, and each leaf has its source', async () => {
  const ws = layered(
    '{"flags": {"a/b": 1, "list": [1], "kept": {"x": 1}, "gone": {"x": 1}},\n"__proto__": {"p": 1}}',
    '{"flags": {"a/b": 2, "list": [], "kept": {}, "gone": null}, "__proto__": {"q": 2}}',
  );
  const { effective, provenance, activeRoot } = JSON.parse((await ws.runIn('api', 'config', '--json')).stdout);
  expect(activeRoot).toBe('../.devcodex/api');
  expect(effective.flags).toEqual({ 'a/b': 2, list: [], kept: { x: 1 }, gone: null });
  expect(Object.getOwnPropertyDescriptor(effective, '__proto__')?.value).toEqual({ p: 1, q: 2 });
  expect(provenance['/flags/a~1b']).toEqual({
    source: 'project',
    file: `../${API}/config.json`,
    line: 1,
    overrides: { source: 'workspace', value: 1, file: `../${BASE}/config.json`, line: 1 },
  });
  expect(provenance['/__proto__/p']).toMatchObject({ source: 'workspace', line: 2, overrides: null });
  expect(provenance['/mode']).toEqual({ source: 'default', overrides: null });
});

test('faults are made harmless, and do not bring the base back', async () => {
  const overlay = `{"mode": null, "agent": "x", "extensions": {"devcodex": {
    "autoAliases": "@a", "taskRecovery": 1, "executionOptimization": {"mode": 1}, "git": {"branchPolicy": "trunk"},
    "concurrency": {"locks": {"additionalSingleWriterScopes": ["db", "db", "memory", 1]}}}}}`;
  const report = await layered('{"mode": "dev"}', overlay).json('config', '--project', 'api');
  expect(report.effective).toMatchObject({
    mode: 'prod',
    extensions: {
      devcodex: {
        autoAliases: [],
        taskRecovery: { hardLimitMiB: 512 },
        executionOptimization: { mode: 'full-only' },
        git: { branchPolicy: 'trunk' },
      },
    },
  });
  expect(report.effective).not.toHaveProperty('agent');
  expect(report.provenance['/mode']).toMatchObject({ source: 'fail-closed', overrides: { value: 'dev' } });
  expect(report.provenance['/extensions/devcodex/taskRecovery/hardLimitMiB'].source).toBe('fail-closed');
  expect(report.singleWriterScopes.slice(-2)).toEqual(['dangerous-operation', 'db']);
});

test('a project with no namespace folder reads the base, and missing files are listed', async () => {
  const ws = workspace({
    ...without(WORKSPACE, `${BASE}/03-代码风格.md`),
    [`${BASE}/config.json`]: policies('"autoAliases": []'),
  });
  const { profile } = await ws.json('config', '--project', 'web');
  expect(profile.files).toMatchObject({
    'README.md': { source: 'workspace', file: `${BASE}/README.md` },
    '03-代码风格.md': { source: 'missing' },
  });
  expect((await ws.run('config', '--project', 'web')).stdout).toMatch(
    /autoAliases = \[\] +workspace \(.*config\.json:4\)/,
  );
});

test('the local file is read only on request, and its secrets are masked in both layers', async () => {
  const local = (password: string) => `{"connections": {"main": {"password": "${password}"}}}`;
  const ws = layered('{}', '{}', {
    [`${BASE}/config.local.json`]: local('one'),
    [`${API}/config.local.json`]: local('two'),
  });
  const report = await ws.json('config', '--project', 'api', '--local');
  expect(report.local.effective).toEqual({ connections: { main: { password: '***' } } });
  expect(report.local.provenance['/connections/main/password'].overrides.value).toBe('***');
  ws.write({ [`${API}/config.local.json`]: '{' });
  expect((await ws.json('config', '--project', 'api')).local).toBeNull();
  expect((await ws.json('config', '--project', 'api', '--local')).error.code).toBe('PROFILE_CONFIG_INVALID');
  expect((await workspace(LITE).json('config', '--local')).local).toEqual({ effective: {}, provenance: {} });
});

test('a suppressed claim is an exception, and one with no authority is unverifiable', async () => {
  const text = '<!-- agent-contracts-disable-next-line devcodex/version-drift -->\n当前版本：1.0.0\n';
  const ws = workspace({ ...LITE, [`${OWN}/01-项目信息.md`]: text, 'package.json': '{"version": "2.0.0"}' });
  expect(await ws.json('config', '--truth')).toMatchObject({
    profileTrustState: 'aligned',
    truth: [
      {
        profileClaim: { line: 2, value: '1.0.0' },
        actualSources: ['package.json'],
        actual: '2.0.0',
        status: 'intentional-exception',
      },
    ],
  });
  ws.write({ [`${OWN}/config.json`]: '{"pluginVersion": "1.17.11"}' });
  expect((await ws.json('config', '--truth')).profileTrustState).toBe('partially-unverifiable');
});
