/** Whether what a session read is still what the profile says. */
import { sha256 } from '../../../core/digest';
import { query, type Files } from '../../../core/files/files';
import { valueOf } from '../../../core/json/document';
import { child, compareStrings } from '../../../core/paths';
import { isRecord } from '../../../core/values';
import { jsonFileAt } from '../../model/config/configFile';
import { declaredConfig, declaredValue } from '../../model/config/declared';
import { layersOf, type Target } from '../../model/layout/target';
import { CONFIG, isMarkdownName } from '../../upstream/names';
import type { DevcodexSourceStanding } from '../api';
import { fileOfSource, partsOf } from '../sources';
import { valueDigest } from '../../model/valueDigest';
import { numberAt, objectsAt, stringAt, stringsAt, type Fields } from '../../model/fields';
import type { SessionRecord } from './hookState';
import type { Observation } from './receipt';

type Freshness = DevcodexSourceStanding['freshness'];

interface Forms {
  readonly digests: ReadonlySet<string>;
  readonly lengths: ReadonlySet<number>;
  readonly size: number | undefined;
}

/**
 * The digests and lengths of each form in which a file may have been read: the server digests its text, the hook
 * digests it trimmed, and a checkout may have changed its line ends.
 */
const formsOf = query((files, path): Forms => {
  const file = files.read(path);
  const stored = file && (file.storage.bom ? `\uFEFF${file.raw}` : file.raw);
  const texts = file && stored !== undefined ? [stored, file.raw, file.text] : [];
  const forms = [...new Set(texts.flatMap((text) => [text, text.trim()]))];
  return {
    digests: new Set(forms.map(sha256)),
    lengths: new Set(forms.map((form) => Buffer.byteLength(form))),
    size: file?.storage.encoding === 'utf-8' ? Buffer.byteLength(stored ?? '') : files.stat(path)?.size,
  };
});

/** The configuration as releases up to 1.17.11 merge it: two levels deep only. */
function mergedByTwoLevels(files: Files, target: Target): Fields {
  const merged = new Map<string, unknown>();
  for (const { folder } of layersOf(target)) {
    const object = jsonFileAt(files, child(folder, CONFIG))?.object;
    for (const [key, value] of Object.entries(object ? (valueOf(object) as Fields) : {})) {
      const below = merged.get(key);
      merged.set(key, isRecord(below) && isRecord(value) ? { ...below, ...value } : value);
    }
  }
  return Object.fromEntries(merged);
}

function configFreshness(files: Files, target: Target, digest: string): Freshness {
  const matches =
    valueDigest(declaredValue(declaredConfig(files, target))) === digest ||
    valueDigest(mergedByTwoLevels(files, target)) === digest;
  return matches ? 'fresh' : 'stale';
}

function plannedSizes({ plan }: SessionRecord, sourceId: string): number[] {
  const source = objectsAt(plan, 'selectedSources')?.find((each) => each.sourceId === sourceId);
  return (objectsAt(source, 'sourceRefs') ?? []).flatMap((ref) => numberAt(ref, 'size') ?? []);
}

/**
 * Whether a file is still as it was read. A section load digests only its sections, so a different digest proves a
 * change only together with a size.
 */
function freshnessOf(files: Files, target: Target, record: SessionRecord, seen: Observation): Freshness {
  const name = fileOfSource(seen.sourceId);
  if (name === undefined || seen.digest === undefined || record.receipt.isV1) return 'unknown';
  if (name === CONFIG) return configFreshness(files, target, seen.digest);
  if (!isMarkdownName(name)) return 'unknown';
  const [file] = partsOf(files, target, name);
  if (!file) return 'stale';
  const { digests, lengths, size } = formsOf(files, file.path);
  if (digests.has(seen.digest)) return 'fresh';
  const sizes = plannedSizes(record, seen.sourceId);
  const hasOtherSize = sizes.length > 0 && !sizes.some((each) => each === size);
  return hasOtherSize || lengths.has(seen.bytes ?? -1) ? 'stale' : 'unknown';
}

/** The sources that a plan requires. A shortened plan may not list them, and then those that were read stand in. */
function mandatorySourceIds({ plan, receipt }: SessionRecord): Iterable<string> {
  return (
    stringsAt(plan, 'mandatorySourceIds') ??
    objectsAt(plan, 'selectedSources')?.flatMap((each) =>
      each.mandatory === false ? [] : (stringAt(each, 'sourceId') ?? []),
    ) ??
    receipt.deciding.keys()
  );
}

/** The standing of each mandatory source of a record, sorted. Without a target, their freshness is unknown. */
export function standingsOf(files: Files, target: Target | undefined, record: SessionRecord): DevcodexSourceStanding[] {
  return [...new Set(mandatorySourceIds(record))].sort(compareStrings).map((sourceId) => {
    const seen = record.receipt.deciding.get(sourceId);
    if (!seen?.satisfies) return { sourceId, satisfied: false, freshness: 'unknown', evidence: 'none' };
    const freshness = target ? freshnessOf(files, target, record, seen) : 'unknown';
    return { sourceId, satisfied: true, freshness, evidence: seen.evidence };
  });
}

export function staleIdsOf(sources: readonly DevcodexSourceStanding[]): string[] {
  return sources.filter(({ freshness }) => freshness === 'stale').map(({ sourceId }) => sourceId);
}
