import * as fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { hostCommand } from '../../../server/src/profile/runner/compile/hostCommand';
import { workspace } from '../../support/workspace';
import { critic, CRITIC, profile, SYSTEM_ROOT, USER_ROOT } from './fixtures';

afterEach(() => void vi.unstubAllEnvs());

const WRAPPER = 'assets/workspace/.nbook/agent/bin/profile';

/** Acts as the real compiler does. A profile's text says how it fails: `TYPE_ERROR`, or by what it throws. */
const COMPILER = `
  const fs = require('fs'), path = require('path'), target = process.argv[3];
  fs.appendFileSync('runs', target + '\\n');
  const root = process.env.NEURO_BOOK_STATE_ROOT + '/${USER_ROOT}', file = root + '/.compiled/manifest.json';
  const names = target === '--all' ? fs.readdirSync(root).filter((name) => name.includes('.profile.')) : [target];
  const read = (name) => fs.readFileSync(root + '/' + name, 'utf8');
  for (const name of names.filter((name) => read(name).includes('TYPE_ERROR'))) {
    console.error('\\x1b[96m' + path.relative('.', root + '/' + name) + '\\x1b[0m:2:7 - \\x1b[91merror\\x1b[0m TS2322: Wrong type.\\n\\n2 code\\n');
    process.exit(1);
  }
  const digest = (bytes) => require('crypto').createHash('sha256').update(bytes).digest('hex');
  fs.mkdirSync(root + '/.compiled/artifacts', {recursive: true});
  fs.writeFileSync(root + '/.compiled/artifacts/' + digest('') + '.mjs', '');
  const {profiles} = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file)) : {profiles: {}};
  for (const fileName of names) {
    const message = /new Error\\("(.*)"\\)/.exec(read(fileName))?.[1];
    profiles[fileName] = {fileName, sourceSha256: digest(read(fileName)), artifactSha: digest('')};
    if (!message) { console.log('- 键: ' + fileName + ' -> 产物'); continue; }
    Object.assign(profiles[fileName], {status: 'compile_failed', issues: [{message}]});
    console.log('- key: ' + fileName + ' -> compile_failed\\n  [compile_failed] ' + message);
    process.exitCode = 1;
  }
  fs.writeFileSync(file, JSON.stringify({profiles}));`;

const HOST = { [WRAPPER]: 'exec "$BUN" compiler.cjs "$@"', 'node_modules/.keep': '', 'compiler.cjs': COMPILER };

