import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import type { TreeNode } from '../../../server/src/core/features';
import { diskWriter } from '../../../server/src/core/files/diskWriter';
import { localize } from '../../../server/src/core/language';
import { changedLenses } from '../../../server/src/devcodex/views/changedLens';
import { planChoices, planPreview } from '../../../server/src/devcodex/views/lookups';
import { planDocument, planTree } from '../../../server/src/devcodex/views/planView';
import { receiptsTree } from '../../../server/src/devcodex/views/receiptsView';
import { loadOperations } from '../../../server/src/service';
import { workspace, type Workspace } from '../../support/workspace';
import { ARCHITECTURE, BASE, INFO, OWN, profileIn, seen, session, STATE, STYLE, TEXTS, WORKSPACE } from './fixtures';

const viewOf = (ws: Workspace) => ({ files: ws.files(), folders: [ws.root], paths: [] });
const flat = (nodes: readonly TreeNode[] = []): TreeNode[] => nodes.flatMap((node) => [node, ...flat(node.children)]);
const labels = (nodes: readonly TreeNode[] = []) => nodes.map(({ label }) => localize(label, 'en'));
const find = (nodes: readonly TreeNode[], label: string) =>
  flat(nodes).find((node) => labels([node])[0].startsWith(label))!;

/** Runs an operation as a command of the view does. */
async function run(ws: Workspace, name: string, { cwd, input }) {
  const bound = (await loadOperations()).find(({ operation }) => operation.name === name)!;
  const quiet = { log() {}, progress() {}, signal: new AbortController().signal };
  return bound.run(input, { cwd, files: ws.files(), writer: diskWriter, language: 'en', ...quiet });
}

test('with no state, both views are empty and show their welcome', () => {
  const view = viewOf(workspace(WORKSPACE));
  expect([planTree(view), receiptsTree(view)]).toEqual([{ nodes: [] }, { nodes: [] }]);
});

test("a slot fills in a shortened plan, and DevCodex's plan can be made again as ours", async () => {
  const selectedSources = [
    { sourceId: `profile:${ARCHITECTURE}`, sourceLayer: 'project:shop', sourceRefs: [{ size: 70 }] },
  ];
  const routeLoadRecipe = { entries: [{ file: ARCHITECTURE, headingQueries: ['缓存'], maxBytes: 4096 }] };
  const ws = workspace({
    ...profileIn(OWN),
    [STATE]: session({ state: { stickyProject: { project: 'shop' } } }),
    '.devcodex/.runtime-state/context-plan-observations/v1/slot-007.json': JSON.stringify({
      plan: { planId: 'plan-1', selectedSources, profile: { routeLoadRecipe } },
    }),
  });
  const { nodes } = planTree(viewOf(ws));
  expect(labels(nodes[0].children)).toEqual(['analyze · architecture · relevant-complete']);
  expect(find(nodes, 'Selected').description).toMatchObject({ en: '70 B of 32,768 B' });
  expect(find(nodes, 'Remembered project').description).toBe('shop');
  expect(find(nodes, 'Route recipe').children).toMatchObject([
    { location: { path: ws.path(`${OWN}/${ARCHITECTURE}`) } },
  ]);
  const { plan, load } = find(nodes, 'analyze').data as never;
  expect(await run(ws, 'load', load)).toMatchObject({ bindingStatus: 'legacy-unbound', loadedFiles: [ARCHITECTURE] });
  expect(await run(ws, 'plan', plan)).toMatchObject({ profile: { selectedFiles: [ARCHITECTURE] } });
  const again = planTree(viewOf(ws)).nodes;
  expect(labels(again[0].children)).toEqual(['analyze · architecture · relevant-complete', 'Earlier']);
  const [before, after] = (find(again, 'analyze').data as { compare: string[] }).compare.map((argument) =>
    localize(planDocument(viewOf(ws), argument), 'en'),
  );
  expect([before.split('\n')[0], after.split('\n')[0]]).toEqual(
    ['DevCodex', 'Agent Contracts'].map((origin) => `analyze · architecture · relevant-complete · ${origin}`),
  );
});

