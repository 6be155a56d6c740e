import { expect, test } from 'vitest';
import type { TreeNode } from '../../../server/src/core/features';
import { localize } from '../../../server/src/core/language';
import { profileViews } from '../../../server/src/profile/views';
import { cursorIn } from '../../support/findings';
import { MEMORY_ROOT } from '../../support/memoryDisk';
import { INSTALLATION, profile, SYSTEM, USER } from '../operations/fixtures';

const USUAL = 'not compiled by NeuroBook';
const say = (label) => localize(label ?? '', 'en');
const treeOf = (view) => profileViews.trees!['agentContracts.profiles'](view, {}).nodes;
const outline = (nodes: readonly TreeNode[] = []) =>
  nodes.map(({ label, description }) => `${say(label)}: ${say(description)}`);

test('the tree groups profiles, and tells which overrides which', () => {
  const groups = treeOf(
    cursorIn({
      ...INSTALLATION,
      'idea.profile.tsx': profile('idea'),
      'user.profile.tsx': 'export default () => <div />;',
    }),
  );
  expect(groups.map(({ label, children }) => [say(label), ...outline(children)])).toEqual([
    ['User', `critic: The critic · ${USUAL}`, `researcher: overrides · The researcher · ${USUAL}`],
    ['System', `director: The director · ${USUAL}`, `researcher: shadowed · The researcher · ${USUAL}`],
    ['Loose', `idea: The idea · ${USUAL}`],
  ]);
  expect(groups.flatMap(({ children }) => children!.map(({ tags }) => tags!.join(' ')))).toEqual([
    'profile renamable',
    'profile comparable restorable',
    'profile overridable',
    'profile comparable',
    'profile renamable',
  ]);
});

test('below a profile lie its tools, schemas and settings, each with its place', () => {
  const source = profile('critic')
    .replace('Type.Object({})', 'Type.Object({chapter: Type.String(), depth: Type.Optional(Type.Number())})')
    .replace(
      'toolset(builtin.file.read),',
      'toolset(builtin.file.read, ...more),\n    settingsForm: {fields: [{path: "tone", label: "语气", component: "text"}]},',
    );
  const view = cursorIn({ [`${USER}/critic.profile.tsx`]: source });
  const rows = treeOf(view)[0].children![0].children!;
  expect(outline(rows)).toEqual(['Tools: 1+', 'initialSchema: {chapter: string, depth?: number}', 'Settings: ']);
  const leaves = rows.flatMap(({ children }) => children!);
  expect(outline(leaves)).toEqual(['read: Reads a file.', 'chapter: string', 'depth?: number', 'tone: 语气 · text']);
  expect(leaves.slice(0, 3).map(({ location }) => view.file.slice(location!.span!))).toEqual([
    'builtin.file.read',
    'chapter',
    'depth',
  ]);
});

test("the host's message and the author's name stay text in a tooltip", () => {
  const entry = { status: 'compile_failed', fileName: 'a.profile.tsx', issues: [{ message: '[run](command:x)' }] };
  const view = cursorIn({
    [`${USER}/.compiled/manifest.json`]: JSON.stringify({ profiles: { a: entry } }),
    [`${USER}/a.profile.tsx`]: profile('a').replace('The a', '![x](y)'),
  });
  const [row] = treeOf(view)[0].children!;
  expect([row.icon, say(row.description)]).toEqual(['error', 'compile failed · ![x](y)']);
  expect(say(row.tooltip)).toContain(String.raw`\[run\]\(command\:x\)`);
  expect(say(row.tooltip)).not.toContain('](');
});

test('the builtins of a program outside the workspace are listed, with their overrides', () => {
  const view = cursorIn({
    [`../program/${SYSTEM}/writer.profile.tsx`]: profile('writer'),
    'agent-contracts.json': '{"profile": {"appRoot": "../program"}}',
    [`${USER}/writer.profile.tsx`]: profile('writer', 'Mine.'),
  });
  const inside = { ...view, paths: view.paths.filter((path) => path.startsWith(MEMORY_ROOT)) };
  expect(profileViews.lookups!['profile.list'](inside, undefined as never)).toMatchObject([
    { source: 'user', restorable: true },
    { source: 'system', shadowedBy: view.file.path, installation: MEMORY_ROOT },
  ]);
});

const RUNS = ['NeuroBook: not compiled', 'Check', 'Compile', 'Preview'];

test.each([
  [`${USER}/critic.profile.tsx`, RUNS],
  [`${USER}/researcher.profile.tsx`, [...RUNS, 'Compare with System', 'Restore']],
  [`${SYSTEM}/director.profile.tsx`, [...RUNS, 'Override This Builtin']],
  [`${SYSTEM}/researcher.profile.tsx`, [...RUNS, 'Open Your Override']],
  ['user.profile.tsx', []],
])('the lenses of %s', (name, titles) => {
  const files = { ...INSTALLATION, 'user.profile.tsx': 'export default () => <div />;' };
  const document = cursorIn({ ...files, [name]: `‸${files[name]}` });
  const lenses = profileViews.codeLenses!(document);
  expect(lenses.map(({ title }) => say(title))).toEqual(titles);
  expect(lenses.map(({ span }) => document.file.slice(span))).toEqual(titles.map(() => 'defineAgentProfile'));
});
