import { describe, expect, test } from 'vitest';
import { languageFeatures } from '../../../server/src/profile/features';
import { checkInMemory, cursorIn, expectFindings, expectFixed } from '../../support/findings';
import { workspace } from '../../support/workspace';
import { check, CRITIC, members, profile, prompt, tools, USER_ROOT } from '../support';

const SDK = 'import {Type, builtin, toolset, System, Message, defineLowCodeForm} from "nbook/profile-sdk";\n';
const helpers = (texts: Record<string, string>) =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [`${USER_ROOT}/${name}`, SDK + text]));
const SCHEMA = 'Type.Object({chapter: Type.String()})';
const reading = (top: string, schema: string, read = '⟦unknown-field|chaptr⟧') => ({
  top,
  members: { initialSchema: schema },
  prompt: `<System>{ctx.initial.${read}}</System>`,
});

describe('a schema keeps its rules in a helper', () => {
  test.each([
    ['import {S} from "./a";', 'S', { 'a.ts': `export const S = ${SCHEMA};` }],
    ['import S from "./a.js";', 'S', { 'a.ts': `export default ${SCHEMA};` }],
    ['import * as a from "./a";', 'a.S', { 'a/index.ts': `const T = ${SCHEMA}; export {T as S};` }],
    ['import {S} from "./a";', 'S', { 'a.ts': 'export {T as S} from "./b";', 'b.ts': `export const T = ${SCHEMA};` }],
    ['import {b} from "./a";', 'b.S', { 'a.ts': 'export * as b from "./b";', 'b.ts': `export const S = ${SCHEMA};` }],
    [
      'import {S} from "./a";',
      'S',
      {
        'a.ts': 'export * from "./b";',
        'b.ts': `export * from "./a"; import "./critic.profile"; export const S = ${SCHEMA};`,
      },
    ],
    ['import {T} from "./a";', 'T.Object({})', { 'a.ts': 'export {Type as T} from "nbook/profile-sdk";' }],
  ])('%s %s %j', (top, schema, texts) => check(reading(top, schema), helpers(texts)));

  test.each([
    { 'a.ts': `export const S = ${SCHEMA};\n⟦syntax|}⟧` },
    { 'a.ts': `export let S = ${SCHEMA};` },
    { 'a.ts': 'export {S} from "./b";', 'b.ts': 'export {S} from "./a";' },
    {
      'a.ts': 'import "./b"; export const fields = {}; export const S = Type.Object(fields);',
      'b.ts': 'import * as a from "./a"; a.fields.chaptr = 1;',
    },
  ])('but is unknown in %j', (texts) => check(reading('import {S} from "./a";', 'S', 'chaptr'), helpers(texts)));

  test('and outside the root, unless the profile is loose', async () => {
    const outside = { 'workspace/.nbook/agent/a.ts': `${SDK}export const S = ${SCHEMA};` };
    await check(reading('import {S} from ⟦forbidden-import|"../a"⟧;', 'S', 'chaptr'), outside);
    await expectFindings({
      ...outside,
      ...profile(reading('import {S} from "../workspace/.nbook/agent/a";', 'S'), 'drafts'),
    });
  });
});

test('a fault stands in the helper, once for all importers', () => {
  const sample = {
    top: 'import {note, part, form} from "./parts";',
    members: { settingsForm: 'form' },
    prompt: '{part(ctx)}{note(ctx)}',
  };
  return expectFindings({
    ...profile({ ...sample, initial: 'a: Type.String()' }),
    ...profile({ ...sample, initial: 'b: Type.String()', key: 'editor' }),
    ...helpers({
      'parts.tsx': `import ⟦forbidden-import|"zod"⟧; import ⟦unresolved-import|"./gone"⟧;
export const form = defineLowCodeForm({schema: Type.Object({n: Type.Number()}), defaults: {n: ⟦form-defaults|"1"⟧}, fields: []});
export const note = (ctx) => ctx.home.readText(⟦home-path|"../a"⟧);
export const tool = ⟦unknown-tool|builtin.file.raed⟧;
export const part = (ctx) => <System>{ctx.initial.a}{ctx.initial.⟦unknown-field|c⟧}<⟦node-placement|Message⟧ /></System>;`,
    }),
  });
});

test('a file that no profile imports is not ours, and a suppression works in one that is', () =>
  check(
    tools('set', 'import {set} from "./a";'),
    helpers({
      'a.ts':
        '// agent-contracts-disable-next-line profile/tool-duplicate\nexport const set = toolset(builtin.file.read, builtin.file.read);',
      'unused.ts': 'toolset("read") }',
    }),
  ));

test("a suppression works in a loose profile's helper", () =>
  expectFindings({
    ...profile({ top: 'import "./a";' }, 'drafts'),
    'drafts/a.ts': `${SDK}// agent-contracts-disable-next-line profile/tool-binding\ntoolset("read");\ntoolset(⟦tool-binding|"edit"⟧);`,
  }));

