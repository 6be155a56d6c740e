/** What the server asks of open documents, which the protocol has no request for. */
import * as vscode from 'vscode';

export function documentAt(uri: string): vscode.TextDocument | undefined {
  const wanted = vscode.Uri.parse(uri).toString();
  return vscode.workspace.textDocuments.find((each) => each.uri.toString() === wanted);
}

export async function save({ uri }: { uri: string }): Promise<boolean> {
  return (await documentAt(uri)?.save()) ?? false;
}

/** Reverts a document that is still at `version`. It is shown first, as VS Code reverts only the active editor. */
export async function revert({ uri, version }: { uri: string; version: number }): Promise<boolean> {
  const document = documentAt(uri);
  if (!document) return false;
  const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
  await vscode.window.showTextDocument(document, shown?.viewColumn);
  if (vscode.window.activeTextEditor?.document !== document || document.version !== version) return false;
  await vscode.commands.executeCommand('workbench.action.files.revert');
  return true;
}
