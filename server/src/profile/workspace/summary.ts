/** The few facts about a profile that other files need. They stay in memory when its syntax tree does not. */
import { query, type Files } from '../../core/files/files';
import { basename } from '../../core/paths';
import { RecentValues } from '../../core/runtime/recentValues';
import type { Span } from '../../core/text/textFile';
import { profileAt, type Profile } from '../model/profile';
import { isHostModule } from '../model/syntax/modules';
import { nonBlankStringOf, stringOf, valueAt } from '../model/values';
import { NEWEST_STYLE, type Style } from '../upstream/generations';
import { isCompiled, isProfileName, placeOf, rootOf, stemOf, type ProfileSource } from './roots';

/** `broken`: it cannot be read or does not parse. `older`: it was written for an earlier host. */
export type Condition = 'sound' | 'broken' | 'older';

export interface ProfileSummary {
  readonly path: string;
  readonly source: ProfileSource;
  /** The manifest's key, or the file's stem when the key does not resolve. */
  readonly key: string;
  /** The span of the `key` property, or `call` when a helper holds it. Undefined when the key does not resolve. */
  readonly keySpan: Span | undefined;
  /** The manifest's name, or the key when the name does not resolve. */
  readonly name: string;
  readonly description: string | undefined;
  readonly creationMode: 'public' | 'system_only';
  readonly style: Style;
  /** The span of the definition: the name `defineAgentProfile`, the bare object's brace, or else the first line. */
  readonly call: Span;
  readonly condition: Condition;
  readonly tooDeepAt: number | undefined;
  readonly importsHost: boolean;
  /** The files that it imports, directly or not, and that the checker follows. */
  readonly helpers: readonly string[];
}

export function conditionOf(profile: Profile | undefined): Condition {
  if (!profile?.isSound) return 'broken';
  return profile.member('inputSchema') && profile.lacks('initialSchema') ? 'older' : 'sound';
}

function summarize(files: Files, path: string): Omit<ProfileSummary, 'source'> {
  const profile = profileAt(files, path);
  const property = profile?.manifest('key');
  const written = profile?.key;
  const keySpan = property && profile?.holds(property.node) ? profile.headSpan(property.node) : profile?.call;
  const key = written ?? stemOf(path);
  const creation = stringOf(valueAt(profile?.definition, 'capabilities', 'creation'));
  return {
    path,
    key,
    keySpan: written === undefined ? undefined : keySpan,
    name: nonBlankStringOf(profile?.manifest('name')?.value) ?? key,
    description: stringOf(profile?.manifest('description')?.value),
    creationMode: creation === 'system_only' ? creation : 'public',
    style: profile?.style ?? NEWEST_STYLE,
    call: profile?.call ?? { start: 0, end: 0 },
    condition: conditionOf(profile),
    tooDeepAt: profile?.tooDeepAt,
    importsHost: profile?.imports.some(({ specifier }) => isHostModule(specifier.text)) ?? false,
    helpers: profile?.helpers.all.map((helper) => helper.path) ?? [],
  };
}

/** Summaries kept across operations, each of which would otherwise parse every profile to find one by its key. */
const summarized = new RecentValues<{ text: string | undefined; facts: ReturnType<typeof summarize> }>(64);

/** A summary without the key, name and description, so that a hook may store it. */
export interface ProfileOutline extends Omit<ProfileSummary, 'source' | 'key' | 'name' | 'description'> {
  readonly isKeyItsStem: boolean;
}

const lentOutlines = new WeakMap<Files, ReadonlyMap<string, ProfileOutline>>();

export function outlineOf(files: Files, path: string): ProfileOutline {
  const { source, key, name, description, ...rest } = summaryOf(files, path);
  return { ...rest, isKeyItsStem: key === stemOf(path) };
}

/** Lets `summaryOf` use stored outlines of unchanged profiles, and parse one only for its key, name or description. */
export function lendOutlines(files: Files, outlines: ReadonlyMap<string, ProfileOutline>): void {
  lentOutlines.set(files, outlines);
}

function fromOutline(files: Files, { isKeyItsStem, ...facts }: ProfileOutline): ProfileSummary {
  const { path } = facts;
  return {
    ...facts,
    source: placeOf(files, path).source,
    key: isKeyItsStem ? stemOf(path) : summarize(files, path).key,
    get name() {
      return summarize(files, path).name;
    },
    get description() {
      return summarize(files, path).description;
    },
  };
}

export const summaryOf = query((files, path): ProfileSummary => {
  const outline = lentOutlines.get(files)?.get(path);
  if (outline) return fromOutline(files, outline);
  const text = files.read(path)?.text;
  const earlier = summarized.get(path);
  const facts = earlier && earlier.text === text ? earlier.facts : summarize(files, path);
  // A file that may import helpers is not cached, since its facts depend on more than its own text.
  if (!/["'`]\.\.?["'`/\\]/.test(text ?? '')) summarized.set(path, { text, facts });
  return { ...facts, source: placeOf(files, path).source };
});

/** A file with our ending is a profile when it lies under a root or imports from the host. A React page does neither. */
export function isProfileFile(files: Files, path: string): boolean {
  if (!isProfileName(basename(path)) || isCompiled(path)) return false;
  if (rootOf(path) !== undefined) return true;
  const text = files.read(path)?.text ?? '';
  if (!text.includes('nbook/')) return false;
  // The parser may lose an import in a text that is half typed, and the file should not stop being ours for that.
  const { importsHost, condition } = summaryOf(files, path);
  return importsHost || (condition === 'broken' && /\b(?:from|import) ?["']nbook\//.test(text));
}
