import * as vscode from 'vscode';
import { t, type Text } from '../../../server/src/protocol';
import type { Connection, ServerState } from '../connection';
import type { Host } from '../host';

const RESTRICTED = t('Restricted Mode: profiles are checked, but never run.', '受限模式：只检查 Profile，不运行。');

function appearanceOf(state: ServerState): { icon: string; counts?: string; tooltip: Text } {
  if (state.kind === 'stopped') return { icon: 'error', tooltip: t('The server has stopped.', '服务已停止。') };
  if (state.kind !== 'running')
    return { icon: 'loading~spin', tooltip: t('Checking the workspace…', '正在检查工作区…') };
  const { files, errors, warnings } = state;
  return {
    icon: vscode.workspace.isTrusted ? 'checklist' : 'workspace-untrusted',
    counts: errors + warnings > 0 ? ` $(error) ${errors} $(warning) ${warnings}` : undefined,
    tooltip: t(
      `Files: ${files}, errors: ${errors}, warnings: ${warnings}.`,
      `${files} 个文件，${errors} 个错误，${warnings} 个警告。`,
    ),
  };
}

/** Adds the status bar item. It stays hidden until the server first starts. */
export function registerStatusItem(host: Host, connection: Connection): void {
  const item = vscode.window.createStatusBarItem('agentContracts.status', vscode.StatusBarAlignment.Right);
  item.name = 'Agent Contracts';
  item.command = 'agentContracts.showMenu';
  const update = (): void => {
    const { icon, counts = '', tooltip } = appearanceOf(connection.state);
    item.text = `$(${icon}) Agent Contracts${counts}`;
    item.tooltip = [tooltip, ...(vscode.workspace.isTrusted ? [] : [RESTRICTED])]
      .map((line) => host.say(line))
      .join('\n');
    item.backgroundColor =
      connection.state.kind === 'stopped' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    item.show();
  };
  host.context.subscriptions.push(item, connection.onDidChangeState(update));
}
