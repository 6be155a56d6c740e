import * as vscode from 'vscode';
import { t, type DevcodexInitFolder, type DevcodexInitOutcome } from '../../../server/src/protocol';
import type { Host } from '../host';
import { overrideIn } from './override';
import { offeringFile } from './refusals';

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
    name: 'profile-lite',
    label: t('Lite', '精简档'),
    detail: t('What the project is, its architecture and its style', '项目信息、架构约束和代码风格'),
  },
  {
    name: 'profile-standard',
    label: t('Standard', '标准档'),
    detail: t('Also tests, releases and a feature inventory', '另含测试规范、发布规范和功能清单'),
  },
  {
    name: 'profile-closed-loop',
    label: t('Closed loop', '闭环档'),
    detail: t('Also what users are promised', '另含用户文档与契约规范'),
  },
] as const;

const HOLDS = {
  nothing: t('', ''),
  profile: t('has a profile: adds what is missing', '已有 Profile：补上缺少的文件'),
  workspace: t('has a base: adds what is missing', '已有 base：补上缺少的文件'),
  project: t('uses the base: copies a part of it to change', '使用 base：复制其中一部分以便修改'),
};

async function pickFolder(host: Host): Promise<DevcodexInitFolder | undefined> {
  const folders = vscode.workspace.workspaceFolders?.length ? await host.lookup('devcodex.initFolders') : [];
  if (folders.length === 0) {
    const message = t('A profile needs a folder to describe.', 'Profile 需要一个它所描述的文件夹。');
    const isWanted = await host.notify('info', message, t('Open Folder…', '打开文件夹…'));
    if (isWanted) await vscode.commands.executeCommand('vscode.openFolder');
  }
  if (folders.length <= 1) return folders[0];
  const items = folders.map((folder) => ({ ...folder, description: host.say(HOLDS[folder.holds]) }));
  return vscode.window.showQuickPick(items, { placeHolder: host.say(t('In which folder?', '在哪个文件夹中创建？')) });
}

/** Whether to write a workspace. A folder that has a layout keeps it. */
async function pickLayout(host: Host, { holds }: DevcodexInitFolder): Promise<boolean | undefined> {
  if (holds !== 'nothing') return holds === 'workspace';
  const items = LAYOUTS.map((each) => ({ ...each, label: host.say(each.label) }));
  const placeHolder = host.say(t('What is the profile for?', 'Profile 用于什么？'));
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.workspace;
}

async function tellOutcome(host: Host, cwd: string, outcome: DevcodexInitOutcome): Promise<void> {
  const { tier, folder, created, otherTier, readmeLacksTier } = outcome;
  const count = created.length;
  const result =
    count === 0
      ? t(
          `Nothing was created: ${folder} has every file of ${tier}.`,
          `未创建任何文件：${folder} 已有 ${tier} 的全部文件。`,
        )
      : t(
          `Created ${count} ${count === 1 ? 'file' : 'files'} for ${tier} in ${folder}.`,
          `已在 ${folder} 中为 ${tier} 创建 ${count} 个文件。`,
        );
  if (!otherTier && !readmeLacksTier) {
    const isWanted = await host.notify('info', result, t('Show Projects', '显示项目'));
    if (isWanted) await vscode.commands.executeCommand('agentContracts.devcodexProjects.focus');
    return;
  }
  const { file, line } = otherTier ?? { file: `${folder}/README.md`, line: 1 };
  const message = t(
    `${result.en} To finish, declare that tier in ${file}.`,
    `${result.zh}请在 ${file} 中声明该档位以完成。`,
  );
  if (await host.notify('warning', message, t('Go to the Line', '转到该行'))) await host.open(`${cwd}/${file}`, line);
}

export async function initProfile(host: Host): Promise<void> {
  const folder = await pickFolder(host);
  if (folder?.project) return overrideIn(host, folder.project);
  const workspace = folder && (await pickLayout(host, folder));
  if (!folder || workspace === undefined) return;
  const tiers = TIERS.map(({ name, label, detail }) => ({
    name,
    label: host.say(label),
    description: name,
    detail: host.say(detail),
  }));
  const placeHolder = host.say(t('Which tier?', '选择档位'));
  const tier = await vscode.window.showQuickPick(tiers, { placeHolder, matchOnDescription: true });
  if (!tier) return;
  const cwd = folder.path;
  await offeringFile(host, cwd, async () => {
    const { result } = await host.run('init devcodex', { workspace, tier: tier.name }, { cwd });
    await host.open(`${cwd}/${result.folder}/README.md`);
    void tellOutcome(host, cwd, result);
  });
}
