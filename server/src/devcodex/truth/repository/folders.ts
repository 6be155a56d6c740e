/** The folders that the text around a name mentions, since the name may be written from one of them. */
import { basename, child, isInside, join } from '../../../core/paths';
import { titlesOf, type Setting } from '../page/page';
import { manifestIn } from './manifests';
import type { Repository } from './repository';

/** Where a monorepo keeps its packages. */
const CONTAINERS = ['packages', 'apps', 'services', 'libs', 'modules', 'projects', 'crates'];
const MAX_WORDS = 30;

/** The packages that a text names by their last segment. Each word is looked up, so that no folder is listed. */
export function foldersNamedIn({ files, root }: Repository, text: string): string[] {
  const words = text.match(/[\w@][\w@./-]*\w/g)?.slice(0, MAX_WORDS);
  if (root === undefined || !words) return [];
  const containers = [root, ...CONTAINERS.map((name) => child(root, name)).filter((folder) => files.kind(folder))];
  return containers
    .flatMap((container) => words.map((word) => child(container, basename(word).toLowerCase())))
    .filter((folder) => files.kind(folder) === 'directory' && manifestIn(files, folder));
}

/** People write `types/user.ts` for `src/types/user.ts`, though the root may have a `types/` too. */
export function sourceFolders({ root }: Repository): string[] {
  return root === undefined ? [] : ['src', 'lib'].map((name) => child(root, name));
}

export function foldersAround(repository: Repository, { section, leadIn }: Setting, line = ''): string[] {
  const { files, root } = repository;
  if (root === undefined) return [];
  const above = [leadIn, ...titlesOf(section)];
  const paths = [line, ...above]
    .flatMap((text) => text.match(/(?<![\w.-])[\w.-]+\/[\w./-]*/g)?.slice(0, MAX_WORDS) ?? [])
    .map((written) => join(root, written))
    .filter((path) => isInside(path, root) && files.kind(path) === 'directory');
  return [...paths, ...above.flatMap((text) => foldersNamedIn(repository, text))];
}
