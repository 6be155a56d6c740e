import { expect, test } from 'vitest';
import { USER } from '../../profile/operations/fixtures';
import { LAGGING, NEWEST } from '../harness/codeServer';
import { openEditor, type Editor } from '../harness/editor';

/** The rows of the Problems panel, without those of the files. */
const problems = ({ page }: Editor) => page.locator('.markers-panel .marker-message-details-container').allInnerTexts();

async function replaceText({ page, activeEditor }: Editor, text: string) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await activeEditor.click({ position: { x: 400, y: 10 } });
  await page.keyboard.press('Control+A');
  await page.keyboard.press('Control+V');
}

test.each([NEWEST, LAGGING])(
  'in code-server %s, a new profile is clean and typed with no node_modules',
  async (version) => {
    const editor = await openEditor({ version, files: { 'notes.txt': '' } });
    const { page, ws } = editor;
    await editor.command('Agent Contracts: New Profile');
    await page.getByText('New Profile (1/3)').waitFor();
    await editor.answer('writer');
    await page.getByText('is the key of a builtin').waitFor();
    await editor.answer('line.editor');
    await page.getByText('New Profile (2/3)').waitFor();
    await editor.answer('润色');
    await page.getByText('New Profile (3/3)').waitFor();
    await editor.pick('report');
    await page.locator('.codelens-decoration', { hasText: 'not compiled' }).waitFor();
    await page.keyboard.press('Control+Shift+M');

    // Each mistake stands once, also one that only TypeScript sees. That nothing else is listed shows that the rest is clean.
    const file = `${USER}/line.editor.profile.tsx`;
    const fresh = ws.read(file);
    const mistaken = fresh
      .replace('InitialSchema = Type.Object({})', 'InitialSchema = Type.Object({chapter: Type.String()})')
      .replace('context()', 'context(ctx)')
      .replace('<System>', '<System tone="calm">{ctx.initial.chaptr}{Math.PI.nope}');
    await replaceText(editor, mistaken);
    const codes = async () =>
      (await problems(editor)).map((row) => /profile\/[\w-]+|ts\d+/.exec(row.replace(/\s/g, ''))?.[0]).sort();
    await expect.poll(codes).toEqual(['profile/unknown-field', 'profile/unknown-prop', 'ts2339']);
    await editor.screenshot(`profile-mistakes-${version}`);
    await replaceText(editor, fresh);
    await expect.poll(codes).toEqual([]);
    expect(await editor.activeEditor.locator('.squiggly-error, .squiggly-warning, .squiggly-info').count()).toBe(0);
  },
);
