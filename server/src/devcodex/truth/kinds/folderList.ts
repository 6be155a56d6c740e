/**
 * A table or a list whose entries begin with a path describes the project's folders as a tree does. When most of them
 * lie in the project root, one whose first folder is missing there has vanished.
 */
import type { CodeSpan } from '../../../core/markdown/inline';
import { join } from '../../../core/paths';
import { isDisowned, isExample } from '../page/hedges';
import type { Page, ProseLine } from '../page/page';
import { isPath, nameIn } from '../page/pathTokens';
import { foldersAround } from '../repository/folders';
import { isAnchored, pathVerdict, usualFolders } from '../repository/paths';
import type { Repository } from '../repository/repository';
import type { Vanished } from './kind';
import { MIN_EXISTING } from './treePlace';

/** What stands before the path in a row, or in an item that is below no other. */
const LEAD = /^(?:\||[-*+]|\d{1,9}[.)])[\s*]*$/;

interface Entry {
  readonly line: ProseLine;
  readonly span: CodeSpan;
  readonly value: string;
}

function entryOf(line: ProseLine): Entry | undefined {
  const [span] = line.spans;
  const value = span && LEAD.test(line.text.slice(0, span.outer.start - line.start)) ? nameIn(span)?.value : undefined;
  return span && value !== undefined && isPath(value) && !value.startsWith('.') ? { line, span, value } : undefined;
}

/** A blank line ends a list. */
function listsIn({ lines }: Page): Entry[][] {
  const lists: Entry[][] = [];
  let current: Entry[] | undefined;
  for (const line of lines.values()) {
    if (!lines.has(line.index - 1) || line.section !== current?.[0]?.line.section) current = undefined;
    const entry = entryOf(line);
    if (entry && !current) lists.push((current = []));
    if (entry) current?.push(entry);
  }
  return lists;
}

function vanishedIn(entries: readonly Entry[], repository: Repository, root: string): Vanished[] {
  const anchored = entries.filter(({ value }) => isAnchored(repository, value));
  if (anchored.length < MIN_EXISTING || anchored.length * 2 <= entries.length) return [];
  // `utils/` may follow `src/`, and mean `src/utils/`.
  const listed = [...new Set(anchored.map(({ value }) => join(root, value)))].slice(0, 100);
  return entries.flatMap(({ line, span, value }) => {
    if (isAnchored(repository, value) || isDisowned(line, span.outer) || isExample(line, span.outer)) return [];
    const [name = ''] = value.split('/');
    const elsewhere = (): string[] => [...listed, ...foldersAround(repository, line, line.text)];
    const verdict = pathVerdict(repository, `${name}/`, usualFolders(repository), elsewhere);
    return verdict?.status === 'stale' ? [{ from: root, name }] : [];
  });
}

export function vanishedFromLists(page: Page, repository: Repository): Vanished[] {
  const { root } = repository;
  return root === undefined ? [] : listsIn(page).flatMap((entries) => vanishedIn(entries, repository, root));
}
