import * as vscode from 'vscode';
import type { OperationInput } from '../../../server/src/calls';
import { t, type DevcodexBaseItem, type DevcodexCall, type DevcodexProject } from '../../../server/src/protocol';
import type { Host } from '../host';
import { activeEditor, chooseProject } from './pickProject';
import { offeringFile } from './refusals';

async function itemAtCursor(host: Host): Promise<DevcodexBaseItem | undefined> {
  const editor = activeEditor();
  if (!editor) return undefined;
  const { line, character } = editor.selection.active;
  return host.lookup('devcodex.baseItem', { path: editor.document.uri.fsPath, position: { line, character } });
}

async function pickInherited(host: Host, project: DevcodexProject): Promise<DevcodexBaseItem | undefined> {
  const items = await host.lookup('devcodex.inherited', project);
  if (items.length === 0)
    return void host.notify(
      'info',
      t(`${project.name} inherits nothing from the base.`, `${project.name} 没有从 base 继承任何内容。`),
    );
  return vscode.window.showQuickPick(items, {
    placeHolder: host.say(t(`What should ${project.name} override?`, `${project.name} 要覆盖哪一项？`)),
  });
}

export async function copyFromBase(
  host: Host,
  { cwd, input }: DevcodexCall<OperationInput<'devcodex override'>>,
): Promise<void> {
  await offeringFile(host, cwd, async () => {
    const { result } = await host.run('devcodex override', input, { cwd });
    await host.open(result.path, result.line);
    if (result.copied) return;
    const { project } = input;
    void host.notify(
      'info',
      t(`Nothing was copied: ${project} already overrides this.`, `未复制：${project} 已覆盖此项。`),
    );
  });
}

/** Copies an item of the base into a project: `given`, or one that the user picks. */
export async function overrideIn(host: Host, project: DevcodexProject, given?: DevcodexBaseItem): Promise<void> {
  const item = given ?? (await pickInherited(host, project));
  if (!item) return;
  await copyFromBase(host, { cwd: project.home, input: { project: project.name, file: item.file, key: item.key } });
}

/** Overrides an item of the base. Run in the base, it asks for the project; run in a project, for what to copy. */
export async function overrideInProject(host: Host, argument?: DevcodexBaseItem): Promise<void> {
  const given = argument ?? (await itemAtCursor(host));
  const project = await chooseProject(host, ({ hasBase, home }) => hasBase && (!given || home === given.home));
  if (project) await overrideIn(host, project, given);
}
