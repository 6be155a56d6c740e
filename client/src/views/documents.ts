import * as vscode from 'vscode';
import { DOCUMENT_SCHEME } from '../../../server/src/protocol';
import type { Connection } from '../connection';
import type { Host } from '../host';

/** Read-only documents that the server computes. Those that are open follow every change. */
export function registerDocuments(host: Host, connection: Connection): void {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  host.context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(DOCUMENT_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: ({ path, query }) =>
        connection.request('agentContracts/document', { kind: path.split('/')[1] ?? '', argument: query }),
    }),
    host.onDidCheck(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === DOCUMENT_SCHEME) changed.fire(uri);
    }),
  );
}
