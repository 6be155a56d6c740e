import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { profile, SYSTEM, USER } from '../../profile/operations/fixtures';
import { openEditor } from '../harness/editor';

const OVERRIDE = `${USER}/builtin/director.profile.tsx`;
const before = (code: string, key: string) => profile(key).replace('export default', `${code}\nexport default`);

test('from no user folder: override, preview, compile, compare and restore, with no view left stale', async () => {
  const editor = await openEditor({
    settings: { 'window.dialogStyle': 'custom' },
    files: {
      [`${SYSTEM}/director.profile.tsx`]: profile('director'),
      [`${SYSTEM}/writer.profile.tsx`]: profile('writer'),
    },
  });
  const { page, ws } = editor;
  const panel = editor.webview();
  const lens = (name: string) => page.locator('.codelens-decoration').getByRole('button', { name, exact: true });
  const toast = (text: string) => page.locator('.notification-toast', { hasText: text });
  const row = (text: string | RegExp) => page.locator('.sidebar').getByRole('treeitem').filter({ hasText: text });
  const problems = () =>
    page.locator('.markers-panel .marker-message-details-container', { hasText: '-failed' }).allInnerTexts();
  /** On Linux the editor may not reload a file in a new folder. The preview then says so, and offers to. */
  const rewrite = async (prompt: string, shown: string) => {
    ws.write({ [OVERRIDE]: profile('director', prompt) });
    const reload = panel.getByRole('button', { name: 'Reload it' });
    await expect
      .poll(async () => {
        if (await reload.isVisible()) await reload.click({ timeout: 3000 });
        return panel.getByText(shown).isVisible();
      })
      .toBe(true);
  };

  await editor.showSidebar();
  await editor.command('Agent Contracts: Override This Builtin');
  await page.getByPlaceholder('Choose a profile').waitFor();
  await editor.pick('director');
  await row('overrides').locator('.monaco-tl-twistie').click();
  await row('shadowed').waitFor();
  expect(ws.read(OVERRIDE)).toBe(profile('director'));
  await toast('now replaces the builtin').getByRole('button', { name: 'Compile' }).click();
  await toast('Compiled "director" with no error').getByRole('button', { name: 'Preview' }).click();
  await panel.getByText('Be brief.').waitFor();

  // The preview follows the disk. What it finds, a compile from its panel does not erase.
  await rewrite('{JSON.parse("{")}', 'last good render');
  await panel.getByRole('alert').getByText('last good render').click();
  await editor.command('Agent Contracts: Compile Profile');
  await toast('an earlier failure still stands').getByRole('button', { name: 'Show Problems' }).click();
  await expect.poll(problems).toEqual([expect.stringMatching(/render-failed[^]*Ln 11,/)]);
  await rewrite('Be bold.', 'Be bold.');
  await expect.poll(problems).toEqual([]);

  // The new user folder is watched.
  ws.write({
    [`${USER}/slow.profile.tsx`]: before('await new Promise(() => {});', 'slow'),
    'agent-contracts.json': '{"profile": {"timeoutSeconds": 600}}',
  });
  await row('The slow').waitFor();
  await editor.command('Agent Contracts: Compile All Profiles');
  await toast('Compiling slow').getByRole('button', { name: 'Cancel' }).click();
  await toast('Cancelled: not all profiles were compiled').waitFor();
  fs.rmSync(ws.path(`${USER}/slow.profile.tsx`));
  await row('The slow').waitFor({ state: 'detached' });
  ws.write({ [`${USER}/broken.profile.tsx`]: before('JSON.parse("{");', 'broken') });
  await editor.command('Agent Contracts: Compile All Profiles');
  await toast('1 of 4 profiles failed').waitFor();
  await expect.poll(problems).toEqual([expect.stringMatching(/load-failed[^]*Ln 7,/)]);
  await row(/broken\s*failed/).waitFor();
  await row(/writer\s*passed/).waitFor();
  await editor.screenshot('profiles-tree');
  await editor.command('Notifications: Clear All Notifications');

  // An editor that loses the focus just after it opens a file still gets its lenses.
  await page.keyboard.press('Control+J');
  await page
    .getByRole('tab', { name: /^director.profile.tsx/ })
    .first()
    .click();
  await page.evaluate(`addEventListener('focusin', function blur({ target }) {
    if (!target.closest('.monaco-editor[data-uri*="writer"]')) return;
    removeEventListener('focusin', blur);
    setTimeout(() => target.blur());
  })`);
  await editor.open(`${SYSTEM}/writer.profile.tsx`);
  await lens('Override This Builtin').waitFor();

  await editor.open(OVERRIDE);
  await editor.command('Agent Contracts: Check Profile');
  await toast('Passed: "director"').waitFor();
  await editor.command('Agent Contracts: Compare Profile with System');
  await page.getByRole('tab', { name: 'director: System ↔ User' }).waitFor();
  await editor.open(OVERRIDE);
  await page.keyboard.insertText('/* unsaved */');
  await panel.getByText('Out of date').waitFor();
  await editor.command('Agent Contracts: Restore System Profile');
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await row('overrides').waitFor({ state: 'detached' });
  expect(ws.read(`${OVERRIDE}.bak`)).toBe(`/* unsaved */${profile('director', 'Be bold.')}`);
  await panel.getByText('This is now the builtin').waitFor();
  await panel.getByText('Be brief.').waitFor();

  // The tree and the preview follow what other programs write.
  const entry = { status: 'compile_failed', fileName: 'broken.profile.tsx', issues: [{ message: 'No.' }] };
  ws.write({
    [`${USER}/.compiled/manifest.json`]: JSON.stringify({ profiles: { broken: entry } }),
    [`${USER}/director.profile.tsx`]: profile('director', 'Be new.'),
  });
  await row('compile failed').waitFor();
  await panel.getByText('Not in effect').waitFor();
  await editor.screenshot('preview-shadowed');
  await panel.getByRole('heading', { name: 'The director' }).click();
  // A webview tells the editor of its focus a moment later.
  await page.locator('.editor-group-container.active').getByRole('tab', { name: 'Preview director' }).waitFor();
  await editor.command('Agent Contracts: Review Profile');
  await page.getByRole('tab', { name: 'Review of director' }).waitFor();
});
