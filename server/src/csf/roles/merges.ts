/** Whoever finishes a merge commits both sides' work, and is the author of neither. */
import type { TextFile } from '../../core/text/textFile';
import type { Changes } from '../git/changes';
import { comparable } from '../model/syntax/comparison';
import { isNumbered, readSentinel } from '../model/syntax/sentinels';

const CONFLICT_MARKER = /^([<|=>])\1{6}(?: |$)/;

/** A merge itself writes conflict markers, renumbers entries and moves the counter, so those lines do not count. */
function wordedLines(file: TextFile | undefined): Set<string> {
  const lines = file?.lines() ?? [];
  return new Set(
    comparable(lines.filter((line) => !isNumbered(readSentinel(line)) && !CONFLICT_MARKER.test(line.text))),
  );
}

/** Whether a file has only lines that some side has, and every line on which the sides agree. */
export function isOnlyMerged({ before, incoming, after }: Changes, path: string): boolean {
  if (incoming.length === 0) return false;
  const sides = [before, ...incoming.map((side) => side.before)];
  const merged = after.files.read(path);
  if (!merged) {
    // The file is deleted, or is not text.
    const bytes = after.files.bytes(path);
    const exists = after.files.kind(path) !== undefined;
    return sides.some((side) => (exists ? bytes && side.files.bytes(path)?.equals(bytes) : !side.has(path)));
  }
  if (!sides.some((side) => side.has(path))) return false;
  const result = wordedLines(merged);
  const versions = sides.map(({ files }) => wordedLines(files.read(path)));
  const offered = new Set(versions.flatMap((lines) => [...lines]));
  const agreed = [...offered].filter((line) => versions.every((lines) => lines.has(line)));
  return [...result].every((line) => offered.has(line)) && agreed.every((line) => result.has(line));
}
