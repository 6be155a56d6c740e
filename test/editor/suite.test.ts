/** Starts a real editor, and lets it run `suite/` in its extension host. */
import * as fs from 'node:fs';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { ALL_FAULTY_FILES } from '../support/oneFaultEach';
import { ROOT, workspace, type Workspace } from '../support/workspace';
import { startCodeServer } from './harness/codeServer';
import { EXTENSION_FOLDER } from './harness/packageExtension';

const SUITE = `${EXTENSION_FOLDER}/suite.js`;

/** Desktop VS Code needs a display, and a download unless `$VSCODE_EXECUTABLE` names one. */
async function desktopEditor() {
  if (process.env.VSCODE_EXECUTABLE) return process.env.VSCODE_EXECUTABLE;
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  return hasDisplay ? downloadAndUnzipVSCode().catch(() => undefined) : undefined;
}

function runOnDesktop(ws: Workspace, vscodeExecutablePath: string) {
  const launchArgs = [ws.root, '--disable-extensions', '--user-data-dir', ws.path('../editor')];
  return runTests({
    vscodeExecutablePath,
    extensionDevelopmentPath: EXTENSION_FOLDER,
    extensionTestsPath: SUITE,
    launchArgs,
  });
}

async function runInCodeServer(ws: Workspace) {
  const { url, page } = await startCodeServer(ws.path('../editor'), {});
  const remote = (path: string) => `vscode-remote://${new URL(url).host}${path}`;
  const payload = JSON.stringify([
    ['extensionDevelopmentPath', remote(EXTENSION_FOLDER)],
    ['extensionTestsPath', remote(SUITE)],
  ]);
  let exit!: (status: number) => void;
  const status = new Promise<number>((resolve) => (exit = resolve));
  await page.exposeFunction('codeAutomationExit', exit);
  await page.exposeFunction('codeAutomationLog', () => undefined);
  await page.goto(`${url}?folder=${encodeURIComponent(ws.root)}&payload=${encodeURIComponent(payload)}`);
  return status;
}

test('the extension-host suite', async () => {
  const ws = workspace(ALL_FAULTY_FILES);
  fs.cpSync(`${ROOT}/examples`, ws.path('examples'), { recursive: true });
  buildSync({
    entryPoints: [`${ROOT}/test/editor/suite/index.ts`],
    outfile: SUITE,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
  });
  const desktop = await desktopEditor();
  const status = await (desktop ? runOnDesktop(ws, desktop).catch(() => 1) : runInCodeServer(ws));
  const { stats, passes, failures } = JSON.parse(ws.read('../mocha.json'));
  console.log(passes.map(({ fullTitle }) => `  ✓ ${fullTitle}`).join('\n'));
  expect(failures.map(({ fullTitle, err }) => `${fullTitle}: ${err.stack}`)).toEqual([]);
  expect({ status, skipped: stats.pending, ranAny: stats.passes > 0 }).toEqual({ status: 0, skipped: 0, ranAny: true });
});
