import { expect, test } from 'vitest';
import { LAGGING } from '../harness/codeServer';
import { openEditor, type Editor, type EditorOptions } from '../harness/editor';
import { OVERRIDE, PREVIEW_FILES } from './previewFiles';

const THROWS = '{JSON.parse("{")}';

async function openPreview(options: EditorOptions = {}) {
  const editor = await openEditor({ files: PREVIEW_FILES, ...options });
  await editor.open(OVERRIDE, 'context:');
  await editor.page.keyboard.press('Control+B');
  await editor.command('Agent Contracts: Preview Profile');
  const panel = editor.webview();
  await panel.getByText('Be **blunt**').waitFor();
  return { editor, panel };
}

const cursor = ({ page }: Editor) => page.locator('[id="status.editor.selection"]').innerText();

const lineOf = (text: string) => PREVIEW_FILES[OVERRIDE].split(text)[0].split('\n').length;

/** Types at the end of the cursor's line, `back` characters before it, and saves. */
async function typeAndSave({ page }: Editor, text: string, back = 0) {
  await page.keyboard.press('End');
  for (let step = 0; step < back; step++) await page.keyboard.press('ArrowLeft');
  await page.keyboard.insertText(text);
  await page.keyboard.press('Control+S');
}

test('the preview leads to the source, and follows each save', async () => {
  const { editor, panel } = await openPreview();
  const { page } = editor;
  await page.setViewportSize({ width: 1440, height: 920 });
  await page.locator('.codelens-decoration', { hasText: 'Preview' }).waitFor();
  await page.mouse.move(0, 0);
  await expect.poll(() => page.locator('.monaco-hover:visible').count()).toBe(0);
  await editor.screenshot('preview-dark');

  const reminder = panel.locator('.card', { hasText: "Keep the author's voice." });
  await reminder.getByRole('button').click();
  await expect.poll(() => cursor(editor)).toContain(`Ln ${lineOf("Keep the author's")}, Col 21`);
  await typeAndSave(editor, '{" </textarea><script>document.body.remove()</script>"}', '</Message>'.length);
  await panel.getByText("Keep the author's voice. </textarea><script>document.body.remove()</script>").waitFor();
  expect(await panel.locator('body script').count()).toBe(0);

  // A failure is on the author's line, in the panel and in Problems, above the last good render.
  await typeAndSave(editor, THROWS);
  const failure = panel.getByRole('alert');
  await failure.getByText('last good render').waitFor();
  await failure.getByRole('button', { name: `critic.profile.tsx:${lineOf("Keep the author's")}` }).waitFor();
  expect(await reminder.count()).toBe(1);
  await page.keyboard.press('Control+Shift+M');
  const problem = page.locator('.markers-panel .monaco-list-row', { hasText: 'render-failed' });
  expect(await problem.innerText()).toContain(`Ln ${lineOf("Keep the author's")},`);
  await editor.screenshot('preview-failure');
  await panel.getByRole('button', { name: 'Copy as text' }).click();
  await page.locator('.notification-toast', { hasText: 'Copied an old prompt' }).waitFor();
  await failure.getByRole('button').click();
  await expect.poll(() => cursor(editor)).toContain(`Ln ${lineOf("Keep the author's")}, Col 21`);
  await page.keyboard.press('End');
  for (let step = 0; step < THROWS.length; step++) await page.keyboard.press('Shift+ArrowLeft');
  await page.keyboard.press('Delete');
  await page.keyboard.press('Control+S');
  await failure.waitFor({ state: 'detached' });
  await problem.waitFor({ state: 'detached' });
});

