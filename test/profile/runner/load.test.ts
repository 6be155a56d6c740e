import { describe, expect, test } from 'vitest';
import { critic, CRITIC, evaluated, profile, USER_ROOT } from './fixtures';

describe('building', () => {
  test.each([
    ['import {x} from "./none"; x();', 'names no file'],
    ['import pad from "left-pad"; pad();', 'node_modules'],
    ['import {Mesage} from "nbook/profile-sdk"; Mesage();', 'Did you mean "Message"?'],
    ['const a = ;', 'Unexpected'],
    ['globalThis.a = <Message {...globalThis.b} key="k" />;', 'Move key before the spread'],
  ])('%s fails on its line', async (top, message) => {
    const { error } = await critic({ top }).preview();
    expect(error).toMatchObject({
      code: 'build-failed',
      file: CRITIC,
      line: 2,
      message: expect.stringContaining(message),
    });
  });

  test('nesting that is too deep fails, in an import too, and the next build works', async () => {
    const deep = `globalThis.a = ${'['.repeat(100_000)}${']'.repeat(100_000)};`;
    const { preview, write } = critic({ top: deep }, { [`${USER_ROOT}/deep.js`]: deep });
    expect((await preview()).error).toMatchObject({
      code: 'build-failed',
      line: 2,
      message: expect.stringContaining('256'),
    });
    write({ [CRITIC]: profile({ top: 'import "./deep";' }) });
    expect((await preview()).error.code).toBe('build-failed');
    write({ [CRITIC]: profile() });
    expect((await preview()).key).toBe('critic');
  });

  test('packages, JSON and Node modules resolve, and no tsconfig.json is read', async () => {
    const top =
      'import a from "modern/a"; import old from "@x/old"; import data from "./data.json"; import {posix} from "node:path";';
    const found = await evaluated(
      '[a, old, data, posix.basename("a/b")]',
      { top },
      {
        'tsconfig.json': '{"compilerOptions": {"jsx": "preserve"',
        [`${USER_ROOT}/data.json`]: '\uFEFF[1]',
        'node_modules/modern/package.json': '{"exports": {"./*": {"browser": "./no.js", "import": "./lib/*.mjs"}}}',
        'node_modules/modern/lib/a.mjs': 'export default "esm";',
        'node_modules/@x/old/package.json': '{"main": "main"}',
        'node_modules/@x/old/main.js': 'module.exports = typeof require("fs").readFileSync;',
      },
    );
    expect(found).toEqual(['esm', 'function', [1], 'b']);
  });

  test.each([
    ['./text.mjs', ['text.mts']],
    ['./text.cjs', ['text.cts']],
    ['./text.jsx', ['text.tsx']],
    ['./text', ['text.tsx', 'text.ts']],
  ])('%s passes the rules, and builds from the first of %s', async (specifier, names) => {
    const { json, preview } = critic(
      { top: `import text from "${specifier}";`, prompt: '<System>{text}</System>' },
      Object.fromEntries(names.map((name) => [`${USER_ROOT}/${name}`, `export default "${name}";`])),
    );
    expect((await json('profile', 'check')).ok).toBe(true);
    expect((await preview()).systemPrompt).toBe(names[0]);
  });

  test('a repeated preview sees a changed import, and a new file that now wins', async () => {
    const { preview, write } = critic({ top: 'import text from "./text";', prompt: '<System>{text}</System>' });
    const seen = [];
    for (const [name, text] of [
      ['text.js', 'one'],
      ['text.js', 'two'],
      ['text.ts', 'three'],
    ]) {
      write({ [`${USER_ROOT}/${name}`]: `export default "${text}";` });
      seen.push((await preview()).systemPrompt);
    }
    expect(seen).toEqual(['one', 'two', 'three']);
  });

  test('an export of another host module is a placeholder, however it is used', async () => {
    const { systemPrompt, messages, placeholders } = await critic({
      top: 'import {recall, LIMIT, Banner} from "nbook/server/other"; import * as all from "nbook/server/agent/messages/message-utils";',
      body: 'const text = `${await recall()} ${LIMIT} ${all.more()}`;',
      prompt: '<System>{text}<Banner /></System><HistorySet><Banner /></HistorySet>',
    }).preview();
    expect(systemPrompt).toBe('[host-only: recall] [host-only: LIMIT] [host-only: more][host-only: Banner]');
    expect(messages).toMatchObject([{ role: 'user', text: '[host-only: Banner]' }]);
    expect(placeholders.map(({ name, line }) => `${name}:${line}`)).toEqual([
      'recall:7',
      'LIMIT:7',
      'more:7',
      'Banner:8',
    ]);
  });

  test("a fork's node and tools work when its source vouches for them", async () => {
    const parts = {
      top: 'import {Lore} from "nbook/profile-sdk";',
      members: 'tools: toolset(builtin.image.draw, builtin.file.glob())',
      prompt: '<System><Lore /></System>',
    };
    expect(await critic(parts, { 'profile-sdk/index.ts': 'Lore image glob' }).preview()).toMatchObject({
      systemPrompt: '[host-only: Lore]',
      tools: [{ key: 'image.draw' }, { key: 'file.glob' }],
    });
    expect((await critic(parts, { 'profile-sdk/index.ts': 'Lore glob' }).preview()).error).toMatchObject({
      code: 'load-failed',
      line: 5,
    });
  });

  test("a fork's own tool, factory and bundle are placeholders among the tools", async () => {
    const { tools, placeholders } = await critic({
      top: 'import {draw, makeTool, loreBindings} from "nbook/server/agent/tools/extra";',
      members: 'tools: toolset(builtin.file.read, draw, makeTool(1), makeTool(2), ...loreBindings), toolKeys: ["draw"]',
    }).preview();
    expect(tools.map(({ key }) => key)).toEqual([
      'read',
      '[host-only: draw]',
      '[host-only: makeTool]',
      '[host-only: loreBindings]',
    ]);
    expect(placeholders).toHaveLength(3);
  });
});

