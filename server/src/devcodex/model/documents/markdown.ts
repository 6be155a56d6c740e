import { query, type Query } from '../../../core/files/files';
import { fencedLines, markdownTooDeepAt } from '../../../core/markdown/blocks';
import { tables, type Table } from '../../../core/markdown/tables';
import type { Line, TextFile } from '../../../core/text/textFile';

export interface MarkdownFile {
  readonly file: TextFile;
  /** The lines outside fenced code. */
  readonly prose: readonly Line[];
  readonly tables: readonly Table[];
}

/** A parsed Markdown file. Undefined if it is missing, or the core reports that it cannot be checked. */
export const markdownAt: Query<MarkdownFile | undefined> = query(
  (files, path) => {
    const file = files.read(path);
    if (!file || markdownTooDeepAt(file.text) !== undefined) return undefined;
    const lines = file.lines();
    const fenced = fencedLines(lines);
    return { file, prose: lines.filter(({ index }) => !fenced[index]), tables: tables(lines, fenced) };
  },
  { heavy: true },
);
