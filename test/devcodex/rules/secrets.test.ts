import { describe, expect, test } from 'vitest';
import { masked } from '../../../server/src/devcodex/model/config/secrets';
import { expectFindings, expectFixed } from '../../support/findings';
import { workspace } from '../../support/workspace';
import { LITE, OWN, policies } from '../fixtures';

const CONFIG = `${OWN}/config.json`;
const LOCAL = `${OWN}/config.local.json`;

test('literal secrets are told from placeholders and near misses', () =>
  expectFindings({
    ...LITE,
    [CONFIG]: `{
      ⟦secret-in-config|"DB_PASS-WORD"⟧: "x", "deep": [{⟦secret-in-config|"client_secret"⟧: "x"}, ⟦secret-in-config|"redis://:pw@host"⟧],
      "aToken": "", "bToken": "***", "cToken": "$KEY", "dToken": "<yours>", "eToken": "{{key}}", "fToken": "env:KEY",
      "maxToken": 4096, "tokenEnv": "KEY", "url": "pg://app:\${PW}@host", "cdn": "https://host:8080/@scope/x", "ssh": "ssh://git@host:22",
      "noPassword": 0, "open": "mysql://root:@host/db"
    }`,
  }));

test('moving a secret keeps it, in a local file that is valid', () =>
  expectFixed(
    { ...LITE, [CONFIG]: '{"flags": {"apiKey": "k1", "on": true}, "token": "k2"}\n', [LOCAL]: '{"notes": "mine"}\n' },
    {
      [CONFIG]: '{"flags": {"on": true}}\n',
      [LOCAL]:
        '{"notes": "mine", "extensions": {"moved-from-config": {"description": "Secrets moved out of config.json", "config": {"flags.apiKey": "k1", "token": "k2"}}}}\n',
    },
    { unsafe: true },
  ));

test('secrets in a list each move, and so does one that is a key', () =>
  expectFixed(
    {
      ...LITE,
      [CONFIG]: '{"a": [{"token": "k1"}, {"token": "k2"}], "b": {"pg://u:k3@h": 1}}\n',
      [LOCAL]: '{"notes": ""}\n',
    },
    {
      [CONFIG]: '{"a": [{}, {}], "b": {}}\n',
      [LOCAL]:
        '{"notes": "", "extensions": {"moved-from-config": {"description": "Secrets moved out of config.json", "config": {"a.0.token": "k1", "a.1.token": "k2", "b.pg://u:k3@h": 1}}}}\n',
    },
    { unsafe: true },
  ));

test('a password of digits that was left unquoted is not shown', async () => {
  const ws = workspace({
    ...LITE,
    [LOCAL]: '{"connections": {"a": {"password": 902817, "options": {"maxToken": 4096}}}}',
  });
  const { stdout } = await ws.run('check');
  expect(stdout).toContain('"password": ***, "options": {"maxToken": 4096}');
  expect(stdout).not.toContain('902817');
  expect(masked({ password: 902817, maxToken: 4096 })).toEqual({ password: '***', maxToken: 4096 });
});

test('a secret stays where it is while the local file is broken', () => {
  const files = { [CONFIG]: '{"token": "k"}\n', [LOCAL]: '{"notes": \n' };
  return expectFixed({ ...LITE, ...files }, files, { unsafe: true });
});

describe('whether git ignores the local file', () => {
  const secret = (mark: boolean) =>
    `{"connections": {"a": {${mark ? '⟦local-secret-not-ignored|"token"⟧' : '"token"'}: "x", "password": "y"}}}`;
  const GIT = { '.git/HEAD': 'x\n' };
  test.each([
    ['no work tree', {}, false],
    ['nothing ignored', GIT, true],
    ['the folder', { ...GIT, '.gitignore': '.devcodex/\n', [`${OWN}/.gitignore`]: '!config.local.json\n' }, false],
    ['taken back in', { ...GIT, '.gitignore': '*.local.json\n', [`${OWN}/.gitignore`]: '!config.local.json\n' }, true],
    ['info/exclude', { '.git/info/exclude': 'config.local.json\n' }, false],
    [
      'a linked work tree',
      { '.git': 'gitdir: main/wt\n', 'main/wt/commondir': '..\n', 'main/info/exclude': '*.local.json\n' },
      false,
    ],
  ])('%s', (_, files, fires) => expectFindings({ ...LITE, ...files, [LOCAL]: secret(fires) }));
});

describe('no output shows a secret', () => {
  test.each([
    '{"mode": "pg://u:hunter2@h", "password": "hunter2", "pg://u:hunter2@h": 1}',
    policies('"autoAliases": ["pg://u:hunter2@h"], "concurrency": {"locks": {"pg://u:hunter2@h": 1}}'),
    '{"connections": {"a": {"password": "hunter2", "password": "hunter2", "port": "pg://u:hunter2@h"}}}',
    '{"pass\\u0077ord": "hunter2", "url": "pg:\\/\\/u:hunter2@h", "mode": 1}',
    '{"mode": 1, "url": "mysql://root:@hunter2@h"}',
    '{"mode": 1, "connectionString": "Server=db;Password=hunter2;"}',
    '{"password": "hunter2",}',
    '{"password": "hunter2',
    '{"password": "a"hunter2"}',
    '{"password": hunter2}',
    '{"password" "hunter2"}',
    "{password: 'hunter2'}",
    '{“password”：“hunter2”}',
    '{"password":\n  hunter2\n}',
    '{"a": 1 "url": "mongodb://app:hunter2',
    '{"a": 1} // password=hunter2',
    '[{"password": "hunter2"}]',
  ])('%j', async (text) => {
    const ws = workspace({ ...LITE, [CONFIG]: text, [LOCAL]: text, '.git/HEAD': '' });
    const formats = ['pretty', 'json', 'sarif', 'github'].map((format) => ['check', '--format', format]);
    for (const args of [...formats, ['config', '--local', '--truth'], ['config', '--local', '--json']]) {
      const { stdout, stderr } = await ws.run(...args);
      expect(stdout + stderr).toMatch(/config(\.local)?\.json/);
      expect(stdout + stderr).not.toContain('hunter2');
    }
  });
});
