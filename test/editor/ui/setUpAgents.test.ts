import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { BROKEN, CSF } from '../../hooks/support';
import { openEditor } from '../harness/editor';

test('Set Up Agents shows its changes first, makes hooks that run, and can be undone', async () => {
  const editor = await openEditor({ files: { ...CSF, 'CLAUDE.md': 'Use tabs.\n' } });
  const { page, ws } = editor;
  const toast = (text: string) => page.locator('.notification-toast').filter({ hasText: text });
  const chooseTicked = async () => {
    const row = page.locator('.quick-input-list .monaco-list-row').filter({ hasText: 'Claude Code' });
    await row.waitFor();
    await editor.screenshot('agents-hosts');
    await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  };

  await editor.command('Welcome: Open Walkthrough');
  await editor.pick('Agent Contracts');
  await page.getByText('Tell your agents of their mistakes').click();
  await page.getByRole('button', { name: 'Set Up Agents' }).click();
  await chooseTicked();
  await editor.activeEditor.getByText('hook --host claude start').waitFor();
  await toast('Nothing is changed yet').waitFor();
  await editor.screenshot('agents-changes');
  expect(ws.exists('.claude')).toBe(false);
  await toast('Nothing is changed yet').getByRole('button', { name: 'Apply' }).click();
  await toast('The agents are set up').waitFor();
  await editor.screenshot('agents-done');

  const { hooks } = JSON.parse(ws.read('.claude/settings.json'));
  const run = (event: string) =>
    execSync(hooks[event][0].hooks[0].command, {
      cwd: ws.root,
      env: { PATH: '/usr/bin:/bin' },
      input: '{"session_id": "a"}',
      encoding: 'utf8',
    });
  expect(run('PreToolUse')).toBe('');
  ws.write(BROKEN);
  expect(run('PostToolUse')).toContain('dev-context.md:8 csf/sentinel-mismatch');

  await editor.command('Agent Contracts: Set Up Agents');
  await chooseTicked();
  await toast('Nothing needs changing').getByRole('button', { name: 'OK' }).click();

  await editor.command('Agent Contracts: Remove Agent Set-Up');
  await chooseTicked();
  await toast('Nothing is changed yet').getByRole('button', { name: 'Apply' }).click();
  await toast('The set-up is removed').waitFor();
  expect([
    ws.read('CLAUDE.md'),
    ws.exists('.claude'),
    ws.exists('.mcp.json'),
    ws.exists('.agent-contracts/bin'),
  ]).toEqual(['Use tabs.\n', false, false, false]);
});
