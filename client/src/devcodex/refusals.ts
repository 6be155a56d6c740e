import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import { Refused, type Host } from '../host';

/** Runs an action. A refusal that names a file to mend gets a button that opens it. */
export async function offeringFile(host: Host, cwd: string, action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refused) || typeof error.refusal.file !== 'string') throw error;
    const { fsPath } = vscode.Uri.joinPath(vscode.Uri.file(cwd), error.refusal.file);
    if (await host.notify('error', error.message, t('Open File', '打开文件'))) await host.open(fsPath);
  }
}
