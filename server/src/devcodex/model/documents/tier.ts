import { query, type Files, type Query } from '../../../core/files/files';
import type { Line, Span } from '../../../core/text/textFile';
import { README, STANDARD_FILES, TIERS, type Tier } from '../../upstream/standardFiles';
import type { Target } from '../layout/target';
import type { ProfileFile, ResolvedFiles } from './resolved';

/** A tier's name where it is written. */
export interface TierName<Name extends string = Tier> {
  readonly name: Name;
  readonly path: string;
  readonly span: Span;
}

interface TierNames {
  readonly declared: TierName[];
  readonly bare: TierName[];
  /** A `profile-…` right after a declaration's colon that is no tier. */
  readonly unknown: TierName<string>[];
}

export const TIER_LABEL = /Profile\s?(?:档位|tier)/i;
const RIGHT_AFTER_LABEL = /^[\s*]*[:：][\s*`]*$/;

function scanLine(path: string, { text, start }: Line, into: TierNames): void {
  const label = TIER_LABEL.exec(text);
  const labelEnd = label ? label.index + label[0].length : Infinity;
  let isDeclared = false;
  let isFirstAfterLabel = true;
  for (const { 0: written, index } of text.matchAll(/(?<![\w-])profile(?:-[a-z0-9]+){1,8}/gi)) {
    const span = { start: start + index, end: start + index + written.length };
    const name = TIERS.find((tier) => tier === written.toLowerCase());
    if (name === written) into.bare.push({ name, path, span });
    if (index < labelEnd || isDeclared) continue;
    if (name) into.declared.push({ name, path, span });
    else if (isFirstAfterLabel && RIGHT_AFTER_LABEL.test(text.slice(labelEnd, index))) {
      into.unknown.push({ name: written, path, span });
    }
    [isDeclared, isFirstAfterLabel] = [name !== undefined, false];
  }
}

/** Fenced code counts too, as it does for DevCodex. */
const tierNamesIn: Query<TierNames> = query((files, path) => {
  const names: TierNames = { declared: [], bare: [], unknown: [] };
  const file = files.read(path);
  if (file && /profile-/i.test(file.text)) for (const line of file.lines()) scanLine(path, line, names);
  return names;
});

export interface TierReading {
  readonly tier: Tier;
  /** Everything that the deciding step found. The first is the tier; with none it is the default. */
  readonly finds: readonly TierName[];
  /** The first declaration in an own file. */
  readonly ownDeclaration: TierName | undefined;
  readonly unknown: readonly TierName<string>[];
}

export function standardFilesOf(resolved: ResolvedFiles): ProfileFile[] {
  return STANDARD_FILES.flatMap((name) => resolved.get(name) ?? []);
}

function readTier(files: Files, target: Target, sources: readonly ProfileFile[]): TierReading {
  const names = sources.map(({ path }) => tierNamesIn(files, path));
  const own = names.filter((_, index) => sources[index]?.layer.folder === target.own.folder);
  const steps = [
    own.flatMap(({ declared }) => declared),
    names.flatMap(({ declared }) => declared),
    names.flatMap(({ bare }) => bare),
  ];
  const finds = steps.find((step) => step.length > 0) ?? [];
  const unknown = names.flatMap((each) => each.unknown);
  return { tier: finds[0]?.name ?? 'profile-lite', finds, ownDeclaration: steps[0]?.[0], unknown };
}

/** Reads every resolved standard file. */
export function tierOf(files: Files, target: Target, resolved: ResolvedFiles): TierReading {
  return readTier(files, target, standardFilesOf(resolved));
}

/** For a caller that may open nothing but the README. */
export function tierFromReadme(files: Files, target: Target, resolved: ResolvedFiles): Tier {
  const readme = resolved.get(README);
  return readTier(files, target, readme ? [readme] : []).tier;
}
