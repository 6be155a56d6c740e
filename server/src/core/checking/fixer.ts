/** The one place where fixes are chosen and applied. */
import { sha256 } from '../digest';
import { Refusal } from '../errors';
import type { Files } from '../files/files';
import type { Writer } from '../files/writer';
import { t } from '../language';
import { basename } from '../paths';
import type { FileChange, Finding, Fix } from '../rules/rule';
import type { TextEdit } from '../text/edits';
import type { Span } from '../text/textFile';

/** How many passes in a row may clear nothing. It stops a fix that never clears its own finding. */
const MAX_STALLED_PASSES = 10;
/** The limit on all passes. It stops even a faulty fix that changes its finding's message each time. */
const MAX_PASSES = 10_000;

/** Counts equal findings. Positions are ignored, because a fix moves the findings after it. */
function tally(findings: readonly Finding[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { path, rule, message } of findings) {
    const key = `${path}\n${rule}\n${message.en}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/**
 * Yields the fixes of each pass, until none is left. A fix may uncover further findings, so their number need not fall:
 * a pass has made progress when it cleared some finding, and did not lead back to an earlier state.
 */
export function* passes(current: () => readonly Finding[], isPermitted: (fix: Fix) => boolean): Generator<Fix[]> {
  const states = new Set<string>();
  let before = new Map<string, number>();
  let stalled = 0;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const fixable = current().filter(({ fixes }) => fixes.some(isPermitted));
    const counts = tally(fixable);
    const state = sha256(JSON.stringify([...counts]));
    const hasCleared = [...before].some(([key, count]) => (counts.get(key) ?? 0) < count);
    stalled = pass === 0 || (hasCleared && !states.has(state)) ? 0 : stalled + 1;
    if (fixable.length === 0 || stalled === MAX_STALLED_PASSES) return;
    states.add(state);
    before = counts;
    yield chooseFixes(fixable, isPermitted);
  }
}

/** The spans of one file that the fixes chosen in this pass cover, sorted. Touching counts as overlapping. */
class TakenSpans {
  readonly #spans: Span[] = [];

  #firstEndingFrom(offset: number): number {
    let low = 0;
    let high = this.#spans.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#spans[middle]?.end ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  touches({ start, end }: Span): boolean {
    return (this.#spans[this.#firstEndingFrom(start)]?.start ?? Infinity) <= end;
  }

  add(span: Span): void {
    this.#spans.splice(this.#firstEndingFrom(span.start), 0, span);
  }
}

/** The span from a change's first edit to its last. It includes the text between, which the change may rely on. */
function extentOf(change: FileChange): Span {
  if (!('edits' in change)) return { start: 0, end: Infinity };
  return change.edits.reduce<Span>(
    (extent, edit) => ({ start: Math.min(extent.start, edit.start), end: Math.max(extent.end, edit.end) }),
    { start: Infinity, end: 0 },
  );
}

/** Picks the fixes of one pass: each finding's best permitted fix, unless that touches a fix already picked. */
function chooseFixes(findings: readonly Finding[], isPermitted: (fix: Fix) => boolean): Fix[] {
  const taken = new Map<string, TakenSpans>();
  const stacked = new Set<string>();
  const chosen: Fix[] = [];
  for (const { fixes } of findings) {
    const fix = fixes.find(isPermitted);
    if (!fix) continue;
    // A fix over several files is written by itself, so nothing else may change those files in the same pass.
    const claims = fix.changes.map((change) => ({
      path: change.path,
      span: fix.changes.length > 1 ? { start: 0, end: Infinity } : extentOf(change),
    }));
    const place = JSON.stringify(claims);
    if (fix.stacks && stacked.has(place)) {
      chosen.push(fix);
      continue;
    }
    if (claims.some(({ path, span }) => taken.get(path)?.touches(span))) continue;
    if (fix.stacks) stacked.add(place);
    for (const { path, span } of claims) {
      const spans = taken.get(path) ?? new TakenSpans();
      spans.add(span);
      taken.set(path, spans);
    }
    chosen.push(fix);
  }
  return chosen;
}

export interface Batch {
  readonly changes: readonly FileChange[];
  readonly fixes: number;
}

/** Joins the fixes of one pass so that each file is written once. */
export function batchesOf(fixes: readonly Fix[]): Batch[] {
  const batches: Batch[] = [];
  const byFile = new Map<string, (readonly TextEdit[])[]>();
  for (const { changes } of fixes) {
    const [only] = changes;
    if (changes.length !== 1 || !only || !('edits' in only)) batches.push({ changes, fixes: 1 });
    else if (byFile.has(only.path)) byFile.get(only.path)?.push(only.edits);
    else byFile.set(only.path, [only.edits]);
  }
  for (const [path, edits] of byFile) batches.push({ changes: [{ path, edits: edits.flat() }], fixes: edits.length });
  return batches;
}

export function outdated(path: string): Refusal {
  const name = basename(path);
  return new Refusal(
    'outdated',
    t(
      `${name} has changed since this edit was computed, so it was not applied.`,
      `${name} 在计算此修改之后已变化，因此未应用。`,
    ),
  );
}

/** The texts that changes were computed for, by path. */
export function basisOf(files: Files, changes: readonly FileChange[]): Map<string, string | undefined> {
  return new Map(changes.map(({ path }) => [path, files.read(path)?.text]));
}

/** Writes the changes in order. Throws `outdated` at the first file whose text differs from that in `basis`. */
export async function applyChanges(
  writer: Writer,
  changes: readonly FileChange[],
  basis: ReadonlyMap<string, string | undefined>,
): Promise<void> {
  for (const change of changes) {
    const { path } = change;
    if ('convertToUtf8' in change) await writer.convertToUtf8(path);
    else if ('create' in change) {
      if (!(await writer.create(path, change.create))) throw outdated(path);
    } else {
      await writer.edit(path, (file) => {
        if (file.text !== basis.get(path)) throw outdated(path);
        return change.edits;
      });
    }
  }
}