describe.skipIf(process.platform === 'win32')('by the host', () => {
  /** By key, line 2 of each profile. */
  const installed = (tops: Record<string, string>, others = {}, root = USER_ROOT) => {
    vi.stubEnv('BUN', process.execPath);
    const profiles = Object.entries(tops).map(([key, top]) => [`${root}/${key}.profile.tsx`, profile({ key, top })]);
    const space = workspace({ ...HOST, ...Object.fromEntries(profiles), ...others });
    return {
      ...space,
      compile: async (...args: string[]) => (await space.json('profile', 'compile', ...args)).profiles,
      runs: () => (space.exists('runs') ? space.read('runs').trimEnd().split('\n') : []),
    };
  };
  const withScript = (script: string, others = {}) => installed({ critic: '' }, { [WRAPPER]: script, ...others });

  test('its output is passed on, its manifest read again, and we do not run the profile', async () => {
    const { run, exists } = installed({ critic: 'process.exit(3);' });
    const { stdout, stderr } = await run('profile', 'compile', '--json');
    expect(JSON.parse(stdout).profiles).toMatchObject([
      { ok: true, by: 'host', hostReady: true, artifact: expect.stringContaining('.compiled/artifacts/') },
    ]);
    expect([stderr, exists('.agent-contracts')]).toEqual(['- 键: critic.profile.tsx -> 产物\n', false]);
  });

  test('a profile that was stale is not called so once it is compiled', async () => {
    const { compile, write, read } = installed({ critic: '' });
    await compile();
    write({ [CRITIC]: `${read(CRITIC)}// changed\n` });
    expect((await compile())[0].diagnostics.map(({ rule }) => rule)).not.toContain('profile/compile-stale');
  });

  test('a run that leaves the profile unloaded has failed', async () => {
    expect(await withScript('exit 0').compile()).toMatchObject([
      {
        ok: false,
        hostReady: false,
        failure: { code: 'host-failed', message: expect.stringContaining('did not load') },
      },
    ]);
  });

  test('a whole root shares one run, and a part of it does not', async () => {
    const { compile, runs } = installed({ a: '', b: 'throw new Error("boom");', c: '' });
    expect(await compile()).toMatchObject([
      { ok: true },
      { ok: false, failure: { code: 'host-failed', message: 'boom', line: 2 } },
      { ok: true },
    ]);
    await compile('a', 'c');
    expect(runs()).toEqual(['--all', 'a.profile.tsx', 'c.profile.tsx']);
  });

  test('a type error stands once, plain and on its line, and the others go on', async () => {
    const { run, compile, runs } = installed({ a: '', b: '// TYPE_ERROR', c: '' });
    await compile('a');
    const { stdout, stderr } = await run('profile', 'compile');
    expect(stdout).toContain(`${USER_ROOT}/b.profile.tsx:2: TS2322: Wrong type. [host-failed]`);
    expect([stdout.includes('2 of 3 ok'), stderr.includes('TS2322')]).toEqual([true, false]);
    expect(runs()).toEqual(['a.profile.tsx', '--all', 'c.profile.tsx']);
  });

  test('an import that the host refuses fails at once, and spoils no other profile', async () => {
    const { compile, runs } = installed({ a: '', b: 'import "zod";' }, { 'profile-sdk/index.ts': '' });
    expect(await compile()).toMatchObject([{ ok: true }, { ok: false, failure: { line: 2 } }]);
    expect(runs()).toEqual(['a.profile.tsx']);
    expect(await compile('b', '--no-host')).toMatchObject([{ ok: false }]);
  });

  test("an installation's data and its own Bun are found with no setting", async () => {
    const { compile, path, write } = installed({ critic: '' }, {}, `data/${USER_ROOT}`);
    vi.stubEnv('BUN', '').stubEnv('PATH', '/nowhere');
    write({ '.runtime/bin/bun': `#!/bin/sh\nexec "${process.execPath}" "$@"\n` });
    fs.chmodSync(path('.runtime/bin/bun'), 0o755);
    expect(await compile()).toMatchObject([{ ok: true, by: 'host', hostReady: true }]);
  });

  test("a project's own profile is not handed to a host that would compile others", async () => {
    const { compile, runs } = installed({ critic: '' }, {}, 'workspace/novel/.nbook/agent/profiles');
    expect([await compile(), runs()]).toMatchObject([[{ ok: true, by: 'self' }], []]);
  });

  test.each([
    ['profile-sdk/index.ts', 'my novel'],
    ['server/agent/profiles/profile-dsl.ts', 'workspace/my novel'],
  ])('with %s, each argument arrives as it is', async (marker, project) => {
    const name = 'builtin/$(touch x) a.profile.tsx';
    const { compile, read } = withScript('printf "%s\\n" "$@" > arguments', {
      [marker]: '',
      [`${SYSTEM_ROOT}/${name}`]: profile({ key: 'a' }),
      'workspace/my novel/project.yaml': '',
    });
    await compile('a', '--project', 'my novel');
    expect(read('arguments').trimEnd().split('\n')).toEqual(['compile', name, '--system', '--project', project]);
  });

  test('any other failure is quoted, and a hang is ended', async () => {
    const [failed] = await withScript('echo "no database" >&2; exit 1').compile();
    expect(failed.failure).toMatchObject({ code: 'host-failed', message: expect.stringContaining('no database') });
    expect((await withScript('sleep 100').compile('--timeout', '0.2'))[0].failure.code).toBe('timeout');
  });

  test('it is not used with --no-host, without its packages or without Bun', async () => {
    const { compile, path } = withScript('exit 0');
    const by = async (...args: string[]) => (await compile(...args))[0].by;
    expect([await by(), await by('--no-host')]).toEqual(['host', 'self']);
    fs.renameSync(path('node_modules'), path('moved'));
    expect(await by()).toBe('self');
    fs.renameSync(path('moved'), path('node_modules'));
    vi.stubEnv('BUN', '').stubEnv('PATH', path('nowhere'));
    expect(await by()).toBe('self');
  });
});

test("a name that the host's SDK lacks fails a check on its line", async () => {
  const { json, write, read } = critic({}, { 'profile-sdk/index.ts': 'export * from "./names";' });
  const names = /\{(.*?)\}/.exec(read(CRITIC))![1].split(',');
  const failureWith = async (exported: string[]) => {
    write({ 'profile-sdk/names.ts': exported.map((name) => `export const ${name} = 1;`).join('\n') });
    return (await json('profile', 'check')).profiles[0].failure;
  };
  expect(await failureWith(names)).toBeNull();
  expect(await failureWith(names.slice(0, -1))).toMatchObject({
    code: 'build-failed',
    line: 1,
    message: expect.stringContaining('does not export FileChangeNotice'),
  });
});

test.each(['', 'import {Gone} from "nbook/server/agent/profiles/profile-dsl"; Gone();'])(
  'a preview of the older contract says so, with %j',
  async (top) => {
    const { preview, write, read } = critic({ top });
    write({ [CRITIC]: read(CRITIC).replace('initialSchema', 'inputSchema') });
    expect((await preview()).error.message).toContain('older contract');
  },
);

test('on Windows each argument is quoted, and one that a batch file would expand is refused', () => {
  const windows = { platform: 'win32', env: {} } as const;
  expect(hostCommand('bin/profile.cmd', ['compile', 'a & b.profile.tsx'], windows)).toEqual({
    program: 'cmd.exe',
    args: ['/d', '/s', '/c', '""bin\\profile.cmd" "compile" "a & b.profile.tsx""'],
  });
  for (const name of ['%PATH%', 'a"b', 'a^b', '!a!'])
    expect(hostCommand('profile.cmd', [name], windows)).toBeUndefined();
});
