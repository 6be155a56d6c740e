import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { t, withoutLinks } from '../../../server/src/protocol';
import type { Host } from '../host';

const TEMPLATES = [
  { label: 'basic', about: t('Reads files and answers in text', '读取文件，用文本回答') },
  {
    label: 'report',
    about: t('Ends with a structured result, for other agents', '以结构化结果结束，供其他 Agent 调用'),
  },
] as const;

export async function newProfile(host: Host): Promise<void> {
  const cwd = await host.workingFolder();
  if (cwd === undefined) return;
  const title = (step: number): string => `${host.say(t('New Profile', '新建 Profile'))} (${step}/3)`;
  const key = await vscode.window.showInputBox({
    title: title(1),
    prompt: host.say(t('The key, which is also the name of the file.', 'Profile 的 key，也是文件名。')),
    placeHolder: 'line.editor',
    ignoreFocusOut: true,
    async validateInput(text) {
      const problem = await host.lookup('profile.keyProblem', { cwd, key: text.trim() });
      return problem && withoutLinks(host.say(problem));
    },
  });
  if (key === undefined) return;
  const name = await vscode.window.showInputBox({
    title: title(2),
    prompt: host.say(t('The name that NeuroBook shows.', '在 NeuroBook 中显示的名称。')),
    value: key.trim(),
    ignoreFocusOut: true,
  });
  if (name === undefined) return;
  const template = await vscode.window.showQuickPick(
    TEMPLATES.map(({ label, about }) => ({ label, description: host.say(about) })),
    { title: title(3), placeHolder: host.say(t('Choose a template', '选择模板')), ignoreFocusOut: true },
  );
  if (!template) return;
  const input = { key: key.trim(), name, template: template.label };
  const { result } = await host.run('profile new', input, { cwd });
  await host.open(resolve(cwd, result.file));
}
