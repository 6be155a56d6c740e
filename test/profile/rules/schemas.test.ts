import { describe, expect, test } from 'vitest';
import { check, fixes, KIT, members, messagesOf, profile, USE_KIT, type Sample } from '../support';

describe('schema-invalid', () => {
  test.each(['"string"', '[Type.String()]', '() => 1', 'Type.String', 'null'])('reports %s', (value) =>
    check({ initial: `a: Type.Object({b: ⟦schema-invalid|${value}⟧})` }),
  );

  test('accepts any call and JSON Schema', () => check({ initial: 'a: Type.Any(), b: make(), c: {type: "string"}' }));
  test('adds the call', () =>
    fixes({ initial: 'a: Type.String, b: Type.Object' }, { initial: 'a: Type.String(), b: Type.Object({})' }));
});

describe('unknown-field', () => {
  const reading = (code: string, rest: Sample = {}): Sample => ({
    initial: 'chapter: Type.String()',
    prompt: `<System>{${code}}</System>`,
    ...rest,
  });

  test.each([
    'ctx.initial.⟦unknown-field|chaptr⟧',
    'ctx?.initial!.⟦unknown-field|x⟧.y',
    'ctx.initial[⟦unknown-field|"x"⟧]',
    'ctx.invocation?.payload?.⟦unknown-field|x⟧',
    'ctx.settings.⟦unknown-field|x⟧',
    '[1].map(() => ctx.initial.⟦unknown-field|x⟧)',
    '(ctx.initial as any).x + (ctx as any).initial.x',
    '[1].map((ctx) => ctx.initial.x)',
    'ctx.initial.hasOwnProperty("x") + ctx.initial.chapter.length + ctx.invocation.message',
    '(ctx.initial.x = 1) + ctx.initial.x',
    '(ctx = other) + ctx.initial.x',
  ])('%s', (code) => check(reading(code)));

  test.each([
    'RetrievalInitialSchema',
    'Type.Object({}, {additionalProperties: true})',
    'Type.Object({}, kit)',
    'Type.Object({...kit})',
    'Type.Partial(kit)',
  ])('is silent for %s', (initialSchema) =>
    check(reading('ctx.initial.x', { top: USE_KIT, members: { initialSchema } }), KIT),
  );

  test.each([
    ['a(ctx)', 'function a(c) { return b(1, c); }\nconst b = (n, c) => n ? b(0, c) : c.initial.⟦unknown-field|x⟧;'],
    ['a(ctx) + a({})', 'function a(c) { return b(c) + c.initial.x; }\nconst b = (c) => c.initial.x;'],
    ['a(ctx) + [].map(a)', 'function a(c) { return c.initial.x; }'],
    ['a(ctx as any)', 'function a(c) { return c.initial.x; }'],
    ['b(ctx) + a({})', 'function a(c) { return c.initial.x; }\nconst b = a;'],
  ])('follows ctx only into a function that gets nothing else: %s', (code, top) => check(reading(code, { top })));

  test('changes to the nearest field', () => fixes(reading('ctx.initial.chaptr'), reading('ctx.initial.chapter')));
});

