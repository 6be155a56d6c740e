/** A feature inventory as DevCodex reads it, which is stricter about tables than Markdown is. */
import { query, type Files, type Query } from '../../../core/files/files';
import { tables, type Cell, type Row, type Table } from '../../../core/markdown/tables';
import type { Line, TextFile } from '../../../core/text/textFile';
import { ID, LEGACY_HEADERS, V1_HEADERS, V1_SCHEMA, V2_HEADERS, V2_SCHEMA } from '../../upstream/inventoryColumns';
import { markdownAt, type MarkdownFile } from '../documents/markdown';

export interface Feature extends Row {
  /** The row is complete, and is no placeholder. */
  readonly isReal: boolean;
}

export interface Inventory {
  readonly file: TextFile;
  readonly schema: 'v2' | 'v1' | 'legacy';
  readonly table: Table;
  readonly features: readonly Feature[];
  /** Rows at which DevCodex stops reading. */
  readonly brokenRows: readonly Row[];
  /** A row's cell under a header. Undefined for a column that the table lacks. */
  cell(row: Row, header: string): Cell | undefined;
}

/** Why a source has no inventory. */
export interface InventoryFault {
  readonly file: TextFile;
  readonly reason: 'no-table' | 'loose-table' | 'headers' | 'no-real-row';
  /** The would-be inventory, or else the first table. */
  readonly table: Table | undefined;
  /** Where to report: the header of `table` if DevCodex sees it, else of the first table that it sees, else line 1. */
  readonly anchor: Line;
  readonly missingHeaders: readonly string[];
}

export type InventoryReading =
  | { readonly inventory: Inventory; readonly fault?: undefined }
  | { readonly inventory?: undefined; readonly fault: InventoryFault };

const PLACEHOLDER = /^(?:待补充|待维护者补充|todo|tbd)$/i;

export function isBarred({ text }: Line): boolean {
  return text.trimStart().startsWith('|') && text.trimEnd().endsWith('|');
}

export function isStrictTable({ header, divider }: Table): boolean {
  const isRuled =
    divider.cells.length === header.cells.length && divider.cells.every(({ text }) => text.includes('---'));
  return isRuled && isBarred(header.line) && isBarred(divider.line);
}

export function headersLacking({ header }: Table, wanted: readonly string[]): string[] {
  return wanted.filter((name) => !header.cells.some(({ text }) => text === name));
}

export function hasHeaders(table: Table, wanted: readonly string[]): boolean {
  return headersLacking(table, wanted).length === 0;
}

function isLegacy({ header }: Table): boolean {
  return LEGACY_HEADERS.every((names) =>
    header.cells.some(({ text }) => names.some((name) => name === text.toLowerCase())),
  );
}

/** Splits a table's rows into sound and broken ones. Prose with a bar directly below the table is neither. */
export function rowsOf({ header, rows }: Table): { sound: Row[]; broken: Row[] } {
  const fits = (row: Row): boolean => row.cells.length === header.cells.length;
  const end = rows.findIndex((row) => !row.line.text.trimStart().startsWith('|') && !fits(row));
  const all = end === -1 ? rows : rows.slice(0, end);
  const isSound = (row: Row): boolean => fits(row) && isBarred(row.line);
  return { sound: all.filter(isSound), broken: all.filter((row) => !isSound(row)) };
}

function inventoryOf(file: TextFile, table: Table, schema: Inventory['schema']): Inventory {
  const columns = new Map(table.header.cells.map(({ text }, index) => [text, index] as const).reverse());
  const cell = ({ cells }: Row, header: string): Cell | undefined => cells[columns.get(header) ?? -1];
  const isReal = (row: Row): boolean =>
    schema === 'legacy'
      ? row.cells.every(({ text }) => text !== '' && !PLACEHOLDER.test(text))
      : V1_HEADERS.every((header) => cell(row, header)?.text) && !PLACEHOLDER.test(cell(row, ID)?.text ?? '');
  const { sound, broken } = rowsOf(table);
  return {
    file,
    schema,
    table,
    cell,
    features: sound.map((row) => ({ ...row, isReal: isReal(row) })),
    brokenRows: broken,
  };
}

function bestOf(list: readonly Table[]): Table | undefined {
  return (
    list.find((each) => hasHeaders(each, V2_HEADERS)) ??
    list.find((each) => hasHeaders(each, V1_HEADERS)) ??
    list.find(isLegacy)
  );
}

/**
 * The table most likely to be the inventory. DevCodex reads fenced tables too, but those are more often examples, so
 * one is taken only when no unfenced table has an inventory's headers.
 */
function likeliestTable({ file, tables: unfenced }: MarkdownFile): Table | undefined {
  return (
    bestOf(unfenced.filter(isStrictTable)) ??
    bestOf(unfenced) ??
    bestOf(tables(file.lines())) ??
    unfenced.find(isStrictTable) ??
    unfenced[0]
  );
}

function read(files: Files, path: string, allowsLegacy: boolean): InventoryReading | undefined {
  const markdown = markdownAt(files, path);
  if (!markdown) return undefined;
  const { file } = markdown;
  const needsV2 = file.text.includes(V2_SCHEMA);
  const takesLegacy = allowsLegacy && !needsV2 && !file.text.includes(V1_SCHEMA);
  const table = likeliestTable(markdown);
  const wanted = needsV2 ? V2_HEADERS : V1_HEADERS;
  const missingHeaders = table ? headersLacking(table, wanted) : wanted;
  const seen = table && [table, ...markdown.tables].find(isStrictTable);
  const anchor = seen?.header.line ?? file.line(0);
  const failure = (reason: InventoryFault['reason']): InventoryReading => ({
    fault: { file, reason, table, anchor, missingHeaders },
  });
  if (!table) return failure('no-table');
  if (!isStrictTable(table)) return failure('loose-table');
  if (missingHeaders.length > 0 && !(takesLegacy && isLegacy(table))) return failure('headers');
  const inventory = inventoryOf(
    file,
    table,
    missingHeaders.length > 0 ? 'legacy' : hasHeaders(table, V2_HEADERS) ? 'v2' : 'v1',
  );
  return inventory.features.some(({ isReal }) => isReal) ? { inventory } : failure('no-real-row');
}

/** Reads an inventory for `profile-standard`, which also takes a legacy table. Undefined if the file is unreadable. */
export const anyInventoryAt: Query<InventoryReading | undefined> = query((files, path) => read(files, path, true), {
  heavy: true,
});

/** Reads an inventory for `profile-closed-loop`, which takes only V1 and V2 tables. */
export const versionedInventoryAt: Query<InventoryReading | undefined> = query(
  (files, path) => read(files, path, false),
  { heavy: true },
);
