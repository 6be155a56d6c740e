import * as vscode from 'vscode';
import type { Host } from '../host';

/** Shows in Problems what running a profile has found. The server knows which failures still stand. */
export function showRunFailures(host: Host): void {
  const collection = vscode.languages.createDiagnosticCollection('agentContracts.profileRuns');
  let shown = '[]';
  const refresh = async (): Promise<void> => {
    // The findings of the rules are in Problems already.
    const failures = (await host.lookup('profile.failures')).filter(({ code }) => code !== 'static-errors');
    if (JSON.stringify(failures) === shown) return;
    shown = JSON.stringify(failures);
    collection.clear();
    collection.set(
      failures.map(({ file, range: { start, end }, code, message }) => {
        const diagnostic = new vscode.Diagnostic(
          new vscode.Range(start.line, start.character, end.line, end.character),
          message,
        );
        diagnostic.source = 'agent-contracts';
        diagnostic.code = code;
        return [vscode.Uri.file(file), [diagnostic]];
      }),
    );
  };
  host.context.subscriptions.push(
    collection,
    host.onDidCheck(() => void refresh().catch((error: unknown) => host.output.appendLine(String(error)))),
  );
}
