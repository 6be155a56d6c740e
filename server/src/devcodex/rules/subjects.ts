/** What the rules look at. */
import type { Files } from '../../core/files/files';
import { spanOf, type JsonNode, type JsonProperty } from '../../core/json/document';
import { compareStrings } from '../../core/paths';
import type { Span, TextFile } from '../../core/text/textFile';
import { jsonFileAt, type JsonFile } from '../model/config/configFile';
import type { ConfigFault, FaultKind } from '../model/config/faults';
import { filesIn } from '../model/documents/resolved';
import { isProfileFileName, type ProfileFolder } from '../model/layout/places';
import type { Target } from '../model/layout/target';
import type { ProfileReceiptFault } from '../model/profileReceipt';
import type { ResolvedProfile } from '../model/resolvedProfile';
import type { Claim } from '../truth/claim';
import { CONFIG, isConfigName } from '../upstream/names';
import { README } from '../upstream/standardFiles';

export interface Anchor {
  readonly path: string;
  readonly span: Span;
}

/** A configuration file or the marker, whether or not it parses. */
export interface JsonSubject extends JsonFile {
  readonly files: Files;
  readonly isMarker: boolean;
}

/** One configuration file that parses, by itself. */
export interface ConfigSubject {
  readonly files: Files;
  /** The target whose own file this is. */
  readonly target: Target;
  readonly file: TextFile;
  readonly root: JsonNode;
  readonly isLocal: boolean;
  faults(kind: FaultKind): readonly ConfigFault[];
}

/** A profile folder that DevCodex does not read. */
export interface PlaceSubject {
  readonly files: Files;
  readonly place: ProfileFolder;
  readonly head: Anchor;
}

/** The receipt of a generated profile, when DevCodex does not accept it. */
export interface ReceiptSubject {
  readonly head: Anchor;
  readonly fault: ProfileReceiptFault;
}

export interface TargetSubject extends ResolvedProfile {
  /** Where a finding about the whole target goes. Undefined while its only file is JSON that does not parse. */
  readonly head: Anchor | undefined;
  readonly claims: readonly Claim[];
}

/** Where a JSON finding goes: on the property's key, or on the array item. */
export function onKey(
  { path }: TextFile,
  { property, node }: { readonly property?: JsonProperty; readonly node: JsonNode },
): Anchor {
  return { path, span: spanOf(property?.key ?? node) };
}

export function onProperty({ path }: TextFile, { key }: JsonProperty): Anchor {
  return { path, span: spanOf(key) };
}

export function onFirstLine(files: Files, path: string): Anchor {
  return { path, span: files.read(path)?.line(0) ?? { start: 0, end: 0 } };
}

/** The files of a profile folder: `README.md`, `config.json`, and the rest by name. */
export function inHeadOrder(files: Files, folder: string): { name: string; path: string }[] {
  const rank = (name: string): number => -[CONFIG, README].indexOf(name);
  return filesIn(files, { source: 'project', folder }, isProfileFileName).sort(
    (a, b) => rank(a.name) - rank(b.name) || compareStrings(a.name, b.name),
  );
}

/** The first line of a folder's first file, skipping JSON that does not parse, which has a finding already. */
export function headOf(files: Files, folder: string): Anchor | undefined {
  const first = inHeadOrder(files, folder).find(
    ({ name, path }) => !isConfigName(name) || jsonFileAt(files, path)?.object,
  );
  return first && onFirstLine(files, first.path);
}

/** Where a finding about what the tier asks for goes. */
export function tierAnchor({ tier: { ownDeclaration }, head }: TargetSubject): Anchor | undefined {
  return ownDeclaration ? { path: ownDeclaration.path, span: ownDeclaration.span } : head;
}
