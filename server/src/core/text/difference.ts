import { diffLines } from 'diff';
import type { TextEdit } from './edits';
import type { TextFile } from './textFile';

/** Past this many changed lines a line diff gets slow, and the whole text counts as one changed block. */
const MAX_CHANGED_LINES = 2000;

function changedBlocks(before: string, after: string): TextEdit[] {
  const parts = diffLines(before, after, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [{ start: 0, end: before.length, text: after }];
  const blocks: TextEdit[] = [];
  let offset = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const open = blocks.at(-1)?.end === offset ? blocks.pop() : undefined;
      blocks.push({ start: open?.start ?? offset, end, text: (open?.text ?? '') + (added ? value : '') });
    }
    offset = end;
  }
  return blocks;
}

/** Splits a changed block into an edit per line, so that each keeps its line end. Surplus lines form one last edit. */
function byLine(before: string, block: TextEdit): TextEdit[] {
  const oldLines = before.slice(block.start, block.end).split('\n');
  const newLines = block.text.split('\n');
  const paired = Math.min(oldLines.length, newLines.length) - 1;
  const edits: TextEdit[] = [];
  let start = block.start;
  oldLines.slice(0, paired).forEach((line, index) => {
    edits.push({ start, end: start + line.length, text: newLines[index] ?? '' });
    start += line.length + 1;
  });
  edits.push({ start, end: block.end, text: newLines.slice(paired).join('\n') });
  return edits.filter(({ start, end, text }) => before.slice(start, end) !== text);
}

/** The edits that turn the file's text into `text` (with LF line ends), and leave equal lines alone. */
export function editsTowards(file: TextFile, text: string): TextEdit[] {
  return changedBlocks(file.text, text).flatMap((block) => byLine(file.text, block));
}
