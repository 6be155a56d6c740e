/** List items that can be ticked: Owner's items, and memos. */
import { insert, replace, type TextEdit } from '../../core/text/edits';
import { isBlank, type ScannedLine } from './syntax/lines';

export interface ListItem {
  readonly line: ScannedLine;
  readonly indent: number;
  /** Its first line, without the marker and the box. */
  readonly text: string;
  /** The indented lines below it. */
  readonly further: readonly ScannedLine[];
  readonly hasBox: boolean;
  readonly isTicked: boolean;
  /** The edit that ticks it. */
  readonly tick: TextEdit;
}

const ITEM = /^([ \t]*)((?:[-*+]|\d{1,9}[.)])\s+)(?:([[［【][\s]?([xXｘＸ✓✔√])?[\]］】])(?!\()\s*)?/;

function indentOf({ text }: ScannedLine): number {
  return text.length - text.trimStart().length;
}

export function listItems(lines: readonly ScannedLine[]): ListItem[] {
  return lines.flatMap((line, at) => {
    const [lead, spaces = '', marker = '', box, cross] = (line.inert ? undefined : ITEM.exec(line.text)) ?? [];
    if (lead === undefined) return [];
    const text = line.text.slice(lead.length).trim();
    // `* * *` is a rule, and a bare `- [ ]` a blank to fill in.
    if (!/[^\s*-]/.test(text)) return [];
    const isFurther = (next: ScannedLine | undefined): boolean =>
      next !== undefined && (isBlank(next) || indentOf(next) > spaces.length);
    let end = at + 1;
    while (isFurther(lines[end])) end++;
    const start = line.start + spaces.length + marker.length;
    return {
      line,
      indent: spaces.length,
      text,
      further: lines.slice(at + 1, end),
      hasBox: box !== undefined,
      isTicked: cross !== undefined,
      tick: box === undefined ? insert(start, '[x] ') : replace({ start, end: start + box.length }, '[x]'),
    };
  });
}
