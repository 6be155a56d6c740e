import * as vscode from 'vscode';
import { t, type DevcodexBaseItem, type DevcodexProject } from '../../../server/src/protocol';
import type { Host } from '../host';
import { chooseProject, ownArgument, pickAmong } from './pickProject';

function uriOf(host: Host, kind: string, extension: string, { home, name }: DevcodexProject): vscode.Uri {
  return host.documentUri(kind, `${name}.${extension}`, JSON.stringify({ home, name }));
}

export async function showEffectiveConfig(host: Host, argument?: DevcodexProject | vscode.Uri): Promise<void> {
  const project = ownArgument(argument) ?? (await chooseProject(host));
  if (!project) return;
  const options = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false };
  await vscode.window.showTextDocument(uriOf(host, 'config', 'jsonc', project), options);
}

export async function showTruthMatrix(host: Host, argument?: DevcodexProject | vscode.Uri): Promise<void> {
  const project = ownArgument(argument) ?? (await chooseProject(host));
  if (project) await host.showMarkdown(uriOf(host, 'truth', 'md', project));
}

export async function showUsers(host: Host, item: DevcodexBaseItem): Promise<void> {
  const project = await pickAmong(host, await host.lookup('devcodex.users', item));
  if (project) await showEffectiveConfig(host, project);
}

export async function compareWithBase(host: Host, base: string, own: string): Promise<void> {
  const name = own.slice(own.lastIndexOf('/') + 1);
  const title = host.say(t(`${name} (base ↔ project)`, `${name}（base ↔ 项目）`));
  await vscode.commands.executeCommand('vscode.diff', vscode.Uri.file(base), vscode.Uri.file(own), title);
}
