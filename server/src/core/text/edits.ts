import type { Span, TextFile } from './textFile';

/** Replaces a span of `TextFile.text`. Write line breaks as `\n`: they get the file's own line ends. */
export interface TextEdit extends Span {
  readonly text: string;
  /** The file that the edit was computed for. Set it where edits of several files could be mixed up. */
  readonly path?: string;
}

export function insert(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

export function replace({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}

export function remove(span: Span): TextEdit {
  return replace(span, '');
}

/** Removes the lines from `first` to `last`, both included. A file with no final line break gains none. */
export function removeLines(file: TextFile, first: number, last = first): TextEdit {
  const { start } = file.line(first);
  const { end } = file.line(last);
  return remove(end < file.text.length ? { start, end: end + 1 } : { start: Math.max(0, start - 1), end });
}

/** Appends text on a line of its own. */
export function append(file: TextFile, text: string): TextEdit {
  return insert(file.text.length, file.text === '' || file.text.endsWith('\n') ? text : `\n${text}`);
}

/** Sorts the edits and gives each the line ends of its place. Insertions at one offset keep their order. */
export function withLineEnds(file: TextFile, edits: readonly TextEdit[]): TextEdit[] {
  const breaks = file.raw === file.text ? [] : (file.raw.match(/\r\n?|\n/g) ?? []);
  let reached = 0;
  return [...edits]
    .sort((a, b) => a.start - b.start || a.end - b.end)
    .map((edit) => {
      if (!(reached <= edit.start && edit.start <= edit.end && edit.end <= file.text.length)) {
        throw new RangeError(`An edit at ${edit.start}-${edit.end} overlaps another or lies outside ${file.path}`);
      }
      reached = edit.end;
      const lineEnd = breaks[file.positionAt(edit.start).line] ?? breaks.at(-1) ?? '\n';
      return replace(edit, edit.text.replace(/\r\n?|\n/g, lineEnd));
    });
}

/** The file's new `raw` text. Everything outside the edits stays as it is, mixed line ends too. */
export function applyEdits(file: TextFile, edits: readonly TextEdit[]): string {
  const { raw } = file;
  let textOffset = 0;
  let rawOffset = 0;
  const advanceTo = (offset: number): number => {
    if (raw.length === file.text.length) return offset;
    for (; textOffset < offset; textOffset++) rawOffset += raw.startsWith('\r\n', rawOffset) ? 2 : 1;
    return rawOffset;
  };
  let result = '';
  let copied = 0;
  for (const edit of withLineEnds(file, edits)) {
    result += raw.slice(copied, advanceTo(edit.start)) + edit.text;
    copied = advanceTo(edit.end);
  }
  return result + raw.slice(copied);
}
