import * as vscode from 'vscode';
import { t, type DevcodexChoice } from '../../../server/src/protocol';
import type { Host } from '../host';

/** The argument of a lens or an action. Undefined for a menu, which passes the file's URI, and for the palette. */
export function ownArgument<T>(argument: T | vscode.Uri | undefined): T | undefined {
  return argument instanceof vscode.Uri ? undefined : argument;
}

export function activeEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor?.document.uri.scheme === 'file' ? editor : undefined;
}

export async function offerNewProfile(host: Host): Promise<void> {
  const message = t('There is no DevCodex profile here yet.', '这里还没有 DevCodex Profile。');
  const create = t('Create a DevCodex Profile…', '创建 DevCodex Profile…');
  if (await host.notify('info', message, create)) await vscode.commands.executeCommand('agentContracts.devcodex.init');
}

export async function pickAmong(host: Host, choices: readonly DevcodexChoice[]): Promise<DevcodexChoice | undefined> {
  if (choices.length === 0) {
    const message = t('No project here lies over a base.', '这里没有叠加在 base 之上的项目。');
    return void host.notify('info', message);
  }
  const items = choices.map((choice) => ({
    label: host.say(choice.label),
    description: host.say(choice.description),
    choice,
  }));
  return (await vscode.window.showQuickPick(items, { placeHolder: host.say(t('Which project?', '选择项目')) }))?.choice;
}

/** The active file's project. Otherwise the user picks one, even when there is only one: a project is never guessed. */
export async function chooseProject(
  host: Host,
  fits: (choice: DevcodexChoice) => boolean = () => true,
): Promise<DevcodexChoice | undefined> {
  const path = activeEditor()?.document.uri.fsPath;
  const { active, all } = await host.lookup('devcodex.projects', { path });
  if (all.length === 0 && !active) return void offerNewProfile(host);
  return active && fits(active) ? active : pickAmong(host, all.filter(fits));
}
