import { describe, expect, test } from 'vitest';
import { valueDigest } from '../../../server/src/devcodex/model/valueDigest';
import { expectFindings } from '../../support/findings';
import { workspace, type Fixture } from '../../support/workspace';
import {
  ARCHITECTURE,
  BASE,
  OPTIMIZATION,
  optimizationState,
  OWN,
  profileIn,
  seen,
  session,
  STATE,
  TEXTS,
  WORKSPACE,
} from './fixtures';

const TEXT = TEXTS[ARCHITECTURE];
const SOURCE = `profile:${ARCHITECTURE}`;
const observing = (...observations: object[]) => ({ receipt: { observations } });
const CACHED = seen(ARCHITECTURE, TEXT, { cache: true });
const REUSED = { observations: [CACHED], delivery: { reused: true }, reuseFrom: { planContentId: 'plan-content-1' } };
const INFOS = { also: ['receipt-stale', 'plan-blocked', 'state-unreadable'] };

/** Marks the last occurrence of a key. */
function marked(text: string, rule: string, key: string) {
  const at = text.lastIndexOf(`"${key}"`);
  return `${text.slice(0, at)}⟦${rule}|"${key}"⟧${text.slice(at + key.length + 2)}`;
}

const receiptsOf = async (files: Fixture, ...flags: string[]) =>
  (await workspace(files).json('receipts', ...flags)).receipts;

describe('rules', () => {
  test.each([
    ['receipt-binding-mismatch', 'planId', { receipt: { planId: 'plan-2', observations: [], status: 'planned' } }],
    ['receipt-binding-mismatch', 'project', { receipt: { identity: { project: 'other' } } }],
    [
      'receipt-binding-mismatch',
      'contextEpoch',
      { plan: { contextBinding: { contextEpoch: 'x' } }, receipt: { contextEpoch: undefined } },
    ],
    ['receipt-unbound-complete', 'status', { plan: null }],
    ['receipt-unbound-complete', 'status', { plan: { contextBinding: null }, ...observing() }],
    ['receipt-unbound-complete', 'status', { receipt: { verificationMode: 'path-observable' } }],
    ['receipt-unbound-complete', 'status', { receipt: { bindingStatus: 'legacy-unbound' } }],
    ['receipt-memory-only', 'status', observing(seen(ARCHITECTURE, TEXT, { sourceId: 'memory:memory_status' }))],
    ['receipt-evidence-missing', 'status', { receipt: { observations: [], satisfiedSourceIds: [SOURCE] } }],
    ['receipt-evidence-missing', 'status', observing(seen(ARCHITECTURE), { sourceId: SOURCE, outcome: 'failed' })],
    ['receipt-evidence-missing', 'status', observing(seen(ARCHITECTURE, TEXT, { targetMatch: false }))],
    ['receipt-evidence-missing', 'status', observing(seen(ARCHITECTURE, TEXT, { bodyObserved: false }))],
    ['receipt-cache-only', 'status', observing(CACHED)],
    ['receipt-cache-only', 'status', { receipt: { ...REUSED, identity: { hostSessionId: 's2' } } }],
    ['receipt-stale', 'status', { receipt: { status: 'stale' } }],
    ['plan-invalid', 'fullRead', { plan: { fullRead: true, fullReadReason: ' ' } }],
    [
      'plan-invalid',
      'selectedFiles',
      { plan: { profile: { selectedFiles: ['config.local.json'], configLocalRequested: false } } },
    ],
    ['plan-invalid', 'bodyDeliverySkipped', { plan: { cacheDecision: { bodyDeliverySkipped: true } } }],
    ['plan-blocked', 'exitCondition', { plan: { exitCondition: 'blocked' } }],
  ])('%s sits on %s (%#)', (rule, key, parts) =>
    expectFindings({ ...profileIn(OWN), [STATE]: marked(session(parts), rule, key) }, INFOS),
  );

  test.each([
    ['a claim that holds', {}],
    ['other slashes in a recorded path', { receipt: { identity: { activeRoot: 'D:/shop/.devcodex' } } }],
    ['an unfinished receipt', { receipt: { status: 'attempted', observations: [] } }],
    [
      'an honestly unverified one',
      { plan: null, receipt: { status: 'unverified', verificationMode: 'instruction-only' } },
    ],
    ['a later attempt', observing(seen(ARCHITECTURE), { sourceId: SOURCE, outcome: 'attempted' })],
    [
      'a stray failure',
      observing(seen(ARCHITECTURE), { sourceId: SOURCE, outcome: 'failed', correlationValid: false }),
    ],
    ['a reuse within the session', { receipt: REUSED }],
    [
      'a cache hit whose bodies were observed',
      { plan: { cacheDecision: { status: 'hit', bodyDeliverySkipped: false } } },
    ],
    ['a shortened plan', { plan: { contextBinding: undefined, mandatorySourceIds: undefined, fullRead: true } }],
    ['a bare bootstrapComplete', { plan: null, receipt: null, state: { bootstrapComplete: true } }],
    [
      'a V1 record',
      {
        receipt: {
          schemaVersion: 'ContextReadReceiptV1',
          observations: [{ sourceId: SOURCE, outcome: 'observed-success', successful: true }],
        },
      },
    ],
  ])('%s is silent', (_, parts) => expectFindings({ ...profileIn(OWN), [STATE]: session(parts) }, INFOS));

  test('only the newest copy of a record counts, and generations are never read', () => {
    const hollow = session({ ...observing(), state: { updatedAt: '2026-05-04T08:00:00.000Z' } });
    const hooks = '.devcodex/.memory/hooks';
    const copies = {
      [`${hooks}/__workspace__/lifecycle-state.json`]: hollow,
      [`${hooks}/legacy/sessions/ab.json`]: session(observing()),
    };
    const unread = { [`${hooks}/legacy/sessions/generations/a.json`]: '{', [`${hooks}/legacy/current.json`]: '{' };
    return expectFindings({ ...profileIn(OWN), [STATE]: session(), ...copies, ...unread }, INFOS);
  });

  test.each([
    ['half-written', session().slice(0, 200)],
    ['of a later schema', session({ receipt: { schemaVersion: 'ContextReadReceiptV9' } })],
    ['huge', `{"a": "${'x'.repeat(9 * 1024 * 1024)}"}`],
    ['binary', Uint8Array.of(0, 1, 2)],
    ['deep', '['.repeat(100_000)],
  ])('a state that is %s is no error, and no record', async (_, content) => {
    const ws = workspace({ ...profileIn(OWN), [STATE]: content, [OPTIMIZATION]: content });
    expect(await ws.findings()).toEqual([
      `devcodex/state-unreadable ${STATE}:1`,
      `devcodex/optimization-state-invalid ${OPTIMIZATION}:1`,
    ]);
    expect((await ws.run('check')).status).toBe(0);
    expect(await ws.json('receipts')).toEqual({ receipts: [] });
    expect((await ws.run('receipts')).stderr).toContain(`${STATE} is left out`);
  });

  test("a project's own optimization state is not read once the workspace keeps one for it", () =>
    expectFindings({
      ...WORKSPACE,
      '.devcodex/api/.runtime-state/execution-optimization/v2/state.json': '{',
      '.devcodex/workspace/.runtime-state/projects/api/execution-optimization/v2/state.json': optimizationState(),
    }));
});