test("a fix edits the file of its finding, with that file's imports, and never another", async () => {
  const kept = profile({ top: 'import {set} from "./a";', members: { tools: 'set', toolKeys: '["write"]' } });
  const helper = (imports: string, binding: string) => ({
    [`${USER_ROOT}/a.ts`]: `import {${imports}} from 'nbook/profile-sdk';\nexport const set = toolset(${binding});\n`,
  });
  await expectFixed(
    { ...kept, ...helper('toolset', '"read"') },
    { ...kept, ...helper('toolset, builtin', 'builtin.file.read') },
    { unsafe: true },
  );
});

test('a definition that a helper makes is checked, and one that a function makes says that it is not', async () => {
  const made =
    'export default {manifest: {key: "critic", ⟦manifest|name: 1⟧}, initialSchema: Type.Object({}), tools: {}, context() {}};';
  await check('export {default} from "./a";\n', helpers({ 'a.ts': made }));
  await check(
    'import {make} from "./a";\n⟦not-checked|export default make();⟧\n',
    helpers({ 'a.ts': 'export function make() {}' }),
  );
});

test("naming a profile, or a helper, reports the helper's fault, and stops a run", async () => {
  const helper = `${USER_ROOT}/a.ts`;
  const { findings, json } = workspace({
    ...profile(tools('set', 'import {set} from "./a";')),
    ...helpers({ 'a.ts': 'export const set = toolset("read");' }),
  });
  const found = await findings(CRITIC);
  expect([found, await findings(helper)]).toEqual([[expect.stringContaining('a.ts:2')], found]);
  expect((await json('profile', 'check')).profiles[0].failure).toMatchObject({
    code: 'static-errors',
    file: helper,
    line: 2,
  });
});

test('a helper that is not UTF-8 says so, also when only its profile is named', async () => {
  const { findings } = workspace({
    ...profile({ top: 'import "./a";' }),
    [`${USER_ROOT}/a.ts`]: Uint8Array.from([0x2f, 0x2f, 0xb9, 0xa4, 0xbe, 0xdf]),
  });
  expect(await findings(CRITIC)).toEqual([expect.stringContaining('core/encoding')]);
});

describe('in the editor', () => {
  const { completion, definition } = languageFeatures as Required<typeof languageFeatures>;
  const schema = helpers({ 'a.ts': `export const S = ${SCHEMA};` });

  test('a field leads into the helper', () => {
    const cursor = cursorIn({ ...schema, ...profile(reading('import {S} from "./a";', 'S', 'chap‸ter')) });
    const [{ path, span }] = definition(cursor);
    expect([path.endsWith('/a.ts'), cursor.files.read(path)!.slice(span!)]).toEqual([true, 'chapter']);
  });

  test.each([
    ['export const part = (ctx) => ctx.initial.‸;', 'chapter'],
    ['export const part = toolset(builtin.web.‸);', 'search'],
  ])('half-typed code in a helper is completed: %s', (text, label) => {
    const sample = { ...prompt('{part(ctx)}', 'import {part} from "./b";'), initial: 'chapter: Type.String()' };
    expect(completion(cursorIn({ ...profile(sample), ...helpers({ 'b.tsx': text }) }))[0].label).toBe(label);
  });
});

test('a locked schema points to where the change was typed', async () => {
  const { diagnostics, store } = await checkInMemory({
    ...profile({
      key: 'retrieval',
      top: 'import {S} from "./a";',
      members: { initialSchema: 'S', outputSchema: 'RetrievalOutputSchema' },
    }),
    ...helpers({ 'a.ts': 'export const S = Type.Object({prompt: Type.String(), limit: Type.Number()});' }),
  });
  const [{ path, span }] = diagnostics.find(({ rule }) => rule === 'profile/builtin-schema-locked')!.related!;
  expect(store.read(path)!.slice(span)).toBe('limit: Type.Number()');
});

describe('a stored setting is held against the form', () => {
  const form = members({
    settingsForm: `{
      schema: Type.Object({n: Type.Integer({minimum: 1}), voice: Type.String(), tags: Type.Array(Type.String()), any: make()}),
      defaults: {n: 1, voice: "", tags: [], any: 0},
      fields: [
        {path: "voice", component: "select", label: "V", options: [{value: "calm"}, {value: "dry"}]},
        {path: "tags", component: "checkbox", label: "T", options: [{value: "x"}, ...more()]},
      ]}`,
  });

  test.each([
    '⟦config-ignored~drops all stored settings|"n"⟧: "2"',
    '⟦config-ignored~minimum 1|"n"⟧: 0',
    '⟦config-ignored|"n"⟧: null',
    '⟦config-ignored~"calm" or "dry"|"voice"⟧: "loud"',
    '⟦config-ignored|"tags"⟧: [1]',
    '"n": 2, "voice": "", "tags": ["y"], "any": [null]',
  ])('%s', (stored) =>
    check(form, {
      'workspace/novel/.nbook/config.json': `{"agent": {"profiles": {"critic": {"settings": {${stored}}}}}}`,
    }),
  );
});
