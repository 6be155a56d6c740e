/** Which folder of the project a directory tree shows, if it shows one at all. */
import { join } from '../../../core/paths';
import { HOME } from '../../upstream/names';
import { saysExample } from '../page/hedges';
import { namesOtherPlace } from '../page/owners';
import type { Fence } from '../page/page';
import type { DrawnTree, TreeEntry } from '../page/trees';
import { foldersAround, foldersNamedIn } from '../repository/folders';
import { pathVerdict, usualFolders } from '../repository/paths';
import type { Repository } from '../repository/repository';

/** With fewer of its top-level entries in the project, a tree is a sketch, or another project's. */
export const MIN_EXISTING = 2;
/** Under a name that is not this project's, it takes half of the entries or this many: all projects have a `src/`. */
const MIN_EXISTING_UNDER_OTHER_NAME = 3;

/** No base at all, a dot, or a path from the top of somebody's disk. */
const ROOT_BASE = /^(?:$|\.[/\\]?(?:\s|$)|[A-Za-z]:[/\\]|~?\/)/;
const SAMPLE_BASE =
  /^[<[{]?(?:(?:my|your|user|target|new)[-_ ]?(?:app|project|[a-z]+\/)|example|sample|demo|示例|用户项目|你的|目标项目)/i;
/** Words above a tree that shows what the product makes. */
const MADE = /(?:安装|初始化|生成|构建|打包|解压)(?:之?后|出)|脚手架|\bscaffold/i;
/** `<novel>/` stands for any number of folders, and `<repo-root>/` for this one. */
const ANY_FOLDER = /^[<[{](?!.*(?:root|repo|project|workspace|根|项目|仓库))/i;
/** A base that can only be a folder within a project. */
const INNER_FOLDER = /^(?:\.\w|(?:src|lib|dist|tests?|docs)(?:\/|$))/;

/** Whether the text above a block says that it is not about this project's files. */
export function isSample({ leadIn, section }: Fence): boolean {
  return [leadIn, section.title].some((words) => saysExample(words) || MADE.test(words) || namesOtherPlace(words));
}

/** `.devcodex` does not count: it is wherever a profile is. */
export function existingIn({ files }: Repository, entries: readonly TreeEntry[], folder: string): number {
  const names = entries.flatMap((entry) => entry.names).filter(({ value }) => !value.startsWith(HOME));
  return names.filter(({ value }) => files.kind(join(folder, value))).length;
}

/** The folders that a base may name: by their path, after the project's own name, or as a package of a monorepo. */
function foldersNamed(repository: Repository, root: string, name: string, around: readonly string[]): string[] {
  const [first = '', ...rest] = name.split('/');
  const folders = [
    ...[...usualFolders(repository), ...around].map((folder) => join(folder, name)),
    ...(repository.isNamed(first) ? [join(root, ...rest)] : []),
    ...foldersNamedIn(repository, name),
  ];
  return folders.filter((folder) => repository.files.kind(folder) === 'directory');
}

/** The folder in which most of a tree's top-level entries exist, if enough do. */
export function placeOfTree(
  repository: Repository,
  fence: Fence,
  tree: DrawnTree,
  isFirst: boolean,
): string | undefined {
  const { files, root } = repository;
  const { heading = '', base } = tree;
  if (root === undefined || base.children.length === 0) return undefined;
  const name = base.names[0]?.value;
  const around = foldersAround(repository, fence);
  const named = name === undefined ? [] : foldersNamed(repository, root, name, around);
  const isInner =
    name !== undefined && (INNER_FOLDER.test(name) || files.kind(join(root, name.split('/', 1)[0] ?? '')));
  const mayBeRoot = isFirst && !isInner && !SAMPLE_BASE.test(heading) && !ANY_FOLDER.test(heading) && !isSample(fence);
  const candidates = named.length === 0 && mayBeRoot ? [...around, root] : named;
  const counts = candidates.map((folder) => existingIn(repository, base.children, folder));
  const most = Math.max(0, ...counts);
  const folder = most >= MIN_EXISTING ? candidates[counts.indexOf(most)] : undefined;
  if (folder === undefined || named.length > 0 || ROOT_BASE.test(heading)) return folder;
  const missing = base.children
    .flatMap(({ names }) => names)
    .filter(({ value }) => pathVerdict(repository, value, [folder])?.status === 'stale').length;
  // A base that is no name, such as a caption, takes more proof than a name does.
  const needed = name === undefined ? missing + 1 : Math.min(missing, MIN_EXISTING_UNDER_OTHER_NAME);
  return most >= needed ? folder : undefined;
}
