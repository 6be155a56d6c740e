/** The commands about a root as a whole. */
import * as path from 'node:path';
import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import type { Host } from '../host';
import { actingRole, choose, chooseRoot } from './choices';
import { cwdFor } from './run';

export async function copyBrief(host: Host): Promise<void> {
  const { root } = await chooseRoot(host);
  const cwd = await cwdFor(host, root);
  const { text } = await host.run('inbox brief', { root, as: actingRole(), full: actingRole() !== 'owner' }, { cwd });
  await vscode.env.clipboard.writeText(text);
  const [first] = text.split('\n');
  void host.notify('info', t(`Copied the brief. ${first}`, `已复制简报。${first}`));
}

export async function init(host: Host): Promise<void> {
  const cwd = await host.workingFolder();
  if (cwd === undefined) return;
  const teams = [
    { value: false, label: t('CoS and Dev', '参谋长和开发者') },
    { value: true, label: t('Only CoS', '只有参谋长') },
  ];
  // The walkthrough takes the focus back a moment after one of its steps opens, which would close the question.
  const solo = await choose(host, t('Which roles has the project?', '项目中有哪些角色？'), teams, { staysOpen: true });
  const dir = await vscode.window.showInputBox({
    prompt: host.say(t('The folder for the context files', '存放上下文文件的目录')),
    value: 'csf',
    ignoreFocusOut: true,
  });
  if (dir === undefined) return;
  const { result, text } = await host.run('init csf', { dir: dir.trim() || '.', solo }, { cwd });
  host.output.appendLine(text);
  if (result.created[0] !== undefined) await host.open(path.resolve(cwd, result.created[0]));
}
