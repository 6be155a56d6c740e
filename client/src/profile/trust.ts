import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import type { Host } from '../host';
import { offer, onProfile } from './offer';

const UNTRUSTED = t(
  "Not run: Check, Compile, Preview and tests run the profile's code with no sandbox, so they need a trusted workspace. Review Profile shows what it holds and runs nothing.",
  '未运行：检查、编译、预览和测试会在没有沙箱的情况下运行 Profile 的代码，因此需要先信任该工作区。“审阅 Profile”不运行代码，可以先用它查看内容。',
);
const MANAGE = { title: t('Manage Workspace Trust', '管理工作区信任'), command: 'workbench.trust.manage' };

/** Whether profiles may run here. If not, the user is told why, and what they can do instead. */
export function mayRun(host: Host, path?: string): boolean {
  if (!vscode.workspace.isTrusted) offer(host, 'warning', UNTRUSTED, onProfile('review', path), MANAGE);
  return vscode.workspace.isTrusted;
}
