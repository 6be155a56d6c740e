import * as vscode from 'vscode';
import { registerFirstSteps } from './commands/firstSteps';
import { registerGeneralCommands } from './commands/general';
import { registerMcp } from './commands/mcp';
import { registerAgentSetUp } from './commands/setUpAgents';
import { Connection } from './connection';
import { registerCsfCommands } from './csf';
import { registerDevcodexCommands } from './devcodex';
import { registerDevcodexContextCommands } from './devcodex/plans';
import { ExtensionHost } from './extensionHost';
import { onceOursAppears } from './ourFiles';
import { registerProfileCommands } from './profile';
import { registerUnsavedText } from './unsavedText';
import { registerDocuments } from './views/documents';
import { registerStatusItem } from './views/statusItem';
import { registerTreeView } from './views/treeView';
import { showViewsOfPresentFamilies } from './views/visibility';

interface Manifest {
  readonly contributes: { readonly views?: Record<string, { readonly id: string }[]> };
}

let running: Connection | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel('Agent Contracts');
  const connection = (running = new Connection(context, output));
  const host = new ExtensionHost(context, output, connection);
  const { views = {} } = (context.extension.packageJSON as Manifest).contributes;

  registerStatusItem(host, connection);
  registerDocuments(host, connection);
  for (const { id } of Object.values(views).flat()) registerTreeView(host, connection, id);
  registerGeneralCommands(host, connection);
  registerFirstSteps(host);
  registerUnsavedText(host, connection);
  registerMcp(host);
  registerAgentSetUp(host);
  registerProfileCommands(host);
  registerDevcodexCommands(host);
  registerDevcodexContextCommands(host);
  registerCsfCommands(host);

  // The server is told of trust and language only when it starts. The client library reports a failed start.
  const ignore = (): void => undefined;
  const restartIfStarted = (): void => void (connection.state.kind !== 'idle' && connection.restart().catch(ignore));
  context.subscriptions.push(
    output,
    showViewsOfPresentFamilies(connection),
    onceOursAppears(() => void connection.start().catch(ignore)),
    vscode.workspace.onDidGrantWorkspaceTrust(restartIfStarted),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('agentContracts.language') && restartIfStarted(),
    ),
  );
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
