import * as vscode from 'vscode';
import { RULE_DOCUMENT, SERVER_COMMANDS, t } from '../../../server/src/protocol';
import type { Connection } from '../connection';
import type { Host } from '../host';

const MENU = [
  { icon: 'warning', title: t('Show Problems', '显示问题'), command: 'workbench.actions.view.problems' },
  {
    icon: 'gear',
    title: t('Open agent-contracts.json', '打开 agent-contracts.json'),
    command: 'agentContracts.openSettingsFile',
  },
  { icon: 'book', title: t('Open the Manual', '打开手册'), command: 'agentContracts.openManual' },
  { icon: 'output', title: t('Show Output', '显示输出'), command: 'agentContracts.showOutput' },
  { icon: 'debug-restart', title: t('Restart Server', '重启服务'), command: 'agentContracts.restart' },
];

const NEW_SETTINGS = `${JSON.stringify({ version: 1, rules: {}, ignore: [] }, undefined, 2)}\n`;

async function showMenu(host: Host): Promise<void> {
  const items = MENU.map(({ icon, title, command }) => ({ label: `$(${icon}) ${host.say(title)}`, command }));
  const picked = await vscode.window.showQuickPick(items, { title: 'Agent Contracts' });
  if (picked) await vscode.commands.executeCommand(picked.command);
}

async function pickRule(host: Host): Promise<string | undefined> {
  const rules = await host.lookup('rules');
  const items = rules.map(({ id, summary }) => ({ label: id, detail: summary }));
  return (
    await vscode.window.showQuickPick(items, { matchOnDetail: true, title: host.say(t('Explain Rule', '解释规则')) })
  )?.label;
}

async function explain(host: Host, given?: string): Promise<void> {
  const id = given ?? (await pickRule(host));
  if (id !== undefined) await host.showMarkdown(host.documentUri(RULE_DOCUMENT, `${id}.md`, id));
}

async function openSettingsFile(host: Host): Promise<void> {
  const folder = await host.workingFolder();
  if (folder === undefined) return;
  const uri = vscode.Uri.joinPath(vscode.Uri.file(folder), 'agent-contracts.json');
  const edit = new vscode.WorkspaceEdit();
  const exists = await vscode.workspace.fs.stat(uri).then(Boolean, () => false);
  edit.createFile(uri, { contents: new TextEncoder().encode(NEW_SETTINGS) });
  if (!exists) await vscode.workspace.applyEdit(edit);
  await vscode.window.showTextDocument(uri);
}

export function registerGeneralCommands(host: Host, connection: Connection): void {
  host.command('agentContracts.restart', () => connection.restart());
  host.command('agentContracts.showOutput', () => host.output.show());
  host.command('agentContracts.showMenu', () => showMenu(host));
  host.command('agentContracts.explain', (id?: string) => explain(host, id));
  host.command('agentContracts.openSettingsFile', () => openSettingsFile(host));
  host.command('agentContracts.fixAll', async () => {
    const uri = vscode.window.activeTextEditor?.document.uri;
    if (!uri) return;
    await connection.start();
    await vscode.commands.executeCommand(SERVER_COMMANDS.fixAll, uri.toString());
  });
}
