import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import type { TreeNode } from '../../../server/src/core/features';
import { diskWriter } from '../../../server/src/core/files/diskWriter';
import { localize } from '../../../server/src/core/language';
import { changedLenses } from '../../../server/src/devcodex/views/changedLens';
import { planChoices, planPreview } from '../../../server/src/devcodex/views/lookups';
import { planDocument, planTree } from '../../../server/src/devcodex/views/planView';
import { projectsTree } from '../../../server/src/devcodex/views/projectsView';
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
  expect(labels(nodes[0].children)).toEqual(['ready · analyze · architecture']);
  expect(find(nodes, 'Selected').description).toMatchObject({ en: '70 B of 32,768 B' });
  expect(find(nodes, 'Remembered project').description).toBe('shop');
  expect(find(nodes, 'Route recipe').children).toMatchObject([
    { location: { path: ws.path(`${OWN}/${ARCHITECTURE}`) } },
  ]);
  const { plan, load } = find(nodes, 'ready').data as never;
  expect(await run(ws, 'plan load', load)).toMatchObject({
    bindingStatus: 'legacy-unbound',
    loadedFiles: [ARCHITECTURE],
  });
  expect(await run(ws, 'plan', plan)).toMatchObject({ profile: { selectedFiles: [ARCHITECTURE] } });
  const again = planTree(viewOf(ws)).nodes;
  expect(labels(again[0].children)).toEqual(['ready · analyze · architecture', 'Earlier']);
  const [before, after] = (find(again, 'ready').data as { compare: string[] }).compare.map((argument) =>
    localize(planDocument(viewOf(ws), argument), 'en'),
  );
  expect([before.split('\n')[0], after.split('\n')[0]]).toEqual(
    ['DevCodex', 'Agent Contracts'].map((origin) => `ready · analyze · architecture · ${origin}`),
  );
});