describe('loading', () => {
  test('a removed member loads on a host that still has it', async () => {
    const { json } = critic(
      { members: 'mainRunToolKeys: ["read"]' },
      { 'server/agent/profiles/types.ts': 'mainRunToolKeys?: string[];' },
    );
    expect((await json('profile', 'check')).profiles).toMatchObject([{ ok: true, failure: null }]);
  });

  const field = (rest: string) =>
    `settingsForm: {schema: {}, defaults: {}, fields: [{path: "a", label: "A", ${rest}}]}`;

  test.each([
    ['tools: undefined', 'no tools'],
    ['allowedToolKeys: []', 'was removed'],
    ['prepare() {}', 'exactly one'],
    ['manifest: {key: "critic", name: " "}', 'manifest.name'],
    ['manifest: {key: "critic", name: "C", version: 1.5}', 'manifest.version'],
    ['tools: {write: builtin.file.read}', 'tools.write'],
    ['tools: toolset(builtin.result.main)', 'Argument 1'],
    ['tools: toolset(builtin.world.execute())', 'readonly'],
    ['tools: toolset(builtin.file.read, builtin.file.read)', 'twice'],
    ['toolKeys: ["bash"]', '"bash"'],
    ['runtimeDefaults: {compaction: {trigger: {kind: "percent", value: 80}}}', 'compaction.trigger.value is 80'],
    ['runtimeDefaults: {summariser: {}}', 'no policy field'],
    ['capabilities: {creation: "private"}', 'system_only'],
    ['skills: {include: ["a", "a"]}', 'twice'],
    ['runtime: {hooks: [{name: "h", stage: "later", run() {}}]}', 'stage'],
    [field('component: "slider"'), 'component'],
    [field('component: "resource-preset"'), 'resource'],
    [field('component: "checkbox", options: [{value: true, label: "T"}]'), 'string or a number'],
  ])('%s fails', async (members, message) => {
    const { error } = await critic({ members }).preview();
    expect(error).toMatchObject({
      code: 'load-failed',
      line: expect.any(Number),
      message: expect.stringContaining(message),
    });
  });

  test('hooks, custom tools and validate never run, and check does not render', async () => {
    const never = '() { process.exit(3); }';
    const members = `runtime: {hooks: [{name: "h", stage: "prepareRun", run${never}}]},
      tools: {own: {key: "own", execute${never}}}, settingsForm: {schema: Type.Object({}), defaults: {}, fields: [], validate${never}}`;
    expect((await critic({ members }).preview()).tools).toEqual([{ key: 'own', executable: true }]);
    const { json, exists } = critic({ body: 'process.exit(3);' });
    expect(await json('profile', 'check')).toMatchObject({
      ok: true,
      profiles: [{ key: 'critic', source: 'user', failure: null }],
    });
    expect(exists('.agent-contracts')).toBe(false);
  });

  test('a finding has its severity in Chinese too', async () => {
    const { run } = critic({ prompt: '<Message>misplaced</Message>' });
    expect((await run('profile', 'check', '--lang', 'zh-CN')).stdout).toContain(': 错误: ');
  });

  test('an error of the rules keeps a profile from running, and the others go on', async () => {
    const { run, exists } = critic(
      { top: 'import * as fs from "node:fs"; fs.writeFileSync("ran", "");', prompt: '<Message>misplaced</Message>' },
      { [`${USER_ROOT}/sound.profile.tsx`]: profile({ key: 'sound' }) },
    );
    const { status, stdout } = await run('profile', 'check', '--json');
    expect(JSON.parse(stdout).profiles).toMatchObject([
      { ok: false, failure: { code: 'static-errors', line: 8 } },
      { ok: true },
    ]);
    expect([status, exists('ran')]).toEqual([1, false]);
  });
});
