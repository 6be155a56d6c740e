import * as fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { hostCommand } from '../../../server/src/profile/runner/compile/hostCommand';
import { localStateOf } from '../../../server/src/profile/runner/compile/localArtifacts';
import { critic, CRITIC, profile, SYSTEM_ROOT, USER_ROOT } from './fixtures';

const OWN = '.agent-contracts/profiles';

afterEach(() => void vi.unstubAllEnvs());

describe('by ourselves', () => {
  const helper = `${USER_ROOT}/helper.ts`;
  const setUp = () => {
    const space = critic({ top: 'import "./helper";' }, { [helper]: 'globalThis.a = 1;' });
    return {
      ...space,
      compile: async () => (await space.json('profile', 'compile')).profiles[0],
      state: () => localStateOf(space.files(), space.root, space.path(CRITIC)),
    };
  };

  test('the artifact is ours alone, and goes stale with an import', async () => {
    const { compile, state, write, read, exists, run } = setUp();
    expect(state()).toBe('none');
    const first = await compile();
    expect(first).toMatchObject({
      ok: true,
      by: 'self',
      hostReady: false,
      artifact: expect.stringMatching(/^\.agent-contracts\/profiles\/\w{64}\.mjs$/),
    });
    expect([state(), read(`${OWN}/.gitignore`), exists(`${USER_ROOT}/.compiled`)]).toEqual(['fresh', '*\n', false]);
    write({ [helper]: 'globalThis.a = 2;' });
    expect(state()).toBe('stale');
    expect((await run('profile', 'compile')).stdout).toContain('NeuroBook still has to compile it');
    expect([state(), exists(first.artifact)]).toEqual(['fresh', false]);
  });

  test('a failure leaves the earlier artifact', async () => {
    const { compile, state, write, exists } = setUp();
    const { artifact } = await compile();
    write({ [helper]: '\nthrow new Error("broken");' });
    expect(await compile()).toMatchObject({
      ok: false,
      artifact: null,
      failure: { code: 'load-failed', file: helper, line: 2 },
    });
    expect([exists(artifact), state()]).toEqual([true, 'stale']);
  });

  test.each(['{"version": 1, "profiles": null', '\0\0', '{"version": 2, "profiles": {}}'])(
    'the manifest %j is replaced',
    async (text) => {
      const { compile, state, write } = setUp();
      write({ [`${OWN}/manifest.json`]: text });
      expect([state(), (await compile()).ok, state()]).toEqual(['none', true, 'fresh']);
    },
  );

  test('--host refuses without a host', async () => {
    expect((await setUp().json('profile', 'compile', '--host')).error.code).toBe('host-not-found');
  });
});

describe.skipIf(process.platform === 'win32')('by the host', () => {
  const PUBLISH = `
    const fs = require('fs'), root = '${USER_ROOT}', fileName = process.argv[2];
    const digest = (bytes) => require('crypto').createHash('sha256').update(bytes).digest('hex');
    fs.mkdirSync(root + '/.compiled/artifacts', {recursive: true});
    fs.writeFileSync(root + '/.compiled/artifacts/' + digest('') + '.mjs', '');
    const entry = {fileName, sourceSha256: digest(fs.readFileSync(root + '/' + fileName)), artifactSha: digest('')};
    fs.writeFileSync(root + '/.compiled/manifest.json', JSON.stringify({profiles: {critic: entry}}));`;
  const withHost = (script: string, others = {}) => {
    vi.stubEnv('BUN', process.execPath);
    // The profile would fail to load here, and only the host may be asked to.
    return critic(
      { top: 'throw new Error("needs the host");' },
      {
        'assets/workspace/.nbook/agent/bin/profile': script,
        'node_modules/.keep': '',
        'publish.cjs': PUBLISH,
        ...others,
      },
    );
  };

  test('its output is passed on, and its manifest read again', async () => {
    const { run, exists } = withHost('echo "已编译 $2"; "$BUN" publish.cjs "$2"');
    const { stdout, stderr } = await run('profile', 'compile', '--json');
    expect(JSON.parse(stdout).profiles).toMatchObject([
      { ok: true, by: 'host', hostReady: true, artifact: expect.stringContaining('.compiled/artifacts/') },
    ]);
    expect([stderr, exists(OWN)]).toEqual(['已编译 critic.profile.tsx\n', false]);
  });

  test.each([
    ['profile-sdk/index.ts', 'my novel'],
    ['server/agent/profiles/profile-dsl.ts', 'workspace/my novel'],
  ])('with %s, each argument arrives as it is', async (marker, project) => {
    const name = 'builtin/$(touch x) a.profile.tsx';
    const { json, read } = withHost('printf "%s\\n" "$@" > arguments', {
      [marker]: '',
      [`${SYSTEM_ROOT}/${name}`]: profile({ key: 'a' }),
      'workspace/my novel/project.yaml': '',
    });
    expect((await json('profile', 'compile', 'a', '--project', 'my novel')).profiles).toMatchObject([
      { ok: true, hostReady: false },
    ]);
    expect(read('arguments').trimEnd().split('\n')).toEqual(['compile', name, '--system', '--project', project]);
  });

  test('its failure is quoted, and a hang is ended', async () => {
    const failureOf = async (script: string, ...args: string[]) =>
      (await withHost(script).json('profile', 'compile', ...args)).profiles[0].failure;
    expect(await failureOf('echo "type error" >&2; exit 1')).toMatchObject({
      code: 'host-failed',
      message: expect.stringContaining('type error'),
    });
    expect((await failureOf('sleep 100', '--timeout', '0.2')).code).toBe('timeout');
  });

  test('it is not used with --no-host, without its packages or without Bun', async () => {
    const { json, path } = withHost('exit 0');
    const by = async (...args: string[]) => (await json('profile', 'compile', ...args)).profiles[0].by;
    expect([await by(), await by('--no-host')]).toEqual(['host', 'self']);
    fs.renameSync(path('node_modules'), path('moved'));
    expect(await by()).toBe('self');
    fs.renameSync(path('moved'), path('node_modules'));
    vi.stubEnv('BUN', '').stubEnv('PATH', path('nowhere'));
    expect(await by()).toBe('self');
  });
});

test('on Windows each argument is quoted, and one that a batch file would expand is refused', () => {
  const windows = { platform: 'win32', env: {} } as const;
  expect(hostCommand(['compile', 'a & b.profile.tsx'], windows)).toEqual({
    program: 'cmd.exe',
    args: ['/d', '/s', '/c', '""assets\\workspace\\.nbook\\agent\\bin\\profile.cmd" "compile" "a & b.profile.tsx""'],
  });
  for (const name of ['%PATH%', 'a"b', 'a^b', '!a!']) expect(hostCommand([name], windows)).toBeUndefined();
});
