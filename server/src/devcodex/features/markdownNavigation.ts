/** Navigation from a profile's Markdown to the files and features that it lists. */
import type { Cursor, Document, DocumentSymbol, Location } from '../../core/features';
import { contains } from '../../core/text/textFile';
import { catalogTableAt } from '../model/documents/catalog';
import { resolvedFiles } from '../model/documents/resolved';
import { anyInventoryAt } from '../model/inventory/inventory';
import { isProfileFileName } from '../model/layout/places';
import { profileOf } from '../model/resolvedProfile';
import { EVIDENCE_STATE, GROUP, ID, LIFECYCLE, UNVERIFIED } from '../upstream/inventoryColumns';
import { INVENTORY, README } from '../upstream/standardFiles';
import { markdownOf } from './subject';

export function cataloguedFileAt(cursor: Cursor): Location[] {
  const own = markdownOf(cursor);
  if (own?.name !== README) return [];
  const { files, file, target } = own;
  const line = file.lineAt(cursor.offset);
  const row = catalogTableAt(files, file.path)?.rows.find(({ span }) => contains(line, span.start));
  const found = row && resolvedFiles(files, target, isProfileFileName).get(row.name);
  return found ? [{ path: found.path }] : [];
}

/** A symbol for each feature of an inventory. Only V2 has evidence, so an older row always shows as unverified. */
export function featureSymbols(document: Document): DocumentSymbol[] {
  const own = markdownOf(document);
  if (!own) return [];
  const { files, file, target, name } = own;
  const isSource = name === INVENTORY || profileOf(files, target).inventorySource?.path === file.path;
  const inventory = isSource ? anyInventoryAt(files, file.path)?.inventory : undefined;
  if (!inventory) return [];
  const { features, schema, cell } = inventory;
  return features.flatMap((row): DocumentSymbol[] => {
    const id = cell(row, ID) ?? row.cells[0];
    const state = schema === 'v2' ? [LIFECYCLE, EVIDENCE_STATE].map((header) => cell(row, header)?.text) : [UNVERIFIED];
    const detail = [cell(row, GROUP)?.text, ...state].filter(Boolean).join(' · ');
    return id?.text ? [{ name: id.text, kind: 'object', detail, span: row.line, selection: id }] : [];
  });
}
