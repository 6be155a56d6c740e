import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { openEditor } from '../harness/editor';

const EMPTY = '# 上下文\n\n## §C 上次会话\n\n## §收件箱\n';

test('what agents write under unsaved text is shown and merged, and saving loses neither side', async () => {
  const editor = await openEditor({ files: { 'cos-context.md': EMPTY, 'dev-context.md': EMPTY } });
  const { page, ws } = editor;
  const toast = (text: string) => page.locator('.notification-toast', { hasText: text });
  const row = (text: string) => page.locator('.sidebar .monaco-list-row', { hasText: text }).first();
  const sendOnDisk = (subject: string) =>
    ws.run('inbox', 'send', '--as', 'cos', '--subject', subject, '--body', '正文');
  await editor.showSidebar();
  await row('0/10').waitFor();
  await editor.open('dev-context.md', '\n## §收件箱');
  await page.keyboard.insertText('尚未保存的一行');
  await page.locator('.tab.dirty').waitFor();

  await sendOnDisk('第一条来自终端');
  await row('第一条来自终端').waitFor();
  await toast('changed on disk').waitFor();
  await editor.screenshot('unsaved-warning');
  await toast('changed on disk').getByRole('button', { name: 'Merge' }).click();
  await editor.activeEditor.getByText('第一条来自终端').waitFor();
  await editor.activeEditor.getByText('尚未保存的一行').waitFor();

  // An action from the view takes in what has arrived since, with no question.
  await sendOnDisk('第二条来自终端');
  await row('第二条来自终端').hover();
  await row('第二条来自终端').locator('[aria-label^="Hold"]').click();
  await toast('Agents cannot see this yet').waitFor();
  await editor.screenshot('unsaved-action');
  expect(ws.read('dev-context.md')).not.toContain('hold-');
  await toast('Agents cannot see this yet').getByRole('button', { name: 'Save' }).click();
  await expect
    .poll(() => ws.read('dev-context.md'))
    .toMatch(/尚未保存的一行[^]*MSG:1 -->\n.*第一条来自终端[^]*MSG:2 -->\nhold-.*第二条来自终端/);
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });

  await editor.open('dev-context.md', '\n## §收件箱');
  await page.keyboard.insertText('又一行');
  await page.locator('.tab.dirty').waitFor();
  await sendOnDisk('第三条来自终端');
  await editor.command('Agent Contracts: Merge Changes on Disk into Unsaved Text');
  await editor.activeEditor.getByText('第三条来自终端').waitFor();
  await editor.activeEditor.click();
  await page.keyboard.press('Control+s');
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });
  expect(ws.read('dev-context.md')).toMatch(/又一行[^]*第三条来自终端/);

  // A file in another encoding: declare it from its preview, then convert it.
  ws.write({ 'old/cos-context.md': iconv.encode(EMPTY, 'gb18030') });
  await editor.open('old/cos-context.md');
  await editor.quickFix(/GB18030.*上下文/, { beforeChoosing: async () => void (await editor.screenshot('encodings')) });
  await expect.poll(() => ws.exists('agent-contracts.json')).toBe(true);
  await editor.quickFix('Convert the file to UTF-8');
  await expect.poll(() => ws.read('old/cos-context.md')).toBe(EMPTY);
});
