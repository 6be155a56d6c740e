import * as vscode from 'vscode';
import { t, type DevcodexTaskChoice } from '../../../../server/src/protocol';
import type { Host } from '../../host';

async function pickTask(host: Host): Promise<DevcodexTaskChoice | undefined> {
  const tasks = await host.lookup('devcodex.openTasks');
  if (tasks.length === 0) {
    return void host.notify('info', t('There is no open DevCodex task here.', '这里没有进行中的 DevCodex 任务。'));
  }
  const items = tasks.map((task) => ({ task, label: task.label, description: host.say(task.description) }));
  const placeHolder = host.say(t('Which task?', '选择任务'));
  return (await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true }))?.task;
}

/** Makes sure that DevCodex would go on with a task, and copies the words that ask it to. */
export async function resumeTask(host: Host, given?: DevcodexTaskChoice): Promise<void> {
  const task = given ?? (await pickTask(host));
  if (!task) return;
  await host.run('resume', task.input, { cwd: task.cwd });
  const words = `继续 ${task.input.name}`;
  await vscode.env.clipboard.writeText(words);
  void host.notify(
    'info',
    t(
      `Copied "${words}". A new conversation that begins with it resumes the task.`,
      `已复制“${words}”。在新对话中发送它即可继续该任务。`,
    ),
  );
}
