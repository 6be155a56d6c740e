/** Offers to merge or save when unsaved text and the disk differ, because agents read and write only the disk. */
import * as path from 'node:path';
import * as vscode from 'vscode';
import { SERVER_COMMANDS, t } from '../../server/src/protocol';
import type { Connection } from './connection';
import type { Host } from './host';
import { documentAt } from './openDocuments';

const MERGE_COMMAND = 'agentContracts.mergeFromDisk';
const MERGE = t('Merge', '合并');
const SAVE = t('Save', '保存');

function nameOf(uri: string): string {
  return path.basename(vscode.Uri.parse(uri).fsPath);
}

function merge(uri: string): Thenable<unknown> {
  return vscode.commands.executeCommand(SERVER_COMMANDS.mergeFromDisk, uri);
}

export async function offerMerge(host: Host, uri: string): Promise<void> {
  const name = nameOf(uri);
  const message = t(
    `${name} changed on disk while you have unsaved text in it. Merge to keep both; overwriting or reverting loses one.`,
    `${name} 在磁盘上已被修改，而你还有未保存的文本。合并可以保留两边；覆盖或还原都会丢掉一边。`,
  );
  if (await host.notify('warning', message, MERGE)) await merge(uri);
}

export async function offerSave(host: Host, uri: string): Promise<void> {
  const name = nameOf(uri);
  const message = t(
    `Agents cannot see this yet: ${name} has unsaved text, so the change is only in the editor.`,
    `Agent 还看不到这项改动：${name} 有未保存的文本，改动目前只在编辑器里。`,
  );
  if (!(await host.notify('warning', message, SAVE))) return;
  // The file may have changed again on the disk while the message was showing.
  await merge(uri);
  await documentAt(uri)?.save();
}

/** Warns once each time that a document with unsaved text falls behind its file. */
export function registerUnsavedText(host: Host, connection: Connection): void {
  let behind: readonly string[] = [];
  const update = (): void => {
    if (connection.state.kind !== 'running') return;
    const before = behind;
    behind = connection.state.changedOnDisk.filter((uri) => documentAt(uri)?.isDirty);
    for (const uri of behind) if (!before.includes(uri)) void offerMerge(host, uri);
    const paths = behind.map((uri) => vscode.Uri.parse(uri).fsPath);
    void vscode.commands.executeCommand('setContext', 'agentContracts.changedOnDisk', paths);
  };
  host.context.subscriptions.push(connection.onDidChangeState(update));
  host.command(MERGE_COMMAND, (given?: vscode.Uri) => {
    const uri = given ?? vscode.window.activeTextEditor?.document.uri;
    return uri && merge(uri.toString());
  });
}
