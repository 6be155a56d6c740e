/** Just enough about our files to decide whether to start the server, which knows the rest. */
import picomatch from 'picomatch';
import * as vscode from 'vscode';
import { FILE_GLOBS } from '../../server/src/protocol';

/** Makes a glob match letters in any case. VS Code's globs have no flag for this. */
function inAnyCase(glob: string): string {
  return glob.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
}

const OWN = FILE_GLOBS.flatMap(({ own }) => own);
const READ = FILE_GLOBS.flatMap(({ read }) => read);
const HIDDEN_FOLDERS = FILE_GLOBS.flatMap(({ hiddenFolders = [] }) => hiddenFolders);
const MATCHERS = OWN.map(({ glob, sign }) => ({ matches: picomatch(glob, { dot: true, nocase: true }), sign }));

/** Documents whose unsaved text the server needs. */
export const SYNCED_FILES = [...new Set([...OWN.map(({ glob }) => glob), ...READ])].map(inAnyCase);

const MAX_CANDIDATES = 500;
const MAX_SNIFFED_BYTES = 8 * 1024 * 1024;

async function readText(uri: vscode.Uri): Promise<string> {
  const { size } = await vscode.workspace.fs.stat(uri);
  return size > 0 && size <= MAX_SNIFFED_BYTES ? new TextDecoder().decode(await vscode.workspace.fs.readFile(uri)) : '';
}

async function isOurs(uri: vscode.Uri, openText?: () => string): Promise<boolean> {
  if (uri.scheme !== 'file' || uri.path.includes('/node_modules/')) return false;
  const match = MATCHERS.find(({ matches }) => matches(uri.path));
  if (!match?.sign) return match !== undefined;
  return match.sign.test(openText?.() ?? (await readText(uri).catch(() => '')));
}

/** Also accepts a folder such as `.nbook`: when a whole folder appears, a watcher may report only the folder. */
async function isOursOrHoldsOurs(uri: vscode.Uri): Promise<boolean> {
  return HIDDEN_FOLDERS.some((folder) => uri.path.endsWith(`/${folder}`)) || isOurs(uri);
}

async function search(): Promise<boolean> {
  for (const { glob } of OWN) {
    for (const uri of await vscode.workspace.findFiles(inAnyCase(glob), '**/{node_modules,.git}/**', MAX_CANDIDATES)) {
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
    watcher.onDidCreate((uri) => consider(isOursOrHoldsOurs(uri))),
    vscode.workspace.onDidOpenTextDocument(onDocument),
    vscode.workspace.onDidSaveTextDocument(onDocument),
    vscode.workspace.onDidChangeWorkspaceFolders(() => consider(search())),
  ];
  vscode.workspace.textDocuments.forEach(onDocument);
  consider(search());
  return { dispose: stop };
}
