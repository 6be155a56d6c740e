/** The files beside the contexts, and the rows of the bug tracker. */
import { query } from '../../core/files/files';
import { headingOf } from '../../core/markdown/blocks';
import { tables } from '../../core/markdown/tables';
import type { Line } from '../../core/text/textFile';
import { undecorated } from './syntax/decoration';
import { scanLines } from './syntax/lines';

export interface Bug {
  readonly id: string;
  readonly line: Line;
  readonly title: string;
  readonly severity: string;
  /** Judged by the bug's cell under 状态; with none, by the heading above its table. */
  readonly isOpen: boolean;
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

const SETTLED = /已修|已关|已解决|已验|不修|✅|(?<!not |un)(?:closed|fixed|resolved)|won.?t ?fix|by design/i;

export const bugsAt = query((files, path): Bug[] => {
  const lines = linesAt(files, path);
  const inert = lines.map((line) => line.inert !== undefined);
  return tables(lines, inert).flatMap(({ header, rows }) => {
    const titles = header.cells.map(({ text }) => undecorated(text));
    const heading = lines.findLast((line) => line.index < header.line.index && !line.inert && headingOf(line.text));
    return rows.flatMap(({ line, cells }) => {
      const texts = cells.map(({ text }) => undecorated(text));
      const [id = ''] = texts;
      if (!/^B-\d+$/.test(id)) return [];
      const fields = texts.map((text, column) => [titles[column] ?? '', text] as const).slice(1);
      const under = (title: RegExp): string | undefined => texts[titles.findIndex((each) => title.test(each))];
      return {
        id,
        line,
        title: under(/标题|描述|现象|title/i) ?? texts[1] ?? '',
        severity: under(/^严重度$/) ?? '',
        isOpen: !SETTLED.test(under(/状态|status/i) ?? heading?.text ?? ''),
        fields: fields.filter(([, text]) => text),
      };
    });
  });
});
