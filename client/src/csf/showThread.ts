/** An entry's thread, to read beside the file that holds it. */
import * as path from 'node:path';
import * as vscode from 'vscode';
import { t, type CsfShownEntry, type CsfTarget, type CsfVerdict, type Text } from '../../../server/src/protocol';
import type { Host } from '../host';
import { actingRole, ROLE_NAMES, ROLES } from './choices';
import type { Action, List } from './listPage';
import type { ListPanel } from './listPanel';

const VERDICTS: Readonly<Record<CsfVerdict, Text>> = {
  ok: t('✅ accepted', '✅ 接受'),
  changed: t('⚠️ accepted with changes', '⚠️ 有调整地接受'),
  rejected: t('❌ rejected', '❌ 拒绝'),
};

const ACTION_TITLES = { reply: t('Reply', '回馈'), close: t('Close', '闭环'), sweep: t('Sweep', '清理') };

function nameOf(party: string): string {
  const role = ROLES.find((each) => each === party);
  return role ? ROLE_NAMES[role] : party;
}

function standingOf({ state, turn }: CsfShownEntry): Text {
  if (state === 'swept') return t('Swept into the log', '已清理到日志');
  if (state === 'closed') return t('Closed', '已闭环');
  if (turn === null) return t('Held', '已挂起');
  return t(`${nameOf(turn)}'s turn`, `轮到 ${nameOf(turn)}`);
}

async function actionsOn(host: Host, target: CsfTarget): Promise<Action[]> {
  const role = actingRole();
  const offers = (['reply', 'close', 'sweep'] as const).map(async (action): Promise<Action[]> => {
    const entry = (await host.lookup('csf.entries', { root: target.root, action })).find(({ id }) => id === target.id);
    if (!entry?.actors.some((actor) => role === 'owner' || actor === role)) return [];
    return [
      {
        title: ACTION_TITLES[action],
        run: () => vscode.commands.executeCommand(`agentContracts.csf.${action}`, target),
      },
    ];
  });
  return (await Promise.all(offers)).flat();
}

export async function showThread(host: Host, panel: ListPanel, target: CsfTarget): Promise<void> {
  const { root, id = '' } = target;
  const read = async (): Promise<CsfShownEntry> => {
    const { result } = await host.run('inbox show', { id, root }, { cwd: root });
    if ('type' in result) return result;
    throw new vscode.CancellationError();
  };
  const threadList = async (): Promise<List> => {
    const entry = await read();
    const { type, from, to, subject, body, thread, asWritten } = entry;
    return {
      heading: subject,
      note: `${host.say(standingOf(entry))} · ${type} · ${nameOf(from)}→${nameOf(to)}`,
      actions: await actionsOn(host, target),
      rows: [
        ...(body === '' ? [] : [{ title: nameOf(from), paragraphs: [body] }]),
        ...thread.map(({ by, verdict, text }) => ({
          title: nameOf(by),
          note: verdict ? VERDICTS[verdict] : undefined,
          paragraphs: [text],
        })),
        ...(asWritten === undefined
          ? []
          : [{ title: t('As written, with its remarks', '原文（含附言）'), paragraphs: [asWritten] }]),
      ],
    };
  };
  const { file, line } = await read();
  await panel.openFile(path.resolve(root, file), line);
  await panel.show(id, threadList);
}