test('the quick fixes of a blocked plan unblock it', async () => {
  const ws = workspace(profileIn(OWN, { '笔记.md': '# 笔记\n' }));
  fs.rmSync(ws.path(`${OWN}/${STYLE}`));
  await ws.json('plan', '--intent', 'chat');
  const fixable = () => flat(planTree(viewOf(ws)).nodes).filter(({ tags }) => tags?.includes('fix'));
  expect(labels(fixable())).toEqual(['笔记.md', STYLE]);
  for (const { data } of fixable()) await run(ws, 'plan unblock', (data as { fix: never }).fix);
  expect(fixable()).toEqual([]);
  expect((await ws.json('plan', '--intent', 'chat')).exitCondition).toBe('relevant-complete');
});

test('both views keep the last good content while a state is rewritten, until it is deleted', () => {
  const ws = workspace({ ...profileIn(OWN), [STATE]: session() });
  const view = viewOf(ws);
  const shown = () => [planTree(view), receiptsTree(view)].flatMap(({ nodes }) => labels(flat(nodes)));
  const before = shown();
  expect(before).toContain('complete · 1 of 1 source');
  ws.write({ [STATE]: '{"version": 2, "contextAcq' });
  view.files.changed([ws.path(STATE)]);
  expect(shown()).toEqual(before);
  fs.rmSync(ws.path(STATE));
  view.files.changed([ws.path(STATE)]);
  expect(shown()).toEqual([]);
});

test('a ledger that no hook state has, and a bare bootstrapComplete, are shown for what they are', () => {
  const ledger = (planId: string) =>
    JSON.stringify({ identity: { contextEpoch: 'ctx-1', planId }, observations: [seen(INFO)] });
  const ledgers = '.devcodex/.runtime-state/context-source-observations/v3';
  const ws = workspace({
    ...profileIn(OWN),
    [STATE]: session(),
    '.devcodex/.memory/hooks/legacy/sessions/ab.json': '{"bootstrapComplete": true}',
    [`${ledgers}/aa/aa01.json`]: ledger('plan-1'),
    [`${ledgers}/bb/bb01.json`]: ledger('plan-0'),
  });
  expect(labels(find(receiptsTree(viewOf(ws)).nodes, 'Earlier').children)).toEqual([
    'sent, not observed',
    'legacy-unbound',
  ]);
});

test('an unsaved edit of a file that was read gives the badge and the lens, where that file is the resolved one', async () => {
  const ws = workspace({ ...WORKSPACE, [`.devcodex/apps/web/profile/${ARCHITECTURE}`]: TEXTS[ARCHITECTURE] });
  for (const project of ['api', 'web']) {
    await ws.json('plan', '--intent', 'analyze', '--change', 'architecture', '--project', project);
    await ws.json('load', ARCHITECTURE, '--project', project);
  }
  const view = viewOf(ws);
  const path = ws.path(`${BASE}/${ARCHITECTURE}`);
  const lenses = () =>
    changedLenses({ ...view, file: view.files.read(path)! }).map(({ title }) => localize(title, 'en'));
  expect([lenses(), receiptsTree(view).badge]).toEqual([[], undefined]);
  view.files.setOpenText(path, '# 已改\n');
  expect([lenses(), receiptsTree(view).badge?.value]).toEqual([['changed since the agent read it · api'], 1]);
});

test("the pickers preview a selection without storing it, and clearing leaves DevCodex's receipts", async () => {
  const ws = workspace({
    ...WORKSPACE,
    '.devcodex/api/.memory/hooks/api/lifecycle-state.json': session({ project: 'api' }),
  });
  const view = viewOf(ws);
  expect(planChoices(view).targets.map(({ project }) => project)).toEqual(['api', 'apps/web', 'workspace']);
  const call = { cwd: ws.root, input: { project: 'workspace', intent: 'chat' } };
  expect(planPreview(view, { ...call, alternatives: [[], ['project-info']] }).map(({ en }) => en)).toEqual([
    'the baseline alone',
    `${Buffer.byteLength(TEXTS[INFO])} B · ${INFO}`,
  ]);
  expect(ws.exists('.agent-contracts')).toBe(false);
  await run(ws, 'plan', call);
  expect(await run(ws, 'receipts clear', { cwd: ws.root, input: {} })).toEqual({ removed: 1 });
  expect((await ws.json('receipts')).receipts).toMatchObject([{ origin: 'devcodex' }]);
});
