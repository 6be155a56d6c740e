import { command, CONTAINER, notInPalette, t, type Contribution } from './contribution';

const MERGE = 'agentContracts.mergeFromDisk';
const IS_BEHIND = 'resourcePath in agentContracts.changedOnDisk';

export const general: Contribution = {
  viewsContainers: { activitybar: [{ id: CONTAINER, title: 'Agent Contracts', icon: 'media/container.svg' }] },
  commands: [
    command('agentContracts.restart', t('Restart Server', '重启服务')),
    command('agentContracts.showOutput', t('Show Output', '显示输出')),
    command('agentContracts.showMenu', t('Show Status Menu', '显示状态菜单')),
    command('agentContracts.fixAll', t('Apply All Safe Fixes in File', '应用当前文件的全部安全修复')),
    command(MERGE, t('Merge Changes on Disk into Unsaved Text', '把磁盘上的改动合并到未保存的文本'), 'git-merge'),
    command('agentContracts.openManual', t('Open the Manual', '打开手册')),
    command('agentContracts.openSample', t('Try It on a Sample', '用示例试一试')),
    command('agentContracts.explain', t('Explain Rule…', '解释规则…')),
    command('agentContracts.openSettingsFile', t('Open agent-contracts.json', '打开 agent-contracts.json')),
    command('agentContracts.setUpAgents', t('Set Up Agents…', '设置 Agent…')),
    command('agentContracts.removeAgentSetUp', t('Remove Agent Set-Up…', '移除 Agent 设置…')),
    command('agentContracts.copyMcpConfiguration', t('Copy MCP Configuration…', '复制 MCP 配置…')),
  ],
  menus: {
    commandPalette: [
      ...notInPalette('agentContracts.showMenu', 'agentContracts.openSample'),
      { command: MERGE, when: IS_BEHIND },
    ],
    'editor/title': [{ command: MERGE, when: IS_BEHIND, group: 'navigation@0' }],
  },
  configuration: {
    title: 'Agent Contracts',
    properties: {
      'agentContracts.language': {
        type: 'string',
        enum: ['auto', 'en', 'zh-CN'],
        enumDescriptions: [t("The editor's display language.", '跟随编辑器的显示语言。'), 'English', '简体中文'],
        default: 'auto',
        description: t('The language of findings, hovers and views.', '问题提示、悬停说明和视图所用的语言。'),
      },
      'agentContracts.trace.server': {
        type: 'string',
        enum: ['off', 'messages'],
        default: 'off',
        description: t(
          'Log the names of the messages between the editor and the server.',
          '记录编辑器与服务之间往来消息的名称。',
        ),
      },
    },
  },
  languages: [{ id: 'jsonc', filenames: ['agent-contracts.json'] }],
  jsonValidation: [
    { fileMatch: 'agent-contracts.json', url: t('./schemas/completion.json', './schemas/completion.zh-CN.json') },
  ],
  mcpServerDefinitionProviders: [{ id: 'agentContracts', label: 'Agent Contracts' }],
};
