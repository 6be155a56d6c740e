import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import type { Host } from '../host';

const LAYOUTS = [
  { workspace: false, label: t('One project', '单个项目'), description: '.devcodex/profile' },
  {
    workspace: true,
    label: t('A workspace of several projects', '包含多个项目的工作区'),
    description: '.devcodex/workspace/profile',
  },
];

const TIERS = [
  {
    label: 'profile-lite',
    description: t('What the project is, its architecture and its style', '项目信息、架构约束和代码风格'),
  },
  {
    label: 'profile-standard',
    description: t('Also tests, releases and a feature inventory', '另含测试规范、发布规范和功能清单'),
  },
  { label: 'profile-closed-loop', description: t('Also what users are promised', '另含用户文档与契约规范') },
] as const;

export async function initProfile(host: Host): Promise<void> {
  const cwd = await host.workingFolder();
  if (cwd === undefined) return;
  const layouts = LAYOUTS.map((each) => ({ ...each, label: host.say(each.label) }));
  const layout = await vscode.window.showQuickPick(layouts, {
    placeHolder: host.say(t('What is the profile for?', 'Profile 用于什么？')),
  });
  if (!layout) return;
  const tiers = TIERS.map((each) => ({ ...each, description: host.say(each.description) }));
  const tier = await vscode.window.showQuickPick(tiers, { placeHolder: host.say(t('Which tier?', '选择档位')) });
  if (!tier) return;
  const { result, text } = await host.run('init devcodex', { workspace: layout.workspace, tier: tier.label }, { cwd });
  await host.open(`${cwd}/${result.folder}/README.md`);
  if (result.otherTier) void host.notify('info', text.slice(text.lastIndexOf('\n') + 1));
}
