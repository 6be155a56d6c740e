import { describe, test } from 'vitest';
import { expectFindings, expectFixed } from '../../support/findings';
import { API, BASE, LITE, OWN, policies, readme, WEB, without, WORKSPACE } from '../fixtures';

const CONFIG = `${OWN}/config.json`;
const LOCAL = `${OWN}/config.local.json`;
const config = (text: string) => ({ ...LITE, [CONFIG]: text });
const layers = (base: string, overlay: string) => ({
  ...WORKSPACE,
  [`${BASE}/config.json`]: base,
  [`${API}/config.json`]: overlay,
});
const fixes = (before: string, after: string, unsafe = true) =>
  expectFixed(config(before), { [CONFIG]: after }, { unsafe });

describe('syntax', () => {
  test.each([
    '⟦json-invalid⟧',
    '{\n  "mode": "dev"⟦json-invalid|,\n}⟧\n',
    '⟦json-invalid|[1]⟧\n',
    '{\n  "mode": "x",\n  ⟦json-invalid|// why⟧\n  "mode": 1\n}\n',
    '{"mode"⟦json-invalid⟧："dev"}\n',
  ])('%j gets one finding', (text) => expectFindings(config(text)));

  test('a broken layer hides no other project', () =>
    expectFindings({
      ...layers('{⟦json-invalid⟧', '{⟦config-value|"mode"⟧: "x"}'),
      [`${WEB}/config.json`]: '{⟦config-type|"agent"⟧: null}',
    }));

  test('only the last of a repeated key is judged', () =>
    expectFindings(
      config('{"mode": "x", ⟦json-duplicate-key|"mode"⟧: "dev", "flags": [{"a": 1, ⟦json-duplicate-key|"a"⟧: 2}]}'),
    ));

  test('comments and trailing commas go, and strings stay', () =>
    fixes(
      '// head\n{\n  // why\n  "url": "a//b,}", /* x */\n  "list": [1, /* y */ ], // z\n}\n',
      '{\n  "url": "a//b,}",\n  "list": [1 ]\n}\n',
    ));
});

describe('keys and values', () => {
  test('open objects take anything', () =>
    expectFindings(
      config(
        '{"$schema": "x", "git": {}, "__proto__": {"mode": 1}, "constructor": 1, "extensions": {"git": 1, "acme": {"mode": 1}}}',
      ),
    ));

  test.each([
    '⟦config-type|"concurrency"⟧: null',
    '"concurrency": {"readOnly": {⟦config-type|"maxParallel"⟧: 2.5}, "validation": {⟦config-value|"maxParallel"⟧: 0}}',
    '"concurrency": {⟦config-unknown-key|"lanes"⟧: {"write": 1}, "readOnly": {⟦concurrency-weakened|"allowWrites"⟧: true}}',
    '"concurrency": {"locks": {"additionalSingleWriterScopes": ["a-1", ⟦config-value|"a-1"⟧, ⟦config-value|"memory"⟧, ⟦config-value|"a--b"⟧, ⟦config-type|7⟧]}}',
    `"autoAliases": [⟦alias-invalid|" @a"⟧, "@a", ⟦alias-duplicate|"@A"⟧, ⟦alias-invalid|"@AUTO"⟧, ⟦alias-invalid|"@auto"⟧, "@${'b'.repeat(64)}", ⟦alias-invalid|"@${'b'.repeat(65)}"⟧]`,
    '⟦config-value|"workflowCompletion"⟧: {}',
    '"git": {⟦git-policy-unknown|"branchPolicy"⟧: "trunk", "collaborationMode": "solo", ⟦config-type|"worktreePolicy"⟧: 1}',
    '"git": {⟦config-type|"sharedActionsRequireExplicitAuthorization"⟧: "false", "collaborationMode": "solo"}',
    '"taskRecovery": {⟦config-value|"hardLimitMiB"⟧: 511}, "workflowRouting": {⟦config-type|"showPlan"⟧: "yes"}',
  ])('%s', (members) => expectFindings(config(policies(members))));

  test('safe fixes change only what was meant', async () => {
    await fixes('{"mode": "DEV", "agent": "claude"}\n', '{"mode": "dev", "agent": "claude"}\n', false);
    await fixes(
      policies('"autoAliases": [\n"@a" ,\n"@A",\n"@a",\n"b"\n]'),
      policies('"autoAliases": [\n"@a",\n"b"\n]'),
      false,
    );
  });

  test('misplaced policies move into one extensions.devcodex', async () => {
    await fixes(
      '{"autoAliases": [], "mode": "dev", "taskRecovery": {}}\n',
      '{"mode": "dev", "extensions": {"devcodex": {"autoAliases": [], "taskRecovery": {}}}}\n',
    );
    await fixes(
      '{\n\t"extensions": {\n\t\t"autoAliases": []\n\t}\n}\n',
      '{\n\t"extensions": {\n\t\t"devcodex": {\n\t\t\t"autoAliases": []\n\t\t}\n\t}\n}\n',
    );
  });

  test('no fix hides or drops a value', async () => {
    const taken =
      '{"Mode": "dev", "mode": "prod", "autoAliases": [], "extensions": {"devcodex": {"autoAliases": []}}}\n';
    await fixes(taken, taken);
    await fixes('{"Mode": "dev", "MODE": "prod"}\n', '{"mode": "dev", "MODE": "prod"}\n');
  });
});

