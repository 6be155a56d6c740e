import type { Span } from '../../core/text/textFile';

export interface WrittenVersion {
  /** `X.Y.Z`, with no `v` before it and no label after it. */
  readonly value: string;
  readonly span: Span;
}

/** The first version in a text that begins at `start` in its file. */
export function firstVersion(text: string, start = 0): WrittenVersion | undefined {
  const match = /(?<!\d)\d{1,15}\.\d{1,15}\.\d{1,15}/.exec(text);
  if (!match) return undefined;
  return { value: match[0], span: { start: start + match.index, end: start + match.index + match[0].length } };
}

export function compareVersions(a: string, b: string): number {
  const others = b.split('.').map(Number);
  return (
    a
      .split('.')
      .map((part, index) => Number(part) - (others[index] ?? 0))
      .find((difference) => difference !== 0) ?? 0
  );
}
