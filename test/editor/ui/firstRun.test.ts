import { expect, test } from 'vitest';
import { PROFILE_FAULT } from '../../support/oneFaultEach';
import { clickUntil, openEditor } from '../harness/editor';

test("in an empty folder, the walkthrough makes something, and the rules' pages and the manual open", async () => {
  const editor = await openEditor({});
  const { page, ws } = editor;
  const stepOf = (title: string) => page.locator('.getting-started-step', { hasText: title });
  // Never click the Welcome tab: that makes a new installation turn to the editor's own walkthrough.
  const press = async (title: string, button: string) => {
    await stepOf(title).getByText(title).first().click();
    await stepOf(title).getByText(button, { exact: true }).click();
  };
  const openWalkthrough = async () => {
    await editor.command('Welcome: Open Walkthrough');
    await editor.pick('Get Started with Agent Contracts');
  };
  const isDone = (title: string) => stepOf(title).locator('.codicon.complete');
  await openWalkthrough();

  await press('Run a CSF inbox', 'Create a CSF Project');
  await page.locator('.quick-input-list', { hasText: 'Only CoS' }).waitFor();
  await page.locator('.quick-input-widget input[type=text]').press('Escape');
  await press('See what is wrong', 'Try It on a Sample');
  await isDone('See what is wrong').waitFor();
  expect(await isDone('Run a CSF inbox').count()).toBe(0);
  const link = page.locator('.markers-panel').getByText('csf/sentinel-mismatch');
  await link.waitFor();
  await editor.screenshot('first-sample');
  await link.click();
  await page.locator('.tab', { hasText: 'csf/sentinel-mismatch' }).waitFor();
  await editor.command('View: Close All Editor Groups');
  await link.waitFor({ state: 'detached', timeout: 30_000 });
  await page.keyboard.press('Control+J');

  await openWalkthrough();
  await press('Run a CSF inbox', 'Create a CSF Project');
  await editor.pick('Only CoS');
  await page.locator('.quick-input-message', { hasText: 'The folder' }).waitFor();
  await editor.answer('csf');
  await page.locator('.tab.active', { hasText: 'cos-context.md' }).waitFor();
  await openWalkthrough();
  await isDone('Run a CSF inbox').waitFor();
  expect(ws.exists('csf/cos-context.md')).toBe(true);

  await editor.command('Agent Contracts: Open the Manual');
  const manual = page.frameLocator('iframe.webview[src*="markdown-language-features"]').frameLocator('#active-frame');
  await expect
    .poll(() =>
      manual
        .locator('img')
        .first()
        .evaluate((image: HTMLImageElement) => image.naturalWidth),
    )
    .toBeGreaterThan(0);
  // The page moves while its pictures load, and its links work only once its script has run.
  const guide = page.locator('.tab.active', { hasText: 'settings.md' });
  await clickUntil(manual.locator('a[data-href="docs/settings.md"]').first(), guide);
  await editor.screenshot('first-manual');
});

test('views claim nothing while the server starts, and a family that is not there has none', async () => {
  const editor = await openEditor({ files: { [PROFILE_FAULT.file]: PROFILE_FAULT.fixed, 'CONTEXT.md': '# Terms\n' } });
  const { page } = editor;
  await page.evaluate(() => {
    const seen = new Set<string>();
    Object.assign(globalThis, { seen });
    new MutationObserver(() => {
      for (const each of document.querySelectorAll('.sidebar .welcome-view-content p')) seen.add(each.textContent!);
    }).observe(document.body, { childList: true, subtree: true });
  });
  await editor.showSidebar();
  await page.locator('.sidebar .monaco-list-row', { hasText: 'critic' }).waitFor();
  await page.locator('.sidebar').getByRole('heading', { name: 'Agent Contracts: Profiles' }).waitFor();
  expect(await page.evaluate('[...seen].filter((text) => text.includes("NeuroBook"))')).toEqual([]);

  await page.keyboard.press('F1');
  await page.locator('.quick-input-widget input[type=text]').fill('>New Profile');
  await expect
    .poll(() => page.locator('.quick-input-list .monaco-list-row').first().innerText())
    .toContain('Agent Contracts: New Profile');
});
