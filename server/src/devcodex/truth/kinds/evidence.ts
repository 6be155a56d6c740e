/** The paths in an inventory's `事实来源` and `证据引用`. */
import type { ResolvedProfile } from '../../model/resolvedProfile';
import { EVIDENCE, LIFECYCLE, SOURCE } from '../../upstream/inventoryColumns';
import type { Claim, Verdict } from '../claim';
import { saysGoneOrComing } from '../page/hedges';
import { pageAt } from '../page/page';
import { pathTokens } from '../page/pathTokens';
import { pathVerdict } from '../repository/paths';
import type { Survey } from './kind';

/** The places that the inventory's rules answer for, so that no other claim of a path is read there. */
export function inventoryCover(
  { inventoryReading }: ResolvedProfile,
  path: string,
): (line: number, offset: number) => boolean {
  const { inventory, fault } = inventoryReading ?? {};
  const { file, table } = inventory ?? fault ?? {};
  if (file?.path !== path || !table) return () => false;
  const rows = new Map(table.rows.map((row) => [row.line.index, row]));
  const broken = new Set(inventory?.brokenRows);
  return (line, offset) => {
    const row = rows.get(line);
    if (!row || !inventory || broken.has(row)) return row !== undefined;
    return (
      isPastOrPlanned(inventory.cell(row, LIFECYCLE)?.text) ||
      [SOURCE, EVIDENCE].some((header) => {
        const cell = inventory.cell(row, header);
        return cell !== undefined && cell.start <= offset && offset < cell.end;
      })
    );
  };
}

function isPastOrPlanned(lifecycle: string | undefined): boolean {
  return lifecycle === 'planned' || lifecycle === 'historical';
}

export function evidenceClaims({ profile: { files, inventorySource, inventoryReading }, repository }: Survey): Claim[] {
  const inventory = inventorySource?.isOwn ? inventoryReading?.inventory : undefined;
  const page = inventory && pageAt(files, inventory.file.path);
  if (!inventory || !page) return [];
  /** Rows give the same few files again and again. */
  const verdicts = new Map<string, Verdict | undefined>();
  const rows = inventory.features.filter((row) => !isPastOrPlanned(inventory.cell(row, LIFECYCLE)?.text));
  return rows.flatMap((row) =>
    [SOURCE, EVIDENCE].flatMap((header) => {
      const cell = inventory.cell(row, header);
      const line = page.lines.get(row.line.index);
      if (!cell || !line || /^`?unverified/i.test(cell.text)) return [];
      const text = line.text.slice(cell.start - line.start, cell.end - line.start);
      if (saysGoneOrComing(text.replace(/[\w.-]*\/[\w./-]*/g, ''))) return [];
      return pathTokens({ text, start: cell.start }).flatMap((token): Claim[] => {
        if (!verdicts.has(token.value)) verdicts.set(token.value, pathVerdict(repository, token.value));
        const verdict = verdicts.get(token.value);
        return verdict ? [{ kind: 'path', path: page.path, ...token, cell, ...verdict }] : [];
      });
    }),
  );
}
