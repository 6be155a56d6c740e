import { expect, test } from 'vitest';
import { openEditor, type Editor } from '../harness/editor';

const EMPTY = '# 上下文\n\n## §C 上次会话\n\n## §收件箱\n';

/** The side bar, with ways to act on its rows. */
async function showInbox(editor: Editor) {
  const { page } = editor;
  await editor.showSidebar();
  const pane = page.locator('.sidebar');
  const row = (text: string | RegExp) => pane.locator('.monaco-list-row').filter({ hasText: text }).first();
  const act = async (text: string | RegExp, action: string) => {
    await row(text).hover();
    await row(text).locator(`[aria-label^="${action}"]`).click();
  };
  const asked = (placeholder: string) =>
    page.locator(`.quick-input-widget input[placeholder^="${placeholder}"]`).waitFor();
  return { pane, row, act, asked };
}

test('an entry goes from send to sweep in the side bar; undo works, and unsaved text survives', async () => {
  const editor = await openEditor({ files: { 'cos-context.md': EMPTY, 'dev-context.md': EMPTY } });
  const { page, ws, pick, answer } = editor;
  await editor.open('dev-context.md', '\n## §收件箱');
  await page.keyboard.insertText('尚未保存的一行');
  const { pane, row, act, asked } = await showInbox(editor);
  // With only CSF files, the Inbox has the side bar to itself.
  await pane.getByRole('heading', { name: 'Agent Contracts: Inbox' }).waitFor();
  const input = page.locator('.quick-input-widget input[type=text]');

  await act(/^Dev/, 'Send Here');
  await pick('CoS→Dev');
  await pick('assign');
  await asked('The subject');
  await answer('导出改为分页');
  await asked('The body');
  await answer('「closed」');
  await page.locator('.quick-input-message', { hasText: 'would be read as a closing mark' }).waitFor();
  expect(await input.inputValue()).toBe('「closed」');
  await input.fill('每页 200 行。');
  await page.keyboard.press('Shift+Enter');
  await page.locator('.codelens-decoration', { hasText: 'Send CoS→Dev' }).waitFor();
  await page.keyboard.insertText('```');
  await page.keyboard.press('Control+Enter');
  await page.locator('.notification-toast', { hasText: 'is never closed' }).waitFor();
  await editor.screenshot('csf-draft');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.insertText('最后一页可以不满。');
  await page.keyboard.press('Control+Enter');
  await row(/^Dev's turn · #1 导出改为分页/).waitFor();
  await page.locator('.codelens-decoration', { hasText: 'Send CoS→Dev' }).waitFor({ state: 'detached' });

  await act('#1', 'Reply');
  await pick('Dev');
  await pick('Accept with changes');
  await asked('The reply');
  await answer('每页改为 100 行。');
  await row(/^CoS's turn · #1.*⚠/).waitFor();
  await act('#1', 'Close');
  await pick('CoS');
  await row('Closing').waitFor();
  await act('#1', 'Close');
  await row('Closed').waitFor();
  await act('#1', 'Sweep');
  await row('#1').waitFor({ state: 'detached' });
  expect(ws.read('dev/log/devlog-inbox.md')).toContain('- 已闭环 dev MSG:1 | assign-CoS→Dev / 导出改为分页');
  expect(ws.read('dev-context.md')).toBe(EMPTY);

  await page.getByRole('tab', { name: 'devlog-inbox.md' }).waitFor();
  await editor.activeEditor.locator('.view-line').first().click();
  await page.keyboard.press('Control+z');
  await row('Closed').waitFor();
  await page.keyboard.press('Control+s');
  await expect.poll(() => ws.read('dev-context.md')).toBe(`# 上下文

## §C 上次会话
尚未保存的一行
## §收件箱

<!-- @MSG:1 -->
assign-CoS→Dev / 导出改为分页
内容：每页 200 行。
最后一页可以不满。
---
[回馈-Dev] ⚠️ 每页改为 100 行。
「closed」(CoS)
「closed」(Dev)
<!-- @/MSG:1 -->

<!-- @MSG:NEXT:2 -->
`);
});

test('the view leads from a damaged inbox to its fix, and follows the disk', async () => {
  const editor = await openEditor({ example: 'csf', settings: { 'editor.stickyScroll.enabled': false } });
  const { page, ws } = editor;
  const { row, asked } = await showInbox(editor);
  await row('Mend line').click();
  await asked('Mend line');
  await editor.pick('Change the closer to MSG:6');
  await row('Mend line').waitFor({ state: 'detached' });
  await expect.poll(() => ws.read('cos-context.md')).toContain('<!-- @/MSG:6 -->');

  ws.write({ 'dev-context.md': ws.read('dev-context.md').replace('NEXT:10', 'NEXT:11') });
  await ws.run('inbox', 'send', '--as', 'dev', '--to', 'owner', '--subject', '申请测试账号', '--body', '需要两个。');
  await row('申请测试账号').waitFor();
  const sash = (await page.locator('.part.sidebar').boundingBox())!;
  await page.mouse.move(sash.x + sash.width, 400);
  await page.mouse.down();
  await page.mouse.move(520, 400, { steps: 4 });
  await page.mouse.up();
  await row('#7').click();
  await page.locator('.codelens-decoration', { hasText: "Closing, CoS's turn" }).waitFor();
  await row('#10').hover();
  await editor.screenshot('csf-inbox');
});

test('an empty view offers a new project, and a lone context.md gets an inbox', async () => {
  const editor = await openEditor({ files: { 'README.md': '# 项目\n' } });
  const { page, ws } = editor;
  const { pane, row } = await showInbox(editor);
  await pane.getByRole('button', { name: 'Create a CSF Project' }).waitFor();
  await editor.command('Agent Contracts: Create a CSF Project…');
  await editor.pick('CoS and Dev');
  await page.locator('.quick-input-message', { hasText: 'The folder' }).waitFor();
  await editor.answer('csf');
  await row(/^Dev.*0\/10/).waitFor();

  ws.write({ 'paper/context.md': '# 论文\n\n## §C 上次对话\n' });
  await row('Add Inbox').click();
  await row('work/paper').waitFor();
  await expect.poll(() => ws.read('paper/context.md')).toBe('# 论文\n\n## §C 上次对话\n\n## §收件箱\n');
});
