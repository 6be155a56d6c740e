import * as fs from 'node:fs';
import type { Locator, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { ROOT, workspace, type Fixture } from '../../support/workspace';
import { startCodeServer, type ServerOptions } from './codeServer';
import { VSIX } from './packageExtension';

export interface EditorOptions extends ServerOptions {
  /** A folder of `examples/` to copy into the workspace; `.` for all of them. */
  readonly example?: string;
  readonly files?: Fixture;
}

/** A folder, so that it sorts first in the Explorer. */
const PROBE = '.0-probe';

/** The editor starts to watch the disk some seconds after it shows the files, and misses what changes before that. */
async function untilWatching(page: Page, probe: string) {
  const anyRow = page.getByRole('treeitem', { name: PROBE }).first();
  let attempt = 0;
  await expect
    .poll(async () => {
      // A new name each time: the editor drops the events of a folder that comes and goes at once, and keeps its row.
      const folder = `${probe}-${++attempt}`;
      fs.mkdirSync(folder);
      try {
        await page.getByRole('treeitem', { name: `${PROBE}-${attempt}`, exact: true }).waitFor({ timeout: 3000 });
      } finally {
        fs.rmSync(folder, { recursive: true });
      }
      await anyRow.waitFor({ state: 'detached', timeout: 3000 });
      return true;
    })
    .toBe(true);
}

/** Clicks `target` until `outcome` shows, for the places where the editor may drop a click. */
export async function clickUntil(target: Locator, outcome: Locator) {
  await expect
    .poll(async () => {
      if (!(await outcome.isVisible())) await target.click({ timeout: 3000 });
      await outcome.waitFor({ timeout: 10_000 });
      return true;
    })
    .toBe(true);
}

/** The packaged VSIX, installed in a real editor that has a scratch workspace open. */
export async function openEditor({ example, files, install = [], ...options }: EditorOptions) {
  const ws = workspace();
  if (example) fs.cpSync(`${ROOT}/examples/${example}`, ws.root, { recursive: true });
  ws.write(files ?? {});
  const { url, page } = await startCodeServer(ws.path('../editor'), { ...options, install: [VSIX, ...install] });
  const screenshot = (name: string) =>
    page.screenshot({
      path: `${ROOT}/.cache/screenshots/${name.replace(/[^\w-]+/g, '-')}.png`,
      animations: 'disabled',
    });
  onTestFinished(async ({ task }) => void (task.result?.state === 'fail' && (await screenshot(`failed-${task.name}`))));
  await page.goto(`${url}?folder=${encodeURIComponent(ws.root)}`);
  await page.locator('.explorer-folders-view .monaco-list').waitFor();
  await untilWatching(page, ws.path(PROBE));

  const input = page.locator('.quick-input-widget input[type=text]');
  const rows = page.locator('.quick-input-list .monaco-list-row');
  /** `fill` types with the keyboard, so its text would land in a document if the box closed at that moment. */
  const setInput = async (text: string, timeout?: number) => {
    await input.waitFor({ timeout });
    await input.evaluate((box: HTMLInputElement, value) => {
      box.focus();
      box.value = value;
      box.dispatchEvent(new Event('input', { bubbles: true }));
    }, text);
  };
  /** Types into the quick input that is open, and accepts the first row that holds `row`. */
  const pick = async (text: string, row = text) => {
    // A pointer that rests on a row opens a hover, which would cover the row.
    await page.mouse.move(0, 0);
    await setInput(text);
    await rows.filter({ hasText: row }).first().click();
  };
  /** Opens the quick input with `text` until `row` is offered: commands and files are indexed a moment after start. */
  const quickOpen = async (text: string, row: string) => {
    await expect
      .poll(async () => {
        if (!(await input.isVisible())) await page.keyboard.press('F1');
        await setInput('>', 3000);
        await setInput(text, 3000);
        await rows.filter({ hasText: row }).first().click({ timeout: 3000 });
        return true;
      })
      .toBe(true);
  };
  const activeEditor = page.locator('.editor-group-container.active .monaco-editor[data-uri]').first();
  const command = (title: string) => quickOpen(`>${title}`, title);

  return {
    page,
    ws,
    activeEditor,
    pick,
    /** Runs a palette command, by its title. */
    command,
    /** Saves `.cache/screenshots/NAME.png`. */
    screenshot,
    /** Answers the input box that is open. */
    async answer(text: string) {
      await input.fill(text);
      await page.keyboard.press('Enter');
    },
    /** Opens a file of the workspace, with the cursor at the first `at` in its saved text. */
    async open(name: string, at?: string) {
      const before = at === undefined ? [''] : ws.read(name).split(at)[0].split('\n');
      const base = name.split('/').at(-1)!;
      await quickOpen(`${ws.path(name)}:${before.length}:${before.at(-1)!.length + 1}`, base);
      await expect
        .poll(async () => decodeURIComponent((await activeEditor.getAttribute('data-uri')) ?? ''))
        .toContain(name);
      await activeEditor.locator('.view-line').first().waitFor();
    },
    /** Shows our container in the side bar. */
    async showSidebar() {
      await page.locator('.activitybar').getByRole('tab', { name: 'Agent Contracts' }).click();
    },
    /** Chooses from the quick-fix menu at the cursor. The first menu after a diagnostic may still lack the fix. */
    async quickFix(title: string | RegExp, { beforeChoosing = async () => {} } = {}) {
      const item = page.locator('.action-widget .monaco-list-row').filter({ hasText: title }).first();
      await expect
        .poll(async () => {
          await page.keyboard.press('Escape');
          await page.keyboard.press('Control+.');
          await item.waitFor({ timeout: 3000 });
          return true;
        })
        .toBe(true);
      await beforeChoosing();
      while (!(await item.getAttribute('class'))?.includes('focused')) await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
    },
    /** Clicks a code lens until `outcome` shows. The editor drops a click that falls while it redraws its lenses. */
    async clickLens(title: string, outcome: Locator) {
      const lens = page.locator('.codelens-decoration').getByText(title);
      await lens.waitFor();
      await clickUntil(lens, outcome);
    },
    webview: () => page.frameLocator('iframe.webview').frameLocator('#active-frame'),
  };
}

export type Editor = Awaited<ReturnType<typeof openEditor>>;