test('the quick fixes of a blocked plan unblock it', async () => {
  const ws = workspace(profileIn(OWN, { '笔记.md': '# 笔记\n' }));
  fs.rmSync(ws.path(`${OWN}/${STYLE}`));
  await ws.json('plan', '--intent', 'chat');
  const fixable = () =>
    flat(planTree(viewOf(ws)).nodes)
      .filter(({ tags }) => tags?.includes('fix'))
      .slice(1);
  expect(labels(fixable())).toEqual(['笔记.md', STYLE]);
  for (const { data } of fixable()) await run(ws, 'plan unblock', (data as { fix: never }).fix);
  const views = [planTree, receiptsTree].map((tree) => flat(tree(viewOf(ws)).nodes));
  expect(views.map((nodes) => labels(nodes)[1])).toEqual(['mended: plan again · chat', 'mended: plan again']);
  expect(views[0].filter(({ tags }) => tags?.includes('fix'))).toEqual([]);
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
    'read with no plan',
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
  expect(labels(planTree(view).nodes[0].children)).toEqual(['outdated · analyze · architecture']);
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

const rows = (nodes: readonly TreeNode[] = []) =>
  nodes.map(({ label, description = '' }) => `${localize(label, 'en')} | ${localize(description, 'en')}`);

test('each project shows its tier, files, layers, blockers and stale claims before any plan', () => {
  const ws = workspace({
    ...WORKSPACE,
    'api/package.json': '{"version": "2.4.0"}\n',
    [`.devcodex/api/profile/${INFO}`]: '# 项目信息\n\n当前版本：2.3.1\n',
    '.devcodex/api/profile/config.json': '{}\n',
    '.devcodex/old/profile/笔记.md': '# 笔记\n',
  });
  const { nodes } = projectsTree(viewOf(ws));
  expect(rows(nodes)).toEqual([
    'api | 1 stale · lite tier',
    'apps/web | lite tier',
    'old | its folder is gone · plans blocked · lite tier',
    'Workspace base | lite tier',
  ]);
  expect(rows(nodes[0].children)).toEqual([
    `${INFO} | 1 stale · replaces the base's`,
    `${ARCHITECTURE} | from the base`,
    `${STYLE} | from the base`,
    'README.md | from the base',
    "config.json | the project's own",
  ]);
  expect(nodes[2].children![0]).toMatchObject({ label: '笔记.md', tags: ['source', 'fix'] });
});

test("rows use plain words in both languages, and tooltips keep DevCodex's", async () => {
  const ws = workspace({
    ...WORKSPACE,
    '.devcodex/api/.memory/hooks/api/lifecycle-state.json': session({ project: 'api' }),
  });
  await ws.json('plan', '--intent', 'audit', '--change', 'source-code', '--project', 'api');
  const nodes = [projectsTree, planTree, receiptsTree].flatMap((tree) => flat(tree(viewOf(ws)).nodes));
  const shown = JSON.stringify(nodes.map(({ label, description }) => [label, description]));
  const tooltips = JSON.stringify(nodes.map(({ tooltip }) => tooltip));
  for (const term of [
    ...['relevant-complete', 'escalated-full', 'safe-auto', 'defaulted', 'project:api', 'profile-lite', 'audit-intent'],
    ...['source-code', 'memory_status', 'feature-trial', 'observed-success'],
  ]) {
    expect([term, shown.includes(term), tooltips.includes(term)]).toEqual([term, false, true]);
  }
});

test('Load Selected goes on with what is owed, past a file that is larger than the budget', async () => {
  const ws = workspace(profileIn(OWN, { [INFO]: 'x'.repeat(20_000), [ARCHITECTURE]: 'y'.repeat(40_000) }));
  await ws.json('plan', '--intent', 'fix', '--change', 'source-code');
  const next = async () => {
    const { load } = find(planTree(viewOf(ws)).nodes, 'ready').data as never;
    const { loadedFiles, receipt } = (await run(ws, 'plan load', load)) as never;
    return [loadedFiles, (receipt as { status: string }).status];
  };
  expect([await next(), await next(), await next()]).toEqual([
    [[INFO], 'partial'],
    [[ARCHITECTURE], 'partial'],
    [[STYLE], 'delivered'],
  ]);
});

test('a source that was deleted says so', () => {
  const ws = workspace({ ...profileIn(OWN), [STATE]: session() });
  fs.rmSync(ws.path(`${OWN}/${ARCHITECTURE}`));
  expect(rows([find(receiptsTree(viewOf(ws)).nodes, ARCHITECTURE)])[0]).toContain('| deleted since');
});

test("a renamed project's entry can be removed, and the others stay", async () => {
  const ws = workspace({
    ...WORKSPACE,
    '.devcodex/workspace/.memory/hooks/x/lifecycle-state.json': session({ project: 'api' }),
  });
  for (const project of ['api', 'web']) await ws.json('plan', '--intent', 'chat', '--project', project);
  fs.renameSync(ws.path('api'), ws.path('orders'));
  const gone = find(planTree(viewOf(ws)).nodes, 'api');
  expect(rows([gone])).toEqual(['api | renamed or removed']);
  await run(ws, 'receipts clear', (gone.data as { clear: never }).clear);
  expect([planTree, receiptsTree].map((tree) => labels(tree(viewOf(ws)).nodes))).toEqual([['apps/web'], ['apps/web']]);
});

test.each([
  ['v4/slot-017.json', 'ContextSourceObservationLedgerV4', 'sent, not observed'],
  ['v5/anything.json', 'ContextSourceObservationLedgerV5', 'a ledger of an unknown version'],
])('the ledger %s is shown', (name, schemaVersion, label) => {
  const ledger = JSON.stringify({ schemaVersion, identity: { planId: 'plan-0' }, observations: [seen(INFO)] });
  const ws = workspace({ ...profileIn(OWN), [`.devcodex/.runtime-state/context-source-observations/${name}`]: ledger });
  expect(labels(receiptsTree(viewOf(ws)).nodes[0].children)).toEqual([label]);
});

test('a ledger that is cut off is shown as such, and not as nothing sent', () => {
  const ledger = '.devcodex/.runtime-state/context-source-observations/v4/slot-017.json';
  const ws = workspace({ ...profileIn(OWN), [ledger]: '{"observations": [' });
  expect(labels(receiptsTree(viewOf(ws)).nodes[0].children)).toEqual(['a ledger that cannot be read']);
});

test('the Plan view lists open tasks with no plan', () => {
  const ws = workspace({
    ...profileIn(OWN),
    '.devcodex/bugs/登录超时/.memory/sessions.md': '当前状态：进行中\n',
    '.devcodex/requirements/导出/.memory/sessions.md': '当前状态：已完成\n',
  });
  expect(rows(find(planTree(viewOf(ws)).nodes, 'Open tasks').children)).toEqual(['登录超时 | bug']);
});
