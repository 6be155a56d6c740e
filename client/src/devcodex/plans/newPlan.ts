import * as vscode from 'vscode';
import { t, type DevcodexPlanChoices, type Text } from '../../../../server/src/protocol';
import type { Host } from '../../host';
import { offerNewProfile } from '../pickProject';
import { offeringFile } from '../refusals';
import { makePlan, type PlanCall } from './makePlan';

const TITLE = t('New Plan', '新建计划');

function preview(host: Host, call: PlanCall, alternatives: readonly (readonly string[])[]): Promise<Text[]> {
  return host.lookup('devcodex.planPreview', { ...call, alternatives });
}

async function pickTarget(host: Host, { targets }: DevcodexPlanChoices): Promise<PlanCall | undefined> {
  if (targets.length === 0) return void offerNewProfile(host);
  const items = targets.map(({ label, cwd, project }) => ({
    label: host.say(label),
    description: cwd,
    call: { cwd, input: { project } },
  }));
  if (items.length === 1) return items[0]?.call;
  const placeHolder = host.say(t('Which project is the task in?', '任务属于哪个项目？'));
  return (await vscode.window.showQuickPick(items, { title: host.say(TITLE), placeHolder }))?.call;
}

/** Asks for the change types. Each row says what that type alone selects, and the title what the ticked ones do. */
async function pickChangeTypes(
  host: Host,
  call: PlanCall,
  { changeTypes: types, changeLabels }: DevcodexPlanChoices,
  isNeeded: boolean,
): Promise<string[] | undefined> {
  const alone = await preview(
    host,
    call,
    types.map((type) => [type]),
  );
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { readonly type: string }>();
  const ticked = (): string[] => picker.selectedItems.map(({ type }) => type);
  const showSelection = async (): Promise<void> => {
    const asked = ticked();
    const [selection = t('tick at least one change type', '请至少勾选一种变更类型')] =
      asked.length > 0 || !isNeeded ? await preview(host, call, [asked]) : [];
    if (asked.join() === ticked().join()) picker.title = `${host.say(TITLE)}: ${host.say(selection)}`;
  };
  picker.canSelectMany = true;
  picker.placeholder = host.say(t('What will change?', '将变更哪些内容？'));
  picker.items = types.map((type, index) => ({
    type,
    label: host.say(changeLabels[type] ?? type),
    description: host.say(alone[index] ?? ''),
  }));
  try {
    return await new Promise((resolve, reject) => {
      const update = (): void => void showSelection().catch(reject);
      picker.onDidChangeSelection(update);
      picker.onDidAccept(() => {
        // Enter on a row, with nothing ticked, means that row.
        const chosen = ticked().length === 0 && isNeeded ? picker.activeItems.map(({ type }) => type) : ticked();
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

/** Asks for the target, unless it is known, then for the intent and the change types. */
export async function newPlan(host: Host, known?: PlanCall): Promise<void> {
  const choices = await host.lookup('devcodex.planChoices');
  const target = known ?? (await pickTarget(host, choices));
  if (!target) return;
  const intent = await vscode.window.showQuickPick(
    choices.intents.map((each) => ({ ...each, label: host.say(each.label), description: host.say(each.meaning) })),
    { title: host.say(TITLE), placeHolder: host.say(t('What is the intent?', '任务的意图是什么？')) },
  );
  if (!intent) return;
  const call = { cwd: target.cwd, input: { project: target.input.project, intent: intent.name } };
  await offeringFile(host, call.cwd, async () => {
    const changeTypes = await pickChangeTypes(host, call, choices, intent.needsChangeTypes);
    if (changeTypes) await makePlan(host, { ...call, input: { ...call.input, changeTypes } });
  });
}
