import { command, notInPalette, t, type Contribution } from './contribution';

const SHOW_CONFIG = 'agentContracts.devcodex.showEffectiveConfig';
const SHOW_TRUTH = 'agentContracts.devcodex.showTruthMatrix';
const OVERRIDE = 'agentContracts.devcodex.overrideInProject';
const COMPARE = 'agentContracts.devcodex.compareWithBase';
const SHOW_USERS = 'agentContracts.devcodex.showUsers';

const IN_PROFILE = String.raw`resourceScheme != agent-contracts && resourceDirname =~ /\.devcodex[\\\/](.+[\\\/])?profile$/`;
const IN_BASE = String.raw`resourceDirname =~ /\.devcodex[\\\/]workspace[\\\/]profile$/`;

export const devcodex: Contribution = {
  commands: [
    command(SHOW_CONFIG, t('Show Effective Config', '显示生效配置'), 'layers'),
    command(SHOW_TRUTH, t('Show Truth Matrix', '显示事实矩阵'), 'checklist'),
    command(OVERRIDE, t('Override in Project…', '在项目中覆盖…'), 'copy'),
    command('agentContracts.devcodex.init', t('Create a DevCodex Profile…', '创建 DevCodex Profile…'), 'add'),
    command(COMPARE, t('Compare with Base', '与 base 比较'), 'diff'),
    command(SHOW_USERS, t('Show Projects That Use This File', '显示使用此文件的项目')),
  ],
  menus: {
    commandPalette: notInPalette(SHOW_USERS),
    'editor/title': [
      { command: SHOW_CONFIG, when: `${IN_PROFILE} && resourceExtname == .json`, group: 'navigation' },
      { command: SHOW_TRUTH, when: `${IN_PROFILE} && resourceExtname == .md`, group: 'navigation' },
    ],
    'editor/context': [{ command: OVERRIDE, when: IN_BASE, group: '1_modification' }],
  },
  snippets: [
    { language: 'json', path: './snippets/devcodex-config.json' },
    { language: 'markdown', path: './snippets/devcodex-profile.json' },
  ],
};
