import * as vscode from 'vscode';
import type { Connection } from '../connection';

/** Most workspaces hold one family, whose views then get the whole side bar. With none, all offer their welcome. */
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
