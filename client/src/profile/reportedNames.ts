/** Tells our TypeScript plugin which names we report as unknown, so that Problems lists each mistake once. */
import * as vscode from 'vscode';
import type { PluginConfig } from '../../../server/src/protocol';
import type { Host } from '../host';

const PLUGIN = 'agent-contracts-typescript-plugin';
const RULES = ['field', 'prop', 'tool', 'member', 'export', 'node'].map((kind) => `profile/unknown-${kind}`);

interface TypeScriptExtension {
  getAPI(version: 0): { configurePlugin(name: string, config: PluginConfig): void };
}

function reportedIn(document: vscode.TextDocument): NonNullable<PluginConfig['reported']> {
  const path = document.uri.fsPath.replaceAll('\\', '/');
  return vscode.languages
    .getDiagnostics(document.uri)
    .filter(({ code }) => RULES.includes(String(typeof code === 'object' ? code.value : code)))
    .flatMap(({ range }) => document.getText(range).split('.'))
    .map((name) => ({ path, name }));
}

export function shareReportedNames(host: Host): void {
  let shared = '[]';
  const share = async (): Promise<void> => {
    // TypeScript checks only the open files.
    const reported = vscode.workspace.textDocuments.flatMap(reportedIn);
    if (JSON.stringify(reported) === shared) return;
    shared = JSON.stringify(reported);
    const extension = vscode.extensions.getExtension<TypeScriptExtension>('vscode.typescript-language-features');
    (await extension?.activate())?.getAPI(0).configurePlugin(PLUGIN, { reported });
  };
  const refresh = (): void => void share().catch((error: unknown) => host.output.appendLine(String(error)));
  host.context.subscriptions.push(
    vscode.languages.onDidChangeDiagnostics(refresh),
    vscode.workspace.onDidOpenTextDocument(refresh),
  );
}
