import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import type { Host } from '../host';

const REVIEW = t('Review Profile', '审阅 Profile');
const MANAGE = t('Manage Workspace Trust', '管理工作区信任');

async function explain(host: Host, path: string | undefined): Promise<void> {
  const chosen = await host.notify(
    'warning',
    t(
      "Check, Compile and Preview run the profile's code on your computer, with no sandbox, so they need a trusted workspace. Review Profile shows what it holds and runs nothing.",
      '检查、编译和预览会在你的电脑上直接运行 Profile 的代码，没有沙箱，因此需要先信任该工作区。“审阅 Profile”不运行代码，可以先用它查看内容。',
    ),
    REVIEW,
    MANAGE,
  );
  if (chosen === MANAGE) await vscode.commands.executeCommand('workbench.trust.manage');
  if (chosen === REVIEW) await vscode.commands.executeCommand('agentContracts.profile.review', path && { path });
}

/** Whether profiles may run here. If not, the user is told why, and what they can do instead. */
export function mayRun(host: Host, path?: string): boolean {
  if (!vscode.workspace.isTrusted) void explain(host, path);
  return vscode.workspace.isTrusted;
}
