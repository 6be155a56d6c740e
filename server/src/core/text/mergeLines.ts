import { diff3Merge } from 'node-diff3';

export interface Versions<T> {
  readonly base: T;
  readonly ours: T;
  readonly theirs: T;
}

export function mapVersions<T, U>({ base, ours, theirs }: Versions<T>, change: (version: T) => U): Versions<U> {
  return { base: change(base), ours: change(ours), theirs: change(theirs) };
}

/** Merges a boolean: the value that either side changed it to, else the base's. */
export function changedFlag({ base, ours, theirs }: Versions<boolean>): boolean {
  return ours === base ? theirs : ours;
}

export function conflictLines(ours: readonly string[], theirs: readonly string[]): string[] {
  return ['<<<<<<< ours', ...ours, '=======', ...theirs, '>>>>>>> theirs'];
}

/** A plain three-way merge, with git's conflict markers. */
export function mergeLines(texts: Versions<string>): { text: string; conflicts: number } {
  // The final line break is merged by itself, so that it never ends up inside a conflict.
  const { base, ours, theirs } = mapVersions(texts, (text) => (text === '' ? [] : text.replace(/\n$/, '').split('\n')));
  const regions = diff3Merge(ours, base, theirs, { excludeFalseConflicts: true });
  const lines = regions.flatMap((region) =>
    region.conflict ? conflictLines(region.conflict.a, region.conflict.b) : region.ok,
  );
  const endsInBreak = lines.length > 0 && changedFlag(mapVersions(texts, (text) => text.endsWith('\n')));
  return {
    text: lines.join('\n') + (endsInBreak ? '\n' : ''),
    conflicts: regions.filter(({ conflict }) => conflict).length,
  };
}
