import { expect, test } from 'vitest';
import { openEditor } from '../harness/editor';

test('the server starts only once the workspace has one of our files, and comes back after a restart', async () => {
  const editor = await openEditor({
    files: { 'context.md': '# Notes\n', 'user.profile.tsx': 'export default () => <div />;\n' },
  });
  const { page } = editor;
  const status = page.locator('.statusbar-item', { hasText: 'Agent Contracts' });
  await editor.open('context.md');
  // This command answers only once the extension is active.
  await editor.command('Agent Contracts: Show Output');
  await page.locator('.output-view').waitFor();
  expect(await status.count()).toBe(0);

  editor.ws.write({ 'agent-contracts.json': '{ "rules": { "core/encodng": "off" } }\n' });
  await status.locator('.codicon-error').waitFor();
  await editor.command('Agent Contracts: Restart Server');
  await editor.open('agent-contracts.json', 'encodng');
  await page.locator('.squiggly-error').waitFor();
  await editor.quickFix('Explain core/invalid-settings');
  await editor.webview().getByText('A misspelt setting would do nothing').waitFor();
  await editor.screenshot('explain');
});
