import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import type { Host } from '../host';
import { chooseProfile, type ProfileArgument } from './chooseProfile';

/** Starts the editor's own Rename on the profile's key, so that the change has a preview and is one step for Undo. */
export async function renameProfile(host: Host, argument: ProfileArgument): Promise<void> {
  const profile = await chooseProfile(host, argument, {
    fits: ({ source }) => source !== 'system',
    noneFits: t('There is no profile of your own to rename.', '没有可以重命名的自定义 Profile。'),
  });
  if (!profile) return;
  const key = await host.lookup('profile.keyPlace', { path: profile.path });
  if (!key) {
    const text = t(
      "Not renamed: the manifest's key is not written out as a string.",
      '未重命名：manifest 的 key 没有直接写成字符串。',
    );
    return void host.notify('warning', text);
  }
  const position = new vscode.Position(key.line, key.character);
  await vscode.window.showTextDocument(vscode.Uri.file(key.path), { selection: new vscode.Range(position, position) });
  await vscode.commands.executeCommand('editor.action.rename');
}
