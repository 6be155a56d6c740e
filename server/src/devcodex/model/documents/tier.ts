import { query, type Files, type Query } from '../../../core/files/files';
import type { Line, Span } from '../../../core/text/textFile';
import { README, STANDARD_FILES, TIERS, type Tier } from '../../upstream/standardFiles';
import type { Target } from '../layout/target';
import type { ProfileFile, ResolvedFiles } from './resolved';

/** A tier's name, with the place where it is written. */
export interface TierName<Name extends string = Tier> {
  readonly name: Name;
  readonly path: string;
  readonly span: Span;
}

/** What follows a declaration's colon, and is no tier. */
export interface UnknownTier extends TierName<string> {
  /** The tier that it spells with other dashes, widths or spaces, or without `profile-`. */
  readonly meant: Tier | undefined;
}

interface TierNames {
  readonly declared: TierName[];
  readonly bare: TierName[];
  readonly unknown: UnknownTier[];
}

export const TIER_LABEL = /Profile\s{0,9}(?:档位|tier)/i;
const UP_TO_VALUE = /^[\s*]*[:：][\s*`"“「]*/;
const DASH = String.raw`\p{Pd}_−`;
const GAP = String.raw`[${DASH}\s]{0,3}`;
/** Matches a misspelt tier. Without `profile`, the word must stand alone: "standard files are…" names no tier. */
const LOOSE_TIER = new RegExp(
  String.raw`^(?:profile${GAP}(lite|standard|closed${GAP}loop)(?![\w${DASH}])|(lite|standard|closed${GAP}loop)(?!\s*[\w${DASH}]))`,
  'iu',
);
const TIER_LIKE = new RegExp(String.raw`^profile(?:[${DASH}][a-z0-9]+){1,8}`, 'iu');
/** How much of a declaration's value is read: more than the longest tier name. */
const VALUE_LENGTH = 100;

/** The value of a declaration whose label ends at `labelEnd`, if it looks like a tier and is none. */
function unknownTierIn(path: string, { text, start }: Line, labelEnd: number): UnknownTier | undefined {
  const lead = UP_TO_VALUE.exec(text.slice(labelEnd));
  if (!lead) return undefined;
  const at = labelEnd + lead[0].length;
  const value = text.slice(at, at + VALUE_LENGTH).normalize('NFKC');
  const loose = LOOSE_TIER.exec(value);
  const name = text.slice(at, at + ((loose ?? TIER_LIKE.exec(value))?.[0].length ?? 0));
  if (name === '' || TIERS.some((tier) => tier === name.toLowerCase())) return undefined;
  const word = (loose?.[1] ?? loose?.[2])?.toLowerCase().replace(/^closed.*/, 'closed-loop');
  const meant = TIERS.find((tier) => tier === `profile-${word}`);
  return { name, meant, path, span: { start: start + at, end: start + at + name.length } };
}

function scanLine(path: string, line: Line, into: TierNames): void {
  const label = TIER_LABEL.exec(line.text);
  const labelEnd = label ? label.index + label[0].length : Infinity;
  let declared: TierName | undefined;
  for (const { 0: written, index } of line.text.matchAll(/(?<![\w-])profile(?:-[a-z0-9]+){1,8}/gi)) {
    const name = TIERS.find((tier) => tier === written.toLowerCase());
    if (!name) continue;
    const find = { name, path, span: { start: line.start + index, end: line.start + index + written.length } };
    if (name === written) into.bare.push(find);
    if (index >= labelEnd) declared ??= find;
  }
  if (declared) into.declared.push(declared);
  const unknown = label ? unknownTierIn(path, line, labelEnd) : undefined;
  // A misspelling beside the right name, as in "Profile 档位：standard (`profile-standard`)", is not reported.
  if (unknown && (!declared || unknown.meant !== declared.name)) into.unknown.push(unknown);
}

/** The tier names in a file. Those in fenced code count too, as they do for DevCodex. */
const tierNamesIn: Query<TierNames> = query((files, path) => {
  const names: TierNames = { declared: [], bare: [], unknown: [] };
  const file = files.read(path);
  if (file && /profile/i.test(file.text)) for (const line of file.lines()) scanLine(path, line, names);
  return names;
});

export interface TierReading {
  readonly tier: Tier;
  /** The tier names of the step that decided. The first gives `tier`; with none, `tier` is the default. */
  readonly finds: readonly TierName[];
  /** The first declaration in one of the target's own files. */
  readonly ownDeclaration: TierName | undefined;
  readonly unknown: readonly UnknownTier[];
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

/** A target's tier, read from every resolved standard file. */
export function tierOf(files: Files, target: Target, resolved: ResolvedFiles): TierReading {
  return readTier(files, target, standardFilesOf(resolved));
}

/** The tier that a plan goes by: DevCodex's planner opens nothing but the README. */
export function tierFromReadme(files: Files, target: Target, resolved: ResolvedFiles): Tier {
  const readme = resolved.get(README);
  return readTier(files, target, readme ? [readme] : []).tier;
}
