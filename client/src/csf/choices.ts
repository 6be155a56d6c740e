/** The questions that the inbox commands ask. Dismissing one cancels the command. */
import * as vscode from 'vscode';
import {
  t,
  type CsfBox,
  type CsfRole,
  type CsfRootChoice,
  type CsfTarget,
  type Text,
} from '../../../server/src/protocol';
import type { Host } from '../host';

export const ROLE_NAMES: Readonly<Record<CsfRole, string>> = { cos: 'CoS', dev: 'Dev', owner: 'Owner' };
export const BOXES: readonly CsfBox[] = ['cos', 'dev'];
export const ROLES: readonly CsfRole[] = ['cos', 'dev', 'owner'];

export interface Choice<T> {
  readonly value: T;
  readonly label: Text | string;
  readonly description?: Text | string;
  readonly detail?: string;
}

export function actingRole(): CsfRole {
  const chosen = vscode.workspace.getConfiguration('agentContracts.csf').get<string>('role');
  return ROLES.find((role) => role === chosen) ?? 'owner';
}

/** Escapes `$(name)` in a user's text, which a picker would draw as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

interface Asking {
  /** Asks even when there is only one choice, because picking it is the user's consent. */
  readonly mustAsk?: boolean;
  /** Keeps the picker open when the focus moves, as it does while a file opens. */
  readonly staysOpen?: boolean;
}

/** Lets the user pick a choice. With only one choice, it is returned without asking. */
export async function choose<T>(
  host: Host,
  question: Text,
  choices: readonly Choice<T>[],
  { mustAsk, staysOpen }: Asking = {},
): Promise<T> {
  const [first, second] = choices;
  if (first && !second && !mustAsk) return first.value;
  const items = choices.map(({ value, label, description = '', detail }) => ({
    value,
    detail: detail && withoutIcons(detail),
    label: withoutIcons(host.say(label)),
    description: withoutIcons(host.say(description)),
  }));
  const chosen = await vscode.window.showQuickPick(items, {
    placeHolder: host.say(question),
    matchOnDescription: true,
    ignoreFocusOut: staysOpen,
  });
  if (!chosen) throw new vscode.CancellationError();
  return chosen.value;
}

/** Ends a command that has nothing to work on. */
export function nothingToDo(host: Host, reason: Text): vscode.CancellationError {
  void host.notify('info', reason);
  return new vscode.CancellationError();
}

export async function chooseRoot(host: Host, target?: CsfTarget): Promise<CsfRootChoice> {
  const all = await host.lookup('csf.roots');
  const roots = target ? all.filter(({ root }) => root === target.root) : all;
  if (roots.length === 0) {
    const create = t('Create a CSF Project', '创建 CSF 项目');
    void host
      .notify('info', t('This workspace has no CSF context yet.', '此工作区还没有 CSF 上下文。'), create)
      .then((pressed) => pressed && vscode.commands.executeCommand('agentContracts.csf.init'));
    throw new vscode.CancellationError();
  }
  return choose(
    host,
    t('Which CSF root?', '选择 CSF 根目录'),
    roots.map((value) => ({ value, label: value.label })),
  );
}

/** The acting role. Owner is asked whom to act for, and `likeliest` comes first. */
export async function chooseRole(
  host: Host,
  candidates: readonly CsfRole[],
  likeliest?: string | null,
): Promise<CsfRole> {
  const role = actingRole();
  // With no candidate, the operation still runs, so that its refusal tells the user why.
  if (role !== 'owner' || candidates.length === 0) return role;
  const ordered = candidates.toSorted((a, b) => Number(b === likeliest) - Number(a === likeliest));
  return choose(
    host,
    t('Act for whom?', '以哪个角色的名义操作？'),
    ordered.map((value) => ({ value, label: ROLE_NAMES[value] })),
  );
}
