/** For someone who has just installed the extension. */
import * as vscode from 'vscode';
import type { Host } from '../host';

/** It lies outside the workspace, where it cannot be taken for a part of the user's project. */
async function openSample(host: Host): Promise<void> {
  const source = vscode.Uri.joinPath(host.context.extensionUri, 'media/walkthrough/sample.md');
  const sample = vscode.Uri.joinPath(vscode.Uri.file(host.context.globalStorageUri.fsPath), 'sample/dev-context.md');
  await vscode.workspace.fs.writeFile(sample, await vscode.workspace.fs.readFile(source));
  await vscode.commands.executeCommand('workbench.actions.view.problems');
  // `showTextDocument` would keep the document open for minutes after its tab closes, with its findings and its inbox.
  await vscode.commands.executeCommand('vscode.open', sample, vscode.ViewColumn.Beside);
}

/** The extension's own page can show no local picture and follow no local link. A Markdown preview can. */
async function openManual(host: Host): Promise<void> {
  const page = host.language === 'en' ? 'manual.md' : 'manual.zh-CN.md';
  await vscode.commands.executeCommand('markdown.showPreview', vscode.Uri.joinPath(host.context.extensionUri, page));
}

export function registerFirstSteps(host: Host): void {
  host.command('agentContracts.openSample', () => openSample(host));
  host.command('agentContracts.openManual', () => openManual(host));
}
