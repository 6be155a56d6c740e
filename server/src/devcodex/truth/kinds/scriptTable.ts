/** A table whose first column is headed `脚本` or `Script`, and holds bare names of the project's scripts. */
import type { Table } from '../../../core/markdown/tables';
import type { Claim } from '../claim';
import { hasPlaceholder, isDisowned, isForbidden } from '../page/hedges';
import { labelKey, unwrapped } from '../page/labels';
import type { Page } from '../page/page';
import type { Repository } from '../repository/repository';
import type { Survey } from './kind';
import { scriptVerdict } from './script';

const HEADER = /^(?:npm)?(?:脚本(?:名称?)?|scripts?)$/;
/** With a dot or a capital, it is a file or a title. */
const NAME = /^[a-z][a-z\d:_-]*$/;

function claimsIn(page: Page, { rows }: Table, repository: Repository): Claim[] {
  const claims = rows.flatMap(({ line: { index }, cells: [cell] }): Claim[] => {
    const line = page.lines.get(index);
    if (!line || !cell) return [];
    const { text: value, start, end } = unwrapped(cell);
    if (!NAME.test(value) || hasPlaceholder(value) || isDisowned(line, cell) || isForbidden(line, cell)) return [];
    return [{ kind: 'script', path: page.path, span: { start, end }, value, ...scriptVerdict(repository, value) }];
  });
  // Unless most of its rows are in a package.json, the table is about scripts of another sort.
  const known = claims.filter(({ status }) => status === 'aligned').length;
  return known >= 2 && known * 2 > claims.length ? claims : [];
}

export function scriptTableClaims(page: Page, { repository }: Survey): Claim[] {
  return page.tables
    .filter(({ header }) => HEADER.test(labelKey(header.cells[0]?.text ?? '')))
    .flatMap((table) => claimsIn(page, table, repository));
}
