import { structuredPatch, type StructuredPatchHunk } from 'diff';

/** Past this many changed lines a diff gets slow, so the whole text is shown as changed. */
const MAX_CHANGED_LINES = 4000;
const CONTEXT_LINES = 2;

interface Side {
  readonly name: string;
  readonly text: string;
}

function wholeHunk(before: string, after: string): StructuredPatchHunk {
  const removed = before.split('\n');
  const added = after.split('\n');
  const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines };
}

function ended(text: string): string {
  return text === '' ? '' : `${text}\n`;
}

/** A diff for people to read. Empty when the texts are equal. */
export function unifiedDiff(before: Side, after: Side): string {
  if (before.text === after.text) return '';
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_CHANGED_LINES };
  const patch = structuredPatch('', '', ended(before.text), ended(after.text), undefined, undefined, options);
  const hunks = (patch?.hunks ?? [wholeHunk(before.text, after.text)]).flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return [`--- ${before.name}`, `+++ ${after.name}`, ...hunks].join('\n');
}
