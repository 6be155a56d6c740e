/** Upstream's closing protocol, as a list of what is still open. */
import { sha256 } from '../../core/digest';
import type { Files } from '../../core/files/files';
import { compose, listOf, t, type Text } from '../../core/language';
import { basename, child, relative } from '../../core/paths';
import type { Line } from '../../core/text/textFile';
import type { CsfBox } from '../api';
import { foldersOf } from '../model/folders';
import { statusBarIn } from '../model/memos';
import { tasksIn, type Task } from '../model/progress';
import { contextOf, type Root } from '../model/root';
import { logName, logsOf, nextLogNumber } from '../model/sessions';
import { comparable } from '../model/syntax/comparison';
import { linesOfSections, type ContextFile } from '../model/syntax/contextFile';
import { nameOf } from '../upstream/roles';
import { isAccepted, requestsFor, type Request } from '../tasks/requests';

/** Digests of the parts of a context that wrap-up must rewrite. It holds no text, so a hook may store it. */
export interface ContextMarks {
  readonly lastSession: string;
  readonly nextSession: string;
  readonly statusBar: string;
}

export interface WrapUpMarks extends ContextMarks {
  /** The digest of each log, keyed by its path from the root. */
  readonly logs: Readonly<Record<string, string>>;
}

export type WrapUpItemName =
  'log' | 'last-session' | 'next-session' | 'status-bar' | 'sweep' | 'acceptance' | 'findings';

export interface WrapUpItem {
  readonly item: WrapUpItemName;
  readonly done: boolean;
  readonly message: Text;
  /** Where the work is. The file of a log may not exist yet. `line` counts from 1. */
  readonly place?: { readonly path: string; readonly line: number };
}

function digestOf(lines: readonly Pick<Line, 'text'>[]): string {
  return sha256(comparable(lines).join('\n'));
}

export function contextMarks(context: ContextFile | undefined): ContextMarks {
  return {
    lastSession: digestOf(context ? linesOfSections(context, 'C') : []),
    nextSession: digestOf(context ? linesOfSections(context, 'D') : []),
    statusBar: digestOf(context ? statusBarIn(context) : []),
  };
}

/** The digest of each of a role's logs. An empty file is no log yet. */
function logMarks(files: Files, root: Root, role: CsfBox): [path: string, digest: string][] {
  return logsOf(files, root, role)
    .filter((path) => files.read(path)?.text.trim())
    .map((path) => [path, digestOf(files.read(path)?.lines() ?? [])]);
}

export function wrapUpMarks(files: Files, root: Root, role: CsfBox): WrapUpMarks {
  const logs = logMarks(files, root, role).map(([path, digest]) => [relative(root.folder, path), digest] as const);
  return { ...contextMarks(contextOf(files, root, role)), logs: Object.fromEntries(logs) };
}

interface Session {
  readonly files: Files;
  readonly root: Root;
  readonly role: CsfBox;
  /** The state at the session's start. A caller that asks git names the changed logs in place of their digests. */
  readonly before: WrapUpMarks | (ContextMarks & { readonly changedLogs: readonly string[] });
  /** How many errors the role has to answer for. */
  readonly errors: number;
}

function at(context: ContextFile | undefined, line: Line | undefined): WrapUpItem['place'] {
  return context && { path: context.file.path, line: (line?.index ?? 0) + 1 };
}

function logItem({ files, root, role, before }: Session): WrapUpItem {
  const changed =
    'changedLogs' in before
      ? before.changedLogs
      : logMarks(files, root, role).flatMap(([path, digest]) =>
          before.logs[relative(root.folder, path)] === digest ? [] : [path],
        );
  const written = changed.at(-1);
  if (written !== undefined) {
    const name = basename(written);
    return {
      item: 'log',
      done: true,
      message: t(`The log ${name} is written.`, `日志 ${name} 已写。`),
      place: { path: written, line: 1 },
    };
  }
  const { logs, project } = foldersOf(files, root);
  const started = logsOf(files, root, role).findLast((each) => files.read(each)?.text.trim() === '');
  const path = started ?? child(logs[role], `${logName(role, nextLogNumber(files, root, role))}.md`);
  const shown = relative(project, path);
  const message = t(`This session has no log. Write ${shown}.`, `本次会话还没有日志。请写 ${shown}。`);
  return { item: 'log', done: false, message, place: { path, line: 1 } };
}

const SECTIONS = {
  'last-session': { id: 'C', mark: 'lastSession', what: t('what this session did', '本次会话做了什么') },
  'next-session': { id: 'D', mark: 'nextSession', what: t('the plan for the next session', '下次会话的计划') },
} as const;

function sectionItem(item: keyof typeof SECTIONS, context: ContextFile | undefined, before: ContextMarks): WrapUpItem {
  const { id, mark, what } = SECTIONS[item];
  const section = context?.sections.find((each) => each.id === id);
  const place = at(context, section?.heading ?? section?.first);
  if (!section) {
    const message = t(
      `The context has no §${id}. Add "## §${id}", with ${what.en}.`,
      `上下文中没有 §${id}。请添加“## §${id}”，写上${what.zh}。`,
    );
    return { item, done: false, message, place };
  }
  const done = contextMarks(context)[mark] !== before[mark];
  const message = done
    ? t(`§${id} is rewritten.`, `§${id} 已更新。`)
    : t(`§${id} is unchanged. Rewrite it with ${what.en}.`, `§${id} 没有变化。请改写为${what.zh}。`);
  return { item, done, message, place };
}

