/** Check Changes: the uncommitted changes, taken as one role's work. */
import * as path from 'node:path';
import * as vscode from 'vscode';
import { t, type CsfChangedFile, type CsfCheckedChanges, type CsfRole, type Text } from '../../../server/src/protocol';
import { Refused, type Host } from '../host';
import { actingRole, choose, chooseRoot, ROLE_NAMES } from './choices';
import type { List, Row } from './listPage';
import type { ListPanel } from './listPanel';
import { cwdFor } from './run';

const MAX_PERMITTED_ROWS = 200;

const STATUS_NAMES: Readonly<Record<CsfChangedFile['status'], Text>> = {
  added: t('added', '新增'),
  changed: t('changed', '已修改'),
  deleted: t('deleted', '已删除'),
};

export interface ChangeCheck {
  readonly host: Host;
  readonly panel: ListPanel;
  readonly root: string;
  readonly cwd: string;
  readonly role: CsfRole;
  readonly staged: boolean;
}

export function unsavedFiles(): string[] {
  return vscode.workspace.textDocuments.flatMap(({ isDirty, uri }) =>
    isDirty && uri.scheme === 'file' ? [uri.fsPath] : [],
  );
}

/** The list for a project in which git has nothing to compare with. Any other failure is thrown again. */
export function withoutCommit(error: unknown): List {
  if (!(error instanceof Refused) || error.refusal.code !== 'wrong-call') throw error;
  const open = {
    title: t('Open Source Control', '打开源代码管理'),
    run: () => vscode.commands.executeCommand('workbench.view.scm'),
  };
  return { heading: t('Nothing was checked', '未作任何检查'), note: error.message, actions: [open], rows: [] };
}

function showDiff(
  { host, panel, cwd, staged }: ChangeCheck,
  commit: string,
  change: CsfChangedFile,
  line?: number,
): unknown {
  const file = path.resolve(cwd, change.file);
  const name = path.basename(file);
  const stored = (version: string): vscode.Uri => host.documentUri('csf-stored', name, `${version}:${file}`);
  const current = staged ? stored('index') : vscode.Uri.file(file);
  return vscode.commands.executeCommand(
    'vscode.diff',
    stored(commit),
    change.status === 'deleted' ? stored('none') : current,
    `${name} (${host.say(STATUS_NAMES[change.status])})`,
    {
      viewColumn: panel.otherColumn,
      selection: line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0),
    },
  );
}

function sectionName(id: string | null): Text | string {
  if (id === null) return t('Text outside the sections', '各段落之外的文字');
  return id === 'INBOX' ? t('The inbox', '收件箱') : `§${id}`;
}

function rowOf(review: ChangeCheck, { commit, findings }: CsfCheckedChanges, change: CsfChangedFile): Row {
  const own = findings.filter(({ file }) => file === change.file);
  const diff = (line?: number | null): Row['actions'] => [
    { title: t('Show Diff', '查看差异'), run: () => showDiff(review, commit, change, line ?? undefined) },
  ];
  const isUnsaved = !review.staged && unsavedFiles().includes(path.resolve(review.cwd, change.file));
  const isForbidden = own.some(({ rule }) => rule === 'csf/write-forbidden');
  const name = ROLE_NAMES[review.role];
  const sections = change.sections.map(({ id, line, isAllowed }): Row => {
    const isOverstepped = isForbidden && !isAllowed;
    return {
      state: isOverstepped ? 'error' : undefined,
      title: sectionName(id),
      note: isOverstepped ? t(`changed, and not ${name}'s to write`, `已修改，${name} 无权写入`) : STATUS_NAMES.changed,
      actions: diff(line),
    };
  });
  return {
    state: own.length === 0 ? 'good' : own.some(({ severity }) => severity === 'error') ? 'error' : 'warning',
    title: change.file,
    note: isUnsaved ? t('not saved', '未保存') : STATUS_NAMES[change.status],
    paragraphs: own.map(({ message }) => message),
    actions: diff(own[0]?.line),
    details: sections,
  };
}

function headingOf({ role, staged }: ChangeCheck, { findings, changes }: CsfCheckedChanges): Text {
  const name = ROLE_NAMES[role];
  const files = new Set(findings.map(({ file }) => file)).size;
  if (changes.length === 0)
    return staged
      ? t('Nothing is staged', '没有已暂存的改动')
      : t('Nothing has changed since the last commit', '自上次提交以来没有改动');
  if (files === 0) return t(`${name} may make all these changes`, `这些改动都在 ${name} 的权限之内`);
  return t(
    `${files} of ${changes.length} changed files ${files === 1 ? 'goes' : 'go'} beyond ${name}'s role`,
    `${changes.length} 个改动的文件中，有 ${files} 个超出了 ${name} 的权限`,
  );
}

async function changesList(review: ChangeCheck): Promise<List> {
  const { host, root, cwd, role, staged } = review;
  const { result } = await host.run('inbox review', { as: role, root, staged, unsaved: unsavedFiles() }, { cwd });
  const faulty = new Set(result.findings.map(({ file }) => file));
  const permitted = result.changes.filter(({ file }) => !faulty.has(file));
  const shown = [...result.changes.filter(({ file }) => faulty.has(file)), ...permitted.slice(0, MAX_PERMITTED_ROWS)];
  const more = permitted.length - MAX_PERMITTED_ROWS;
  return {
    heading: headingOf(review, result),
    note: staged
      ? t('The staged changes, against the last commit.', '已暂存的改动，与上次提交相比。')
      : t('All changes since the last commit, unsaved text included.', '自上次提交以来的全部改动，包括未保存的内容。'),
    actions: [
      {
        title: staged
          ? t('Check All Changes', '检查全部改动')
          : t('Check Only the Staged Changes', '只检查已暂存的改动'),
        run: () => showChanges({ ...review, staged: !staged }),
      },
    ],
    rows: [
      ...shown.map((change) => rowOf(review, result, change)),
      ...(more > 0 ? [{ state: 'good' as const, title: t(`${more} more files`, `另有 ${more} 个文件`) }] : []),
    ],
  };
}

export function showChanges(review: ChangeCheck): Promise<void> {
  const name = ROLE_NAMES[review.role];
  return review.panel.show(t(`Changes as ${name}`, `${name} 的改动`), () => changesList(review).catch(withoutCommit));
}

export async function checkChanges(host: Host, panel: ListPanel): Promise<void> {
  const { root, roles } = await chooseRoot(host);
  const role = await choose(
    host,
    t('Take the uncommitted changes as whose work?', '把未提交的改动当作哪个角色的工作？'),
    roles
      .toSorted((a, b) => Number(b === actingRole()) - Number(a === actingRole()))
      .map((value) => ({ value, label: ROLE_NAMES[value] })),
  );
  await showChanges({ host, panel, root, cwd: await cwdFor(host, root), role, staged: false });
}