describe('layers', () => {
  const git = (members: string) => policies(`"git": {${members}}`);

  test('a solo project is reported at its own key, and a fault of the base once', async () => {
    await expectFindings(
      layers(git('"collaborationMode": "solo"'), git('⟦git-solo-branch-policy|"branchPolicy"⟧: "no-auto-branch"')),
    );
    const inBase = layers(
      git('⟦git-solo-branch-policy|"collaborationMode"⟧: "solo", "branchPolicy": "no-auto-branch"'),
      '{}',
    );
    await expectFindings({ ...inBase, [`${WEB}/config.json`]: '{}' });
    await expectFindings({ ...without(inBase, `${BASE}/README.md`), [`${API}/README.md`]: readme() });
  });

  test('an old release drops what the overlay leaves out', async () => {
    const base = (version: string) =>
      `{"pluginVersion": "${version}", "extensions": {"devcodex": {"git": {"collaborationMode": "team", "worktreePolicy": "explicit-only"}}}}`;
    const overlay = '{"extensions": {⟦overlay-shallow-merge|"devcodex"⟧: {"git": {"collaborationMode": "solo"}}}}\n';
    await expectFindings(layers(base('1.9.20'), overlay));
    await expectFindings(layers(base('1.17.12'), git('')));
    await expectFindings(layers(base('1.17.11'), '{"mode": "dev"}'));
    const whole =
      '{"extensions": {"devcodex": {"git": {"collaborationMode": "solo", "worktreePolicy": "explicit-only"}}}}\n';
    await expectFixed(layers(base('1.17.11'), overlay), { [`${API}/config.json`]: whole }, { unsafe: true });
  });

  test('an empty list drops every valid lock scope of the base', () => {
    const locks = (items: string) => policies(`"concurrency": {"locks": {"additionalSingleWriterScopes": [${items}]}}`);
    return expectFixed(
      layers(locks('"db", "Bad"'), locks('')),
      { [`${API}/config.json`]: locks('"db"') },
      { unsafe: true },
    );
  });

  test('settings are documented in either language', async () => {
    const files = {
      ...config(policies('⟦config-undocumented|"autoAliases"⟧: ["@a"], "concurrency": {}')),
      [LOCAL]: '⟦config-undocumented⟧{}',
    };
    await expectFindings({ ...files, [`${OWN}/01-项目信息.md`]: '并发策略\n' });
    await expectFindings(config(policies('"autoAliases": []')), { also: ['config-undocumented'] });
  });
});

describe('the local file', () => {
  test.each([
    '{"notes": ["a", ⟦config-type|1⟧], ⟦local-reserved-key|"agent"⟧: 1, ⟦config-unknown-key|"autoAliases"⟧: []}',
    '{"connections": {⟦config-type|"a"⟧: "x", "b": {⟦config-type|"port"⟧: "5432", ⟦config-unknown-key|"url"⟧: "x", "options": {"any": 1}}}}',
    '{"extensions": {⟦local-extension-invalid|"Bad_Name"⟧: {"description": " "}, "a.b": {⟦config-type|"description"⟧: 1, "config": {}}}}',
    '{"extensions": {"a": {"description": "x", "refs": {"secretRef": "x", "keyEnv": "K", ⟦local-extension-invalid|"key"⟧: "K"}}}}',
  ])('%s', (text) => expectFindings({ ...LITE, [LOCAL]: text }));
});

test('a key is renamed only to one that can take its value', () => {
  const local = (port: string) => ({
    [`${OWN}/config.local.json`]: `{"connections": {"a": {"url": "redis://host", "${port}": 6379}}}\n`,
  });
  return expectFixed({ ...LITE, ...local('prot') }, local('port'), { unsafe: true });
});
