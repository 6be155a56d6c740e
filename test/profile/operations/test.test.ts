import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { testCompletion } from '../../../server/src/profile/views/tests';
import type { Fixture } from '../../support/workspace';
import { critic, CRITIC, profile, USER_ROOT, type Parts } from '../runner/fixtures';

const TESTS = `${USER_ROOT}/critic.profile.test.json`;
const SNAPSHOTS = `${USER_ROOT}/__snapshots__/critic`;
const TONE: Parts = {
  members: `settingsForm: {schema: Type.Object({tone: Type.Union([Type.Literal("kind"), Type.Literal("strict")])}), defaults: {tone: "kind"}, fields: []}, tools: toolset(builtin.file.read, builtin.file.bash), toolKeys: ["read"]`,
  prompt: '<System>Be {ctx.settings.tone}.</System><ModelContext><Message>第三章</Message></ModelContext>',
};

function tested(tests: object[], parts = TONE, others: Fixture = {}) {
  const ws = critic(parts, { [TESTS]: JSON.stringify({ version: 1, tests }, undefined, 1), ...others });
  /** Each test's name, with the expectations that failed. */
  const outcomes = async (...args: string[]) =>
    (await ws.json('profile', 'test', ...args)).tests.map(({ name, failures }) => [
      name,
      ...failures.map((each) => each.expect),
    ]);
  return { ...ws, outcomes };
}

test('each expectation can pass and fail, and a failure says what was found', async () => {
  const ws = tested([
    {
      name: 'good',
      settings: { tone: 'strict' },
      expect: { contains: ['Be strict.', '第三章'], omits: ['kind'], maxTokens: 6, tools: ['read'] },
    },
    { name: 'bad', expect: { contains: ['Be strict.'], omits: ['第三章'], maxTokens: 4, tools: ['bash'] } },
  ]);
  const { status, stdout } = await ws.run('profile', 'test', '--json');
  const { ok, tests } = JSON.parse(stdout);
  expect([status, ok]).toEqual([1, false]);
  expect(tests[0]).toEqual({ key: 'critic', name: 'good', file: TESTS, ok: true, failures: [], written: null });
  expect(tests[1].failures.map(({ message }) => message)).toEqual([
    'The prompt does not contain "Be strict.".',
    'The prompt contains "第三章" (modelContext · user).',
    'The prompt has 5 tokens, and may have at most 4.',
    'The tools that may be executed differ. Not expected: read. Missing: bash.',
  ]);
  expect(ws.read(TESTS).split('\n')[tests[1].failures[2].line - 1]).toContain('"maxTokens": 4');
  expect((await ws.run('profile', 'test', 'critic', '--name', 'GOO')).status).toBe(0);
});

test('neither stored settings nor the clock reach a test', async () => {
  const config = '{"agent": {"profiles": {"critic": {"settings": {"tone": "strict"}}}}}';
  const prompt =
    '<System>{[ctx.settings.tone, ctx.runtime.now, loaded, new Date().getHours(), new Date(5).getTime()].join(" ")}</System>';
  const ws = tested(
    [{ name: 'same', project: 'book', expect: { contains: ['kind 2026-01-01T00:00:00.000Z 1767225600000 0 5'] } }],
    { ...TONE, top: 'const loaded = Date.now();', prompt },
    { 'workspace/.nbook/config.json': config, 'workspace/book/.nbook/config.json': config },
  );
  expect(await ws.outcomes()).toEqual([['same']]);
  expect((await ws.preview()).systemPrompt).toMatch(/^strict /);
});

