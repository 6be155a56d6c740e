import { command, CONTAINER, notInPalette, onNode, t, view, type Contribution } from './contribution';

/** The package of `server/src/profile/typescriptPlugin/`, which the VSIX holds in `node_modules`. */
export const TYPESCRIPT_PLUGIN = 'agent-contracts-typescript-plugin';

const IN_PROFILE = String.raw`resourceScheme =~ /^(file|vscode-remote)$/ && resourceFilename =~ /\.profile\.(tsx|ts|mjs|js)$/`;

const IN_MERGE = String.raw`resourceFilename =~ /\.profile\.(tsx|ts|mjs|js)\.merge$/`;
const IN_UPDATE = 'resourceScheme == agent-contracts && resourcePath =~ /profile-update/';
const IN_PREVIEW = 'activeWebviewPanelId == agentContracts.preview';

const VIEW = 'agentContracts.profiles';

const id = (verb: string): string => `agentContracts.profile.${verb}`;
const item = (verb: string, when: string, group: string): object => ({ command: id(verb), when, group });
const onRow = (verb: string, tag: string, group: string): object => item(verb, onNode(VIEW, tag), group);

export const profile: Contribution = {
  views: { [CONTAINER]: [view('profile', VIEW, t('Profiles', 'Profile'), 'hubot')] },
  viewsWelcome: [
    {
      view: VIEW,
      contents: t(
        `No NeuroBook profile (*.profile.tsx) is in this workspace.\n[New Profile](command:${id('new')})`,
        `当前工作区中没有 NeuroBook Profile（*.profile.tsx）。\n[新建 Profile](command:${id('new')})`,
      ),
    },
  ],
  commands: [
    command(id('new'), t('New Profile…', '新建 Profile…'), 'add'),
    command(id('override'), t('Override This Builtin', '覆盖此内置 Profile'), 'edit'),
    command(id('check'), t('Check Profile', '检查 Profile'), 'check'),
    command(id('compile'), t('Compile Profile', '编译 Profile'), 'package'),
    command(id('compileAll'), t('Compile All Profiles', '编译全部 Profile'), 'run-all'),
    command(id('preview'), t('Preview Profile', '预览 Profile'), 'open-preview'),
    command(id('test'), t('Test Profile', '测试 Profile'), 'beaker'),
    command(id('updateSnapshot'), t('Update Snapshot', '更新快照')),
    command(id('review'), t('Review Profile', '审阅 Profile'), 'shield'),
    command(id('compareWithSystem'), t('Compare Profile with System', '与系统版本比较 Profile'), 'diff'),
    command(id('update'), t('Update Profile from System', '从系统版本更新 Profile'), 'git-merge'),
    command(id('applyUpdate'), t('Apply Update from System', '应用系统版本的更新'), 'check'),
    command(id('finishUpdate'), t('Finish Update from System', '完成从系统版本的更新'), 'check'),
    command(id('restore'), t('Restore System Profile', '恢复系统 Profile'), 'discard'),
    command(id('rename'), t('Rename Profile…', '重命名 Profile…'), 'edit'),
    command(id('renameFile'), t('Rename Profile File', '重命名 Profile 文件')),
  ],
  menus: {
    commandPalette: [
      ...notInPalette(id('renameFile'), id('updateSnapshot'), id('applyUpdate')),
      { command: id('finishUpdate'), when: IN_MERGE },
    ],
    'testing/message/content': [{ command: id('updateSnapshot'), when: 'testMessage == agentContracts.snapshot' }],
    'editor/title': [
      item('preview', IN_PROFILE, 'navigation@1'),
      item('check', IN_PROFILE, 'navigation@2'),
      item('compile', IN_PROFILE, 'navigation@3'),
      item('compile', IN_PREVIEW, 'navigation@1'),
      item('applyUpdate', IN_UPDATE, 'navigation@1'),
      item('finishUpdate', IN_MERGE, 'navigation@1'),
      item('compileAll', IN_PROFILE, 'agentContracts@1'),
      item('review', IN_PROFILE, 'agentContracts@2'),
    ],
    'explorer/context': [
      item('preview', IN_PROFILE, 'agentContracts@1'),
      item('review', IN_PROFILE, 'agentContracts@2'),
    ],
    'view/title': [
      item('new', `view == ${VIEW}`, 'navigation@1'),
      item('compileAll', `view == ${VIEW}`, 'navigation@2'),
    ],
    'view/item/context': [
      onRow('preview', 'profile', 'inline@1'),
      onRow('override', 'overridable', 'inline@2'),
      onRow('compareWithSystem', 'comparable', 'inline@2'),
      onRow('update', 'behind', 'inline@3'),
      onRow('preview', 'profile', '1_run@1'),
      onRow('check', 'profile', '1_run@2'),
      onRow('compile', 'profile', '1_run@3'),
      onRow('test', 'profile', '1_run@4'),
      onRow('review', 'profile', '2_read@1'),
      onRow('compareWithSystem', 'comparable', '2_read@2'),
      onRow('override', 'overridable', '3_change@1'),
      onRow('update', 'behind', '3_change@2'),
      onRow('restore', 'restorable', '3_change@3'),
      onRow('rename', 'renamable', '3_change@4'),
    ],
  },
  languages: [{ id: 'jsonc', filenamePatterns: ['*.profile.test.json'] }],
  snippets: [{ language: 'typescriptreact', path: './snippets/profile.json' }],
  grammars: [
    {
      scopeName: 'inline.profile-text',
      path: './syntaxes/profile-text.json',
      injectTo: ['source.tsx', 'source.ts', 'source.js'],
    },
  ],
  typescriptServerPlugins: [{ name: TYPESCRIPT_PLUGIN, enableForWorkspaceTypeScriptVersions: true }],
};
