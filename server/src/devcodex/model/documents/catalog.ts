import { query, type Files, type Query } from '../../../core/files/files';
import { firstLink, percentDecoded } from '../../../core/markdown/inline';
import type { Cell, Table } from '../../../core/markdown/tables';
import { child } from '../../../core/paths';
import type { Span } from '../../../core/text/textFile';
import { CATALOGUED_BY, DELIVERY, README, RELEASE, REQUIRED_BY, type Tier } from '../../upstream/standardFiles';
import { isProfileFileName } from '../layout/places';
import { layersOf, type Target } from '../layout/target';
import { markdownAt } from './markdown';

export interface CatalogRow {
  readonly name: string;
  readonly isRequired: boolean;
  /** `path` is the README's, and `span` is the cell that names the file. */
  readonly path: string;
  readonly span: Span;
}

/** The catalog table of one README. The index of a column that it lacks is -1. */
export interface CatalogTable {
  readonly table: Table;
  readonly columns: { readonly file: number; readonly description: number; readonly required: number };
  readonly rows: readonly CatalogRow[];
}

const OPTIONAL = /按需|可选|条件|否|n\/a|—|-/i;

function nameIn(cell: Cell): string | undefined {
  const link = firstLink(cell);
  const name = link
    ? percentDecoded(link.target).replace(/^\.\//, '')
    : cell.text
        .replace(/`|\*\*/g, '')
        .replace(/^__(.*)__$/, '$1')
        .trim();
  return isProfileFileName(name) && !/[/\\*]/.test(name) ? name : undefined;
}

export const FILE_HEADER = /^(?:文件|file)$/i;
export const DESCRIPTION_HEADER = /说明|description/i;
export const REQUIRED_HEADER = /必须|required/i;

function asCatalog(path: string, table: Table): CatalogTable[] {
  const column = (header: RegExp): number => table.header.cells.findIndex(({ text }) => header.test(text));
  const columns = {
    file: column(FILE_HEADER),
    description: column(DESCRIPTION_HEADER),
    required: column(REQUIRED_HEADER),
  };
  if (columns.file === -1 || (columns.description === -1 && columns.required === -1)) return [];
  const rows = table.rows.flatMap(({ cells }) => {
    const cell = cells[columns.file];
    const need = cells[columns.required]?.text ?? '';
    const name = cell && nameIn(cell);
    return name ? [{ name, isRequired: need !== '' && !OPTIONAL.test(need), path, span: cell }] : [];
  });
  return [{ table, columns, rows }];
}

/** A README's catalog table. Like DevCodex, it prefers one that names a profile file to one with only the headers. */
export const catalogTableAt: Query<CatalogTable | undefined> = query((files, path) => {
  const candidates = (markdownAt(files, path)?.tables ?? []).flatMap((table) => asCatalog(path, table));
  return candidates.find(({ rows }) => rows.length > 0) ?? candidates[0];
});

/** A table that lists profile files, and is no catalog because of its headers. */
export interface WouldBeCatalog {
  readonly table: Table;
  /** The column that names the files. */
  readonly fileColumn: number;
  readonly names: ReadonlySet<string>;
}

/** The table that a README probably means as its catalog. Undefined if it has a real catalog with rows. */
export const wouldBeCatalogAt: Query<WouldBeCatalog | undefined> = query((files, path) => {
  if (catalogTableAt(files, path)?.rows.length) return undefined;
  const columns = (markdownAt(files, path)?.tables ?? []).flatMap((table) =>
    table.header.cells.map((_, fileColumn) => {
      const cells = table.rows.flatMap((row) => row.cells[fileColumn] ?? []);
      return { table, fileColumn, names: new Set(cells.flatMap((cell) => nameIn(cell) ?? [])) };
    }),
  );
  return columns.filter(({ names }) => names.size > 0).sort((a, b) => b.names.size - a.names.size)[0];
});

export interface CatalogEntry {
  readonly name: string;
  /** What requires the file. It is `tier` when both the tier and the catalog do. */
  readonly requiredBy: 'tier' | 'catalog' | undefined;
  /** The file's row in a catalog. The project's row wins over the base's. */
  readonly row: CatalogRow | undefined;
}

export type Catalog = ReadonlyMap<string, CatalogEntry>;

/** The tier's files and the rows of both layers' READMEs, by name. Only the READMEs are opened. */
export function catalogOf(files: Files, target: Target, tier: Tier): Catalog {
  const rows = layersOf(target).flatMap(({ folder }) => catalogTableAt(files, child(folder, README))?.rows ?? []);
  const rowOf = new Map(rows.map((row) => [row.name, row]));
  const entry = (name: string): CatalogEntry => {
    const row = rowOf.get(name);
    const requiredBy = REQUIRED_BY[tier].includes(name) ? 'tier' : row?.isRequired ? 'catalog' : undefined;
    return { name, requiredBy, row };
  };
  return new Map([...CATALOGUED_BY[tier], ...rowOf.keys()].map((name) => [name, entry(name)]));
}

/** The required files that neither layer has. The two `05` names count as one. */
export function missingFiles(files: Files, target: Target, catalog: Catalog): CatalogEntry[] {
  const exists = (name: string): boolean =>
    layersOf(target).some(({ folder }) => (files.kind(child(folder, name)) ?? 'directory') !== 'directory');
  return [...catalog.values()].filter(({ name, requiredBy }) => {
    if (!requiredBy || (name === DELIVERY && catalog.get(RELEASE)?.requiredBy)) return false;
    return !(name === RELEASE || name === DELIVERY ? [RELEASE, DELIVERY] : [name]).some(exists);
  });
}
