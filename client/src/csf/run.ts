import * as vscode from 'vscode';
import type { OperationInput, OperationName, OperationResult } from '../../../server/src/calls';
import { t, type CsfBox } from '../../../server/src/protocol';
import { Refused, type Host } from '../host';
import { actingRole, BOXES, choose, ROLE_NAMES, withoutIcons, type Choice } from './choices';
import { refuseIfDamaged } from './showFix';

const STATUS_MS = 5000;

/** The operations that work on one root. */
export type RootOperation = {
  [Name in OperationName]: 'root' extends keyof OperationInput<Name> ? Name : never;
}[OperationName];

/**
 * While a box is full, asks whether to hold an entry or to go past the limit, and returns true for the latter. It asks
 * in a picker, because a notification's buttons would outlive the message being sent.
 */
export async function mustForce(host: Host, root: string, box: CsfBox): Promise<boolean> {
  for (;;) {
    const [inbox] = await host.lookup('csf.inboxes', { root, box });
    if (!inbox || inbox.active.length < inbox.limit) return false;
    const count = `${inbox.active.length}/${inbox.limit}`;
    const holds = inbox.active
      .filter(({ canBeHeld }) => canBeHeld)
      .map(({ id, title }): Choice<string> => ({ value: id, label: t(`Hold ${title}`, `挂起 ${title}`) }));
    const choices = [{ value: undefined, label: t('Go past the limit', '超过上限，仍然继续') }, ...holds];
    const name = ROLE_NAMES[box];
    const question = t(
      `${name}'s inbox is full (${count}). Hold an entry, or go past the limit.`,
      `${name} 的收件箱已满（${count}）。请挂起一个条目，或超过上限继续。`,
    );
    const id = await choose(host, question, choices, { mustAsk: true });
    if (id === undefined) return true;
    await runInRoot(host, root, 'inbox hold', { id, as: actingRole() });
  }
}

async function runAndTell<Name extends RootOperation>(
  host: Host,
  root: string,
  name: Name,
  input: OperationInput<Name>,
): Promise<OperationResult<Name>> {
  const { result, text, unsaved } = await host.run(name, { ...input, root }, { cwd: await cwdFor(host, root) });
  if (unsaved.length === 0) vscode.window.setStatusBarMessage(`$(check) ${withoutIcons(text)}`, STATUS_MS);
  return result;
}

/** Runs an operation on a root, and says briefly what it did. A full inbox or a damaged one leads to its remedy. */
export async function runInRoot<Name extends RootOperation>(
  host: Host,
  root: string,
  name: Name,
  input: OperationInput<Name>,
): Promise<OperationResult<Name>> {
  try {
    return await runAndTell(host, root, name, input);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const { code } = error.refusal;
    const box = BOXES.find((each) => 'box' in error.refusal && each === error.refusal.box);
    if (code === 'inbox-damaged') await refuseIfDamaged(host, root, box);
    if (code !== 'inbox-full' || !box) throw error;
    return runAndTell(host, root, name, (await mustForce(host, root, box)) ? { ...input, force: true } : input);
  }
}

/** The working directory for a root's operations, to which the paths in their results are relative. */
export async function cwdFor(host: Host, root: string): Promise<string> {
  return (await host.workingFolder(root)) ?? root;
}
