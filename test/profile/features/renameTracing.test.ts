import { describe, expect, test } from 'vitest';
import { workspace } from '../../support/workspace';
import { CRITIC, profile, sampleText, USER_ROOT, type Sample } from '../support';

const TESTS = `${USER_ROOT}/critic.profile.test.json`;
const TYPES = 'import type {Static, ProfilePrepareContext} from "nbook/profile-sdk";';
const INITIAL = 'type Initial = Static<typeof InitialSchema>;';

/** `§` is the name of the field, and `¶` a key that a shorthand gains. A `name` that is spelled out must stay. */
const named = (text: string, name: string) =>
  text.replaceAll('§', name).replaceAll('¶', name === 'name' ? '' : `${name}: `);

const source = (sample: Sample) => sampleText({ ...sample, top: `${TYPES}\n${INITIAL}\n${sample.top ?? ''}` });
const system = (code: string, top?: string): Sample => ({ top, prompt: `<System>{${code}}</System>` });

async function rename(field: string, files: Record<string, string>, newName = 'title', key = 'critic') {
  const all = (name: string) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, named(text, name)]));
  const ws = workspace(all('name'));
  const result = await ws.json('profile', 'rename-field', key, field, newName);
  const now = Object.fromEntries(Object.keys(files).map((path) => [path, ws.read(path)]));
  expect(now, JSON.stringify(result)).toEqual(all(result.error ? 'name' : newName));
  return result;
}

describe("a field of an array's items", () => {
  const initial = 'name: Type.String(), cast: Type.Optional(Type.Array(Type.Object({§: Type.String()})))';
  const renameItem = (sample: Sample, others = {}) =>
    rename('initial.cast.name', { [CRITIC]: source({ initial, ...sample }), ...others });

  test.each([
    ['an index', system('ctx.initial.cast?.[0].§ + ctx.initial.cast.at(-1)?.§ + ctx.initial.name')],
    ['callbacks', system('(ctx.initial.cast ?? []).filter((a) => a.§).map(({¶name}) => name)')],
    ['a sorted copy', system('[...ctx.initial.cast].sort((a, b) => a.§ < b.§).reduce((all, c) => all + c.§, "")')],
    ['a loop', system('list(ctx)', 'function list(ctx) { for (const {§: one} of ctx.initial.cast) return one; }')],
    ['destructuring', system('first(ctx.initial)', 'const first = ({cast: [one, ...rest]}) => one.§ + rest[0].§;')],
    ['a named callback', system('ctx.initial.cast.map(line)', 'const line = (one) => one.§;')],
    ['new objects', system('ctx.initial.cast.map((one) => ({name: one.§, one})).map((row) => row.name + row.one.§)')],
    ['a type', system('""', 'export const line = (one: NonNullable<Initial["cast"]>[number]) => one.§;')],
    [
      'an interface',
      system(
        'lines(ctx.initial.cast)',
        'interface One {§: string}\nconst lines = (all: One[]) => all.map((a) => a.§);',
      ),
    ],
  ])('is followed through %s', async (_, sample) => {
    expect(await renameItem(sample)).toMatchObject({ notice: null });
  });

  test('is renamed in defaults, examples, stored values and tests', async () => {
    const schema = `Type.Object({cast: Type.Array(Type.Object({§: Type.String()}), {examples: [[{§: "b"}]]})})`;
    const cast = '{"cast": [{"§": "a"}, {"§": "name"}], "name": 1}';
    const { edited } = await rename('settings.cast.name', {
      [CRITIC]: source({ members: { settingsForm: `{schema: ${schema}, defaults: {cast: [{§: "a"}]}, fields: []}` } }),
      [TESTS]: `{"version": 1, "tests": [{"name": "a", "settings": ${cast}, "expect": {"snapshot": true}}]}`,
      'workspace/.nbook/config.json': `{"agent": {"profiles": {"critic": {"settings": ${cast}}}}}`,
    });
    expect(edited).toHaveLength(3);
  });
});

