import * as vscode from 'vscode';
import type { DevcodexNodeData } from '../../../../server/src/protocol';
import type { Host } from '../../host';

/** The server's documents follow every edit. What a load gave must stay as it was given, so the client holds it. */
const SCHEME = 'agent-contracts-load';

export function registerLoadSelected(host: Host): void {
  const texts = new Map<string, string>();
  let loads = 0;
  host.context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => texts.get(query) ?? '',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && texts.delete(uri.query)),
  );
  host.command('agentContracts.devcodex.loadSelected', async ({ load }: DevcodexNodeData) => {
    if (!load) return;
    const { result, text } = await host.run('load', load.input, { cwd: load.cwd });
    const query = String(++loads);
    texts.set(query, `${text}\n`);
    const path = `/${result.planId ?? result.bindingStatus}.md`;
    await vscode.window.showTextDocument(vscode.Uri.from({ scheme: SCHEME, path, query }));
  });
}
