import { expect, test } from 'vitest';
import { openEditor } from '../harness/editor';

const THEMES = { light: 'Default Light Modern', dark: 'Default Dark Modern' };

test.each(['light', 'dark'] as const)(
  'in Chinese and a %s theme: views, findings, commands and the walkthrough',
  async (theme) => {
    const editor = await openEditor({
      example: '.',
      locale: 'zh-cn',
      settings: { 'workbench.colorTheme': THEMES[theme] },
    });
    const { page } = editor;
    await editor.open('csf/cos-context.md', '<!-- @MSG:6 -->');
    await editor.showSidebar();
    await page.locator('.pane-header', { hasText: '收件箱' }).waitFor();
    await editor.command('View: Focus Problems');
    await page.locator('.markers-panel').getByText('结束哨兵').first().waitFor();
    await editor.screenshot(`chinese-${theme}`);

    await page.keyboard.press('Control+J');
    await editor.command('Welcome: Open Walkthrough');
    await editor.pick('Agent Contracts 入门');
    await editor.webview().getByText('问题与修复').waitFor();
    await editor.screenshot(`walkthrough-${theme}`);

    await editor.command('复制 MCP 配置');
    await editor.pick('Cursor');
    await editor.pick('Dev');
    await page.getByText('配置已复制到剪贴板').first().waitFor();
    const { args } = JSON.parse(await page.evaluate('navigator.clipboard.readText()')).mcpServers['agent-contracts'];
    expect(args.slice(1)).toEqual(['mcp', '--lang', 'zh-CN', '--as', 'dev', editor.ws.root]);
  },
);
