import * as path from 'node:path';
import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import type { Host } from '../host';
import { nothingToDo } from './choices';

/** Adds an inbox to a context file, and shows it. */
export async function addInbox(host: Host, file = vscode.window.activeTextEditor?.document.uri.fsPath): Promise<void> {
  if (file === undefined) throw nothingToDo(host, t('No context file is open.', '没有打开任何上下文文件。'));
  const root = path.dirname(file);
  await host.run('inbox add', { file }, { cwd: root });
  const inboxes = await host.lookup('csf.inboxes', { root });
  await host.open(file, inboxes.find((inbox) => path.basename(inbox.file) === path.basename(file))?.line);
}
