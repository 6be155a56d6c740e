/** The lines as they are compared: without blank lines, trailing spaces, line ends and byte-order mark. */
import type { Line } from '../../../core/text/textFile';
import { setHold } from './editing';
import type { Entry } from './entry';
import { isBlank, type ScannedLine } from './lines';
import { isOnlyMarks } from './marks';

export function comparable(lines: readonly Pick<Line, 'text'>[]): string[] {
  return lines.filter((line) => !isBlank(line)).map(({ text }) => text.trimEnd());
}

export function isSameText(a: readonly Pick<Line, 'text'>[], b: readonly Pick<Line, 'text'>[]): boolean {
  return comparable(a).join('\n') === comparable(b).join('\n');
}

/** An entry's lines without stubs, and with `hold-` only if `isHeld`. Neither changes what the entry says. */
export function substanceOf(entry: Entry, isHeld = false): ScannedLine[] {
  const stubs = new Set(entry.stubs);
  const edit = setHold(entry, isHeld);
  return entry.lines
    .filter((line) => !stubs.has(line) && line.sentinel?.kind !== 'counter')
    .map((line) => {
      if (!edit || line !== entry.headerLine) return line;
      const before = line.text.slice(0, edit.start - line.start);
      const after = line.text.slice(edit.end - line.start);
      return { ...line, text: before + edit.text + after };
    });
}

/** Whether a line is an older one with a mark added at its end. */
export function gainedMark(later: string, earlier: string): boolean {
  return later.startsWith(earlier) && isOnlyMarks(later.slice(earlier.length));
}

/** Whether the lines of `earlier` begin those of `later`. The last of them may have gained a mark. */
export function extendsEntry(later: Entry, earlier: Entry): boolean {
  const lines = comparable(substanceOf(later));
  return comparable(substanceOf(earlier)).every(
    (old, index, all) => lines[index] === old || (index === all.length - 1 && gainedMark(lines[index] ?? '', old)),
  );
}
