/** The task brief that a row links to. */
import { unescape } from 'node:querystring';
import type { Files } from '../../core/files/files';
import { canonical, child, join, relative } from '../../core/paths';
import { foldersOf } from '../model/folders';
import { linksIn, type Link } from '../model/links';
import type { Task } from '../model/progress';
import type { Root } from '../model/root';

const MAX_SEARCH_DEPTH = 6;

/** The file that a link names, without its anchor. Undefined for a URL, or a template's blank. */
function pathIn({ target, isByName }: Link): string | undefined {
  const path = target.replace(/#.*$/, '').replaceAll('\\', '/').trim();
  if (path === '' || /^[a-z][\w+.-]+:|^\/\/|[{<*]/i.test(path)) return undefined;
  return isByName && !/\.[a-z]\w{1,3}$/i.test(path) ? `${path}.md` : path;
}

/** Searches all folders below `folder` for a file, as the wiki tools that know `[[name]]` do. */
function findByName(files: Files, folder: string, name: string, depth = 0): string | undefined {
  for (const entry of files.list(folder)) {
    const path = child(folder, entry.name);
    if (entry.kind === 'file' && path.toLowerCase().endsWith(`/${name.toLowerCase()}`)) return path;
    const isEntered = entry.kind === 'directory' && !entry.isLink && !/^\.|^node_modules$/.test(entry.name);
    const found = isEntered && depth < MAX_SEARCH_DEPTH ? findByName(files, path, name, depth + 1) : undefined;
    if (found) return found;
  }
  return undefined;
}

function fileOf(link: Link, files: Files, root: Root): string | undefined {
  const path = pathIn(link);
  if (path === undefined) return undefined;
  const { project, docs } = foldersOf(files, root);
  const found = [path, unescape(path).replace(/^[\\/]+/, '/')]
    .flatMap((each) => [root.folder, project].flatMap((base) => [join(base, each), canonical(each, base)]))
    .find((candidate) => files.kind(candidate));
  if (found !== undefined || !link.isByName) return found;
  return [...docs, root.folder].reduce<string | undefined>(
    (hit, folder) => hit ?? findByName(files, folder, path),
    undefined,
  );
}

/** The file of the row's first link, if it exists. */
export function briefFileOf({ line }: Task, files: Files, root: Root): string | undefined {
  const [link] = linksIn(line.text);
  return link && fileOf(link, files, root);
}

/** The path of the task's brief from `cwd`; if there is no such file, the link as it is written. */
export function briefOf(task: Task, files: Files, root: Root, cwd: string): string | null {
  const file = briefFileOf(task, files, root);
  return file === undefined ? (linksIn(task.line.text)[0]?.target ?? null) : relative(cwd, file);
}

export function missingBriefOf({ line }: Task, files: Files, root: Root): string | undefined {
  return linksIn(line.text).find((link) => /\.md$/i.test(pathIn(link) ?? '') && !fileOf(link, files, root))?.target;
}
