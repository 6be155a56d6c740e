import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { openEditor } from '../harness/editor';

test('a task goes from ready to accepted in the view, and a session from brief to wrap-up', async () => {
  const editor = await openEditor({ example: 'csf', settings: { 'editor.stickyScroll.enabled': false } });
  const { page, ws, pick, answer, command } = editor;
  const row = (text: string | RegExp) => page.locator('.sidebar .monaco-list-row').filter({ hasText: text }).first();
  const act = async (text: string | RegExp, action: string) => {
    await row(text).hover();
    await row(text).locator(`[aria-label^="${action}"]`).click();
  };
  const asked = (placeholder: string) =>
    page.locator(`.quick-input-widget input[placeholder^="${placeholder}"]`).waitFor();
  const tab = (name: string) => page.locator('.tabs-container .tab.active', { hasText: name }).waitFor();
  const list = editor.webview();
  const heading = (text: string) => list.locator('h1', { hasText: text }).waitFor();
  const item = (text: string) => list.locator('body > ul > li', { hasText: text });
  const closeAll = async () => {
    await command('View: Close All Editor Groups');
    await page.locator('iframe.webview').waitFor({ state: 'detached' });
  };
  const tableRow = (key: string) => new RegExp(`^\\| ${key} .*`, 'm').exec(ws.read('dev-context.md'))![0];
  const commit = () => [ws.git('add', '-A'), ws.git('commit', '-qm', 'work')];

  await ws.run('check', '--fix');
  ws.write({
    'dev-context.md': ws.read('dev-context.md').replace('T3 导出完成通知', 'T3 [导出完成通知](docs/STB-对账导出.md)'),
  });
  await editor.showSidebar();
  await row('T3 导出完成通知').waitFor();
  await command('Agent Contracts: Wrap Up…');
  await asked('Whose session');
  await pick('CoS');
  await heading('Nothing was checked');
  await closeAll();
  ws.git('init', '-q');
  commit();

  await command('Agent Contracts: Copy Inbox Brief');
  await page.locator('.notification-toast', { hasText: 'Copied the brief' }).waitFor();
  expect(await page.evaluate('navigator.clipboard.readText()')).toMatch(/^Inbox \(Owner\): 1 open; your turn: owner:2/);
  await command('Notifications: Clear All Notifications');

  await row('导出改为分页').click();
  await heading('导出改为分页');
  await item('网关会超时').getByText('accepted with changes').waitFor();
  await tab('dev-context.md');
  await editor.screenshot('csf-thread');
  await closeAll();

  await act('T3', 'Open Task Brief');
  await tab('STB-对账导出.md');
  await row('T3').click();
  await page.locator('.codelens-decoration', { hasText: 'Mark Done' }).waitFor();
  await row('T2 分页导出').last().hover();
  await editor.screenshot('tasks');
  await act('T3', 'Mark Task Done');
  await asked('What was done');
  await answer('');
  await row(/T3 导出完成通知.*cos:7/).waitFor();
  await command('Agent Contracts: Accept Task…');
  await asked('Which task');
  await pick('T2');
  await asked('How is');
  await pick('With changes');
  await asked('What was checked');
  await answer('每页 100 行也可以。');
  await row('2 of 4 accepted').waitFor();
  await command('Agent Contracts: Reject Task…');
  await asked('What Dev must change');
  await answer('失败时也要通知。');
  await row(/T3.*was rejected/).waitFor();
  await editor.clickLens('Mark Done', page.getByPlaceholder('What was done'));
  await answer('已补上。');
  await act(/T3 导出完成通知.*cos:8/, 'Accept Task');
  await asked('How is');
  await pick('As it is');
  await asked('What was checked');
  await answer('通过。');
  await row('3 of 4 accepted').waitFor();
  await expect.poll(() => tableRow('T3')).toContain('| ✅ | ✅ |');
  expect(ws.read('cos-context.md')).toContain('内容：已补上。\n---\n[回馈-CoS] ✅ 通过。\n「closed」(CoS)');
  await command('Agent Contracts: Mark Task Done…');
  await page.locator('.notification-toast', { hasText: 'No task is ready' }).waitFor();
  await command('Notifications: Clear All Notifications');

  await act('店长能否', 'Tick');
  await row('店长能否').waitFor({ state: 'detached' });
  expect(ws.read('workspace/owner-inbox.md')).not.toContain('[ ]');
  await expect.poll(() => tableRow('T2')).toContain('| ✅ | ✅ |');
  await closeAll();
  commit();

  await editor.open('docs/STB-对账导出.md');
  await command('Agent Contracts: Check Changes as a Role…');
  await asked('Take the');
  await pick('Dev');
  await heading('Nothing has changed');
  await page.locator('.editor-group-container .view-line').first().click();
  await page.keyboard.insertText('尚未保存');
  await item('not saved').getByText('Dev may not change this file').waitFor();
  fs.rmSync(ws.path('workspace/DEVNOTES.md'));
  ws.write({
    'src/<b>export.ts': 'export const pageSize = 100;\n',
    'cos-context.md': ws.read('cos-context.md').replace('验收了 T1', '验收了 T2').replace('再设计', '然后设计'),
  });
  await heading("3 of 4 changed files go beyond Dev's role");
  await item('src/<b>export.ts').waitFor();
  expect(await item('cos-context.md').locator('li .title').allTextContents()).toEqual(['§C', '§D']);
  await item('DEVNOTES.md').getByText('Show Diff').click();
  await tab('DEVNOTES.md (deleted)');
  await item('cos-context.md').locator('li', { hasText: '§C' }).getByText('Show Diff').click();
  await page.locator('.monaco-diff-editor').getByText('T1').first().waitFor();
  await editor.screenshot('csf-changes');
  await list.getByRole('link', { name: 'Check Only the Staged Changes' }).click();
  await heading('Nothing is staged');
  await command('File: Save All');
  await expect.poll(() => ws.read('docs/STB-对账导出.md')).toContain('尚未保存');
  await closeAll();
  commit();

  await command('Agent Contracts: Wrap Up…');
  await asked('Whose session');
  await pick('CoS');
  await heading('CoS has 4 of 7 items open');
  await item('§D is unchanged').getByText('Go There').click();
  await tab('cos-context.md');
  await editor.screenshot('csf-wrap-up');
  await item('no log').getByText('Start the Log').click();
  await tab('coslog-013.md');
  await item('Closed entries remain').getByText('Sweep', { exact: true }).click();
  await heading('CoS has 2 of 7 items open');
  await closeAll();

  ws.git('checkout', '-q', 'HEAD~2', '--', '.');
  ws.write({ '.vscode/settings.json': '{ "agentContracts.language": "zh-CN" }' });
  await row('可开工').waitFor();
  await row('T3 导出完成通知').click();
  await page.locator('.codelens-decoration', { hasText: '完成并求验' }).waitFor();
  await editor.screenshot('tasks-zh-CN');
  await command('Agent Contracts: Check Changes as a Role…');
  await asked('把未提交');
  await pick('Dev');
  await heading('超出了 Dev 的权限');
  await editor.screenshot('csf-changes-zh-CN');
});
