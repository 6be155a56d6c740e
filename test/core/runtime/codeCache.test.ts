import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLI, workspace } from '../../support/workspace';

const CSF = { 'cos-context.md': '## §收件箱\n\n<!-- @MSG:1 -->\nassign-Dev→CoS / 导出\n内容：分页。\n' };
const PROFILE = { 'critic.profile.tsx': 'import {System} from "nbook/profile-sdk";\nexport default <System>;\n' };

/** Notes each file that the process reads, which is how our bundles are loaded. */
const SPY = `const fs = require('node:fs');
const read = fs.readFileSync;
fs.readFileSync = (file, ...rest) => (fs.writeSync(2, file + '\\n'), read(file, ...rest));`;

function setUp(fixture: Record<string, string> = CSF) {
  const { root, path, write } = workspace({ ...fixture, 'spy.cjs': SPY });
  const folder = path('../cache');
  const run = (env: NodeJS.ProcessEnv = {}, flags: string[] = []) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [...flags, CLI, 'check', '--json'], {
      cwd: root,
      env: { ...process.env, AGENT_CONTRACTS_CACHE: folder, ...env },
      encoding: 'utf8',
    });
    return { status, stderr, rules: JSON.parse(stdout).diagnostics.map(({ rule }) => rule) };
  };
  const cacheFile = () => `${folder}/${fs.readdirSync(folder)[0]}`;
  return { folder, path, write, run, cacheFile };
}

const ANSWER = { status: 1, stderr: '', rules: ['csf/sentinel-unclosed'] };
/** A cache is written beside the old one and renamed, so a new one is another file. */
const identityOf = (file: string) => fs.statSync(file).ino;

describe('the code cache', () => {
  test('is written by the first run, and kept by the next', () => {
    const { run, cacheFile } = setUp();
    expect(run()).toEqual(ANSWER);
    const first = identityOf(cacheFile());
    expect(run()).toEqual(ANSWER);
    expect(identityOf(cacheFile())).toBe(first);
  });

  test('grows once, when another family is first checked', () => {
    const { run, cacheFile, write } = setUp();
    run();
    const first = identityOf(cacheFile());
    write({ '.devcodex/profile/config.json': '{}' });
    run();
    const grown = identityOf(cacheFile());
    expect(grown).not.toBe(first);
    run();
    expect(identityOf(cacheFile())).toBe(grown);
  });

  test.each<[string, (bytes: Buffer) => Buffer]>([
    ['empty', () => Buffer.alloc(0)],
    ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
    ['all zeros', (bytes) => bytes.fill(0)],
    ['overwritten behind its header', (bytes) => bytes.fill(0xa5, 4096, 65_536)],
    ['wrong in one bit', (bytes) => bytes.fill(bytes[100_000] ^ 1, 100_000, 100_001)],
  ])('is ignored and replaced when it is %s', (_, damage) => {
    const { run, cacheFile } = setUp();
    run();
    fs.writeFileSync(cacheFile(), damage(fs.readFileSync(cacheFile())));
    const damaged = identityOf(cacheFile());
    expect(run()).toEqual(ANSWER);
    expect(identityOf(cacheFile())).not.toBe(damaged);
  });

  test('is ignored and replaced when another version of V8 made it', () => {
    const { run, cacheFile } = setUp();
    run();
    const bytes = fs.readFileSync(cacheFile());
    // V8 keeps a hash of its version in the second word, behind our header. Both copies change, so the file is not damaged.
    for (const copy of [0, bytes.length / 2]) bytes[copy + 256 + 4] ^= 0xff;
    fs.writeFileSync(cacheFile(), bytes);
    const foreign = identityOf(cacheFile());
    expect(run()).toEqual(ANSWER);
    expect(identityOf(cacheFile())).not.toBe(foreign);
  });

  test('of another build is never read', () => {
    const { run, cacheFile, folder } = setUp();
    run();
    fs.renameSync(cacheFile(), cacheFile().replace(/main-[0-9a-f]{16}/, 'main-0123456789abcdef'));
    const { stderr, rules } = run({}, ['--require', './spy.cjs']);
    expect(rules).toEqual(ANSWER.rules);
    expect(stderr).not.toContain('0123456789abcdef');
    expect(fs.readdirSync(folder)).toHaveLength(2);
  });

  test('is done without when its folder cannot be made', () => {
    const { run, path } = setUp();
    expect(run({ AGENT_CONTRACTS_CACHE: path('cos-context.md/cache') })).toEqual(ANSWER);
  });

  test('leaves nothing behind when its file cannot be replaced', () => {
    const { run, cacheFile, folder } = setUp();
    run();
    const file = cacheFile();
    fs.rmSync(file);
    fs.mkdirSync(`${file}/in-the-way`, { recursive: true });
    expect(run()).toEqual(ANSWER);
    expect(fs.readdirSync(folder)).toHaveLength(1);
  });

  test("drops the oldest caches, and no one else's files", () => {
    const { run, folder } = setUp();
    const old = Array.from({ length: 100 }, (_, index) => `main-${String(index).padStart(16, '0')}-check.v8`);
    fs.mkdirSync(folder);
    ['notes.txt', ...old].forEach((name, index) => {
      fs.writeFileSync(`${folder}/${name}`, '');
      fs.utimesSync(`${folder}/${name}`, index, index);
    });
    run();
    expect(fs.readdirSync(folder)).toEqual(expect.arrayContaining(['notes.txt', old.at(-1)]));
    expect(fs.readdirSync(folder)).not.toContain(old[0]);
  });

  test('can be switched off', () => {
    const { run, path } = setUp();
    const home = { HOME: path('home'), XDG_CACHE_HOME: path('home'), LOCALAPPDATA: path('home') };
    expect(run({ ...home, AGENT_CONTRACTS_CACHE: 'off' })).toEqual(ANSWER);
    expect([fs.existsSync(path('home')), fs.existsSync(path('off'))]).toEqual([false, false]);
    expect(run({ ...home, AGENT_CONTRACTS_CACHE: undefined })).toEqual(ANSWER);
    expect(fs.readdirSync(path('home/agent-contracts/code'))).toHaveLength(1);
  });
});

describe('the libraries that a check loads', () => {
  const loadedFor = (fixture: Record<string, string>) =>
    setUp(fixture)
      .run({}, ['--require', './spy.cjs'])
      .stderr.match(/(?<=[\\/]dist[\\/]lib[\\/]).*/g) ?? [];

  test('are none for CSF: not typescript, remark or esbuild', () => {
    expect(loadedFor(CSF)).toEqual([]);
  });

  test('are only the parser for a profile', () => {
    expect(loadedFor(PROFILE)).toEqual(['typescript.js']);
  });
});
