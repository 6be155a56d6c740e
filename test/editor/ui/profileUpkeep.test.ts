import { expect, test } from 'vitest';
import { SYSTEM, USER } from '../../profile/operations/fixtures';
import { openEditor } from '../harness/editor';
import { BUILTIN, OVERRIDE, PREVIEW_FILES } from './previewFiles';

const SNAPSHOT = `${USER}/__snapshots__/critic/严格.md`;

test('in Chinese: Save as Test to a failing snapshot with its diff, an update from the system, and a rename', async () => {
  const base = JSON.stringify({ version: 1, key: 'critic', upstreamHash: null, text: BUILTIN });
  const editor = await openEditor({
    settings: { 'agentContracts.language': 'zh-CN' },
    files: {
      ...PREVIEW_FILES,
      'workspace/.nbook/config.json': '{"agent": {"profiles": {"critic": {"settings": {"notes": 7}}}}}',
      '.agent-contracts/bases/workspace/critic.json': base,
    },
  });
  const { page, ws } = editor;
  const panel = editor.webview();
  const toast = (text: string) => page.locator('.notification-toast', { hasText: text });
  const edit = (name: string, from: string, to: string) => ws.write({ [name]: ws.read(name).replace(from, to) });

  await editor.open(OVERRIDE, '<Import');
  await editor.activeEditor.getByText(/22\stoken/).waitFor();
  await editor.command('Agent Contracts: Test Profile');
  await toast('还没有测试').getByRole('button', { name: '预览' }).click();
  await panel.locator('.card', { hasText: 'Give 7 notes.' }).waitFor();
  await panel.getByRole('button', { name: '保存为测试' }).click();
  await page.getByText('为测试命名').waitFor();
  await editor.answer('严格');
  await toast('已保存测试“严格”及其快照').waitFor();
  expect(JSON.parse(ws.read(`${USER}/critic.profile.test.json`)).tests).toEqual([
    { name: '严格', settings: { notes: 7 }, expect: { snapshot: true, tools: ['read', 'edit', 'report_result'] } },
  ]);
  expect(ws.read(SNAPSHOT)).toContain('Be **blunt**');
  await editor.screenshot('save-as-test');

  edit(OVERRIDE, 'blunt', 'fierce');
  await panel.getByText('Be **fierce**').waitFor();
  await editor.command('View: Close All Editors');
  await editor.open(`${USER}/critic.profile.test.json`);
  await page.locator('.testing-run-glyph').first().waitFor();
  await editor.command('Agent Contracts: Test Profile');
  await page.locator('.test-explorer').locator('.monaco-list-row:has(.codicon-testing-failed-icon)').first().waitFor();
  await editor.activeEditor.getByText('!=').click();
  const diff = page.locator('.monaco-diff-editor').first();
  await diff.getByText('blunt').first().waitFor({ state: 'attached' });
  await diff.getByText('fierce').first().waitFor({ state: 'attached' });
  expect(await diff.getByText('Agent Contracts profile snapshot').count()).toBe(0);
  await editor.screenshot('test-failed');
  await page.getByText('Update Snapshot', { exact: true }).filter({ visible: true }).first().click();
  await page.locator('.test-explorer').locator('.monaco-list-row:has(.codicon-testing-passed-icon)').first().waitFor();
  expect(ws.read(SNAPSHOT)).toContain('Be **fierce**');

  // A clean merge is shown first.
  await editor.command('View: Close All Editors');
  await editor.showSidebar();
  edit(`${SYSTEM}/critic.profile.tsx`, "Keep the author's voice.", 'Keep the voice.');
  await page.getByRole('treeitem').filter({ hasText: '覆盖内置，有更新' }).click();
  await editor.clickLens('从系统版本更新', page.getByRole('tab', { name: 'critic：当前 ↔ 更新后' }));
  await toast('可以无冲突合并').waitFor();
  await editor.screenshot('update-clean');
  expect(ws.read(OVERRIDE)).not.toContain('Keep the voice.');
  await page.getByRole('button', { name: 'Apply Update from System' }).click();
  await toast('已更新“critic”').waitFor();
  expect(ws.read(OVERRIDE)).toMatch(/fierce[^]*Keep the voice/);

  // A conflict is settled beside the override, which NeuroBook can go on compiling meanwhile.
  edit(`${SYSTEM}/critic.profile.tsx`, 'gentle', 'fair');
  await page.getByRole('treeitem').filter({ hasText: '覆盖内置，有更新' }).waitFor();
  await editor.command('Agent Contracts: Update Profile from System');
  await toast('有 1 处冲突').waitFor();
  await page.locator('.codelens-decoration').getByText('Accept Incoming Change').waitFor();
  await editor.screenshot('update-conflict');
  await editor.clickLens('Accept Incoming Change', page.locator('.tab.dirty', { hasText: '.merge' }));
  await editor.activeEditor.getByText('fierce').waitFor({ state: 'detached' });
  await editor.command('Agent Contracts: Finish Update from System');
  await toast('critic.profile.tsx.bak.2').getByRole('button', { name: '预览' }).click();
  expect([ws.read(OVERRIDE).includes('**fair**'), ws.exists(`${OVERRIDE}.merge`)]).toEqual([true, false]);

  // The preview follows a file that is renamed.
  await panel.getByText('Be **fair**').waitFor();
  await page
    .getByRole('tab', { name: /^critic.profile.tsx/ })
    .first()
    .click();
  await editor.command('File: Reveal Active File in Explorer View');
  await page.locator('.explorer-folders-view .monaco-list-row.focused', { hasText: 'critic.profile.tsx' }).waitFor();
  await page.keyboard.press('F2');
  await page.locator('.explorer-folders-view input').fill('mine.profile.tsx');
  await page.keyboard.press('Enter');
  await expect.poll(() => ws.exists(`${USER}/mine.profile.tsx`)).toBe(true);
  edit(`${USER}/mine.profile.tsx`, 'Give', 'Write');
  await panel.getByText('Write 7 notes.').waitFor();
  expect(await panel.getByRole('status').count()).toBe(0);
});
