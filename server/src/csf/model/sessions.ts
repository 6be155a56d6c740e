/** A role's logs, one for each session. */
import type { Files } from '../../core/files/files';
import { basename, child } from '../../core/paths';
import type { CsfBox } from '../api';
import { foldersOf } from './folders';
import { markdownFilesIn } from './logs';
import { contextOf, isLogName, SESSION_COUNTER, type Root } from './root';
import { linesOfSections } from './syntax/contextFile';

export function isLogOf(role: CsfBox, path: string): boolean {
  const name = basename(path);
  return isLogName(name) && name.toLowerCase().startsWith(role);
}

/** The paths of a role's logs. Dev may also keep its logs in the folder of CoS. */
export function logsOf(files: Files, root: Root, role: CsfBox): string[] {
  const { logs } = foldersOf(files, root);
  return [...new Set([logs[role], logs.cos])]
    .flatMap((folder) => markdownFilesIn(files, folder))
    .filter((path) => isLogOf(role, path));
}

/** The digits of the role's newest log, such as `012`. */
export function newestLogNumber(files: Files, root: Root, role: CsfBox): string | undefined {
  return logsOf(files, root, role)
    .flatMap((path) => /^\w+-(\d{1,9})/.exec(basename(path))?.[1] ?? [])
    .sort((a, b) => Number(b) - Number(a))[0];
}

/** One above the newest log, the log that §C names, and the session counter of CSF 3.2. */
export function nextLogNumber(files: Files, root: Root, role: CsfBox): number {
  const context = contextOf(files, root, role);
  const lastSession = (context ? linesOfSections(context, 'C') : []).map(({ text }) => text).join('\n');
  const counter = files.read(child(root.folder, SESSION_COUNTER))?.text ?? '';
  const used = [
    newestLogNumber(files, root, role) ?? '0',
    ...(lastSession.match(new RegExp(`(?<=${role}log-)\\d{1,9}`, 'gi')) ?? []),
    ...(counter.match(/(?<=^- 编号[:：] *)\d{1,9}/gm) ?? []),
  ];
  return Math.max(...used.map(Number)) + 1;
}

/** Such as `devlog-013`. */
export function logName(role: CsfBox, number: number): string {
  return `${role}log-${String(number).padStart(3, '0')}`;
}
