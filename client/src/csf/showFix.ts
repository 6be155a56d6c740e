import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import type { Host } from '../host';
import { choose } from './choices';

const ATTEMPTS = 20;
const PAUSE_MS = 100;

/** Just after a file opens, the editor finds no actions yet. Its own menu would say so and give up. */
async function quickFixesAt(file: string, line: number): Promise<vscode.CodeAction[]> {
  const place = [vscode.Uri.file(file), new vscode.Range(line - 1, 0, line, 0), vscode.CodeActionKind.QuickFix.value];
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      ...place,
    );
    if (actions.length > 0) return actions;
    await delay(PAUSE_MS);
  }
  return [];
}

/** Opens the line at which an inbox is damaged, and offers its fixes. */
export async function showFix(host: Host, file: string, line: number): Promise<void> {
  await host.open(file, line);
  const choices = (await quickFixesAt(file, line)).map((value) => ({ value, label: value.title }));
  if (choices.length === 0) return;
  const { edit, command } = await choose(host, t(`Mend line ${line}`, `修复第 ${line} 行`), choices);
  if (edit) await vscode.workspace.applyEdit(edit);
  if (command) await vscode.commands.executeCommand(command.command, ...((command.arguments ?? []) as unknown[]));
}
