import * as vscode from 'vscode';
import {
  t,
  type DevcodexCall,
  type DevcodexNodeData,
  type DevcodexPlan,
  type DevcodexPlanInput,
} from '../../../../server/src/protocol';
import type { Host } from '../../host';

export type PlanCall = DevcodexCall<DevcodexPlanInput>;

const MAX_NAMES_SHOWN = 3;

function namesText(names: readonly string[]): string {
  return names.slice(0, MAX_NAMES_SHOWN).join(', ') + (names.length > MAX_NAMES_SHOWN ? ', …' : '');
}

/** Makes a plan and shows it. Undefined when it is blocked, which a message then says. */
export async function makePlan(host: Host, call: PlanCall): Promise<DevcodexPlan | undefined> {
  const { cwd, input } = call;
  const { result, failed } = await host.run('plan', input, { cwd });
  await vscode.commands.executeCommand('agentContracts.plan.focus');
  if (!failed) return result;
  const names = namesText([
    ...result.profile.unclassifiedFiles,
    ...result.existenceSources.map(({ selector }) => selector),
  ]);
  const message = t(
    `The plan is blocked by files that are missing or not in the catalog: ${names}.`,
    `计划已阻塞：这些文件缺失或不在文件目录中：${names}。`,
  );
  const data: DevcodexNodeData = { fix: { cwd, input: { project: input.project ?? '.' }, replan: call } };
  // Fixes through the command, so that a refusal is shown as any other is.
  void host
    .notify('warning', message, t('Fix and Plan Again', '修复并重新生成计划'))
    .then((isWanted) => isWanted && vscode.commands.executeCommand('agentContracts.devcodex.unblockPlan', data));
  return undefined;
}

/** Applies the quick fixes, and makes the plan again once nothing blocks it. */
export async function unblockPlan(
  host: Host,
  { cwd, input, replan }: NonNullable<DevcodexNodeData['fix']>,
): Promise<void> {
  const { changed, remaining } = (await host.run('plan unblock', input, { cwd })).result;
  for (const path of changed) await host.open(path);
  if (remaining.length === 0 && replan?.input.intent) await makePlan(host, replan);
  if (remaining.length === 0 || input.file !== undefined) return;
  const names = namesText(remaining);
  const message = t(`Plans are still blocked by ${names}.`, `计划仍被这些文件阻塞：${names}。`);
  const isWanted = await host.notify('warning', message, t('Show Problems', '显示问题'));
  if (isWanted) await vscode.commands.executeCommand('workbench.actions.view.problems');
}
