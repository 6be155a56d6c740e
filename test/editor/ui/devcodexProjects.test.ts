import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { openEditor, type Editor } from '../harness/editor';

const BASE = '.devcodex/workspace/profile';
const TASK = { 'bugs/登录超时/.memory/sessions.md': '当前状态：进行中\n' };

const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

function partsOf({ page }: Editor) {
  const row = (text: string | RegExp) => page.locator('.sidebar .monaco-list-row').filter({ hasText: text }).first();
  const toast = (text: string) => page.locator('.notification-toast').filter({ hasText: text }).last();
  return {
    row,
    toast,
    tab: (name: string) => page.locator('.tabs-container .tab.active').filter({ hasText: name }).waitFor(),
    press: (message: string, button: string) =>
      toast(message).getByRole('button', { name: button, exact: true }).click(),
    header: (name: string) => page.locator('.sidebar .pane-header').filter({ hasText: new RegExp(`^${name}`) }),
    async inline(text: string | RegExp, action: string) {
      await row(text).hover();
      await row(text).getByRole('button', { name: action }).click();
    },
    async choose(question: string, text: string) {
      await page.getByPlaceholder(question).waitFor();
      await page.locator('.quick-input-list .monaco-list-row').filter({ hasText: text }).first().click();
    },
  };
}

test('in Chinese, an empty folder leads to a profile, a mended plan and a resumed task', async () => {
  const editor = await openEditor({ locale: 'zh-cn' });
  const { page, ws } = editor;
  const { row, toast, tab, press, inline, choose } = partsOf(editor);

  await editor.command('显示生效配置');
  await press('这里还没有 DevCodex Profile', '创建 DevCodex Profile…');
  await choose('Profile 用于什么', '单个项目');
  await choose('选择档位', '精简档');
  await tab('README.md');
  await press('创建 5 个文件', '显示项目');
  await row('精简档').waitFor();
  await editor.command('创建 DevCodex Profile');
  await choose('选择档位', '精简档');
  await toast('未创建任何文件').waitFor();

  ws.write({
    'package.json': '{"version": "2.4.0"}\n',
    ...under('.devcodex', {
      ...TASK,
      'profile/01-项目信息.md': '# 项目信息\n\n当前版本：2.3.1\n',
      'profile/笔记.md': '# 笔记\n',
    }),
  });
  await row('计划受阻 · 1 处过时').waitFor();
  await editor.command('新建计划');
  await choose('任务的意图', '修复缺陷');
  await choose('将变更哪些内容', '源代码');
  await page.locator('.quick-input-title').filter({ hasText: '02-架构约束.md' }).waitFor();
  await page.locator('.quick-input-widget').getByRole('button', { name: 'OK', exact: true }).click();
  await row('已阻塞 · 修复 · 源代码').waitFor();
  await editor.screenshot('devcodex-projects-zh');
  await press('计划已阻塞', '修复并重新生成计划');
  await row('就绪 · 修复 · 源代码').waitFor();
  await expect.poll(() => ws.read('.devcodex/profile/README.md')).toContain('`笔记.md`');

  await inline('登录超时', '继续 DevCodex 任务');
  await toast('已复制').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('继续 登录超时');
});

test('a workspace shows its layers, loads a large plan in parts, and forgets a renamed project', async () => {
  const editor = await openEditor({
    example: 'devcodex',
    files: {
      ...under('.devcodex/api', TASK),
      [`${BASE}/02-架构约束.md`]: `# 架构约束\n\n${'路由调用服务。\n'.repeat(1600)}`,
      'shop/package.json': '{}\n',
    },
  });
  const { page, ws } = editor;
  const { row, toast, tab, press, header, inline, choose } = partsOf(editor);
  const verdicts = async () => (await ws.json('receipts')).receipts.map(({ verdict }) => verdict);

  await editor.showSidebar();
  await row('1 stale · standard tier').click();
  await row("1 stale · replaces the base's").waitFor();
  await editor.screenshot('devcodex-projects');
  await inline("replaces the base's", 'Compare with Base');
  await tab('01-项目信息.md (base ↔ project)');
  await editor.open('.devcodex/web/profile/config.json');
  await editor.activeEditor.getByText('Compare with base').waitFor();
  await editor.command('Agent Contracts: Compare with Base');
  await tab('config.json (base ↔ project)');

  await editor.command('Agent Contracts: Create a DevCodex Profile');
  await choose('In which folder', 'shop');
  await choose('What should shop override', 'mode');
  await expect.poll(() => ws.exists('.devcodex/shop/profile/config.json')).toBe(true);
  await row('1 stale · standard tier').click();

  await ws.json('plan', '--intent', 'fix', '--change', 'source-code', '--project', 'api');
  await row('ready · fix').waitFor();
  await header('DevCodex Projects').click();
  await editor.open(`${BASE}/03-代码风格.md`, '\n');
  await page.keyboard.insertText('（草稿）');
  await inline('ready · fix', 'Load Selected');
  await press('Unsaved edits in 03-代码风格.md', 'Save and Load');
  await tab('api · fix · source code.md');
  await press('Loaded 1 of 3 files', 'Load the Rest');
  await press('Loaded 1 of 2 files', 'Load the Rest');
  await tab('api · fix · source code (3).md');
  await editor.activeEditor.getByText('（草稿）').first().waitFor();
  expect(await verdicts()).toEqual(['delivered', 'incomplete']);

  fs.appendFileSync(ws.path(`${BASE}/README.md`), '\n新增一句。\n');
  await row('stale · 3 of 3 sources').waitFor();
  await inline('outdated · fix', 'Load Selected');
  await press('has changed since the plan was made', 'Plan Again and Load');
  await toast('Loaded 1 of 3 files').waitFor();
  await editor.screenshot('devcodex-load');

  await editor.command('Agent Contracts: Resume DevCodex Task');
  await choose('Which task', '登录超时');
  await toast('Copied "继续 登录超时"').waitFor();
  await editor.open('api/package.json');
  await editor.command('Agent Contracts: Show Effective Config');
  await tab('api.jsonc');

  fs.renameSync(ws.path('api'), ws.path('orders'));
  fs.renameSync(ws.path('.devcodex/api'), ws.path('.devcodex/orders'));
  await inline('renamed or removed', 'Remove Own Plans');
  await press("Delete this project's plans", 'Delete');
  await row('renamed or removed').waitFor({ state: 'detached' });
  expect(await verdicts()).toEqual([]);
});
