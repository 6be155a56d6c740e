import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { entry, inbox } from '../../csf/support';
import { openEditor, type Editor } from '../harness/editor';

const task = (subject: string) => `assign-CoS→Dev / ${subject}\n内容：见任务书。\n---\n[回馈] （对方处理后在此追加）`;
const NOTES = Array.from({ length: 80 }, (_, index) => `第 ${index + 1} 条说明\n`).join('\n');
const FILES = {
  'agent-contracts.json': '{"csf": {"maxActive": 2}}',
  'cos-context.md': `# 参谋长\n\n${inbox()}`,
  'dev-context.md': `# 开发者\n\n${inbox(entry(1, task('对账单导出改为分页下载')), entry(2, task('修复登录超时')), '<!-- @MSG:NEXT:3 -->', NOTES)}`,
};

function stepsIn({ page }: Editor) {
  const input = page.locator('.quick-input-widget input[type=text]');
  return {
    input,
    asked: (words: string) => page.locator(`.quick-input-widget input[placeholder*="${words}"]`).waitFor(),
    row: (text: string | RegExp) => page.locator('.sidebar .monaco-list-row').filter({ hasText: text }).first(),
    lens: (text: string) => page.locator('.codelens-decoration', { hasText: text }),
    tab: (name: string) => page.getByRole('tab', { name }),
  };
}

/** The editor backs unsaved text up a moment after it is typed. A browser that reloads does not wait for that. */
function backedUpText({ ws }: Editor) {
  return fs
    .readdirSync(ws.path('../editor/user/User/Backups'), { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile())
    .map(({ parentPath, name }) => fs.readFileSync(`${parentPath}/${name}`, 'utf8'))
    .join('\n');
}

test('the palette takes entries through a full inbox and a reload, and asks only what it must', async () => {
  const editor = await openEditor({ files: FILES });
  const { page, ws, pick, answer, command, screenshot } = editor;
  const { input, asked, row, lens, tab } = stepsIn(editor);
  const saved = (name = 'dev-context.md') => expect.poll(() => ws.read(name));
  const send = async () => {
    await command('Agent Contracts: Send Inbox Entry…');
    await asked('From whom');
    await pick('CoS→Dev');
    await pick('assign');
  };
  await editor.showSidebar();
  await row('#2').waitFor();

  // Sticky scroll pins the headings above the notes, and no entry's header.
  await editor.open('dev-context.md', '第 70 条');
  const pinned = page.locator('.sticky-widget');
  await expect.poll(() => pinned.innerText()).toContain('§收件箱');
  expect(await pinned.innerText()).not.toContain('assign');
  await screenshot('csf-sticky-scroll');

  // The limit is said before anything is typed, and what is cancelled fills nothing.
  await send();
  await asked('is full (2/2)');
  await screenshot('csf-full');
  await pick('Hold #2');
  await asked('The subject');
  await answer('取消的主题');
  await asked('The body');
  await input.fill('取消的正文');
  await page.keyboard.press('Escape');
  await send();
  await asked('The subject');
  expect(await input.inputValue()).toBe('');
  await answer('补充日志');
  await asked('The body');
  expect(await input.inputValue()).toBe('');

  // The inbox fills while the body is typed. The box keeps its text, and Enter works once there is room.
  await ws.run('inbox', 'send', '--as', 'cos', '--subject', '插队', '--body', '先做这个。');
  await row('#3').waitFor();
  await answer('记录请求号。');
  await asked('is full (2/2)');
  await page.keyboard.press('Escape');
  await asked('The body');
  expect(await input.inputValue()).toBe('记录请求号。');
  await row('#3').hover();
  await row('#3').locator('[aria-label^="Hold"]').click();
  await saved().toContain('hold-assign-CoS→Dev / 插队');
  await input.press('Enter');
  await saved().toContain('assign-CoS→Dev / 补充日志\n内容：记录请求号。');
  expect(ws.read('dev-context.md')).not.toContain('取消');

  // A draft keeps its subject, its route and the leave to pass the limit.
  await send();
  await pick('Go past the limit');
  await asked('The subject');
  await answer('草稿');
  await asked('The body');
  await input.fill('第一行');
  await page.keyboard.press('Shift+Enter');
  await lens('Send CoS→Dev: 草稿').waitFor();
  await page.keyboard.insertText('第二行');
  await editor.activeEditor.getByText('第二行').waitFor();
  await expect.poll(() => backedUpText(editor)).toContain('第二行');
  await Promise.all([page.waitForEvent('load'), command('Developer: Reload Window')]);
  await lens('Send CoS→Dev: 草稿').waitFor();
  await screenshot('csf-draft-restored');
  await command('Agent Contracts: Send This Draft');
  await saved().toContain('assign-CoS→Dev / 草稿\n内容：第一行\n第二行\n');
  await lens('Send CoS→Dev').waitFor({ state: 'detached' });

  await command('Agent Contracts: Hold Inbox Entry');
  await asked('Which entry');
  await pick('草稿');
  await saved().toContain('hold-assign-CoS→Dev / 草稿');
  await command('Agent Contracts: Release Inbox Entry');
  await asked('Which entry');
  await pick('草稿');
  await pick('Go past the limit');
  await saved().toContain('\nassign-CoS→Dev / 草稿');

  await command('Agent Contracts: Reply to Inbox Entry…');
  await asked('Which entry');
  await pick('对账单');
  await asked('Act for whom');
  await pick('Dev');
  await pick('Accept and close');
  await asked('The reply');
  await answer('已完成。');
  await row('Closing').waitFor();
  await screenshot('csf-turns');
  // Only CoS can give the second mark, and only Dev has something to sweep.
  await command('Agent Contracts: Close Inbox Entry…');
  await asked('Which entry');
  await pick('对账单');
  await saved().toContain('「closed」(Dev)\n「closed」(CoS)');
  await command('Agent Contracts: Sweep Closed Entries…');
  await tab('devlog-inbox.md').waitFor();
  await screenshot('csf-first-sweep');

  // A project with no Dev has no route from one. Its damage is said before anything is typed.
  ws.write({
    'paper/context.md': `# 论文\n\n## §C 上次对话\n\n${NOTES}`,
    '.vscode/settings.json': '{"agentContracts.language": "zh-CN"}',
  });
  await row('添加收件箱').waitFor();
  await editor.open('paper/context.md');
  await command('Agent Contracts: Add Inbox');
  await editor.activeEditor.getByText('§收件箱').waitFor();
  await saved('paper/context.md').toContain('## §收件箱');
  ws.write({ 'paper/context.md': `${ws.read('paper/context.md')}\n<!-- @MSG:1 -->\nheads-up-Owner→CoS / 休假\n` });
  await row('修复第').waitFor();
  await command('Agent Contracts: Send Inbox Entry…');
  await asked('根目录');
  await pick('paper');
  await asked('由谁发给谁');
  expect(await page.locator('.quick-input-list .label-name').allInnerTexts()).toEqual(['Owner→CoS', 'CoS→Owner']);
  await pick('Owner→CoS');
  await page.locator('.notification-toast').getByRole('button', { name: '修复第' }).click();
  await asked('修复第');
  await screenshot('csf-mend-zh');
  await pick('补上');
  await saved('paper/context.md').toContain('休假\n<!-- @/MSG:1 -->');
  await command('Agent Contracts: Send Inbox Entry…');
  await asked('根目录');
  await pick('work');
  await asked('由谁发给谁');
  await pick('CoS→Dev');
  await pick('assign');
  await asked('收件箱已满');
  await screenshot('csf-full-zh');
}, 600_000);
