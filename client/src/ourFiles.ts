/** Just enough about our files to decide whether to start the server, which knows the rest. */
import * as vscode from 'vscode';

const PROFILES = '**/*.profile.{tsx,ts,mjs,js}';

/** Documents whose unsaved text the server needs: ours, and those that a finding may depend on. */
export const SYNCED_FILES = [
  PROFILES,
  '**/.nbook/**',
  '**/.devcodex/**',
  '**/*.[mM][dD]',
  '**/{agent-contracts,package,plugin}.json',
  '**/.gitignore',
];

const CANDIDATES = [
  PROFILES,
  '**/.nbook/config.json',
  '**/.devcodex/**/*.{json,md}',
  '**/*[cC][oO][nN][tT][eE][xX][tT]*.[mM][dD]',
  '**/agent-contracts.json',
];

/** A common name is ours only with a sign in its text: React has `user.profile.tsx`, and anyone may have `context.md`. */
const SIGNS: readonly { readonly path: RegExp; readonly text?: RegExp }[] = [
  { path: /\/\.devcodex\/|\/\.nbook\/(?:config\.json$|agent\/profiles\/)|\/agent-contracts\.json$/ },
  { path: /\/(?:cos-context|dev-context|context-开发者)\.md$/i },
  { path: /\/context\.md$/i, text: /^##? *\**§|@SECTION:/m },
  { path: /\.profile\.(?:tsx|ts|mjs|js)$/, text: /["']nbook\// },
];

const MAX_CANDIDATES = 500;
const MAX_SNIFFED_BYTES = 8 * 1024 * 1024;

async function readText(uri: vscode.Uri): Promise<string> {
  const { size } = await vscode.workspace.fs.stat(uri);
  return size > 0 && size <= MAX_SNIFFED_BYTES ? new TextDecoder().decode(await vscode.workspace.fs.readFile(uri)) : '';
}

async function isOurs(uri: vscode.Uri, openText?: () => string): Promise<boolean> {
  const sign =
    uri.scheme === 'file' && !uri.path.includes('/node_modules/') && SIGNS.find(({ path }) => path.test(uri.path));
  if (!sign || !sign.text) return Boolean(sign);
  return sign.text.test(openText?.() ?? (await readText(uri).catch(() => '')));
}

async function search(): Promise<boolean> {
  for (const glob of CANDIDATES) {
    for (const uri of await vscode.workspace.findFiles(glob, '**/{node_modules,.git}/**', MAX_CANDIDATES)) {
      if (await isOurs(uri)) return true;
    }
  }
  return false;
}

/** Calls back once, when the workspace has one of our files, now or later. */
export function onceOursAppears(callback: () => void): vscode.Disposable {
  let isWaiting = true;
  const stop = (): void => {
    isWaiting = false;
    for (const each of listeners) each.dispose();
  };
  const consider = (answer: Promise<boolean>): void =>
    void answer.then((found) => {
      if (!found || !isWaiting) return;
      stop();
      callback();
    });
  const onDocument = (document: vscode.TextDocument): void => consider(isOurs(document.uri, () => document.getText()));
  const watcher = vscode.workspace.createFileSystemWatcher('**/*', false, true, true);
  const listeners: { dispose(): void }[] = [
    watcher,
    watcher.onDidCreate((uri) =>
      consider(isOurs(uri.path.endsWith('/.devcodex') ? vscode.Uri.joinPath(uri, 'profile') : uri)),
    ),
    vscode.workspace.onDidOpenTextDocument(onDocument),
    vscode.workspace.onDidSaveTextDocument(onDocument),
    vscode.workspace.onDidChangeWorkspaceFolders(() => consider(search())),
  ];
  vscode.workspace.textDocuments.forEach(onDocument);
  consider(search());
  return { dispose: stop };
}
