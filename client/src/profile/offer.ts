import * as vscode from 'vscode';
import { t, type Text } from '../../../server/src/protocol';
import type { Host } from '../host';

/** A button of a message, and the command that it runs. */
export interface Action {
  readonly title: Text;
  readonly command: string;
  readonly argument?: unknown;
}

export const SHOW_PROBLEMS: Action = {
  title: t('Show Problems', '查看问题'),
  command: 'workbench.panel.markers.view.focus',
};
export const NEW_PROFILE: Action = { title: t('New Profile', '新建 Profile'), command: 'agentContracts.profile.new' };
export const OPEN_SETTINGS: Action = {
  title: t('Open agent-contracts.json', '打开 agent-contracts.json'),
  command: 'agentContracts.openSettingsFile',
};

const TITLES = {
  preview: t('Preview', '预览'),
  compile: t('Compile', '编译'),
  review: t('Review Profile', '审阅 Profile'),
  finishUpdate: t('Finish Update', '完成更新'),
};

/** A button that runs a command on a profile. Without a path, the command asks for a profile. */
export function onProfile(verb: keyof typeof TITLES, path: string | undefined): Action {
  return { title: TITLES[verb], command: `agentContracts.profile.${verb}`, argument: path && { path } };
}

/** Shows a message with a button for each action. It does not wait for an answer. */
export function offer(host: Host, kind: 'info' | 'warning' | 'error', message: Text, ...actions: Action[]): undefined {
  void host.notify(kind, message, ...actions.map(({ title }) => title)).then((chosen) => {
    const action = actions.find(({ title }) => title === chosen);
    return action && vscode.commands.executeCommand(action.command, action.argument);
  });
  return undefined;
}