test('one process serves all tests, and one that hangs, exits or throws fails alone', async () => {
  const parts = {
    top: 'import {appendFileSync} from "node:fs"; appendFileSync("loads.txt", "x");',
    body: 'const m = ctx.invocation.message; if (m === "throw") throw new Error("No."); if (m === "exit") process.exit(3); if (m === "late") await new Promise(() => setTimeout(() => { throw new Error("Late."); }));',
    prompt: '<System>Hi.</System>',
  };
  const named = (...names: string[]) => names.map((name) => ({ name, message: name, expect: { contains: ['Hi.'] } }));
  const ws = tested(named('a', 'throw', 'b', 'c'), parts);
  const { tests } = await ws.json('profile', 'test');
  expect(tests.map(({ ok }) => ok)).toEqual([true, false, true, true]);
  expect(tests[1].failures).toEqual([{ expect: 'render', message: 'No.', file: CRITIC, line: 7 }]);
  expect(ws.read('loads.txt')).toBe('x');
  expect(await tested(named('exit', 'a', 'late', 'b'), parts).outcomes()).toEqual([
    ['exit', 'render'],
    ['a'],
    ['late', 'render'],
    ['b'],
  ]);
});

test('an input that does not fit fails its test, and a profile that does not build fails all', async () => {
  const expectation = { expect: { maxTokens: 99 } };
  const ws = tested([
    { name: 'a', settings: { tone: 'rude' }, ...expectation },
    { name: 'b', project: 'none', ...expectation },
    { name: 'c', ...expectation },
  ]);
  expect(await ws.outcomes()).toEqual([['a', 'render'], ['b', 'render'], ['c']]);
  ws.write({ [CRITIC]: profile({ top: 'const = 1;' }) });
  expect(await ws.outcomes()).toEqual([
    ['a', 'render'],
    ['b', 'render'],
    ['c', 'render'],
  ]);
});

test.each([
  ['no test file', {}, []],
  ['an empty list', { [TESTS]: '{"version": 1, "tests": []}' }, []],
  ['no such name', { [TESTS]: '{"version": 1, "tests": [{"name": "a", "expect": {"tools": []}}]}' }, ['--name', 'b']],
])('with %s it refuses', async (_, files, args) => {
  expect((await critic({}, files).json('profile', 'test', ...args)).error.code).toBe('no-tests');
});

describe('snapshots', () => {
  const snapshot = (name: string) => ({ name, expect: { snapshot: true } });

  test('only an update writes one, and a difference fails with a diff', async () => {
    const ws = tested([snapshot('plain')]);
    const path = `${SNAPSHOTS}/plain.md`;
    expect(await ws.outcomes()).toEqual([['plain', 'snapshot']]);
    expect(ws.exists(path)).toBe(false);
    expect((await ws.json('profile', 'test', '--update')).tests[0]).toMatchObject({ ok: true, written: path });
    expect(ws.read(path)).toBe(
      '<!-- Agent Contracts profile snapshot, version 1 -->\n\n## system\n\n```text\nBe kind.\n```\n\n## modelContext · user\n\n```text\n第三章\n```\n',
    );
    // As a checkout on Windows has it.
    ws.write({ [path]: `\uFEFF${ws.read(path).replaceAll('\n', '\r\n')}` });
    expect(await ws.outcomes()).toEqual([['plain']]);
    ws.write({ [CRITIC]: ws.read(CRITIC).replace('Be {', 'Stay {') });
    expect((await ws.run('profile', 'test')).stdout).toContain('  -Be kind.\n  +Stay kind.\n');
    await ws.run('profile', 'test', '--update');
    expect(ws.read(path)).toContain('```text\r\nStay kind.\r\n');
  });

  test('a name is never a path', async () => {
    const ws = tested(['../../up', 'C:\\x', 'nul', '..', '严格 语气', '长'.repeat(300)].map(snapshot));
    expect((await ws.run('profile', 'test', '--update')).status).toBe(0);
    expect(fs.readdirSync(ws.path(SNAPSHOTS)).sort()).toEqual([
      '%2E%2E.md',
      '%2E.%2F..%2Fup.md',
      '%6Eul.md',
      'C%3A%5Cx.md',
      '严格 语气.md',
      expect.stringMatching(/^长{50}-\w{8}\.md$/),
    ]);
  });

  test('it holds no folder of this machine, and any text comes back the same', async () => {
    const ws = tested([snapshot('odd')], {
      prompt: '<System>{ctx.session.workspaceRoot + "/x ``` \\r \\0 \\ud800"}</System>',
    });
    await ws.run('profile', 'test', '--update');
    expect(ws.read(`${SNAPSHOTS}/odd.md`)).toContain('````text\n[workspace]/x ``` \n ␀ \uFFFD\n````');
    expect(await ws.outcomes()).toEqual([['odd']]);
  });
});

