import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mcpClient } from '../../support/mcpClient';
import { CLI, workspace, type Fixture } from '../../support/workspace';
import {
  ARCHITECTURE,
  INFO,
  OPTIMIZATION,
  optimizationState,
  OWN,
  profileIn,
  STYLE,
  TEXTS,
  WORKSPACE,
} from './fixtures';

const PLAN = ['plan', '--intent', 'fix', '--change', 'source-code'];
const PATH = `${OWN}/${ARCHITECTURE}`;
const filler = (bytes: number) => 'x'.repeat(bytes);
const section = (query: string) => ['--section', `${ARCHITECTURE}#${query}`];
const optional = (query: string) => ['--optional-section', `${ARCHITECTURE}#${query}`];

async function planned(more: Fixture = {}) {
  const ws = workspace({ ...profileIn(OWN), ...more });
  const plan = await ws.json(...PLAN);
  const load = (...args: string[]) => ws.json('load', ...args);
  return { ws, plan, load, codeOf: async (...args: string[]) => (await load(...args)).error?.code };
}

describe('authority', () => {
  test.each([
    [['../README.md', '--full'], 'PROFILE_FILE_INVALID'],
    [['--section', 'notes.txt#a'], 'PROFILE_FILE_INVALID'],
    [['--full', '--binding', '{'], 'PROFILE_FULL_REASON_REQUIRED'],
    [['--binding', '{'], 'CONTEXT_BINDING_INVALID'],
    [['--plan', '../plan-0'], 'CONTEXT_BINDING_PLAN_NOT_FOUND'],
    [[], 'PROFILE_LOAD_BUDGET'],
    [['--unbound', '--full', '--reason', 'why'], 'PROFILE_LOAD_BUDGET'],
    [['04-测试规范.md'], 'CONTEXT_SOURCE_NOT_AUTHORIZED'],
    [['--unbound', 'config.local.json'], 'CONTEXT_SOURCE_NOT_AUTHORIZED'],
    [['--section', ARCHITECTURE], 'PROFILE_SECTION_SELECTOR_INVALID'],
    [['--section', 'config.json#mode'], 'PROFILE_SECTION_SELECTOR_INVALID'],
    [['--unbound', '--bounded', ...section('缓存')], 'PROFILE_ROUTE_RECIPE_UNAVAILABLE'],
    [[INFO, '--max-bytes', '1023'], 'wrong-call'],
    [[INFO, '--unbound', '--plan', 'plan-0'], 'wrong-call'],
  ])('%j is refused with %s', async (args, code) => {
    expect(await (await planned({ [`${OWN}/config.local.json`]: '{}' })).codeOf(...args)).toBe(code);
  });

  test('a binding must be exact, and of the newest plan of its epoch', async () => {
    const { ws, plan, codeOf } = await planned();
    const under = (change = {}) => codeOf(INFO, '--binding', JSON.stringify({ ...plan.contextBinding, ...change }));
    expect(await under({ extra: 'x' })).toBe('CONTEXT_BINDING_INVALID');
    expect(await under({ project: '' })).toBe('CONTEXT_BINDING_INVALID');
    expect(await under({ contextEpoch: 'ctx-other' })).toBe('CONTEXT_BINDING_MISMATCH');
    await ws.json(...PLAN);
    expect(await under()).toBeUndefined();
    await ws.json(...PLAN, '--epoch', plan.identity.contextEpoch);
    expect(await under()).toBe('CONTEXT_BINDING_MISMATCH');
  });

  test('a given plan needs no project, and no other project will do', async () => {
    const ws = workspace(WORKSPACE);
    const { planId } = await ws.json(...PLAN, '--project', 'api');
    const codeOf = async (...args: string[]) => (await ws.json('load', INFO, ...args)).error?.code;
    expect(await codeOf()).toBe('PROJECT_REQUIRED');
    expect(await codeOf('--project', 'web')).toBe('CONTEXT_BINDING_REQUIRED');
    expect(await codeOf('--plan', planId, '--project', 'web')).toBe('CONTEXT_BINDING_MISMATCH');
    expect(await codeOf('--plan', planId)).toBeUndefined();
  });

  test('a plan binds for 24 hours', async () => {
    const { codeOf } = await planned();
    onTestFinished(() => void vi.useRealTimers());
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * 3600_000 });
    expect(await codeOf(INFO)).toBe('CONTEXT_BINDING_PLAN_EXPIRED');
  });

  test.each([
    [PATH, 'PROFILE_SOURCE_CHANGED'],
    [`${OWN}/README.md`, 'CONTEXT_BASELINE_STALE'],
    [`${OWN}/new.md`, 'CONTEXT_BASELINE_STALE'],
  ])('a change to %s makes the receipt stale for good', async (path, code) => {
    const { ws, codeOf } = await planned();
    ws.write({ [path]: '# 已改\n' });
    expect([await codeOf(ARCHITECTURE), await codeOf(INFO)]).toEqual([code, code]);
    expect((await ws.json('receipts')).receipts).toMatchObject([{ status: 'stale', verdict: 'stale' }]);
  });

  test.each([
    [filler(2 * 1024 * 1024 + 1), 'SOURCE_TOO_LARGE'],
    [Uint8Array.of(0xc4, 0xe3, 0xba, 0xc3), 'SOURCE_INVALID_UTF8'],
  ])('a source that cannot be given is refused (%#)', async (content, code) => {
    expect(await (await planned({ [PATH]: content })).codeOf(ARCHITECTURE)).toBe(code);
  });

  test('a damaged plan file is no plan', async () => {
    const { ws, plan, codeOf } = await planned();
    ws.write({ [`.agent-contracts/context/${plan.planId}.json`]: '{"version": 1, "plan": {}}' });
    expect(await codeOf(INFO)).toBe('CONTEXT_BINDING_REQUIRED');
  });

  test('an unbound load is always partial, and records nothing', async () => {
    const ws = workspace(profileIn(OWN));
    expect(await ws.json('load', '--unbound', ...section('缓存'))).toMatchObject({
      bindingStatus: 'legacy-unbound',
      completion: 'partial',
      files: [{ body: TEXTS[ARCHITECTURE] }],
      receipt: null,
    });
    expect(ws.exists('.agent-contracts')).toBe(false);
  });
});

