import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { profileSource } from '../../../server/src/profile/operations/template';
import { ROOT, workspace } from '../../support/workspace';
import { USER } from '../operations/fixtures';
import { typeErrors } from './typeErrors';

function errorsIn(files: Record<string, string>, options = {}) {
  const ws = workspace(files);
  const paths = Object.keys(files).filter((name) => name.endsWith('.tsx'));
  return typeErrors(paths.map(ws.path), options);
}

const typed = (body: string) => `/** @jsxImportSource nbook/profile-sdk */
import {Import, ProfilePrompt, System, Type, defineAgentProfile, defineLowCodeForm, toolset} from "nbook/profile-sdk";
export default defineAgentProfile({
    manifest: {key: "a", name: "A"},
    initialSchema: Type.Object({chapter: Type.String()}),
    payloadSchema: Type.Object({count: Type.Number()}),
    settingsForm: defineLowCodeForm({schema: Type.Object({strict: Type.Boolean()}), defaults: {strict: true}, fields: []}),
    tools: toolset(),
    context: (ctx) => <ProfilePrompt><System>${body}</System></ProfilePrompt>,
});
`;

const blueprint = { key: 'a', name: 'A', description: undefined, template: 'report' } as const;

test('new profiles have no type error, with no node_modules', () => {
  expect(
    errorsIn({
      [`${USER}/a.profile.tsx`]: profileSource({ ...blueprint, style: 'sdk' }, 'en'),
      'b.profile.tsx': profileSource({ ...blueprint, style: 'legacy' }, 'en'),
    }),
  ).toEqual([[], []]);
});

test("props are checked, and ctx has its schemas' types", () => {
  const bodies = [
    '{ctx.initial.chapter.trim()} {ctx.invocation?.payload?.count.toFixed()} {ctx.settings.strict satisfies boolean}',
    '<Import path="AGENTS.md" maxBytes="many" />',
    '{ctx.initial.chaptr}',
    '{ctx.invocation?.payload?.count.trim()}',
    '{ctx.settings.lenient}',
  ];
  expect(errorsIn(Object.fromEntries(bodies.map((body, index) => [`${index}.profile.tsx`, typed(body)])))).toEqual([
    [],
    ['2322 maxBytes'],
    ['2551 chaptr'],
    ['2339 trim'],
    ['2339 lenient'],
  ]);
});

test('a name that we report is left out in that file, and any other error stays', () => {
  const text = typed('<Import path="AGENTS.md" maxByte={1} />{ctx.initial.chaptr}{ctx.settings.lenient}');
  const ws = workspace({ 'a.profile.tsx': text, 'b.profile.tsx': text });
  const paths = ['a.profile.tsx', 'b.profile.tsx'].map(ws.path);
  const reported = ['maxByte', 'chaptr'].map((name) => ({ path: paths[0], name }));
  expect(typeErrors(paths, {}, { reported })).toEqual([
    ['2339 lenient'],
    ['2322 maxByte', '2551 chaptr', '2339 lenient'],
  ]);
});

test("Node's modules and a missing JSX comment are no error, and a missing file still is", () => {
  const source = `import {posix} from "node:path";
import {gone} from "./gone";
${typed('{posix.join(process.cwd(), gone)}').replace(/.*\n/, '')}`;
  expect(errorsIn({ 'a.profile.tsx': source })).toEqual([['2307 "./gone"']]);
});

test('a file that has nothing to do with NeuroBook keeps its errors', () => {
  const source = 'import {Type} from "typebox";\nexport const a = [Type, process];\n';
  expect(errorsIn({ 'user.profile.tsx': source })).toEqual([['2307 "typebox"', '2591 process']]);
});

test("the host's own types win", () => {
  const files = {
    'profile-sdk/index.ts': 'export const onlyInThisFork = 1;',
    'a.profile.tsx': 'import {onlyInThisFork, System} from "nbook/profile-sdk";',
  };
  const ws = workspace(files);
  expect(typeErrors([ws.path('a.profile.tsx')], { paths: { 'nbook/*': [ws.path('*')] } })).toEqual([['2305 System']]);
});

test("in a checkout with no node_modules, the host's schemas keep their types", () => {
  const ws = workspace({
    'contracts.ts':
      'import {Type} from "typebox";\nexport const Payload = Type.Object({paths: Type.Array(Type.String())});',
    'profile-sdk/index.ts': 'export type {Static} from "typebox";\nexport * from "nbook/contracts";',
    'a.profile.tsx': `import {Payload, type Static} from "nbook/profile-sdk";
export const lengths = (payload: Static<typeof Payload>) => payload.paths.map((path) => path.length);`,
  });
  expect(typeErrors([ws.path('a.profile.tsx')], { paths: { 'nbook/*': [ws.path('*')] } })).toEqual([[]]);
});

test('without the host, a TypeBox that is installed does not clash with our SDK', () => {
  expect(
    errorsIn({
      'node_modules/typebox/index.d.ts': 'export declare const Type: {Object(value: object): {other: true}};',
      'a.profile.tsx': profileSource({ ...blueprint, style: 'legacy' }, 'en'),
    }),
  ).toEqual([[]]);
});

test('the declarations that we ship are complete in themselves', () => {
  const ws = workspace();
  fs.cpSync(`${ROOT}/dist/typescript-plugin/types`, ws.root, { recursive: true });
  const names = fs.readdirSync(ws.path('profile'), { recursive: true, encoding: 'utf8' });
  const paths = names
    .filter((name) => name.endsWith('.d.ts'))
    .map((name) => ws.path(`profile/${name.replaceAll('\\', '/')}`));
  expect(paths.length).toBeGreaterThan(20);
  expect(typeErrors(paths).flat()).toEqual([]);
});