describe('a faulty test file', () => {
  const inList = (tests: string) => `{"version": 1, "tests": [\n${tests}]}`;
  const GOOD = '{"name": "a", "expect": {"maxTokens": 99}}';

  test.each([
    ['', 1, 'it is empty'],
    [inList('{"name"： "a"}'), 2, 'half-width'],
    ['{"version": 2, "tests": []}', 1, '"version" must be 1'],
    ['[]', 1, 'The file must be an object'],
    [inList('{"name": "a"}'), 2, '"expect" is missing'],
    [inList('{"name": "a", "expects": {"maxTokens": 1}}'), 2, 'Did you mean "expect"?'],
    [inList('{"name": "a", "expect": {"contains": [], "snapshot": false}}'), 2, 'expects nothing'],
    [inList('{"name": "a", "expect": {"contains": "x"}}'), 2, '"contains" must be an array'],
    [inList('{"name": "a", "expect": {"omits": [""]}}'), 2, 'Each item of "omits" must be a non-empty string'],
    [inList('{"name": "a", "expect": {"omits": ["x"], "omits": ["y"]}}'), 2, '"omits" is given twice'],
    [inList(`${GOOD},\n${GOOD.replace('"a"', '"A"')}`), 3, 'Another test is named "A"'],
    [inList('null'), 2, 'Each item of "tests" must be an object'],
  ])('%j is one finding, and fails the command', async (text, line, words) => {
    const ws = critic({}, { [TESTS]: text });
    const message = expect.stringContaining(words);
    const { diagnostics } = await ws.json('check', TESTS);
    expect(diagnostics).toMatchObject([{ rule: 'profile/test-invalid', line, message }]);
    const { ok, tests } = await ws.json('profile', 'test');
    expect([ok, tests.at(-1).failures]).toEqual([false, [{ expect: 'valid', file: TESTS, line, message }]]);
  });

  test('comments, a trailing comma, CRLF and a byte-order mark are no fault', async () => {
    const ws = tested([], TONE, { [TESTS]: `\uFEFF// 测试\r\n${inList(`${GOOD},`)}` });
    expect([await ws.findings(TESTS), await ws.outcomes()]).toEqual([[], [['a']]]);
  });

  test("one with no profile beside it fails in a root, and elsewhere is someone else's", async () => {
    const ws = critic(
      {},
      { [`${USER_ROOT}/critik.profile.test.json`]: inList(GOOD), 'src/user.profile.test.json': '[1]' },
    );
    expect((await ws.findings()).filter((each) => each.includes('.json'))).toEqual([
      `profile/test-invalid ${USER_ROOT}/critik.profile.test.json:1`,
    ]);
    expect((await ws.json('profile', 'test')).tests).toMatchObject([{ key: 'critik', ok: false }]);
  });
});

test.each([
  ['{"name": "a", "expect": {"omits": [], |}}', ['contains', 'maxTokens', 'tools', 'snapshot']],
  ['{"mode": |}', ['"normal"', '"plan"', '"discuss"']],
  ['{"settings": {"|', ['tone']],
  ['{"settings": {"tone": |}}', ['"kind"', '"strict"']],
  ['{"expect": {"tools": [|]}}', ['"read"', '"bash"']],
])('completion in %s', (typed, labels) => {
  const text = `{"version": 1, "tests": [${typed}]}`;
  const ws = critic(TONE, { [TESTS]: text.replace('|', '') });
  const files = ws.files();
  const items = testCompletion({ files, file: files.read(ws.path(TESTS))!, offset: text.indexOf('|') });
  expect(items.map(({ label }) => label)).toEqual(labels);
});
