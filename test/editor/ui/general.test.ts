import { expect, test } from 'vitest';
import { CSF_FAULT } from '../../support/oneFaultEach';
import { openEditor } from '../harness/editor';

test('the commands that belong to no family', async () => {
  const editor = await openEditor({ files: CSF_FAULT.files });
  const { page, ws } = editor;

  await editor.open(CSF_FAULT.file);
  await page.locator('.squiggly-error, .squiggly-warning').first().waitFor();
  await page.keyboard.press('Control+Shift+M');
  await page.locator('.markers-panel a', { hasText: CSF_FAULT.rule }).click();
  await editor.webview().getByRole('heading', { name: CSF_FAULT.rule }).waitFor();
  await editor.command('View: Close All Editors');

  await editor.open(CSF_FAULT.file);
  await page.locator('.squiggly-error, .squiggly-warning').first().waitFor();
  await editor.command('Agent Contracts: Apply All Safe Fixes in File');
  await page.locator('.tab.dirty').waitFor();
  await page.keyboard.press('Control+s');
  await expect.poll(() => ws.read(CSF_FAULT.file)).toBe(CSF_FAULT.fixed);

  await editor.command('Agent Contracts: Copy MCP Configuration…');
  await editor.pick('Cursor');
  await editor.pick('Dev');
  await page.locator('.notification-toast', { hasText: 'on the clipboard' }).waitFor();
  const { mcpServers } = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect(mcpServers['agent-contracts'].args.slice(1)).toEqual(['mcp', '--lang', 'en', '--as', 'dev', ws.root]);

  await editor.command('Agent Contracts: Explain Rule…');
  await editor.pick('core/too-large');
  await editor.webview().getByRole('heading', { name: 'core/too-large' }).waitFor();
});