describe('the settings form', () => {
  const SCHEMA = `Type.Object({
    tone: Type.Union([Type.Literal("a"), Type.Literal("b")]), n: Type.Optional(Type.Integer()),
    tags: Type.Optional(Type.Array(Type.Literal("x"))), any: Type.Optional(Type.Union([Type.String(), Type.Null()])),
  }, {additionalProperties: false})`;
  const form = (defaults: string, ...fields: string[]) =>
    check(
      {
        top: USE_KIT,
        members: { settingsForm: `defineLowCodeForm({schema: ${SCHEMA}, ${defaults}, fields: [${fields}]})` },
      },
      KIT,
    );
  const ALL = 'defaults: {tone: "a", n: 1, tags: [], any: null}';
  const field = (path: string, component: string, rest = '') => `{${path}, ${component}, label: "L", ${rest}}`;

  test.each([
    '⟦form-defaults|defaults⟧: {}',
    'defaults: {tone: ⟦form-defaults|"c"⟧, n: ⟦form-defaults|1.5⟧, ⟦form-defaults|extra: 1⟧}',
    'defaults: {tone: "a", tags: ["x", ⟦form-defaults|2⟧], any: ⟦form-defaults|true⟧}',
    'defaults: {...kit}',
    'defaults: {tone: kit.tone, n: undefined}',
  ])('%s', (defaults) => form(defaults));

  test('a schema that allows other keys takes only those of defaults', () => {
    const fields = [
      field('path: "kept"', 'component: "text"'),
      field('⟦form-mismatch|path: "lost"⟧', 'component: "text"'),
    ];
    const schema = 'Type.Object({}, {additionalProperties: true})';
    return check({ members: { settingsForm: `{schema: ${schema}, defaults: {kept: ""}, fields: [${fields}]}` } });
  });

  test('names the components that fit', async () => {
    const fields = field('path: "on"', 'component: "checkbox"');
    const settingsForm = `{schema: Type.Object({on: Type.Boolean()}), defaults: {on: true}, fields: [${fields}]}`;
    expect(await messagesOf(profile({ members: { settingsForm } }), 'form-mismatch')).toEqual([
      expect.stringContaining('Use switch, select, combobox or radio.'),
    ]);
  });

  test.each([
    ['⟦form-field|{path: "nope"}⟧'],
    ['{...kit}'],
    [field('⟦form-field|path: "a.b"⟧', 'component: "text"')],
    [field('path: "tone"', 'component: "radio"'), field('⟦form-field|path: "tone"⟧', 'component: "switch"')],
    [field('path: "nope"', '⟦form-field|component: "constructor"⟧')],
    [`⟦form-field|${field('path: "tone"', 'component: "resource-preset"')}⟧`],
    [field('path: "tags"', 'component: "checkbox"', 'options: [{⟦form-field|value: true⟧}]')],
    [field('⟦form-mismatch|path: "compaction"⟧', 'component: "text"')],
    [field('⟦form-mismatch|path: "tones"⟧', 'component: "text"')],
    [field('path: "n"', '⟦form-mismatch|component: "text"⟧')],
    [
      field(
        'path: "tone"',
        'component: "select"',
        'options: [{value: "a"}, {⟦form-mismatch|value: "c"⟧}, {value: "d"}]',
      ),
    ],
    [field('path: "tags"', 'component: "checkbox"', 'options: [{⟦form-mismatch|value: "y"⟧}]')],
    [field('path: "any"', 'component: "switch"'), field('path: "tone"', 'component: "text"', 'options: () => []')],
  ])('%s', (...fields) => form(ALL, ...fields));

  test('an optional value without a default is never saved', () =>
    form('defaults: {tone: "a"}', field('⟦form-mismatch|path: "n"⟧', 'component: "text"')));
});

describe('hooks and home', () => {
  const hooks = (list: string, top?: string) =>
    check({ top, members: { runtime: `defineAgentRuntime({hooks: [${list}]})` } });
  const hook = (name: string, stage = 'stage: "settleRun"') => `{${name}, ${stage}, run() {}}`;

  test.each([
    '⟦hook|{name: "a"}⟧',
    hook('⟦hook|name: ""⟧'),
    hook('name: "a"', '⟦hook|stage: "settle"⟧'),
    '{name: "a", stage: "settleRun", ⟦hook|run: "go"⟧}',
    `${hook('name: "a"')}, ${hook('name: "a"', 'stage: "prepareRun"')}, ${hook('⟦hook|name: "a"⟧')}`,
    'agentRuntimeBuiltins.profilePrompt(), ⟦hook|agentRuntimeBuiltins.sessionRuntime()⟧',
    'agentRuntimeBuiltins.sessionRuntime(), agentRuntimeBuiltins.runtimeOnlyTranscript(), make(), ...more',
    '⟦hook|agentRuntimeBuiltins.reportResult⟧',
  ])('%s', (list) => hooks(list));

  test('one hook that is listed twice has its fault in the list', () =>
    hooks('a, ⟦hook|a⟧', `const a = ${hook('name: "a"')};`));

  const home = (callback: string, body: string, top?: string): Sample => ({
    top,
    members: { home: `{async ${callback}(c) { ${body} }}` },
  });

  test.each([
    '⟦home-path|""⟧',
    '⟦home-path|"a/../b"⟧',
    '⟦home-path|"a//b"⟧',
    '⟦home-path|"./a"⟧',
    '"/a/b/"',
    '`${x}/..`',
  ])('home path %s', (path) =>
    check(home('reset', `c.home.readText(${path}); c.home.list(""); other.home.exists("..");`)),
  );

  test('the prompt reads the home too', () =>
    check(members({ context: 'async (c) => c.home?.exists(⟦home-path|".."⟧)' })));

  test('only the upgrade itself may not destroy', async () => {
    await check(
      home(
        'upgrade',
        '⟦home-overwrite|c.home.clear()⟧; all.map((f) => ⟦home-overwrite|c.home.move(f, "b", {mode: "overwrite"})⟧);',
      ),
    );
    await check(home('upgrade', 'wipe(c); c.home.writeText("a", "b");', 'const wipe = (c) => c.home.clear();'));
    await check(home('init', 'c.home.writeJson("a", {}, {mode: "overwrite"});'));
  });
});
