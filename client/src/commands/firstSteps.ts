/** The commands for a new user: open the sample, and open the manual. */
import * as vscode from 'vscode';
import type { Host } from '../host';

/** Opens a copy of the sample outside the workspace, where it cannot be taken for a part of the user's project. */
async function openSample(host: Host): Promise<void> {
  const source = vscode.Uri.joinPath(host.context.extensionUri, 'media/walkthrough/sample.md');
  const sample = vscode.Uri.joinPath(vscode.Uri.file(host.context.globalStorageUri.fsPath), 'sample/dev-context.md');
  await vscode.workspace.fs.writeFile(sample, await vscode.workspace.fs.readFile(source));
  await vscode.commands.executeCommand('workbench.actions.view.problems');
  // `showTextDocument` would keep the document open for minutes after its tab closes, with its findings and its inbox.
  await vscode.commands.executeCommand('vscode.open', sample, vscode.ViewColumn.Beside);
}

/** Opens the manual as a Markdown preview, because the extension's page cannot show local pictures or links. */
async function openManual(host: Host): Promise<void> {
  const page = host.language === 'en' ? 'manual.md' : 'manual.zh-CN.md';
  await vscode.commands.executeCommand('markdown.showPreview', vscode.Uri.joinPath(host.context.extensionUri, page));
}

export function registerFirstSteps(host: Host): void {
  host.command('agentContracts.openSample', () => openSample(host));
  host.command('agentContracts.openManual', () => openManual(host));
}
