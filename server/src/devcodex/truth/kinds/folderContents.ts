/**
 * A table or a list of what one folder holds, under a heading or a line that names the folder. Its entries are written
 * from there, as a tree's are. A bare name may lie deeper, so it is stale only when the folders below lack it too.
 */
import { join } from '../../../core/paths';
import type { Claim } from '../claim';
import { isDisowned, isExample, isForbidden, isOutput } from '../page/hedges';
import { listsIn, type ListEntry } from '../page/lists';
import { isElsewhere } from '../page/owners';
import type { Page } from '../page/page';
import { isPath } from '../page/pathTokens';
import { foldersAround } from '../repository/folders';
import { packageFolders } from '../repository/packages';
import { isAnchored, pathVerdict, usualFolders } from '../repository/paths';
import type { Survey } from './kind';
import { vanishedFrom } from './pathSpan';
import { MIN_EXISTING } from './treePlace';

const HEDGES = [isDisowned, isExample, isForbidden, isOutput, isElsewhere];

/** `a.ts` is a file where another entry ends in `.ts` and exists. `res.json` among them may be a method. */
function shapeOf(name: string): string | undefined {
  return name.endsWith('/') ? '/' : /(?<=[^/])\.[a-z]\w*$/i.exec(name)?.[0];
}

function claimsIn(page: Page, list: readonly ListEntry[], survey: Survey): Claim[] {
  const { repository } = survey;
  const { files, root } = repository;
  // What begins at the project root is a claim by itself.
  const entries = list.filter(
    ({ token: { value } }) =>
      shapeOf(value) && !(isPath(value) && isAnchored(repository, value)) && vanishedFrom(survey, value) === undefined,
  );
  const [first] = entries;
  if (!first || entries.length <= MIN_EXISTING) return [];
  const presentIn = (folder: string): ListEntry[] =>
    entries.filter(({ token }) => files.kind(join(folder, token.value)));
  const around = foldersAround(repository, first.line).filter((folder) => folder !== root);
  const from = around.find((folder) => presentIn(folder).length >= MIN_EXISTING);
  if (from === undefined) return [];
  const shapes = new Set(presentIn(from).map(({ token }) => shapeOf(token.value)));
  const elsewhere = (): string[] => [...around, ...usualFolders(repository), ...packageFolders(files, from)];
  return entries.flatMap(({ line, span, token }): Claim[] => {
    const verdict = shapes.has(shapeOf(token.value)) && pathVerdict(repository, token.value, [from], elsewhere);
    if (!verdict || (verdict.status === 'stale' && HEDGES.some((hedge) => hedge(line, span.outer)))) return [];
    return [{ kind: 'path', path: page.path, ...token, from, form: 'tree-entry', ...verdict }];
  });
}

export function folderContentClaims(page: Page, survey: Survey): Claim[] {
  return listsIn(page).flatMap((list) => claimsIn(page, list, survey));
}