describe('freshness', () => {
  const SECTION = seen(ARCHITECTURE, '## 缓存\n\n只缓存读。');
  const sized = (size: number) => ({ selectedSources: [{ sourceId: SOURCE, sourceRefs: [{ size }] }] });

  test.each([
    [
      'digested trimmed, then checked out with CRLF',
      seen(ARCHITECTURE, TEXT.trim()),
      {},
      `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`,
      'fresh',
    ],
    ['changed to the same length', seen(ARCHITECTURE), {}, TEXT.replace('一', '两'), 'stale'],
    ['changed, where the plan has its size', seen(ARCHITECTURE), sized(1), `${TEXT}多`, 'stale'],
    ['changed, under a shortened plan', seen(ARCHITECTURE), {}, `${TEXT}多`, 'unknown'],
    ['read by section', SECTION, sized(Buffer.byteLength(TEXT)), TEXT, 'unknown'],
    ['gone', seen(ARCHITECTURE), {}, undefined, 'stale'],
  ])('a file that is %s', async (_, observation, plan, text, freshness) => {
    const file = text === undefined ? {} : { [`${OWN}/${ARCHITECTURE}`]: text };
    const [{ sources }] = await receiptsOf({ ...file, [STATE]: session({ plan, ...observing(observation) }) });
    expect(sources).toEqual([{ sourceId: SOURCE, satisfied: true, freshness, evidence: 'hook' }]);
  });

  test.each([
    [{ a: { b: { x: 1, y: 2 } } }, 'fresh'],
    [{ a: { b: { y: 2 } } }, 'fresh'],
    [{ a: { b: { x: 1 } } }, 'stale'],
  ])('config.json is a value, merged recursively or by two levels: %j', async (value, freshness) => {
    const observation = seen('config.json', '', {
      contentIdentity: { digest: valueDigest(value) },
      toolCallId: 'mcp-direct',
    });
    const [{ sources }] = await receiptsOf({
      ...WORKSPACE,
      [`${BASE}/config.json`]: '{"a": {"b": {"x": 1}}}',
      '.devcodex/api/profile/config.json': '{"a": {"b": {"y": 2}}}',
      '.devcodex/api/.memory/hooks/api/lifecycle-state.json': session({
        project: 'api',
        plan: { mandatorySourceIds: ['profile:config.json'] },
        ...observing(observation),
      }),
    });
    expect(sources).toMatchObject([{ freshness, evidence: 'server' }]);
  });
});

test("receipts lists DevCodex's newest first, then ours, for every project or for one", async () => {
  const ws = workspace({
    ...WORKSPACE,
    '.devcodex/apps/web/.memory/hooks/apps/web/lifecycle-state.json': session({ project: 'apps/web' }),
    '.devcodex/workspace/.memory/hooks/workspace/sessions/ab.json': session({
      project: '../..',
      planId: 'plan-2',
      state: { updatedAt: '2026-05-05T09:00:00.000Z' },
      receipt: { status: 'unverified' },
    }),
  });
  await ws.json('plan', '--intent', 'chat', '--project', 'api');
  const listed = async (...flags: string[]) =>
    (await ws.json('receipts', ...flags)).receipts.map(
      ({ origin, project, verdict }) => `${origin} ${project} ${verdict}`,
    );
  expect(await listed()).toEqual(['devcodex null unverified', 'devcodex apps/web complete', 'own api delivered']);
  expect(await listed('--project', 'web')).toEqual(['devcodex apps/web complete']);
  expect(await listed('--origin', 'own')).toEqual(['own api delivered']);
  expect(await listed('--project', 'nowhere')).toEqual([]);
  expect(await ws.run('receipts', '--project', 'apj')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('There is no project "apj"'),
  });
});
