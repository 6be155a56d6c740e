import type { Span } from '../../core/text/textFile';
import { compareVersions } from '../upstream/releases';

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

/** `-beta.1`, or Python's `rc1` and `.post1`. A date or a second version after a hyphen is none. */
const PRERELEASE = /^(?:-(?:[a-z][a-z\d]*|\d+(?![-.]\d))(?:[.-][a-z\d]+)*|(?:\.?(?:a|b|rc|post|dev)\d+)+)(?![a-z\d])/i;

/** The first version with its prerelease part, which makes it another release. */
export function firstRelease(text: string, start = 0): WrittenVersion | undefined {
  const version = firstVersion(text, start);
  if (!version) return undefined;
  const prerelease = PRERELEASE.exec(text.slice(version.span.end - start))?.[0] ?? '';
  return {
    value: version.value + prerelease,
    span: { start: version.span.start, end: version.span.end + prerelease.length },
  };
}

/** Python writes `1.0.0b1` where people write `1.0.0-beta.1`. */
function prereleaseKey(release: string): string {
  const prerelease = release.replace(/^\d+\.\d+\.\d+/, '').toLowerCase();
  return (prerelease.match(/[a-z]+|\d+/g) ?? []).map((part) => part.replace(/^(a)lpha$|^(b)eta$/, '$1$2')).join('.');
}

export function isSameRelease(a: string, b: string): boolean {
  const numbersOf = (release: string): string => firstVersion(release)?.value ?? '';
  return compareVersions(numbersOf(a), numbersOf(b)) === 0 && prereleaseKey(a) === prereleaseKey(b);
}
