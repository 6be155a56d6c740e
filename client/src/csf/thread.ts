/** The commands that move an entry along. */
import * as path from 'node:path';
import * as vscode from 'vscode';
import {
  t,
  type CsfAction,
  type CsfBox,
  type CsfEntryChoice,
  type CsfTarget,
  type CsfVerdict,
  type Text,
} from '../../../server/src/protocol';
import type { Host } from '../host';
import { actingRole, choose, chooseRole, chooseRoot, nothingToDo, ROLE_NAMES, type Choice } from './choices';
import type { Composer } from './composer';
import { textCall } from './composition';
import { cwdFor, runInRoot } from './run';
import { refuseIfDamaged } from './showFix';

interface Answer {
  readonly verdict?: CsfVerdict;
  readonly close?: boolean;
}

const VERDICTS: readonly Choice<Answer>[] = [
  { value: { verdict: 'ok' }, label: t('✅ Accept', '✅ 接受') },
  { value: { verdict: 'changed' }, label: t('⚠️ Accept with changes', '⚠️ 有调整地接受') },
  { value: { verdict: 'rejected' }, label: t('❌ Reject', '❌ 拒绝') },
  { value: { verdict: 'ok', close: true }, label: t('✅ Accept and close', '✅ 接受并闭环') },
];
const NO_VERDICT: Choice<Answer> = { value: {}, label: t('Reply with no verdict', '不带结论的回馈') };

const NO_ENTRY: Readonly<Record<Exclude<CsfAction, 'sweep'>, Text>> = {
  reply: t('No entry awaits a reply.', '没有可回馈的条目。'),
  close: t('No entry is ready to be closed.', '没有可闭环的条目。'),
  hold: t('No entry can be held.', '没有可挂起的条目。'),
  release: t('No entry is held.', '没有已挂起的条目。'),
};

/** The entry that was clicked. From the palette, it asks for an entry on which the action is possible. */
async function chooseEntry(
  host: Host,
  action: keyof typeof NO_ENTRY,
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
  if (choices.length > 0) return { root, entry: await choose(host, t('Which entry?', '选择条目'), choices) };
  await refuseIfDamaged(host, root);
  throw nothingToDo(host, NO_ENTRY[action]);
}

/** Asks for a verdict, but only when the role is the recipient, since no other verdict counts. */
async function chooseAnswer(host: Host, { to, owesVerdict }: CsfEntryChoice, role: string): Promise<Answer> {
  return role === to
    ? choose(host, t('What is the verdict?', '选择结论'), owesVerdict ? VERDICTS : [NO_VERDICT, ...VERDICTS])
    : {};
}

export async function reply(host: Host, composer: Composer, target?: CsfTarget): Promise<void> {
  const { root, entry } = await chooseEntry(host, 'reply', target);
  const role = await chooseRole(host, entry.actors, entry.turn);
  const answer = await chooseAnswer(host, entry, role);
  composer.compose({
    title: t(
      `Reply to ${entry.id} as ${ROLE_NAMES[role]}: ${entry.subject}`,
      `以 ${ROLE_NAMES[role]} 的名义回馈 ${entry.id}：${entry.subject}`,
    ),
    placeholder: t('The reply', '回馈内容'),
    ifEmpty: t('A reply needs some text.', '回馈不能为空。'),
    call: textCall(root, 'inbox reply', { id: entry.id, as: role, ...answer }, 'text'),
  });
}

export async function close(host: Host, target?: CsfTarget): Promise<void> {
  const { root, entry } = await chooseEntry(host, 'close', target);
  await runInRoot(host, root, 'inbox close', { id: entry.id, as: await chooseRole(host, entry.actors, entry.turn) });
}

/** Holds or releases an entry. Any role may, and no name is written, so Owner is not asked whom to act for. */
export async function hold(host: Host, action: 'hold' | 'release', target?: CsfTarget): Promise<void> {
  const { root, entry } = await chooseEntry(host, action, target);
  await runInRoot(host, root, 'inbox hold', { id: entry.id, as: actingRole(), release: action === 'release' });
}

/** The box that was clicked. From the palette, it asks for a box that has something to sweep. */
async function chooseBoxToSweep(host: Host, root: string, target?: CsfTarget): Promise<CsfBox> {
  const role = actingRole();
  if (target?.box && role !== 'owner' && role !== target.box) {
    const owner = ROLE_NAMES[target.box];
    throw nothingToDo(host, t(`Only ${owner} sweeps this inbox.`, `只有 ${owner} 可以清理这个收件箱。`));
  }
  const box = target?.box ?? (role === 'owner' ? undefined : role);
  const inboxes = (await host.lookup('csf.inboxes', { root, box })).filter(({ toSweep }) => toSweep > 0);
  if (inboxes.length === 0)
    throw nothingToDo(host, t('Nothing to sweep: no entry is closed.', '无需清理：没有已闭环的条目。'));
  const choices = inboxes.map(({ box: value, toSweep }) => ({
    value,
    label: ROLE_NAMES[value],
    description: t(`${toSweep} closed`, `${toSweep} 个已闭环`),
  }));
  return choose(host, t('Sweep whose inbox?', '清理谁的收件箱？'), choices);
}

/** Sweeps an inbox. If that creates a log, it is opened, because the user has never seen it. */
export async function sweep(host: Host, target?: CsfTarget): Promise<void> {
  const { root } = await chooseRoot(host, target);
  const input = { as: await chooseBoxToSweep(host, root, target), ids: target?.id === undefined ? [] : [target.id] };
  const { log, created } = await runInRoot(host, root, 'inbox sweep', input);
  if (log === null || !created) return;
  const uri = vscode.Uri.file(path.resolve(await cwdFor(host, root), log));
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
}
