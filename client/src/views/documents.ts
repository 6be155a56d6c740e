import * as vscode from 'vscode';
import { DOCUMENT_SCHEME } from '../../../server/src/protocol';
import type { Connection } from '../connection';
import type { Host } from '../host';

export function documentText(connection: Connection, { path, query }: vscode.Uri): Promise<string> {
  return connection.request('agentContracts/document', { kind: path.split('/')[1] ?? '', argument: query });
}

/** Read-only documents that the server computes. Those that are open follow every change. */
export function registerDocuments(host: Host, connection: Connection): void {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  host.context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(DOCUMENT_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: (uri) => documentText(connection, uri),
    }),
    host.onDidCheck(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === DOCUMENT_SCHEME) changed.fire(uri);
    }),
  );
}
