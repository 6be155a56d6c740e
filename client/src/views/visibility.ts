import * as vscode from 'vscode';
import type { Connection } from '../connection';

/** Hides the views of absent families, to leave the side bar to the others. With no family, all views show. */
export function showViewsOfPresentFamilies(connection: Connection): vscode.Disposable {
  return connection.onDidChangeState(() => {
    if (connection.state.kind !== 'running') return;
    const { families } = connection.state;
    const hasAny = Object.values(families).includes(true);
    for (const [family, isPresent] of Object.entries(families)) {
      void vscode.commands.executeCommand('setContext', `agentContracts.hides.${family}`, hasAny && !isPresent);
    }
  });
}
