import * as vscode from 'vscode';
import { t, type DevcodexBaseItem, type DevcodexChoice } from '../../../server/src/protocol';
import type { Host } from '../host';
import { activeEditor, chooseProject, ownArgument } from './pickProject';

async function itemAtCursor(host: Host): Promise<DevcodexBaseItem | undefined> {
  const editor = activeEditor();
  if (!editor) return undefined;
  const { line, character } = editor.selection.active;
  return host.lookup('devcodex.baseItem', { path: editor.document.uri.fsPath, position: { line, character } });
}

async function pickInherited(host: Host, project: DevcodexChoice): Promise<DevcodexBaseItem | undefined> {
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

/** From the base it asks for the project, and from a project for what to copy. */
export async function overrideInProject(host: Host, argument?: DevcodexBaseItem | vscode.Uri): Promise<void> {
  const given = ownArgument(argument) ?? (await itemAtCursor(host));
  const project = await chooseProject(host, ({ hasBase, home }) => hasBase && (!given || home === given.home));
  const item = project && (given ?? (await pickInherited(host, project)));
  if (!project || !item) return;
  const input = { project: project.name, file: item.file, key: item.key };
  const { result } = await host.run('devcodex override', input, { cwd: project.home });
  await host.open(result.path, result.line);
  if (!result.copied)
    void host.notify(
      'info',
      t(`${project.name} already overrides this, so nothing was copied.`, `${project.name} 已覆盖此项，因此未复制。`),
    );
}
