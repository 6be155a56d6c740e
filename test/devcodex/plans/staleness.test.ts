import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../../support/workspace';
import { ARCHITECTURE, OWN, profileIn, session, TEXTS } from './fixtures';

const FILE = `${OWN}/${ARCHITECTURE}`;

async function planned() {
  const ws = workspace(profileIn(OWN, { 'config.json': '{"mode": "dev"}\n' }));
  const { planId } = await ws.json('plan', '--intent', 'analyze', '--change', 'architecture');
  const verdict = async () => (await ws.json('receipts')).receipts[0].verdict;
  return { ws, verdict, stored: `.agent-contracts/context/${planId}.json`, load: () => ws.json('load', ARCHITECTURE) };
}

test.each([
  ['README.md', `${TEXTS['README.md']}\n新增一句。\n`],
  ['config.json', '{"mode": "prod"}\n'],
  ['08-部署.md', '# 部署\n'],
])('a delivered receipt is stale once %s is written', async (name, text) => {
  const { ws, verdict, load } = await planned();
  await load();
  expect(await verdict()).toBe('delivered');
  ws.write({ [`${OWN}/${name}`]: text });
  expect(await verdict()).toBe('stale');
  expect((await ws.run('receipts')).stdout).toContain('changed since the plan');
});

test('a new time, other line ends or a reformatted configuration is no change', async () => {
  const { ws, verdict, load } = await planned();
  ws.write({ [FILE]: TEXTS[ARCHITECTURE].replaceAll('\n', '\r\n'), [`${OWN}/config.json`]: '{ "mode":"dev" }' });
  for (const name of [ARCHITECTURE, 'README.md']) fs.utimesSync(ws.path(`${OWN}/${name}`), 1, 1);
  expect(await ws.json('load', ARCHITECTURE, 'README.md', 'config.json')).toMatchObject({ completion: 'complete' });
  expect([(await load()).completion, await verdict()]).toEqual(['complete', 'delivered']);
});

test('other text of the same size and time is a change', async () => {
  const { ws, load } = await planned();
  const { atime, mtime } = fs.statSync(ws.path(FILE));
  ws.write({ [FILE]: TEXTS[ARCHITECTURE].replace('读', '写') });
  fs.utimesSync(ws.path(FILE), atime, mtime);
  expect((await load()).error.code).toBe('PROFILE_SOURCE_CHANGED');
});

test('a plan of the first release, which has no digests, goes by size and then by what it delivered', async () => {
  const { ws, stored, load } = await planned();
  ws.write({ [stored]: JSON.stringify({ ...JSON.parse(ws.read(stored)), digests: undefined }) });
  fs.utimesSync(ws.path(FILE), 1, 1);
  expect((await load()).completion).toBe('complete');
  ws.write({ [FILE]: TEXTS[ARCHITECTURE].replace('读', '写') });
  expect((await load()).error.code).toBe('PROFILE_SOURCE_CHANGED');
});

test("the newer of a task's two slots is the record", async () => {
  const slots = '.devcodex/.memory/hooks/legacy/v5/tasks/ab/ab12';
  const slot = (updatedAt: string, status: string) =>
    `{"schemaVersion": "TaskRecoveryStateV5",\n"state": ${session({ state: { updatedAt }, receipt: { status } })}}`;
  const ws = workspace({
    ...profileIn(OWN),
    [`${slots}/state-a.json`]: slot('2026-09-01T09:00:00Z', 'planned'),
    [`${slots}/state-b.json`]: slot('2026-09-01T09:01:00Z', 'stale'),
  });
  expect((await ws.json('receipts')).receipts).toMatchObject([{ file: `${slots}/state-b.json`, verdict: 'stale' }]);
  const line = ws.read(`${slots}/state-b.json`).split('"status"')[0].split('\n').length;
  expect(await ws.findings()).toEqual([`devcodex/receipt-stale ${slots}/state-b.json:${line}`]);
});
