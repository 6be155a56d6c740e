/** The commands of the Plan and Receipts views. A node's data holds all that each of them needs. */
import * as vscode from 'vscode';
import { t, type DevcodexNodeData } from '../../../../server/src/protocol';
import type { Host } from '../../host';
import { offeringFile } from '../refusals';
import { registerLoadSelected } from './loadSelected';
import { makePlan, unblockPlan } from './makePlan';
import { newPlan } from './newPlan';
import { resumeTask } from './resumeTask';

async function clearOwnReceipts(host: Host): Promise<void> {
  const homes = await host.lookup('devcodex.homesWithOwnReceipts');
  if (homes.length === 0) {
    void host.notify('info', t('Agent Contracts has no receipts here.', '这里没有 Agent Contracts 的回执。'));
    return;
  }
  const question = t(
    "Delete the plans and receipts of Agent Contracts? An agent that loads under one must plan again. DevCodex's are kept.",
    '要删除 Agent Contracts 的计划和回执吗？正在使用它们的 Agent 需要重新生成计划。DevCodex 的记录不受影响。',
  );
  if (!(await host.notify('warning', question, t('Delete', '删除')))) return;
  for (const cwd of homes) await host.run('receipts clear', {}, { cwd });
}

async function removeOwnPlans(host: Host, { cwd, input }: NonNullable<DevcodexNodeData['clear']>): Promise<void> {
  const question = t(
    "Delete this project's plans and receipts of Agent Contracts? DevCodex's are kept.",
    '要删除此项目中 Agent Contracts 的计划和回执吗？DevCodex 的记录不受影响。',
  );
  if (await host.notify('warning', question, t('Delete', '删除'))) await host.run('receipts clear', input, { cwd });
}

export function registerDevcodexContextCommands(host: Host): void {
  const onNode = <Part extends keyof DevcodexNodeData>(
    verb: string,
    part: Part,
    handle: (value: NonNullable<DevcodexNodeData[Part]>) => unknown,
  ): void =>
    host.command(`agentContracts.devcodex.${verb}`, (data?: DevcodexNodeData) => {
      const value = data?.[part];
      return value && handle(value);
    });

  host.command('agentContracts.devcodex.newPlan', (data?: DevcodexNodeData) => newPlan(host, data?.newPlan));
  host.command('agentContracts.devcodex.resumeTask', (data?: DevcodexNodeData) => resumeTask(host, data?.task));
  host.command('agentContracts.devcodex.clearOwnReceipts', () => clearOwnReceipts(host));
  registerLoadSelected(host);
  onNode('planAgain', 'plan', (call) =>
    call.input.intent ? offeringFile(host, call.cwd, () => makePlan(host, call)) : newPlan(host, call),
  );
  onNode('removeOwnPlans', 'clear', (call) => removeOwnPlans(host, call));
  onNode('unblockPlan', 'fix', (fix) => offeringFile(host, fix.cwd, () => unblockPlan(host, fix)));
  onNode('comparePlans', 'compare', (plans) => {
    const uris = plans.map((argument) => host.documentUri('devcodex-plan', 'plan.txt', argument));
    const title = host.say(t('Previous Plan ↔ This Plan', '上一个计划 ↔ 此计划'));
    return vscode.commands.executeCommand('vscode.diff', ...uris, title);
  });
  onNode('copyBinding', 'binding', async (binding) => {
    await vscode.env.clipboard.writeText(JSON.stringify(binding));
    vscode.window.setStatusBarMessage(host.say(t('The binding is copied.', '已复制绑定。')), 3000);
  });
  onNode('openSource', 'source', (path) => host.open(path));
  onNode('revealInStateFile', 'stateFile', async (path) =>
    host.open(path, await host.lookup('devcodex.receiptLine', path)),
  );
}
