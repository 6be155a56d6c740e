/** The commands about a root as a whole. */
import * as path from 'node:path';
import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import type { Host } from '../host';
import { actingRole, choose, chooseRoot, nothingToDo, ROLE_NAMES, ROLES } from './choices';

export async function copyBrief(host: Host): Promise<void> {
  const { root } = await chooseRoot(host);
  const role = actingRole();
  const { text } = await host.run('inbox brief', role === 'owner' ? { root } : { root, as: role }, { cwd: root });
  await vscode.env.clipboard.writeText(text);
  void host.notify('info', t(`Copied: ${text}`, `已复制：${text}`));
}

export async function checkChanges(host: Host): Promise<void> {
  const { root } = await chooseRoot(host);
  const cwd = (await host.workingFolder(root)) ?? root;
  const roles = ROLES.toSorted((a, b) => Number(b === actingRole()) - Number(a === actingRole()));
  const question = t('Take the uncommitted changes as whose work?', '把未提交的改动当作哪个角色的工作？');
  const role = await choose(
    host,
    question,
    roles.map((value) => ({ value, label: ROLE_NAMES[value] })),
  );
  const progress = t('Checking the changes', '正在检查改动');
  const { result } = await host.run('inbox review', { as: role, root }, { cwd, progress });
  const name = ROLE_NAMES[role];
  if (result.findings.length === 0)
    throw nothingToDo(host, t(`${name} may make all these changes.`, `这些改动都在 ${name} 的权限之内。`));
  const choices = result.findings.map((value) => ({
    value,
    label: `${value.file}:${value.line}`,
    detail: value.message,
  }));
  const { file, line } = await choose(
    host,
    t(`What ${name} should not have changed`, `${name} 不应作出的改动`),
    choices,
  );
  await host.open(path.resolve(cwd, file), line);
}

export async function init(host: Host): Promise<void> {
  const cwd = await host.workingFolder();
  if (cwd === undefined) return;
  const solo = await choose(host, t('Which roles has the project?', '项目中有哪些角色？'), [
    { value: false, label: t('CoS and Dev', '参谋长和开发者') },
    { value: true, label: t('Only CoS', '只有参谋长') },
  ]);
  const dir = await vscode.window.showInputBox({
    prompt: host.say(t('The folder for the context files', '存放上下文文件的目录')),
    value: 'csf',
  });
  if (dir === undefined) return;
  const { result, text } = await host.run('init csf', { dir: dir.trim() || '.', solo }, { cwd });
  host.output.appendLine(text);
  if (result.created[0] !== undefined) await host.open(path.resolve(cwd, result.created[0]));
}

export async function addInbox(host: Host, file = vscode.window.activeTextEditor?.document.uri.fsPath): Promise<void> {
  if (file === undefined) throw nothingToDo(host, t('Open the context file first.', '请先打开上下文文件。'));
  await host.run('inbox add', { file }, { cwd: path.dirname(file) });
}
