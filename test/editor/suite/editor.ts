import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';

export const uriOf = (name: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);

export const ourDiagnostics = (uri: vscode.Uri) =>
  vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'agent-contracts');

export const ruleOf = ({ code }: vscode.Diagnostic) => (typeof code === 'object' ? code.value : code);

/** The editor answers in its own time, so an assertion is repeated until it holds. */
export async function eventually<T>(assertion: () => T | Promise<T>) {
  for (const end = Date.now() + 60_000; ; await delay(100)) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export async function setText(document: vscode.TextDocument, text: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  await vscode.workspace.applyEdit(edit);
}