describe('budget and receipt', () => {
  test('the first file that does not fit is deferred, with all after it', async () => {
    const { load } = await planned({
      [PATH]: filler(1000),
      [`${OWN}/${INFO}`]: '\uFEFF# 信息\r\n\r\n正文，也就这么几个字。\r\n',
    });
    expect(await load(INFO, ARCHITECTURE, STYLE, '--max-bytes', '1024')).toMatchObject({
      files: [{ body: '# 信息\n\n正文，也就这么几个字。\n' }],
      deferredFiles: [ARCHITECTURE, STYLE],
      truncated: true,
      receipt: { status: 'partial', missingFiles: [ARCHITECTURE, STYLE] },
    });
    expect((await load('--full', '--reason', 'why')).receipt).toEqual({
      status: 'delivered',
      missingFiles: [],
      bodyObserved: false,
    });
  });

  test('loads at once under one plan all count', async () => {
    const { ws } = await planned();
    const run = (file: string) => promisify(execFile)(process.execPath, [CLI, 'load', file], { cwd: ws.root });
    await Promise.all([INFO, ARCHITECTURE, STYLE].map(run));
    expect((await ws.json('receipts')).receipts).toMatchObject([{ verdict: 'delivered', missingSourceIds: [] }]);
  }, 60_000);

  test('a delivered file that changes is stale, and other line ends are no change', async () => {
    const { ws, load } = await planned();
    await load(INFO, ARCHITECTURE);
    ws.write({ [PATH]: '# 已改\n', [`${OWN}/${INFO}`]: TEXTS[INFO].replaceAll('\n', '\r\n') });
    const [{ verdict, sources }] = (await ws.json('receipts')).receipts;
    expect([verdict, ...sources.map(({ freshness }) => freshness)]).toEqual(['stale', 'fresh', 'stale', 'unknown']);
  });
});

