import { expect, test } from 'vitest';
import { checkInMemory } from '../../support/findings';
import { ALL_FAULTY_FILES, FAULTS } from '../../support/oneFaultEach';
import { LAGGING, NEWEST } from '../harness/codeServer';
import { openEditor } from '../harness/editor';

test.each([NEWEST, LAGGING])(
  'in code-server %s, each family has a squiggle that a quick fix clears',
  async (version) => {
    const editor = await openEditor({ version, files: ALL_FAULTY_FILES });
    const { page, ws, activeEditor } = editor;
    const { diagnostics } = await checkInMemory(ALL_FAULTY_FILES);
    for (const { file, fixed } of FAULTS) {
      const { span, fixes } = diagnostics.find(({ path }) => path.endsWith(file))!;
      await editor.open(file, ws.read(file).slice(span.start));
      await activeEditor.locator('.squiggly-error').first().waitFor();
      await editor.quickFix(fixes[0].title.en);
      await expect.poll(() => activeEditor.locator('.squiggly-error').count()).toBe(0);
      await page.keyboard.press('Control+s');
      await expect.poll(() => ws.read(file)).toBe(fixed);
    }
    await editor.showSidebar();
    await page.getByRole('treeitem', { name: /请确认/ }).waitFor();
    await editor.screenshot(`fixed-${version}`);
  },
);

test('in Restricted Mode, findings and fixes still work', async () => {
  const editor = await openEditor({
    example: 'csf',
    trusted: false,
    settings: {
      'security.workspace.trust.banner': 'never',
      'editor.stickyScroll.enabled': false,
      'editor.unicodeHighlight.nonBasicASCII': false,
    },
  });
  await editor.page
    .locator('.statusbar-item', { hasText: 'Agent Contracts' })
    .locator('.codicon-workspace-untrusted')
    .waitFor();
  await editor.showSidebar();
  const text = editor.ws.read('cos-context.md');
  await editor.open('cos-context.md', text.slice(text.lastIndexOf('@/MSG:5')));
  await editor.activeEditor.locator('.squiggly-error').waitFor();
  await editor.quickFix(/6/, { beforeChoosing: async () => void (await editor.screenshot('findings')) });
  await expect.poll(() => editor.activeEditor.locator('.squiggly-error').count()).toBe(0);
});
