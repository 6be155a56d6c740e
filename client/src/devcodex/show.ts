import * as vscode from 'vscode';
import { t, type DevcodexBaseItem, type DevcodexProject } from '../../../server/src/protocol';
import type { Host } from '../host';
import { activeEditor, chooseProject, pickAmong } from './pickProject';

function uriOf(host: Host, kind: string, extension: string, { home, name }: DevcodexProject): vscode.Uri {
  return host.documentUri(kind, `${name}.${extension}`, JSON.stringify({ home, name }));
}

export async function showEffectiveConfig(host: Host, given?: DevcodexProject): Promise<void> {
  const project = given ?? (await chooseProject(host));
  if (!project) return;
  const options = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false };
  await vscode.window.showTextDocument(uriOf(host, 'config', 'jsonc', project), options);
}

export async function showTruthMatrix(host: Host, given?: DevcodexProject): Promise<void> {
  const project = given ?? (await chooseProject(host));
  if (project) await host.showMarkdown(uriOf(host, 'truth', 'md', project));
}

export async function showUsers(host: Host, item: DevcodexBaseItem): Promise<void> {
  const project = await pickAmong(host, await host.lookup('devcodex.users', item));
  if (project) await showEffectiveConfig(host, project);
}

async function pickLayeredFile(host: Host): Promise<readonly [string, string] | undefined> {
  const path = activeEditor()?.document.uri.fsPath;
  const found = await host.lookup('devcodex.layeredFiles', { path });
  if (found.length === 0) {
    const message = t(
      'There is nothing to compare: no project has a file that its base has too.',
      '没有可比较的内容：没有任何项目拥有与 base 同名的文件。',
    );
    const isWanted = await host.notify('info', message, t('Override in Project…', '在项目中覆盖…'));
    if (isWanted) await vscode.commands.executeCommand('agentContracts.devcodex.overrideInProject');
    return undefined;
  }
  const items = found.map((file) => ({ ...file, label: file.name, description: file.project }));
  const placeHolder = host.say(t('Which file?', '选择文件'));
  const options = { placeHolder, matchOnDescription: true };
  const picked = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, options);
  return picked && [picked.base, picked.own];
}

/** Shows a project's file beside the base's. Without `layers`, the active file decides which, or else the user. */
export async function compareWithBase(host: Host, layers?: readonly [string, string]): Promise<void> {
  const [base, own] = layers ?? (await pickLayeredFile(host)) ?? [];
  if (base === undefined || own === undefined) return;
  const name = own.slice(own.lastIndexOf('/') + 1);
  const title = host.say(t(`${name} (base ↔ project)`, `${name}（base ↔ 项目）`));
  await vscode.commands.executeCommand('vscode.diff', vscode.Uri.file(base), vscode.Uri.file(own), title);
}
