/** The questions that the inbox commands ask. Dismissing one cancels the command. */
import * as vscode from 'vscode';
import {
  t,
  type CsfAction,
  type CsfEntryChoice,
  type CsfRole,
  type CsfRootChoice,
  type CsfTarget,
  type Text,
} from '../../../server/src/protocol';
import type { Host } from '../host';

export const ROLE_NAMES: Readonly<Record<CsfRole, string>> = { cos: 'CoS', dev: 'Dev', owner: 'Owner' };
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

/** A picker would draw `$(name)` in a user's text as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

export async function choose<T>(host: Host, question: Text, choices: readonly Choice<T>[]): Promise<T> {
  const items = choices.map(({ value, label, description = '', detail }) => ({
    value,
    detail: detail && withoutIcons(detail),
    label: withoutIcons(host.say(label)),
    description: withoutIcons(host.say(description)),
  }));
  const chosen = await vscode.window.showQuickPick(items, {
    placeHolder: host.say(question),
    matchOnDescription: true,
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
  const [first, second] = roots;
  if (!first) throw nothingToDo(host, t('This workspace has no CSF context yet.', '此工作区还没有 CSF 上下文。'));
  if (!second) return first;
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
  // With no candidate the operation is run anyway, because its refusal says why.
  if (role !== 'owner' || candidates.length === 0) return role;
  const ordered = candidates.toSorted((a, b) => Number(b === likeliest) - Number(a === likeliest));
  return choose(
    host,
    t('Act for whom?', '以哪个角色的名义操作？'),
    ordered.map((value) => ({ value, label: ROLE_NAMES[value] })),
  );
}

/** The entry of a click; from the palette, one on which the action is possible. */
export async function chooseEntry(
  host: Host,
  action: CsfAction,
  target?: CsfTarget,
): Promise<{ root: string; entry: CsfEntryChoice }> {
  const root = target?.root ?? (await chooseRoot(host)).root;
  const entries = await host.lookup('csf.entries', { root, action });
  if (target?.id !== undefined) {
    const entry = entries.find(({ id }) => id === target.id);
    if (entry) return { root, entry };
    throw nothingToDo(host, t(`${target.id} is no longer in the inbox.`, `${target.id} 已不在收件箱中。`));
  }
  const role = actingRole();
  const choices = entries
    .filter(({ actors }) => actors.some((actor) => role === 'owner' || actor === role))
    .map((value) => ({ value, label: value.subject, description: value.id }));
  if (choices.length === 0) throw nothingToDo(host, t('No entry is ready for this.', '没有可执行此操作的条目。'));
  return { root, entry: await choose(host, t('Which entry?', '选择条目'), choices) };
}
