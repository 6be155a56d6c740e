import { execFile, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { chromiumPath, fromCondaForge } from '../../support/programs';

export const NEWEST = '4.114.0';
/** VS Code 1.99 on Node 20, which stands in for forks that lag behind. */
export const LAGGING = '4.99.4';

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.tips.enabled': false,
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'security.workspace.trust.startupPrompt': 'never',
  'typescript.disableAutomaticTypeAcquisition': true,
};

export interface ServerOptions {
  readonly version?: string;
  readonly settings?: object;
  /** False opens the workspace in Restricted Mode. */
  readonly trusted?: boolean;
  readonly install?: readonly string[];
  /** The display language, as extensions see it. The editor's own texts stay English: there is no language pack. */
  readonly locale?: string;
}

/** Starts code-server on loopback with its data in `home`, and a browser for it. Both end with the test. */
export async function startCodeServer(home: string, options: ServerOptions) {
  const {
    version = process.env.CODE_SERVER_VERSION ?? NEWEST,
    settings,
    trusted = true,
    install = [],
    locale,
  } = options;
  const prefix = fromCondaForge(`code-server=${version}`);
  fs.mkdirSync(`${home}/user/User`, { recursive: true });
  fs.writeFileSync(`${home}/user/User/settings.json`, JSON.stringify({ ...QUIET, ...settings }));
  // `bin/code-server` splits its arguments at spaces, so the entry file is called.
  const node = `${prefix}/bin/node`;
  const entry = [`${prefix}/share/code-server/out/node/entry.js`, '--config', `${home}/config.yaml`];
  const args = [...entry, '--user-data-dir', `${home}/user`, '--extensions-dir', `${home}/extensions`];
  const env = { ...process.env, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: home };
  if (install.length > 0)
    await promisify(execFile)(node, [...args, ...install.flatMap((vsix) => ['--install-extension', vsix])], { env });
  const flags = [
    ...[
      '--bind-addr',
      '127.0.0.1:0',
      '--auth',
      'none',
      '--disable-telemetry',
      '--disable-proxy',
      '--disable-update-check',
    ],
    ...['--disable-getting-started-override', ...(trusted ? ['--disable-workspace-trust'] : [])],
  ];
  const server = spawn(node, [...args, ...flags], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  onTestFinished(() => void (server.exitCode === null && process.kill(-server.pid!, 'SIGKILL')));
  let log = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (data) => {
        const found = /listening on (http:\S+)/.exec((log += data))?.[1];
        if (found) resolve(found);
      });
    }
    server.on('exit', () => reject(new Error(`code-server ended:\n${log}`)));
  });
  const browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--disable-gpu', '--disable-quic'],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({
    viewport: { width: 1360, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  if (locale)
    await page.addInitScript(
      `Object.defineProperty(globalThis, '_VSCODE_NLS_LANGUAGE', { get: () => '${locale}', set() {} })`,
    );
  page.setDefaultTimeout(90_000);
  return { url, page };
}
