/** A row of a table of packages and their versions, held against the ranges that the project declares. */
import type { Cell, Row, Table } from '../../../core/markdown/tables';
import { semver } from '../../../core/runtime/libraries';
import type { Claim } from '../claim';
import { isDisowned, isPastOrFuture } from '../page/hedges';
import { labelKey, unwrapped } from '../page/labels';
import type { Page, ProseLine } from '../page/page';
import { declarationsOf, dependencyVerdict, isProduct } from '../repository/dependencies';
import type { Repository } from '../repository/repository';
import { fittedTo } from './fact';
import type { Survey } from './kind';

const NAME_HEADER = /包|依赖|package|dependenc/;
const VERSION_HEADER = /版本|version/;
/** A version that is not the one in use. */
const OTHER_VERSION_HEADER =
  /最新|目标|旧|原|引入|升级|推荐|计划|node|latest|target|old|previous|since|from|next|wanted/;

const NPM_NAME = /^(?:@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*$/i;
const LINK = /^\[([^\]]+)\]\([^\s)]*\)$/;
/** The kind of dependency, in brackets after a name or a range. */
const NOTE =
  /[(（](?:(?:dev|peer|optional)(?:Dependenc(?:y|ies))?|(?:可选|开发|运行时)(?:依赖)?|固定|锁定|pinned)[)）]$/i;

interface Listed {
  readonly line: ProseLine;
  readonly name: string;
  readonly range: ReturnType<typeof unwrapped>;
}

export function isDependencyTable(header: Row): boolean {
  return NAME_HEADER.test(labelKey(header.cells[0]?.text ?? '')) && versionColumn(header) > 0;
}

function versionColumn({ cells }: Row): number {
  return cells
    .map(({ text }) => labelKey(text))
    .findIndex((key, index) => index > 0 && VERSION_HEADER.test(key) && !OTHER_VERSION_HEADER.test(key));
}

/** As it is written, so with `\|` for a bar. */
function contentOf({ text, start }: ProseLine, cell: Cell): ReturnType<typeof unwrapped> {
  return unwrapped({ text: text.slice(cell.start - start, cell.end - start).replace(NOTE, ''), start: cell.start });
}

function asNpmRange(written: string): string {
  return written
    .normalize('NFKC')
    .replaceAll('\\|', '|')
    .replaceAll('≥', '>=')
    .replace(/^v?([\d.]+)\+$/, '>=$1');
}

function listedIn(page: Page, { header, rows }: Table): Listed[] {
  const column = versionColumn(header);
  return rows.flatMap(({ line: { index }, cells: { 0: first, [column]: version } }) => {
    const line = page.lines.get(index);
    if (!line || !first || !version || isPastOrFuture(line)) return [];
    const name = unwrapped({ text: contentOf(line, first).text.replace(LINK, '$1'), start: 0 }).text;
    const range = contentOf(line, version);
    const isRow = NPM_NAME.test(name) && /\d/.test(range.text) && semver.validRange(asNpmRange(range.text)) !== null;
    // `Redis` is the server, and `redis` its client.
    return isRow && !(isProduct(name) && /[A-Z]/.test(name)) ? [{ line, name, range }] : [];
  });
}

/** A name that nothing declares may be a server, a runtime or one of the project's own packages. */
export function claimsToBeDeclared({ packages }: Repository, name: string, range: string): boolean {
  return (
    /^[\^~]/.test(asNpmRange(range)) &&
    !/[A-Z]|^(?:node|npm|pnpm|yarn|bun|deno|python|vscode)$/.test(name) &&
    !packages.some((each) => each.name?.text === name)
  );
}

export function dependencyTableClaims(page: Page, { repository }: Survey): Claim[] {
  const isDeclared = ({ name }: Listed): boolean => declarationsOf(repository, name.toLowerCase()).length > 0;
  return page.tables.flatMap((table) => {
    const listed = isDependencyTable(table.header) ? listedIn(page, table) : [];
    // While a manifest does not parse, nothing is known of what it declares.
    const isOfPackages = listed.length > 0 && (listed.some(isDeclared) || repository.manifest?.isSound === false);
    return (isOfPackages ? listed : [])
      .filter(
        (row) =>
          isDeclared(row) ||
          (claimsToBeDeclared(repository, row.name, row.range.text) && !isDisowned(row.line, row.range)),
      )
      .map(({ line, name, range: { text, start, end } }): Claim => {
        const subject = name.toLowerCase();
        const verdict = dependencyVerdict(repository, subject, asNpmRange(text));
        const correction = verdict.actual && fittedTo(line, verdict.actual);
        const value = text.replaceAll('\\|', '|');
        return { kind: 'dependency', path: page.path, span: { start, end }, value, subject, correction, ...verdict };
      });
  });
}
