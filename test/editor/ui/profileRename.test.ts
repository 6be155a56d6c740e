import { expect, test } from 'vitest';
import { CRITIC, profile, USER_ROOT } from '../../profile/support';
import { openEditor } from '../harness/editor';

const CONFIG = 'workspace/.nbook/config.json';
const FORM = `${USER_ROOT}/form.ts`;
const config = (key: string, name: string) =>
  `{"agent": {"profiles": {"${key}": {"settings": { "${name}" : "dry" }}}}}\n`;

test('a setting and a profile are renamed, and a tool is completed and reported once', async () => {
  const editor = await openEditor({
    settings: { 'emmet.showExpandedAbbreviation': 'never' },
    files: {
      ...profile({
        top: 'import {form} from "./form";',
        members: {
          initialSchema: 'RetrievalInitialSchema',
          tools: 'toolset(builtin.web.serch)',
          settingsForm: 'form',
        },
        prompt: '<System>Be {ctx.settings.tone}. {ctx.initial.prompt}{Math.PI.nope}</System>',
      }),
      [FORM]: `import {Type, defineLowCodeForm} from "nbook/profile-sdk";
export const form = defineLowCodeForm({
  schema: Type.Object({tone: Type.String()}),
  defaults: {tone: "kind"},
  fields: [{path: "tone", component: "text", label: "Tone"}],
});\n`,
      [CONFIG]: config('critic', 'tone'),
    },
  });
  const { page, ws } = editor;
  const typeName = async (old: string, name: string) => {
    const box = page.locator('.rename-box input');
    await expect.poll(() => box.isVisible()).toBe(true);
    await expect.poll(() => box.inputValue()).toBe(old);
    await box.fill(name);
    await page.keyboard.press('Enter');
  };

  // TypeScript's own error shows that it has checked the file too.
  await editor.open(CRITIC);
  await page.keyboard.press('Control+Shift+M');
  const problems = page.locator('.markers-panel .marker-message-details-container');
  await problems.filter({ hasText: 'nope' }).waitFor();
  await problems.filter({ hasText: 'unknown-tool' }).waitFor();
  await expect.poll(() => problems.filter({ hasText: 'serch' }).count()).toBe(1);

  await editor.open(CRITIC, 'serch');
  await page.keyboard.press('Control+Space');
  const suggestions = page.locator('.suggest-widget .monaco-list-row .label-name');
  await expect.poll(async () => (await suggestions.allInnerTexts()).sort()).toEqual(['fetch', 'search']);
  await editor.screenshot('profile-tools-once');
  await page.keyboard.press('Escape');

  await editor.open(CRITIC, 'prompt}');
  await page.keyboard.press('F2');
  await typeName('prompt', 'query');
  await page.locator('.notification-toast', { hasText: 'a contract that NeuroBook defines' }).waitFor();

  await editor.open(CRITIC, 'tone}');
  await page.keyboard.press('F2');
  await typeName('tone', 'mood');
  await expect.poll(() => ws.read(CONFIG)).toBe(config('critic', 'mood'));
  await expect.poll(() => ws.read(FORM).match(/mood/g)).toHaveLength(3);
  await expect.poll(() => ws.read(CRITIC)).toContain('{ctx.settings.mood}. {ctx.initial.prompt}');
  await editor.screenshot('profile-setting-renamed');

  await editor.command('Agent Contracts: Rename Profile…');
  await typeName('critic', 'judge');
  const judge = `${USER_ROOT}/judge.profile.tsx`;
  await expect.poll(() => ws.read(CONFIG)).toBe(config('judge', 'mood'));
  await expect.poll(() => ws.exists(judge) && ws.read(judge)).toContain('key: "judge"');
  await editor.screenshot('profile-renamed');

  await editor.open(judge);
  await page.keyboard.press('Control+Z');
  await expect.poll(() => [ws.exists(CRITIC), ws.exists(judge)]).toEqual([true, false]);
  // The file moves back first, and the texts follow.
  await page.locator('.tab.dirty', { hasText: 'config.json' }).waitFor();
  await page.locator('.tab.dirty', { hasText: 'critic.profile.tsx' }).waitFor();
  await editor.command('File: Save All');
  await expect.poll(() => ws.read(CONFIG)).toBe(config('critic', 'mood'));
  await expect.poll(() => ws.read(CRITIC)).toContain('key: "critic"');
});
