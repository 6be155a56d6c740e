import { describe, expect, test } from 'vitest';
import * as sdk from '../../../server/src/profile/sdk/modules/profileSdk';
import { MODULES } from '../../../server/src/profile/upstream/modules';
import { evaluated, SYSTEM_ROOT, USER_ROOT } from '../runner/fixtures';

const { agentRuntimeBuiltins, builtin, defineAgentRuntime, defineProfileTool, profileText, toolset, Type } = sdk;

test.each(Object.entries(MODULES))('%s exports what the table says', async (_, { entry, exports }) => {
  const module = await import(`../../../server/src/profile/sdk/modules/${entry}.ts`);
  expect(Object.keys(module).sort()).toEqual([...exports].sort());
});

test('every module of the table reaches a profile, with no stand-in among its exports', async () => {
  const modules = Object.entries(MODULES);
  const top = modules.map(([specifier], index) => `import * as m${index} from "${specifier}";`).join('');
  const values = modules.flatMap(([, { exports }], index) => exports.map((name) => `m${index}.${name}`));
  const expression = `[${values}].filter((value) => value === undefined || String(value).startsWith("[host-only")).length`;
  expect(await evaluated(expression, { top })).toBe(0);
});

describe('profileText', () => {
  test('removes the common indentation, and keeps backslashes but for \\u', () => {
    expect(profileText`
        a\n\u4e2d
          ${'b\nc'}${null}
    `).toBe('a\\n中\n  b\nc');
  });

  test('text after a value counts as a line', () => {
    expect(profileText`
      ${'a'}.
      b`).toBe('a.\n      b');
    expect(profileText`
      ${'a'} b
      c`).toBe('ab\n     c');
  });
});

test('a toolset keeps the order of its bindings', () => {
  const own = defineProfileTool({ key: 'own', description: 'Mine.', parameters: Type.Object({}) });
  const tools = toolset(
    builtin.file.applyPatch,
    own.bind({ description: 'Other.' }),
    ...sdk.plotWriteBindings,
    builtin.world.execute('readonly'),
  );
  expect(Object.keys(tools)).toMatchObject({ 0: 'apply_patch', 1: 'own', 2: 'save_story_act', 9: 'execute_world' });
  expect(tools.own).toMatchObject({ key: 'own', description: 'Other.' });
});

test('a runtime flattens its groups', () => {
  const { hooks } = defineAgentRuntime({
    hooks: [agentRuntimeBuiltins.sessionRuntime(), agentRuntimeBuiltins.runtimeOnlyTranscript()],
  });
  expect(hooks.map(({ name, stage }) => `${stage} ${name}`)).toEqual([
    'prepareRun builtin.profilePrompt',
    'prepareRun builtin.sessionContext',
    'ingestTurn builtin.transcriptPersistence',
    'prepareRun builtin.reportResult',
    'ingestTurn builtin.runtimeOnlyTranscript',
  ]);
});

test('Type.Enum takes a list', () => {
  expect(Type.Enum(['a', 'b']).anyOf.map((choice) => choice.const)).toEqual(['a', 'b']);
});

describe('writing helpers', () => {
  const top = 'import * as w from "nbook/profile-sdk/writing";';
  const style = (key: string, body: string) => `---\nkey: ${key}\nlabel: 'A "<b>"'\nsourcePreset: src\n---\n${body}\n`;
  const presets = {
    [`${SYSTEM_ROOT}/builtin/writer.home/styles/1.md`]: style('terse', 'system'),
    [`${SYSTEM_ROOT}/builtin/writer.home/styles/2.md`]: style('calm', ''),
    [`${USER_ROOT}/builtin/writer.home/styles/1.md`]: style('terse', 'user').replaceAll('\n', '\r\n'),
  };
  const loaded = '(await w.loadWritingStylePresets()).map(({key, content}) => key + ":" + content)';

  test("the user's presets lie over the system's, and those of the writer's home replace both", async () => {
    expect(await evaluated(loaded, { top }, presets)).toEqual(['calm:\n', 'terse:user\n']);
    expect(
      await evaluated(
        loaded,
        { top },
        { ...presets, 'workspace/.nbook/agents/writer/styles/x.md': style('x', 'home') },
      ),
    ).toEqual(['x:home\n']);
  });

  test('a preset is built from the loaded ones or from the home, or is a placeholder', async () => {
    const built =
      '[await w.buildWritingStyle({preset: "calm"}), await w.buildWritingStyle({preset: "bare", home: ctx.home}), await w.buildWritingReference()]';
    expect(
      await evaluated(
        built,
        { top, members: 'home: {}' },
        { ...presets, 'workspace/.nbook/agents/critic/styles/bare.md': ' 短句。\n' },
      ),
    ).toEqual([
      '<writing_style preset="A &quot;&lt;b&gt;&quot;" key="calm" source="src">\n空\n</writing_style>',
      '<writing_style preset="styles/bare.md" key="styles/bare.md" source="profile-home">\n短句。\n</writing_style>',
      '[host-only: buildWritingReference]',
    ]);
  });
});

test("a project's manifest comes from project.yaml, or from its name", async () => {
  const top = 'import {readProjectManifest as read} from "nbook/server/workspace-files/project-workspace";';
  const expression =
    'await Promise.all(["workspace/a", "workspace/b", "a"].map((path) => read(ctx.session.workspaceFsRoot, path).catch(() => "refused")))';
  expect(await evaluated(expression, { top }, { 'workspace/a/project.yaml': 'title: 长夜\nsummary: S\n' })).toEqual([
    { kind: 'novel', title: '长夜', summary: 'S' },
    { kind: 'novel', title: 'b', summary: '' },
    'refused',
  ]);
});
