/** Wrap Up: what a role must still do before its session ends. */
import * as path from 'node:path';
import * as vscode from 'vscode';
import type { OperationResult } from '../../../server/src/calls';
import { t, type CsfBox } from '../../../server/src/protocol';
import type { Host } from '../host';
import { showChanges, unsavedFiles, withoutCommit } from './checkChanges';
import { actingRole, choose, chooseRoot, nothingToDo, ROLE_NAMES } from './choices';
import type { Action, List } from './listPage';
import type { ListPanel } from './listPanel';
import { cwdFor } from './run';

type Item = OperationResult<'wrap-up'>['items'][number];

interface Session {
  readonly host: Host;
  readonly panel: ListPanel;
  /** The panel of Check Changes. */
  readonly changes: ListPanel;
  readonly root: string;
  readonly cwd: string;
  readonly role: CsfBox;
}

async function startLog(panel: ListPanel, file: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(vscode.Uri.file(file), { ignoreIfExists: true });
  await vscode.workspace.applyEdit(edit);
  await panel.openFile(file);
}

function actionsOn({ host, panel, changes, root, cwd, role }: Session, { item, file, line }: Item): Action[] {
  const place = file === null ? undefined : path.resolve(cwd, file);
  const goTo =
    place === undefined ? [] : [{ title: t('Go There', '前往'), run: () => panel.openFile(place, line ?? 1) }];
  const command =
    (id: string, ...values: unknown[]) =>
    (): unknown =>
      vscode.commands.executeCommand(id, ...values);
  switch (item) {
    case 'log':
      return place === undefined ? [] : [{ title: t('Start the Log', '新建日志'), run: () => startLog(panel, place) }];
    case 'sweep':
      return [{ title: t('Sweep', '清理'), run: command('agentContracts.csf.sweep', { root, box: role }) }, ...goTo];
    case 'acceptance':
      return [
        role === 'dev'
          ? { title: t('Request Acceptance', '求验'), run: command('agentContracts.csf.doneTask', { root }) }
          : { title: t('Accept', '验收通过'), run: command('agentContracts.csf.acceptTask', { root }) },
        ...goTo,
      ];
    case 'findings':
      return [
        {
          title: t('Check Changes', '检查改动'),
          run: () => showChanges({ host, panel: changes, root, cwd, role, staged: false }),
        },
        { title: t('Show Problems', '查看问题'), run: command('workbench.actions.view.problems') },
      ];
    default:
      return goTo;
  }
}

async function wrapUpList(session: Session): Promise<List> {
  const { host, root, cwd, role } = session;
  const { items } = (await host.run('wrap-up', { as: role, root }, { cwd })).result;
  const open = items.filter(({ done }) => !done).length;
  const name = ROLE_NAMES[role];
  const rows = items.map((item) => ({
    state: item.done ? ('good' as const) : ('open' as const),
    title: item.message,
    actions: item.done ? [] : actionsOn(session, item),
  }));
  if (unsavedFiles().some((file) => /\.md$/i.test(file))) {
    return {
      heading: t(`${name} has unsaved text`, `${name} 还有未保存的内容`),
      note: t('The next session cannot see it until it is saved.', '保存之前，下次会话看不到这些内容。'),
      actions: [{ title: t('Save All', '全部保存'), run: () => vscode.workspace.saveAll() }],
      rows,
    };
  }
  return {
    heading:
      open === 0
        ? t(`${name} has wrapped up`, `${name} 已完成收尾`)
        : t(
            `${name} has ${open} of ${items.length} items open`,
            `${name} 的收尾共 ${items.length} 项，还有 ${open} 项未完成`,
          ),
    note: t('Compared with the last commit.', '与上次提交相比。'),
    rows,
  };
}

export async function wrapUp(host: Host, panel: ListPanel, changes: ListPanel): Promise<void> {
  const { root, boxes } = await chooseRoot(host);
  if (boxes.length === 0) throw nothingToDo(host, t('No context here has an inbox.', '这里的上下文都还没有收件箱。'));
  const choices = boxes.map((value) => ({ value, label: ROLE_NAMES[value] }));
  const role =
    boxes.find((box) => box === actingRole()) ??
    (await choose(host, t('Whose session ends?', '哪个角色要收尾？'), choices));
  const session = { host, panel, changes, root, cwd: await cwdFor(host, root), role };
  const name = ROLE_NAMES[role];
  await panel.show(t(`Wrap Up ${name}`, `${name} 收尾`), () => wrapUpList(session).catch(withoutCommit));
}