function statusBarItem(context: ContextFile | undefined, before: ContextMarks): WrapUpItem {
  const item = 'status-bar';
  const [first] = context ? statusBarIn(context) : [];
  if (!first)
    return {
      item,
      done: true,
      message: t('The context has no status bar to update.', '上下文中没有需要更新的状态栏。'),
    };
  const done = contextMarks(context).statusBar !== before.statusBar;
  const message = done
    ? t('The status bar is updated.', '状态栏已更新。')
    : t('The status bar is unchanged. Update 【当前状态速查】.', '状态栏没有变化。请更新【当前状态速查】。');
  return { item, done, message, place: at(context, first) };
}

function sweepItem(context: ContextFile | undefined): WrapUpItem {
  const closed = context?.entries.filter(({ state }) => state === 'closed') ?? [];
  if (closed.length === 0)
    return { item: 'sweep', done: true, message: t('Nothing is left to sweep.', '没有待清理的条目。') };
  const ids = listOf(closed.map(({ id }) => id));
  const message = t(
    `Closed entries remain. Sweep ${ids.en} into the log.`,
    `还有已闭环的条目。请把 ${ids.zh} 清理到日志中。`,
  );
  return { item: 'sweep', done: false, message, place: at(context, closed[0]?.opener) };
}

/** Whether a done task needs an acceptance request. A rejected one does not count, unless Dev has answered it. */
function lacksRequest({ state }: Task, request: Request | undefined): boolean {
  if (state !== 'done') return false;
  return !request || (request.entry.verdict === 'rejected' && (request.isSwept || request.entry.turn !== 'cos'));
}

/** Whether an accepted task lacks its ✅. After a sweep only a 🟡 row does: CoS may have opened the row again. */
function lacksMark({ state }: Task, request: Request | undefined): boolean {
  return isAccepted(request) && (request?.isSwept ? state === 'done' : state !== 'accepted');
}

function acceptanceItem({ files, root, role }: Session): WrapUpItem {
  const item = 'acceptance';
  const dev = contextOf(files, root, 'dev');
  const tasks = contextOf(files, root, 'cos')?.inboxes.length ? tasksIn(dev) : [];
  const requests = requestsFor(tasks, files, root);
  const open = tasks.filter((task) => (role === 'dev' ? lacksRequest : lacksMark)(task, requests.get(task)));
  if (open.length === 0) {
    const message =
      role === 'dev'
        ? t('No finished task lacks its acceptance request.', '没有漏掉求验的任务。')
        : t('No accepted task lacks its ✅.', '没有漏标 ✅ 的任务。');
    return { item, done: true, message };
  }
  const { en, zh } = listOf(open.map(({ key }) => key));
  const message =
    role === 'dev'
      ? t(`Finished work has no acceptance request. Send one for ${en}.`, `有已完成的任务还没求验。请为 ${zh} 求验。`)
      : t(
          `Accepted work lacks its ✅. Mark ${en} in the progress table.`,
          `有已验收的任务还没标 ✅。请在进度表中标记 ${zh}。`,
        );
  return { item, done: false, message, place: at(dev, open[0]?.line) };
}

function findingsItem({ errors }: Session): WrapUpItem {
  const count = errors === 1 ? '1 error' : `${errors} errors`;
  const message =
    errors === 0
      ? t('The check finds no error.', '检查没有发现错误。')
      : t(`The check finds ${count}.`, `检查发现 ${errors} 个错误。`);
  return { item: 'findings', done: errors === 0, message };
}

export function wrapUpItems(session: Session): WrapUpItem[] {
  const { files, root, role, before } = session;
  const context = contextOf(files, root, role);
  return [
    logItem(session),
    sectionItem('last-session', context, before),
    sectionItem('next-session', context, before),
    statusBarItem(context, before),
    sweepItem(context),
    acceptanceItem(session),
    findingsItem(session),
  ];
}

/** The arguments of the command that settles an item, if one does. */
export function commandFor(item: WrapUpItemName, role: CsfBox): string | undefined {
  const commands: Partial<Record<WrapUpItemName, string>> = {
    sweep: 'inbox sweep',
    acceptance: role === 'dev' ? 'progress done KEY' : 'progress accept KEY --text TEXT',
    findings: 'check',
  };
  return commands[item] && `${commands[item]} --as ${role}`;
}

/** The list for a terminal or an agent, with the command that settles each open item that has one. */
export function wrapUpText(
  role: CsfBox,
  items: readonly { item: WrapUpItemName; done: boolean; message: Text | string }[],
): Text {
  const open = items.filter(({ done }) => !done).length;
  const name = nameOf(role);
  const title =
    open === 0
      ? t(`${name} has wrapped up.`, `${name} 已完成收尾。`)
      : t(
          `${name}'s wrap-up has ${open} of ${items.length} items open.`,
          `${name} 的收尾共 ${items.length} 项，还有 ${open} 项未完成。`,
        );
  return compose((say) => {
    const lines = items.flatMap(({ item, done, message }) => {
      const command = done ? undefined : commandFor(item, role);
      return [`[${done ? 'x' : ' '}] ${say(message)}`, ...(command ? [`    agent-contracts ${command}`] : [])];
    });
    return [say(title), ...lines].join('\n');
  });
}