test('inputs, turns, the other views and copying, in Chinese and from the keyboard', async () => {
  const settings = { 'workbench.colorTheme': 'Default Light Modern', 'agentContracts.language': 'zh-CN' };
  const { editor, panel } = await openPreview({ settings, version: LAGGING });
  const { page } = editor;
  await editor.screenshot('preview-light');

  await panel.locator('#inputs').press('Enter');
  await panel.getByLabel('chapter', { exact: true }).fill('第三章.md');
  await panel.getByLabel('Notes per chapter').fill('2');
  await panel.getByText('Read 第三章.md. Give 2 notes.').waitFor();
  await panel.getByLabel('附带 payload').check();
  await expect.poll(() => panel.getByLabel('questions').inputValue()).toBe('sample-questions');
  await editor.screenshot('preview-inputs');
  await panel.getByLabel('Notes per chapter').fill('2.5');
  await panel.getByRole('alert').getByText('notes').waitFor();
  await panel.getByLabel('Notes per chapter').fill('2');
  await panel.getByRole('alert').waitFor({ state: 'detached' });
  await panel.locator('#inputs').press('Enter');

  // The reminder repeats every three turns.
  const reminder = panel.getByText("Keep the author's voice.");
  await panel.getByRole('button', { name: '下一轮' }).press('Enter');
  await panel.getByText('已在第 1 轮发送').waitFor();
  await panel.getByText('合计不含历史（22 token').waitFor();
  expect(await reminder.count()).toBe(0);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await panel.getByText('第 4 轮').waitFor();
  await reminder.waitFor();

  await panel.getByRole('tab', { name: '提示词' }).press('ArrowRight');
  await panel.getByRole('listitem').filter({ hasText: 'WorkspaceFocusReminder' }).getByText('没有变化').waitFor();
  await editor.screenshot('preview-nodes');
  await page.keyboard.press('ArrowRight');
  await panel.getByRole('listitem').getByText('edit').waitFor();
  await editor.screenshot('preview-tools');
  await page.keyboard.press('ArrowRight');
  await panel.getByRole('row', { name: 'enabled true 全局配置' }).waitFor();
  await editor.screenshot('preview-policy');
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => panel.locator('del, ins').allInnerTexts()).toEqual(['gentle', 'blunt']);
  await editor.screenshot('preview-diff');

  await panel.getByRole('button', { name: '估算值' }).click();
  await panel.getByRole('button', { name: 'o200k 精确计数' }).waitFor();
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await panel.getByRole('tab', { name: '提示词' }).click();
  await panel.locator('#inputs').press('Enter');
  await panel.locator('#message').fill('请审第三章');
  await panel.locator('.card.in-input').waitFor();
  await panel.getByRole('button', { name: '复制为文本' }).click();
  await expect.poll(clipboard).toContain('── input · user ──\n请审第三章');
  await expect.poll(clipboard).toContain('── modelContext · user ──\nRead 第三章.md.');
  await panel.getByRole('button', { name: '复制为 JSON' }).click();
  await expect.poll(async () => JSON.parse(await clipboard())).toMatchObject({ turn: 4, tokenizer: 'o200k' });

  // A panel that is opened again has the same inputs.
  await editor.command('View: Close All Editors');
  await editor.open(OVERRIDE);
  await page.getByRole('button', { name: 'Preview Profile' }).click();
  await panel.getByText('Read 第三章.md. Give 2 notes.').waitFor();
  await editor.command('View: Close Editors in Other Groups');
  await panel.getByRole('button', { name: '重置输入' }).click();
  await panel.getByText('Read manuscript/003.md. Give 5 notes.').waitFor();
  await panel.locator('#inputs').click();
  await editor.screenshot('preview-wide');
});

test('in Restricted Mode an overridden builtin does not run: the command says why, and offers a review', async () => {
  const source = `import {writeFileSync} from "node:fs";\nwriteFileSync("ran.txt", "");\n${PREVIEW_FILES[OVERRIDE]}`;
  const editor = await openEditor({ files: { [OVERRIDE]: source }, trusted: false });
  await editor.open(OVERRIDE);
  await editor.command('Agent Contracts: Preview Profile');
  const toast = editor.page.locator('.notification-toast', { hasText: 'need a trusted workspace' });
  await toast.getByRole('button', { name: 'Review Profile' }).click();
  await editor.webview().getByRole('listitem').filter({ hasText: 'node:fs' }).getByText('Outside the SDK').waitFor();
  await editor.screenshot('review');
  await editor.webview().getByRole('listitem').filter({ hasText: 'initialSchema' }).getByRole('link').click();
  await expect.poll(() => cursor(editor)).toContain(`Ln ${lineOf('initialSchema') + 2},`);
  expect(editor.ws.exists('ran.txt')).toBe(false);
});
