import { diffLines } from 'diff';
import type { TextEdit } from './edits';
import type { TextFile } from './textFile';

/** Past this many changed lines a line diff gets slow, and one edit of the whole text serves. */
const MAX_CHANGED_LINES = 2000;

/** The edits that turn the file's text into `text` (with LF line ends), and leave equal lines alone. */
export function editsTowards(file: TextFile, text: string): TextEdit[] {
  const parts = diffLines(file.text, text, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [{ start: 0, end: file.text.length, text }];
  const edits: TextEdit[] = [];
  let offset = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const open = edits.at(-1)?.end === offset ? edits.pop() : undefined;
      edits.push({ start: open?.start ?? offset, end, text: (open?.text ?? '') + (added ? value : '') });
    }
    offset = end;
  }
  return edits;
}
