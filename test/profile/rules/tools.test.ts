import { describe, test } from 'vitest';
import { check, fixes, KIT, members, tools, USE_KIT } from '../support';

describe('tool-binding', () => {
  test.each([
    '"read"',
    'builtin.file',
    'builtin.result.main',
    'builtin.world.execute',
    'builtin.world.execute()',
    'builtin.world.execute("write")',
    'builtin.file.read()',
    'plotWriteBindings',
  ])('reports %s, and leaves the toolset open', (item) =>
    check(members({ tools: `toolset(⟦tool-binding|${item}⟧)`, toolKeys: '["anything"]' })),
  );

  test('accepts every kind of binding', () =>
    check({
      top: 'const mine = defineProfileTool({key: "mine"}); const more = [builtin.web.search] as const; let mode;',
      members: {
        tools:
          'toolset(mine.bind({}), pluginTool("p"), {key: "o"}, ...more, builtin.world.execute(mode), builtin.result.sidecar())',
        toolKeys:
          '["mine", "p", "o", "web_search", "execute_world", "report_sidecar_result", ⟦tool-key-unbound|"read"⟧]',
      },
    }));

  test('the safe fixes spread, call and uncall', () =>
    fixes(
      tools('toolset(plotReadBindings, builtin.result.main, builtin.file.read(), builtin.world.execute, "bash")'),
      tools('toolset(...plotReadBindings, builtin.result.main(), builtin.file.read, builtin.world.execute, "bash")'),
      { unsafe: false },
    ));

  test('a fault in a list is reported and mended there', async () => {
    await check(tools('toolset(...list)', 'const list = [⟦tool-binding|plotReadBindings⟧];'));
    await fixes(
      tools('toolset(...list)', 'const list = [plotReadBindings];'),
      tools('toolset(...list)', 'const list = [...plotReadBindings];'),
    );
  });

  test('an array becomes a toolset', async () => {
    await check(members({ tools: undefined, '⟦tool-binding|tools⟧': '[builtin.file.read]' }));
    await fixes(tools('["read", builtin.file.edit]'), tools('toolset(builtin.file.read, builtin.file.edit)'), {
      imports: 'toolset',
    });
  });

  test("an object's keys are those of its bindings", () =>
    check(tools('{read: builtin.file.read, ⟦tool-binding|applyPatch: builtin.file.applyPatch⟧, other: make()}')));
});

describe('unknown-tool', () => {
  test.each([
    ['builtin.file.raed', 'builtin.file.read'],
    ['builtin.files.read', 'builtin.file.read'],
    ['builtin.file.apply_patch', 'builtin.file.applyPatch'],
    ['builtin.bash', 'builtin.file.bash'],
    ['builtin.result.mian()', 'builtin.result.main()'],
  ])('%s becomes %s', (from, to) => fixes(tools(`toolset(${from})`), tools(`toolset(${to})`)));

  test('is reported once, where it is written', () =>
    check(
      tools(
        'toolset(f.read, f.edit, r, r)',
        'const f = ⟦unknown-tool|builtin.fiel⟧; const r = ⟦unknown-tool|builtin.file.raed⟧;',
      ),
    ));

  test('does not look past the tool', () => check(members({ toolKeys: '[builtin.file.read.key]' })));

  test('a fork vouches for the first unknown segment', () =>
    check(tools('toolset(builtin.image.draw, ⟦unknown-tool|builtin.audio.draw⟧)'), {
      'profile-sdk/index.ts': 'image draw',
    }));
});

describe('duplicates and keys', () => {
  test('the later argument is reported, once', () =>
    check(tools('toolset(builtin.plot.getTree, builtin.plot.getThread, ⟦tool-duplicate|...plotReadBindings⟧)')));

  test('within a list, the later item is', () =>
    check(tools('toolset(...list)', 'const list = [builtin.file.read, ⟦tool-duplicate|pluginTool("read")⟧];')));

  test('the fix never loses a tool', async () => {
    await fixes(tools('toolset(builtin.plot.getTree, ...plotReadBindings)'), tools('toolset(...plotReadBindings)'));
    await fixes(
      tools('toolset(\n  ...plotReadBindings, // all\n  builtin.plot.getTree\n)'),
      tools('toolset(\n  ...plotReadBindings // all\n  \n)'),
    );
  });

  test('an unbound key is bound, and a member name becomes its key', () =>
    fixes(
      members({ tools: 'toolset(builtin.file.applyPatch)', toolKeys: '["applyPatch", "execute_world"]' }),
      members({
        tools: 'toolset(builtin.file.applyPatch, builtin.world.execute("readonly"))',
        toolKeys: '["apply_patch", "execute_world"]',
      }),
    ));

  test.each([
    ['toolset(...kit)', USE_KIT],
    ['toolset(on ? builtin.file.edit : builtin.file.read)', 'let on;'],
    ['{...toolset(builtin.file.read)}', ''],
    ['toolset(...list)', 'const list = []; list.push(builtin.file.edit);'],
  ])('%s may hold any key', (value, top) => check({ top, members: { tools: value, toolKeys: '["edit"]' } }, KIT));

  test('an output needs report_result', async () => {
    const outputSchema = 'Type.Object({a: Type.String()})';
    await check(members({ '⟦output-unreachable|outputSchema⟧': outputSchema }));
    await check(members({ outputSchema: 'Type.Object({})' }), {}, ['output-unreachable']);
    await check(members({ outputSchema, tools: 'make()' }), {}, ['output-unreachable']);
  });
});

test('calling the legacy sidecar factory is no safe fix', async () => {
  const uncalled = tools('toolset(builtin.result.sidecar)');
  await fixes(uncalled, uncalled, { unsafe: false });
  await fixes(uncalled, tools('toolset(builtin.result.sidecar())'));
});
