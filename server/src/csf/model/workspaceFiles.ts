/** The bug tracker and Owner's inbox. */
import { query } from '../../core/files/files';
import { tables } from '../../core/markdown/tables';
import type { Line } from '../../core/text/textFile';
import { undecorated } from './syntax/decoration';
import { scanLines } from './syntax/lines';

export interface Bug {
  readonly id: string;
  readonly line: Line;
  readonly severity: string;
  /** Each further cell that is filled, with its column's title. */
  readonly fields: readonly (readonly [title: string, text: string])[];
}

export const linesAt = query(
  (files, path) => {
    const file = files.read(path);
    return file ? scanLines(file) : [];
  },
  { heavy: true },
);

export const bugsAt = query((files, path): Bug[] => {
  const lines = linesAt(files, path);
  const inert = lines.map((line) => line.inert !== undefined);
  return tables(lines, inert).flatMap(({ header, rows }) => {
    const titles = header.cells.map(({ text }) => undecorated(text));
    return rows.flatMap(({ line, cells }) => {
      const texts = cells.map(({ text }) => undecorated(text));
      const [id = ''] = texts;
      if (!/^B-\d+$/.test(id)) return [];
      const fields = texts.map((text, column) => [titles[column] ?? '', text] as const).slice(1);
      return [{ id, line, severity: texts[titles.indexOf('严重度')] ?? '', fields: fields.filter(([, text]) => text) }];
    });
  });
});

interface OwnerItem {
  readonly line: Line;
  readonly text: string;
}

/** The unindented list items that are not ticked. */
export const ownerItemsAt = query((files, path): OwnerItem[] =>
  linesAt(files, path).flatMap((line) => {
    const [marker, tick] = /^(?:[-*+]|\d{1,9}[.)])\s+(?:\[([ xX])\]\s*)?/.exec(line.text) ?? [];
    if (marker === undefined || line.inert || tick?.trim()) return [];
    const text = undecorated(line.text.slice(marker.length));
    return /[^\s*-]/.test(text) ? [{ line, text }] : [];
  }),
);
