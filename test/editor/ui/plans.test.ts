import { expect, test } from 'vitest';
import { ARCHITECTURE, BASE, INFO, seen, session, STYLE, WORKSPACE } from '../../devcodex/plans/fixtures';
import { openEditor } from '../harness/editor';

const READ_BY_WEB = [INFO, STYLE];

test('a plan is made and loaded from the view, and an edit turns its receipt stale', async () => {
  const editor = await openEditor({
    files: {
      ...WORKSPACE,
      '.devcodex/apps/web/.memory/hooks/apps/web/lifecycle-state.json': session({
        project: 'apps/web',
        state: { updatedAt: new Date().toISOString() },
        plan: {
          changeTypes: ['code-style', 'project-info'],
          mandatorySourceIds: READ_BY_WEB.map((f) => `profile:${f}`),
        },
        receipt: { observations: READ_BY_WEB.map((file) => seen(file)) },
      }),
    },
  });
  const { page, ws, activeEditor } = editor;
  await page.setViewportSize({ width: 1200, height: 860 });
  const header = (name: string) => page.locator('.sidebar .pane-header').filter({ hasText: new RegExp(`^${name}`) });
  const row = (text: string) => page.locator('.sidebar .monaco-list-row').filter({ hasText: text }).first();
  const inline = async (text: string, action: string) => {
    await row(text).hover();
    await row(text).getByRole('button', { name: action }).click();
  };
  const menu = async (text: string, action: string) => {
    await row(text).click({ button: 'right' });
    await page.getByRole('menuitem', { name: action }).hover();
    await page.keyboard.press('Enter');
  };

  await editor.showSidebar();
  await header('DevCodex Projects').click();
  await row('complete · 2 of 2 sources').waitFor();

  await editor.command('Agent Contracts: New Plan');
  await page.getByPlaceholder('Which project').waitFor();
  await editor.pick('api');
  await page.getByPlaceholder('What is the intent').waitFor();
  await editor.pick('fix', 'mend a fault');
  await page.getByPlaceholder('What will change').waitFor();
  await editor.pick('source code');
  await page.locator('.quick-input-title').filter({ hasText: ARCHITECTURE }).waitFor();
  await page.locator('.quick-input-widget').getByRole('button', { name: 'OK', exact: true }).click();
  await row('incomplete · 0 of 3 sources').waitFor();

  await inline('fix · source code', 'Load Selected');
  await activeEditor.getByText('一个订单服务').first().waitFor();
  await row('delivered · 3 of 3 sources').waitFor();

  await editor.open(`${BASE}/${ARCHITECTURE}`, '\n\n## 存储');
  await page.keyboard.insertText('写入后立即失效。');
  await page.keyboard.press('Control+S');
  await row('stale · 3 of 3 sources').waitFor();
  await activeEditor.getByText('changed since the agent read it').first().waitFor();
  await expect.poll(() => page.locator('.activitybar .action-item.checked .badge-content').innerText()).toBe('1');

  const sidebar = (await page.locator('.part.sidebar').boundingBox())!;
  await page.mouse.move(sidebar.x + sidebar.width, 400);
  await page.mouse.down();
  await page.mouse.move(640, 400, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(1000, 600);
  await editor.screenshot('sidebar');

  await inline('stale · 3 of 3 sources', 'Plan Again');
  await row('incomplete · 0 of 3 sources').waitFor();
  await menu('fix · source code', 'Copy Binding');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('"project":"api"');
  await menu('fix · source code', 'Compare with Previous');
  await page.locator('.monaco-diff-editor').getByText('ready · fix').first().waitFor();
  await menu('complete · 2 of 2 sources', 'Reveal in State File');
  await activeEditor.getByText('"status"').first().waitFor();

  await editor.command('Agent Contracts: Clear Own Receipts');
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect.poll(async () => (await ws.json('receipts')).receipts.map(({ origin }) => origin)).toEqual(['devcodex']);
  await row('fix · source code').waitFor({ state: 'detached' });
});
