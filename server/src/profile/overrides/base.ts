/** The base of an override is the system text that it started from. We keep a copy; the host keeps only digests. */
import { sha256 } from '../../core/digest';
import { query, type Files } from '../../core/files/files';
import { parseJson, valueOf } from '../../core/json/document';
import type { OperationContext } from '../../core/operation';
import { basename, dirname, isInside, join, relative } from '../../core/paths';
import { TextFile } from '../../core/text/textFile';
import { isRecord } from '../../core/values';
import { fileNameFor } from '../workspace/fileName';
import { DATA_FOLDER, placeOf } from '../workspace/roots';

const VERSION = 1;

/** A user's file that overrides a builtin. It need not exist yet. */
export interface Override {
  readonly path: string;
  readonly key: string;
}

/** What the host noted when it last copied the system file. */
export interface SyncRecord {
  readonly upstreamHash: string;
  readonly lastSyncedUserHash: unknown;
}

/** The JSON object in a file. It is empty for a file that is missing or damaged. */
const jsonObjectAt = query((files, path): Readonly<Record<string, unknown>> => {
  const { root, fault } = parseJson(files.read(path)?.text ?? '');
  const value = root && !fault ? valueOf(root) : undefined;
  return isRecord(value) ? value : {};
});

export function syncRecordOf(files: Files, { path, key }: Override): SyncRecord | undefined {
  const { workspace, userRoot, root } = placeOf(files, path);
  if (root !== userRoot) return undefined;
  const states = [
    join(workspace, DATA_FOLDER, '.system-assets-sync-state.json'),
    join(root, '.profile-sync-state.json'),
  ];
  const records = states.flatMap((state) => [jsonObjectAt(files, state).profiles].flat().filter(isRecord));
  const { upstreamHash, lastSyncedUserHash } =
    records.find(({ fileName }) => String(fileName).replaceAll('\\', '/') === relative(root, path)) ??
    records.find(({ profileKey }) => profileKey === key) ??
    {};
  return typeof upstreamHash === 'string' ? { upstreamHash, lastSyncedUserHash } : undefined;
}

/** Whether a file has the host's digest, even if git or an editor has since changed its line ends or its BOM. */
export function hasDigest({ raw, text }: TextFile, digest: unknown): boolean {
  const forms = new Set([raw, text, text.replaceAll('\n', '\r\n')]);
  return [...forms].some((form) => sha256(form) === digest || sha256(`\uFEFF${form}`) === digest);
}

/**
 * The two paths at which an override's base may be stored, whatever the working folder: beside the folder that holds
 * `.nbook`, and inside it for a user who works in that folder alone.
 */
function recordPaths(files: Files, { path, key }: Override): [beside: string, inside: string] {
  const { root = path } = placeOf(files, path);
  const holder = dirname(dirname(dirname(root)));
  const name = `.agent-contracts/bases/${basename(holder)}/${fileNameFor(key)}.json`;
  return [join(dirname(holder), name), join(holder, name)];
}

/** Our copy of an override's base. Undefined if there is none, or the host has since copied another file over it. */
export function keptBaseOf(files: Files, override: Override): string | undefined {
  const records = recordPaths(files, override).map((path) => jsonObjectAt(files, path));
  const { text, upstreamHash } = records.findLast(({ version }) => version === VERSION) ?? {};
  if (typeof text !== 'string') return undefined;
  const now = syncRecordOf(files, override)?.upstreamHash;
  const isSuperseded = now !== undefined && now !== upstreamHash && !hasDigest(new TextFile('', text), now);
  return isSuperseded ? undefined : text;
}

function pathToStore(override: Override, { files, cwd }: OperationContext): string {
  const [beside, inside] = recordPaths(files, override);
  return !files.kind(inside) && (files.kind(beside) || isInside(beside, files.workingFolder(cwd))) ? beside : inside;
}

export async function keepBase(override: Override, text: string, context: OperationContext): Promise<void> {
  const { files, writer } = context;
  const upstreamHash = syncRecordOf(files, override)?.upstreamHash ?? null;
  const record = { version: VERSION, key: override.key, upstreamHash, text };
  await writer.store(pathToStore(override, context), `${JSON.stringify(record, undefined, 2)}\n`);
}

/** The two texts that `FILE.merge` was made from. */
export interface Sides {
  readonly own: string;
  readonly system: string;
}

const SIDES_ENDING = '.sides';

export async function keepSides(override: Override, { own, system }: Sides, context: OperationContext): Promise<void> {
  await forgetSides(override, context);
  const record = { version: VERSION, own: sha256(own), system: sha256(system) };
  await context.writer.store(pathToStore(override, context) + SIDES_ENDING, `${JSON.stringify(record)}\n`);
}

export async function forgetSides(override: Override, { files, writer }: OperationContext): Promise<void> {
  for (const path of recordPaths(files, override))
    if (files.kind(path + SIDES_ENDING)) await writer.remove(path + SIDES_ENDING);
}

/** The side that has changed since `FILE.merge` was written, if any. `FILE.merge` lacks that change. */
export function changedSide(files: Files, override: Override, sides: Sides): keyof Sides | undefined {
  const records = recordPaths(files, override).map((path) => jsonObjectAt(files, path + SIDES_ENDING));
  const record = records.find(({ version }) => version === VERSION);
  return record && (['own', 'system'] as const).find((side) => record[side] !== sha256(sides[side]));
}

/** Whether the user has edited an override, and the system file has changed since the override's base. */
export function isBehind(files: Files, override: Override, systemPath: string): boolean {
  const own = files.read(override.path);
  const system = files.read(systemPath);
  if (!own || !system || own.text === system.text) return false;
  const kept = keptBaseOf(files, override);
  if (kept !== undefined) return own.text !== kept && system.text !== kept;
  const record = syncRecordOf(files, override);
  return record !== undefined && !hasDigest(system, record.upstreamHash) && !hasDigest(own, record.lastSyncedUserHash);
}