describe('sections', () => {
  const TEXT =
    '导言\n\n# Top\n\n## `Cache`：读\n\na\n\n### Keys\n\nb\n\n~~~\n## Hidden\n~~~\n\n## Store A\n\nc\n\n## Store B\n';
  const CACHE = '## `Cache`：读\n\na';
  const WITH_KEYS = `${CACHE}\n\n### Keys\n\nb\n\n~~~\n## Hidden\n~~~`;

  test.each([
    [section('ＣＡＣＨＥ 读'), CACHE, 'complete', null],
    [
      [...section('store a'), ...section('cache'), '--preamble'],
      `导言\n\n${CACHE}\n\n## Store A\n\nc`,
      'complete',
      null,
    ],
    [[...section('keys'), ...section('cache'), '--descendants'], WITH_KEYS, 'complete', null],
    [[...section('cache'), ...optional('hidden')], CACHE, 'partial', null],
    [[...section('cache'), ...section('store')], TEXT, 'fallback-full', 'required-query-missing-or-ambiguous'],
    [[...section('cache'), ...section('store'), '--bounded'], CACHE, 'partial', 'required-query-missing-or-ambiguous'],
    [[...section('cache'), '--confidence', '0.79'], TEXT, 'fallback-full', 'low-confidence'],
    [[...section('cache'), '--confidence', '0.79', '--bounded'], undefined, 'partial', 'low-confidence'],
  ])('%j', async (args, body, completion, fallbackReason) => {
    const { files, sectionReceipts } = await (await planned({ [PATH]: TEXT })).load(...args);
    expect(files[0]?.body).toBe(body);
    expect(sectionReceipts).toMatchObject([{ completion, fallbackReason }]);
  });

  test('a file with no heading is given whole', async () => {
    const { load } = await planned({ [PATH]: 'plain\n' });
    expect((await load(...section('a'))).sectionReceipts).toMatchObject([{ fallbackReason: 'no-supported-heading' }]);
    expect((await load(...section('a'), '--preamble', '--bounded')).files).toEqual([]);
  });

  test('required sections are placed first, and a file is delivered once recovery has paid what is owed', async () => {
    const text = `${filler(1500)}\n# A\n${filler(600)}\n# B\n${filler(600)}\n# C\n${filler(2000)}\n`;
    const { ws, load } = await planned({ [PATH]: text });
    await load(INFO, STYLE);
    const flags = ['--preamble', '--bounded', '--section-bytes', '1024'];
    const { files, recovery } = await load(
      ...optional('A'),
      ...section('B'),
      ...section('C'),
      ...section('D'),
      ...flags,
    );
    expect(files[0].body).toBe(`# B\n${filler(600)}`);
    const [{ calls, satisfiedQueries, blockedQueries }] = recovery.files;
    expect([satisfiedQueries, blockedQueries]).toEqual([['B'], ['D']]);
    expect(calls.map(({ query }) => query)).toEqual(['$preamble', 'C', 'A', 'D']);
    const statuses: string[] = [];
    for (const { args } of calls) if (args) statuses.push((await ws.json(...args)).receipt.status);
    expect(statuses).toEqual(['partial', 'delivered', 'delivered']);
  });

  test('recovering the preamble leaves no section owed that nobody asked for', async () => {
    const { ws, load } = await planned({ [PATH]: `${filler(1500)}\n# A\n${filler(600)}\n# B\nb\n` });
    await load(INFO, STYLE);
    const { recovery } = await load(...section('B'), '--preamble', '--bounded', '--section-bytes', '1024');
    const [{ args }] = recovery.files[0].calls;
    expect(await ws.json(...args)).toMatchObject({ recovery: null, receipt: { status: 'delivered' } });
  });

  const V1 = (more: object) => JSON.stringify({ schemaVersion: 'ExecutionOptimizationStateV1', ...more });
  const FULL_ONLY = '{"extensions": {"devcodex": {"executionOptimization": {"mode": "nonsense"}}}}';

  test.each([
    [{}, 'feature-trial', true],
    [{ [OPTIMIZATION]: optimizationState('default') }, 'feature-default', true],
    [{ [OPTIMIZATION]: optimizationState('shadow') }, 'feature-shadow', false],
    [{ [OPTIMIZATION]: optimizationState('trial', { mode: 'full-only' }) }, 'execution-optimization-full-only', false],
    [
      { [OPTIMIZATION]: optimizationState('off').replace('off', 'trial') },
      'execution-optimization-state-invalid',
      false,
    ],
    [{ [OPTIMIZATION]: V1({ mode: 'auto', features: { 'profile-section-load': 'active' } }) }, 'feature-default', true],
    [{ [OPTIMIZATION]: V1({ mode: 'auto', features: {} }) }, 'feature-off', false],
    [{ [`${OWN}/config.json`]: FULL_ONLY }, 'execution-optimization-full-only', false],
  ])('the optimization decision (%#)', async (files, reasonCode, optimizationAllowed) => {
    const result = await (await planned(files)).load(...section('缓存'));
    expect(result.featureDecision).toEqual({ optimizationAllowed, reasonCode });
    expect(result.optimizationFallback).toBe(optimizationAllowed ? null : 'full-profile-file');
    expect(result.files[0].body).toBe(optimizationAllowed ? '## 缓存\n\n只缓存读。' : TEXTS[ARCHITECTURE]);
  });
});

