import * as vscode from 'vscode';
import {
  t,
  type DevcodexCall,
  type DevcodexPlanChoices,
  type DevcodexPlanInput,
  type Text,
} from '../../../../server/src/protocol';
import type { Host } from '../../host';

type PlanCall = DevcodexCall<DevcodexPlanInput>;

const TITLE = t('New Plan', '新建计划');

function preview(host: Host, call: PlanCall, alternatives: readonly (readonly string[])[]): Promise<Text[]> {
  return host.lookup('devcodex.planPreview', { ...call, alternatives });
}

async function pickTarget(host: Host, { targets }: DevcodexPlanChoices): Promise<PlanCall | undefined> {
  if (targets.length === 0) {
    const create = t('New DevCodex Profile…', '新建 DevCodex Profile…');
    const message = t(
      'This workspace has no DevCodex profile to plan for.',
      '当前工作区没有可供规划的 DevCodex Profile。',
    );
    if (await host.notify('info', message, create))
      await vscode.commands.executeCommand('agentContracts.devcodex.init');
    return undefined;
  }
  const items = targets.map(({ label, cwd, project }) => ({
    label: host.say(label),
    description: cwd,
    call: { cwd, input: { project } },
  }));
  if (items.length === 1) return items[0]?.call;
  const placeHolder = host.say(t('Which project is the task in?', '任务属于哪个项目？'));
  return (await vscode.window.showQuickPick(items, { title: host.say(TITLE), placeHolder }))?.call;
}

/** Each row says what that type alone selects, and the title what the ticked ones select together. */
async function pickChangeTypes(
  host: Host,
  call: PlanCall,
  types: readonly string[],
  isNeeded: boolean,
): Promise<string[] | undefined> {
  const alone = await preview(
    host,
    call,
    types.map((type) => [type]),
  );
  const picker = vscode.window.createQuickPick();
  const ticked = (): string[] => picker.selectedItems.map(({ label }) => label);
  const showSelection = async (): Promise<void> => {
    const asked = ticked();
    const [selection = t('tick at least one change type', '请至少勾选一种变更类型')] =
      asked.length > 0 || !isNeeded ? await preview(host, call, [asked]) : [];
    if (asked.join() === ticked().join()) picker.title = `${host.say(TITLE)}: ${host.say(selection)}`;
  };
  picker.canSelectMany = true;
  picker.placeholder = host.say(t('What will change?', '将变更哪些内容？'));
  picker.items = types.map((label, index) => ({ label, description: host.say(alone[index] ?? '') }));
  try {
    return await new Promise((resolve, reject) => {
      const update = (): void => void showSelection().catch(reject);
      picker.onDidChangeSelection(update);
      picker.onDidAccept(() => {
        // Enter on a row, with nothing ticked, means that row.
        const chosen = ticked().length === 0 && isNeeded ? picker.activeItems.map(({ label }) => label) : ticked();
        if (chosen.length > 0 || !isNeeded) resolve(chosen);
      });
      picker.onDidHide(() => resolve(undefined));
      update();
      picker.show();
    });
  } finally {
    picker.dispose();
  }
}

export async function makePlan(host: Host, { cwd, input }: PlanCall): Promise<void> {
  const { failed } = await host.run('plan', input, { cwd });
  await vscode.commands.executeCommand('agentContracts.plan.focus');
  if (!failed) return;
  const message = t(
    'The plan is blocked. Mend the files under Unclassified and Missing, then plan again.',
    '计划已阻塞。请处理“未分类”和“缺失”下的文件，然后重新生成计划。',
  );
  void host.notify('warning', message);
}

/** Asks for the target, unless it is known, then for the intent and the change types. */
export async function newPlan(host: Host, known?: PlanCall): Promise<void> {
  const choices = await host.lookup('devcodex.planChoices');
  const target = known ?? (await pickTarget(host, choices));
  if (!target) return;
  const intent = await vscode.window.showQuickPick(
    choices.intents.map((each) => ({ ...each, label: each.name, description: host.say(each.meaning) })),
    { title: host.say(TITLE), placeHolder: host.say(t('What is the intent?', '任务的意图是什么？')) },
  );
  if (!intent) return;
  const call = { cwd: target.cwd, input: { project: target.input.project, intent: intent.name } };
  const changeTypes = await pickChangeTypes(host, call, choices.changeTypes, intent.needsChangeTypes);
  if (changeTypes) await makePlan(host, { ...call, input: { ...call.input, changeTypes } });
}