describe('a field', () => {
  const renameField = (sample: Sample, others = {}, newName?: string) =>
    rename('initial.name', { [CRITIC]: source({ initial: '§: Type.String()', ...sample }), ...others }, newName);
  const part = (props: string, body: string, tags: string): Sample => ({
    top: `function Part(${props}) { return <System>{${body}}</System>; }`,
    prompt: tags,
  });

  test.each<[string, Sample]>([
    ["a component's prop", part('{ctx}', 'ctx.initial.§', '<Part ctx={ctx} name="a"></Part>')],
    ['a spread into a tag', part('props: {§: string}', 'props.§', '<Part {...ctx.initial} /><Part §="a" />')],
    ['an object of options', system('line({given: ctx.initial})', 'const line = ({given}) => given.§;')],
    ["a function's result", system('inputOf(ctx).§', 'function inputOf(ctx) { return ctx.initial; }')],
    ['a fallback', system('(ctx.initial ?? {§: "a"}).§')],
    ['a copy with a change', system('JSON.stringify({...ctx.initial, §: "a"})')],
    ['a constant of its type', system('SAMPLE.§', 'const SAMPLE: Initial = {§: "a"};')],
    ['Pick and in', system('"§" in ctx.initial', 'type Short = Pick<Initial, "§">;')],
    [
      "a node's callback",
      { prompt: '<AppendingSet><Reminder id="a" watch={(now) => now.initial.§} /></AppendingSet>' },
    ],
    ['a hook', { members: { runtime: '{hooks: [{name: "a", stage: "prepareRun", run(c) { return c.initial.§; }}]}' } }],
    ["a tool's options", { members: { tools: 'toolset(builtin.result.main({dataSchemaFromInitial: (a) => a.§}))' } }],
    ['an open schema', { initial: '...JSON.parse("{}"), §: Type.String()', ...system('ctx.initial.§') }],
    ['no other object', system('ctx.skills[0].name + profileManifest.name')],
  ])('is followed through %s', async (_, sample) => {
    expect(await renameField(sample)).toMatchObject({ notice: null });
  });

  const LABEL = 'export const label = (one) => one.§;';
  test.each([
    ['another part of ctx', 'ctx.skills[0]'],
    ['the manifest', 'profileManifest'],
    ['something unknown', 'JSON.parse("{}")'],
  ])('refuses when a function also reads that name of %s', async (_, other) => {
    const { error } = await renameField(system(`label(ctx.initial) + label(${other})`, LABEL));
    expect(error.message).toContain(`"name" at ${CRITIC}:5 may be this field`);
  });

  test("refuses when a helper also reads that name of another profile's object", async () => {
    const top = 'import {label} from "./label";';
    const { error } = await renameField(system('label(ctx.initial)', top), {
      [`${USER_ROOT}/label.ts`]: LABEL,
      ...profile({ key: 'other', ...system('label({name: "a"})', top) }),
    });
    expect(error.message).toContain('label.ts:1 may be this field');
  });

  test.each(['Type.Partial(InitialSchema)', 'Type.Object({...InitialSchema.properties})'])(
    'refuses when another input is %s',
    async (payloadSchema) => {
      const { error } = await renameField({ members: { payloadSchema } });
      expect(error.message).toContain('builds another schema from this one');
    },
  );

  test.each([
    'defaults: defaultsOf(), fields: []',
    'defaults: {...defaultsOf()}, fields: []',
    'defaults: {§: ""}, fields: [fieldOf("name")]',
  ])('refuses a form with %s', async (rest) => {
    const settingsForm = `{schema: Type.Object({§: Type.String()}), ${rest}}`;
    const { error } = await rename('settings.name', { [CRITIC]: source({ members: { settingsForm } }) });
    expect(error.message).toContain('are computed');
  });

  test('follows into a profile that imports this one, from either of them, also when both are loose', async () => {
    const declaring = source({ key: 'other', initial: '§: Type.String()', ...system('ctx.initial.§') });
    const importing = source({
      members: { initialSchema: 'Shared' },
      ...system('ctx.initial.§', 'import {InitialSchema as Shared} from "./other.profile";'),
    });
    for (const folder of [USER_ROOT, 'drafts']) {
      const files = { [`${folder}/other.profile.tsx`]: declaring, [`${folder}/critic.profile.tsx`]: importing };
      for (const key of ['critic', 'other'])
        expect((await rename('initial.name', files, 'title', key)).edited).toHaveLength(2);
    }
  });

  test('refuses a name that a copy already has', async () => {
    const { error } = await renameField(system('JSON.stringify({...ctx.initial, §: "a", title: "b"})'));
    expect(error.message).toContain('already has a member "title"');
  });

  test('names the places that it could not trace', async () => {
    const top = 'const KEY = "name";\nconst line = (one) => structuredClone(one).name;';
    const { notice } = await renameField(system('ctx.initial[KEY] + line(ctx.initial)', top));
    expect(notice).toContain(`${CRITIC}:5, ${CRITIC}:6`);
  });

  test('ends on a function that calls itself', async () => {
    const top = 'const walk = (one) => one.name + walk(one.next);';
    expect((await renameField(system('walk(ctx.session)', top))).edited).toEqual([CRITIC]);
  });
});