describe('as text', () => {
  test('the load that a plan suggests gives the baseline too', async () => {
    const ws = workspace(profileIn(OWN));
    const { stdout } = await ws.run(...PLAN);
    const [, ...args] = stdout.trim().split('\n').at(-1)?.trim().split(' ') ?? [];
    expect(await ws.json(...args)).toMatchObject({
      loadedFiles: [INFO, ARCHITECTURE, STYLE, 'README.md'],
      receipt: { status: 'delivered' },
    });
  });

  test('a missing heading is not blamed on the budget', async () => {
    const { ws } = await planned();
    const { stdout } = await ws.run('load', ...section('队列'), '--bounded');
    expect(stdout).toContain('because a required heading is missing or ambiguous');
    expect(stdout).not.toContain('Deferred');
  });

  test.each([
    ['Store A', `"${ARCHITECTURE}#Store A"`],
    ['`$HOME`', `'${ARCHITECTURE}#\`$HOME\`'`],
  ])('a recovery call quotes the heading %s for the shell', async (heading, argument) => {
    const { ws } = await planned({ [PATH]: `# ${heading}\n${filler(2000)}\n` });
    const { stdout } = await ws.run('load', ...section(heading), '--bounded', '--section-bytes', '1024');
    expect(stdout).toContain(`--section ${argument} `);
  });

  test('a stale receipt says so in Chinese, apart from what was recorded', async () => {
    const { ws, load } = await planned();
    await load(INFO, ARCHITECTURE, STYLE);
    ws.write({ [PATH]: '# 已改\n' });
    expect((await ws.run('receipts', '--lang', 'zh-CN')).stdout).toMatch(/^已失效 [^]*记录的状态为 delivered/);
  });
});

test('an agent plans, loads sections and lists receipts over MCP, and must say which plan is its own', async () => {
  const ws = workspace(profileIn(OWN));
  const { call } = await mcpClient(ws.root);
  const { contextBinding } = await call('devcodex_plan', { intent: 'analyze', changeTypes: ['architecture'] });
  const sectionSelectors = [
    { file: ARCHITECTURE, headingQueries: ['存储'], requiredQueries: ['存储'], boundedOnly: true },
  ];
  expect((await call('devcodex_load', { sectionSelectors })).isError).toBe(true);
  expect((await call('devcodex_load', { sectionSelectors, contextBinding })).files[0].body).toBe(
    '## 存储\n\n一个数据库。',
  );
  expect((await call('devcodex_receipts', { origin: 'own' })).receipts).toMatchObject([{ verdict: 'delivered' }]);
}, 60_000);
