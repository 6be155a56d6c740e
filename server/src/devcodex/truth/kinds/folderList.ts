/**
 * A table or a list whose entries begin with a path describes the project's folders as a tree does. When most of them
 * lie in the project root, one whose first folder is missing there has vanished.
 */
import { join } from '../../../core/paths';
import { isDisowned, isExample } from '../page/hedges';
import { listsIn, type ListEntry } from '../page/lists';
import { isElsewhere } from '../page/owners';
import type { Page } from '../page/page';
import { isPath } from '../page/pathTokens';
import { foldersAround, sourceFolders } from '../repository/folders';
import { isAnchored, pathVerdict, usualFolders } from '../repository/paths';
import type { Repository } from '../repository/repository';
import type { Vanished } from './kind';
import { MIN_EXISTING } from './treePlace';

function vanishedIn(list: readonly ListEntry[], repository: Repository, root: string): Vanished[] {
  const entries = list.filter(({ token: { value } }) => isPath(value) && !value.startsWith('.'));
  const anchored = entries.filter(({ token }) => isAnchored(repository, token.value));
  if (anchored.length < MIN_EXISTING || anchored.length * 2 <= entries.length) return [];
  // `utils/` may follow `src/`, and mean `src/utils/`.
  const listed = [...new Set(anchored.map(({ token }) => join(root, token.value)))].slice(0, 100);
  return entries.flatMap(({ line, span, token: { value } }) => {
    if (isAnchored(repository, value) || [isDisowned, isExample, isElsewhere].some((hedge) => hedge(line, span.outer)))
      return [];
    const [name = ''] = value.split('/');
    const elsewhere = (): string[] => [
      ...listed,
      ...sourceFolders(repository),
      ...foldersAround(repository, line, line.text),
    ];
    const verdict = pathVerdict(repository, `${name}/`, usualFolders(repository), elsewhere);
    return verdict?.status === 'stale' ? [{ from: root, name }] : [];
  });
}

export function vanishedFromLists(page: Page, repository: Repository): Vanished[] {
  const { root } = repository;
  return root === undefined ? [] : listsIn(page).flatMap((entries) => vanishedIn(entries, repository, root));
}
