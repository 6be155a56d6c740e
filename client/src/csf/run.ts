import * as vscode from 'vscode';
import type { OperationInput, OperationName } from '../../../server/src/calls';
import { t } from '../../../server/src/protocol';
import { Refused, type Host } from '../host';
import { withoutIcons } from './choices';

const STATUS_MS = 5000;
const ANYWAY = t('Go Past the Limit', '仍然继续');

/** Runs an inbox operation on a root, and says briefly what it did. A full inbox may be overruled. */
export async function runInRoot<Name extends `${'inbox' | 'progress'} ${string}` & OperationName>(
  host: Host,
  root: string,
  name: Name,
  input: OperationInput<Name>,
): Promise<void> {
  try {
    const { text, unsaved } = await host.run(
      name,
      { ...input, root },
      { cwd: (await host.workingFolder(root)) ?? root },
    );
    if (unsaved.length === 0) vscode.window.setStatusBarMessage(`$(check) ${withoutIcons(text)}`, STATUS_MS);
  } catch (error) {
    if (!(error instanceof Refused) || error.refusal.code !== 'inbox-full') throw error;
    if (!(await host.notify('warning', error.message, ANYWAY))) throw new vscode.CancellationError();
    await runInRoot(host, root, name, { ...input, force: true });
  }
}
