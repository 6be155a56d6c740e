import { describe, expect, test } from 'vitest';
import { checkInMemory, expectFindings } from '../../support/findings';
import { workspace } from '../../support/workspace';
import { check, fixes, KIT, members, profile, prompt, SYSTEM_ROOT, USE_KIT } from '../support';

describe('skills and imported files', () => {
  const SKILLS = {
    'assets/workspace/.nbook/agent/skills/outline/SKILL.md': '\n',
    'workspace/.nbook/agent/skills/mine/skill.md': '\n',
    'workspace/.nbook/agent/skills/bare/notes.md': '\n',
  };

  test('a skill is a folder with its file, beside either root', () =>
    check(members({ skills: '{include: ["outline", "mine", ⟦unknown-skill|"bare"⟧]}' }), SKILLS));

  test("without the system's skills nothing is known", () =>
    check(members({ skills: '{include: ["outline"]}' }), { 'workspace/.nbook/agent/skills/mine/skill.md': '\n' }));

  test.each([
    'path=⟦import-missing|"reference/b.md"⟧',
    'path=⟦import-missing|"reference/b.md"⟧ required heading="x"',
    'path="./reference//a.md" heading=" Two  words "',
    'path="reference/a.md" heading=⟦import-missing|"two words"⟧',
    'path="reference/b.md" required={kit}',
    'path="reference/b.md" {...kit}',
    'path="docs/b.md"',
    'path="workspace/novel/b.md"',
    'path="AGENTS.md"',
  ])('<Import %s />', (props) =>
    check(prompt(`<System><Import ${props} /></System>`, USE_KIT), {
      ...KIT,
      'reference/a.md': '# A\n\n## Two words ##\n',
    }),
  );
});

describe('runtimeDefaults', () => {
  const policy = (runtimeDefaults: string) => ({ top: USE_KIT, members: { runtimeDefaults } });

  test.each([
    '{⟦runtime-defaults|compation: {}⟧, summarizer: {⟦runtime-defaults|enabled: "yes"⟧}}',
    '{fileChangeNotice: {⟦runtime-defaults|diffMaxChars: 8193⟧}}',
    '{compaction: {keepRecent: ⟦runtime-defaults|{kind: "tokens"}⟧, trigger: {⟦runtime-defaults|kind: "auto"⟧}}}',
    '{compaction: {⟦runtime-defaults|reserveTokens: {a: {}}⟧, ⟦runtime-defaults|prompt: () => ""⟧}}',
    '{...kit, compaction: {keepRecent: {...kit}, trigger: {kind: kit, value: 80}, prompt: `${kit}`, enabled: undefined}}',
  ])('%s', (value) => check(policy(value), KIT));

  test('a percentage becomes a fraction', () => {
    const percent = (value: number) =>
      members({ runtimeDefaults: `{compaction: {keepRecent: {kind: "percent", value: ${value}}}}` });
    return fixes(percent(57), percent(0.57));
  });
});

describe('config-ignored', () => {
  const FORM = members({
    settingsForm: '{schema: Type.Object({tone: Type.String()}), defaults: {tone: ""}, fields: []}',
  });
  const config = (agent: string, folder = 'workspace') => ({
    [`${folder}/.nbook/config.json`]: `{"agent": ${agent}}\n`,
  });

  test('one finding for each group of each layer', () =>
    check(
      { key: 'a.b' },
      config(`{"profileRuntimeDefaults": {"compaction": {⟦config-ignored|"enabled"⟧: 1, "prompt": ""}, "summarizer": {⟦config-ignored|"interval"⟧: {"value": 1}}},
        "profiles": {"a.b": {"runtime": {⟦config-ignored|"compation"⟧: {}}}}}`),
    ));

  test('is silent for a key with no file', () =>
    check({}, config('{"profiles": {"gone": {"runtime": {"compaction": 1}, "settings": {"any": 1}}}}')));

  test('sets a Latin word off in Chinese', async () => {
    const { diagnostics } = await checkInMemory(config('{"profileRuntimeDefaults": {"compaction": {"enabled": 1}}}'));
    expect(diagnostics[0].message.zh).toContain('enabled 必须是 true 或 false。');
  });

  test.each(['workspace', 'workspace/novel'])(
    'a setting in %s is held against the profile in effect',
    async (folder) => {
      const settings = config(
        '{"profiles": {"critic": {"settings": {"tone": "", ⟦config-ignored|"mood"⟧: 1}}}}',
        folder,
      );
      await expectFindings({ ...settings, ...profile(FORM, SYSTEM_ROOT) });
      await expectFindings({ ...settings, ...profile(FORM), ...profile({}, SYSTEM_ROOT) });
    },
  );

  test('is silent for defaults that we cannot see, and for broken JSON', async () => {
    await check(members({ settingsForm: 'make()' }), config('{"profiles": {"critic": {"settings": {"mood": 1}}}}'));
    await check({}, config('{"profileRuntimeDefaults": {"compaction": 1},}'));
  });

  test.each([
    '{"a": "sk-secret", "agent": {"profileRuntimeDefaults": {"compaction": 1}}, "b": "sk-secret"}',
    `{"agent": {"x": ${'['.repeat(300)}, "b": "sk-secret"}`,
  ])('no format quotes what is outside agent', async (text) => {
    const folder = workspace({ 'workspace/.nbook/config.json': text });
    for (const format of ['pretty', 'json', 'sarif', 'github']) {
      const { stdout } = await folder.run('check', '--format', format);
      expect(stdout).toMatch(/config-ignored|too-deep/);
      expect(stdout).not.toContain('sk-secret');
    }
  });
});
