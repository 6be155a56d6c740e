import { expect, test } from 'vitest';
import { openEditor } from '../harness/editor';

const BASE = '.devcodex/workspace/profile/config.json';
const API = '.devcodex/api/profile/config.json';
const WEB = '.devcodex/web/profile/config.json';

/** The editor draws a space as a no-break one. */
const textOf = async (locator) =>
  (await locator.locator('.view-line').allInnerTexts()).join('\n').replaceAll('\u00a0', ' ');

test("an unsaved edit to the base changes an overlay's hint and the effective configuration", async () => {
  const editor = await openEditor({ example: 'devcodex' });
  const { page } = editor;
  const overlay = page.locator('.editor-instance .monaco-editor[data-uri*="api/profile/config.json"]');
  const effective = page.locator('.editor-instance .monaco-editor[data-uri^="agent-contracts:"]');
  await editor.open(API);
  await expect.poll(() => textOf(overlay)).toMatch(/"dev".*overrides "prod"/);
  await overlay.getByText('Show effective config').click();
  await expect.poll(() => textOf(effective)).toContain('"mode": "dev", // project, line 2, overrides "prod"');
  await overlay.locator('.squiggly-warning').waitFor();
  await page.keyboard.press('Control+b');
  await page.locator('.explorer-folders-view').waitFor({ state: 'hidden' });
  await editor.screenshot('devcodex');

  await editor.open(BASE, 'prod');
  await editor.activeEditor.getByText('Used by 2 projects').waitFor();
  await page.keyboard.press('Control+d');
  await page.keyboard.type('dev');
  await page.keyboard.press('Escape');
  await expect.poll(() => textOf(effective)).toContain('"mode": "dev", // project, line 2, overrides "dev"');
  await editor.open(API);
  await expect.poll(() => textOf(overlay)).toMatch(/"dev".*same as base/);
  expect(editor.ws.read(BASE)).toContain('"mode": "prod"');
});

test('a key is overridden in a project, a quick fix clears an error, and the truth matrix opens', async () => {
  const editor = await openEditor({ example: 'devcodex' });
  const { page, ws } = editor;
  await editor.open(WEB, 'sharedActions');
  await editor.activeEditor.locator('.squiggly-error').waitFor();
  await editor.quickFix('Set to true');
  await editor.activeEditor.locator('.squiggly-error').waitFor({ state: 'detached' });

  await editor.open(BASE, 'collaborationMode');
  await editor.command('Agent Contracts: Override in Project');
  await page.getByPlaceholder('Which project?').waitFor();
  await editor.pick('api');
  await expect.poll(() => JSON.parse(ws.read(API)).extensions.devcodex.git).toEqual({ collaborationMode: 'team' });
  await expect.poll(() => textOf(editor.activeEditor)).toMatch(/"team".*same as base/);

  await editor.command('Agent Contracts: Show Truth Matrix');
  await editor
    .webview()
    .getByRole('row', { name: /01-项目信息.*2\.3\.1.*2\.4\.0/ })
    .waitFor();
  await editor.screenshot('devcodex-truth');
});

test('a syntax fault or a repeated key is reported by us or by the JSON extension, never by both', async () => {
  const files = { [API]: '{\n  "mode": "dev",\n}\n', [WEB]: '{\n  "mode": "dev",\n  "mode": "prod"\n}\n' };
  const editor = await openEditor({ example: 'devcodex', files });
  const { page } = editor;
  const problems = (text: RegExp) => page.locator('.markers-panel .monaco-list-row').filter({ hasText: text }).count();
  await editor.command('Problems: Focus on Problems View');
  await expect.poll(() => problems(/json-invalid|json-duplicate-key/)).toBe(2);

  await editor.open(API, ',');
  await expect.poll(() => problems(/Trailing comma.*json/)).toBe(1);
  await expect.poll(() => problems(/json-invalid/)).toBe(0);
  await editor.screenshot('devcodex-once');
  await editor.quickFix('Remove comments and trailing commas');
  await expect.poll(() => problems(/Trailing comma.*json/)).toBe(0);
  await page.keyboard.press('Control+s');

  await editor.open(WEB);
  await expect.poll(() => problems(/Duplicate object key/)).toBeGreaterThan(0);
  await expect.poll(() => problems(/json-duplicate-key/)).toBe(0);
  await editor.command('View: Close All Editors');
  await expect.poll(() => problems(/json-duplicate-key/)).toBe(1);
});
