import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { fenced, INFO, packageJson, saying, touch } from '../../devcodex/truth/fixtures';
import { openEditor } from '../harness/editor';

const TREE = fenced('shop/\n├── lib/\n│   └── errors.js\n├── test/\n└── package.json');
const TEXT = `# 项目信息\n\n许可证：MIT\n\n${TREE}\n错误码在 \`lib/errors.js\`。\n`;

test('a renamed folder marks its lines, the matrix leads to one, and a quick fix mends it', async () => {
  const files = saying(TEXT, { ...packageJson({ license: 'MIT' }), ...touch('lib/errors.js', 'test/a.js') });
  const editor = await openEditor({ files });
  const { page, ws, activeEditor } = editor;
  const marks = () => page.locator('.monaco-editor[data-uri] .squiggly-info').count();
  const matrix = editor.webview();
  await editor.open(INFO);
  await editor.command('Agent Contracts: Show Truth Matrix');
  await matrix.getByRole('heading', { name: 'True (6)' }).waitFor();
  expect(await marks()).toBe(0);

  fs.renameSync(ws.path('lib'), ws.path('src'));
  await expect.poll(marks).toBe(2);
  await matrix.getByRole('heading', { name: 'No longer true (2)' }).waitFor();

  await page.locator('.monaco-editor[data-uri]').click();
  await editor.open('.devcodex/profile/README.md');
  await matrix
    .getByRole('row', { name: /lib\/errors\.js/ })
    .getByRole('link')
    .click();
  await page.locator('.statusbar-item', { hasText: 'Ln 13, Col 1' }).waitFor();
  await editor.screenshot('truth');

  await editor.open(INFO, 'lib/errors.js`');
  await editor.quickFix('Change to src/errors.js');
  await expect.poll(marks).toBe(1);
  await matrix.getByRole('heading', { name: 'No longer true (1)' }).waitFor();
  await page.keyboard.press('Control+s');
  await expect.poll(() => ws.read(INFO)).toBe(TEXT.replace('`lib/', '`src/'));

  await editor.open(INFO, 'lib/');
  await editor.quickFix('Explain devcodex/path-missing');
  const explanation = page.getByRole('tab', { name: /devcodex\/path-missing/ });
  await explanation.waitFor();
  await activeEditor.or(page.locator('.monaco-editor[data-uri]')).first().click();
  await editor.open('.devcodex/profile/README.md');
  expect(await explanation.getAttribute('aria-selected')).toBe('true');
  await editor.screenshot('truth-explain');

  await ws.json('plan', '--intent', 'fix', '--change', 'source-code');
  await editor.showSidebar();
  await page
    .getByRole('treeitem', { name: /01-项目信息\.md/ })
    .filter({ hasText: '1 stale' })
    .locator('.monaco-tl-twistie')
    .click();
  await page.getByRole('treeitem', { name: 'Line 7: path lib/ is not in the project.' }).waitFor();
  await editor.screenshot('truth-plan');
});
