import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import type { Host } from '../host';
import { chooseProfile, type ProfileArgument } from './chooseProfile';
import { showRunFailures } from './failures';
import { newProfile } from './newProfile';
import { compareWithSystem, overrideBuiltin, restoreSystem } from './overrides';
import { registerPreviewCommand } from './preview';
import { renameProfile } from './rename';
import { shareReportedNames } from './reportedNames';
import { registerRunCommands } from './run';
import { ProfileTests } from './testing';
import { applyUpdate, finishUpdate, updateFromSystem } from './update';

async function review(host: Host, argument: ProfileArgument): Promise<void> {
  const profile = await chooseProfile(host, argument);
  if (!profile) return;
  const name = `${profile.key.replace(/[^\p{L}\p{N}._-]/gu, '_')}.review.md`;
  await host.showMarkdown(host.documentUri('profile-review', name, profile.path));
}

/** Renames a file through the editor, so that the rename can be undone and unsaved text moves along. */
async function renameFile(host: Host, { path, name }: { path: string; name: string }): Promise<void> {
  const from = vscode.Uri.file(path);
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(from, vscode.Uri.joinPath(from, '..', name));
  if (await vscode.workspace.applyEdit(edit)) return;
  void host.notify(
    'error',
    t(`The file was not renamed to ${name}. Is that name taken?`, `未能把文件重命名为 ${name}。是否已有同名文件？`),
  );
}

export function registerProfileCommands(host: Host): void {
  showRunFailures(host);
  shareReportedNames(host);
  registerRunCommands(host);
  registerPreviewCommand(host, new ProfileTests(host));
  const handlers = {
    review,
    compareWithSystem,
    override: overrideBuiltin,
    restore: restoreSystem,
    update: updateFromSystem,
    finishUpdate,
    rename: renameProfile,
  };
  for (const [verb, handler] of Object.entries(handlers)) {
    host.command(`agentContracts.profile.${verb}`, (argument: ProfileArgument) => handler(host, argument));
  }
  host.command('agentContracts.profile.applyUpdate', (merged: vscode.Uri) => applyUpdate(host, merged));
  host.command('agentContracts.profile.new', () => newProfile(host));
  host.command('agentContracts.profile.renameFile', (argument: { path: string; name: string }) =>
    renameFile(host, argument),
  );
}
