/** Where the summary in `01` and the inventory disagree on whether a feature is released. */
import type { Table } from '../../../core/markdown/tables';
import type { Line } from '../../../core/text/textFile';
import { ID, RELEASE_STATE, V1_HEADERS } from '../../upstream/inventoryColumns';
import type { MarkdownFile } from '../documents/markdown';
import { hasHeaders, isStrictTable, type Inventory } from './inventory';

type Family = 'released' | 'unreleased';

export function releaseFamily(text: string): Family | undefined {
  if (/^unverified/i.test(text)) return undefined;
  if (/\b(?:unreleased|preview)\b|未发布|候选|预览/i.test(text)) return 'unreleased';
  return /released|已发布|正式发布|\d\.\d{1,9}\.\d/i.test(text) ? 'released' : undefined;
}

/** The tables that repeat the inventory's headers. */
export function copiesIn({ tables }: MarkdownFile): Table[] {
  return tables.filter((table) => isStrictTable(table) && hasHeaders(table, V1_HEADERS));
}

export interface ReleaseConflict {
  readonly line: Line;
  readonly id: string;
  /** What the inventory says. The line says the opposite. */
  readonly family: Family;
  readonly state: string;
}

const WORD_CHARACTER = /[\w-]/;

/** Returns a function that finds ids in a line without trying each id, since there may be thousands. */
function idFinder(ids: ReadonlyMap<string, unknown>): (text: string) => Set<string> {
  const lengthsByInitial = new Map<string, Set<number>>();
  for (const id of ids.keys()) {
    lengthsByInitial.set(id.charAt(0), (lengthsByInitial.get(id.charAt(0)) ?? new Set<number>()).add(id.length));
  }
  return (text) => {
    const splitsWord = (at: number): boolean =>
      WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at));
    const found = new Set<string>();
    for (let start = 0; start < text.length; start++) {
      const lengths = lengthsByInitial.get(text.charAt(start));
      if (!lengths || splitsWord(start)) continue;
      for (const length of lengths) {
        const word = text.slice(start, start + length);
        if (!splitsWord(start + length) && ids.has(word)) found.add(word);
      }
    }
    return found;
  };
}

/** The lines of the summary that contradict a feature's release state, with at most one conflict per line. */
export function releaseConflicts(summary: MarkdownFile, { features, cell }: Inventory): ReleaseConflict[] {
  const copied = new Set(
    copiesIn(summary).flatMap(({ header, rows }) => [header, ...rows].map(({ line }) => line.index)),
  );
  const lines = summary.prose.filter(({ index, text }) => !copied.has(index) && releaseFamily(text));
  if (lines.length === 0) return [];
  const states = new Map(
    features.flatMap((row) => {
      const id = cell(row, ID)?.text;
      const state = cell(row, RELEASE_STATE)?.text ?? '';
      const family = releaseFamily(state);
      return row.isReal && id && family ? [[id, { id, state, family }] as const] : [];
    }),
  );
  const idsIn = idFinder(states);
  return lines.flatMap((line) => {
    const ofLine = releaseFamily(line.text);
    const conflict = [...idsIn(line.text)]
      .flatMap((id) => states.get(id) ?? [])
      .find(({ id, family }) => {
        // An id such as `preview-pane` says nothing about a release.
        const said = releaseFamily(id) ? releaseFamily(line.text.replaceAll(id, '')) : ofLine;
        return said !== undefined && said !== family;
      });
    return conflict ? [{ line, ...conflict }] : [];
  });
}
