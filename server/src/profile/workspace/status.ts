/** Whether the host would run a profile as it is saved. It runs only artifacts, which `.compiled/manifest.json` lists. */
import { sha256 } from '../../core/digest';
import { query, type Files } from '../../core/files/files';
import { canonical, isInside, join, relative } from '../../core/paths';
import { isRecord } from '../../core/values';
import { compilerVersion } from './host';
import { COMPILED_FOLDER, placeOf, type Place } from './roots';

export type StaleReason = 'source_changed' | 'artifact_missing' | 'artifact_changed' | 'dependency_changed';

export type HostStatus =
  | { readonly status: 'loaded'; readonly reason: null }
  | { readonly status: 'not_compiled'; readonly reason: 'compiler_version' | null }
  /** The reason is the host's own first message. */
  | { readonly status: 'compile_failed'; readonly reason: string | null }
  | { readonly status: 'compile_stale'; readonly reason: StaleReason };

type Entry = Readonly<Record<string, unknown>>;

interface Manifest {
  readonly compilerVersion: unknown;
  /** How the host names the root in the paths of dependencies. */
  readonly profilesRoot: string | undefined;
  readonly byFileName: ReadonlyMap<string, Entry>;
}

/** The size limit for the manifest and artifacts. It is high, as the legacy host bundles and lists its own code. */
const MAX_COMPILED_BYTES = 256 * 1024 * 1024;

function slashed(path: unknown): string | undefined {
  return typeof path === 'string' ? path.replaceAll('\\', '/') : undefined;
}

function recordsIn(list: unknown): Entry[] {
  return (Array.isArray(list) || isRecord(list) ? Object.values(list) : []).filter(isRecord);
}

const manifestOf = query((files, root): Manifest | undefined => {
  const bytes = files.bytes(join(root, COMPILED_FOLDER, 'manifest.json'), MAX_COMPILED_BYTES);
  let json: unknown;
  try {
    json = bytes && JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
  if (!isRecord(json)) return undefined;
  return {
    compilerVersion: json.compilerVersion,
    profilesRoot: slashed(json.profilesRoot),
    byFileName: new Map(recordsIn(json.profiles).map((entry) => [slashed(entry.fileName) ?? '', entry])),
  };
});

const fingerprintOf = query((files, path) => {
  const bytes = files.bytes(path, MAX_COMPILED_BYTES);
  return bytes && { digest: sha256(bytes), size: bytes.length };
});

function isAsCompiled(files: Files, path: string, digest: unknown, size: unknown): boolean {
  const found = fingerprintOf(files, path);
  return found !== undefined && found.digest === digest && (size === undefined || found.size === size);
}

/** A dependency's path, if it lies in the root. For data installed apart, the host writes `profilesRoot` instead. */
function dependencyPath(written: string, { app }: Place, root: string, { profilesRoot }: Manifest): string | undefined {
  const isUnderLabel = profilesRoot !== undefined && !isInside(root, app) && written.startsWith(`${profilesRoot}/`);
  const path = isUnderLabel ? join(root, written.slice(profilesRoot.length)) : canonical(written, app);
  return isInside(path, root) ? path : undefined;
}

function artifactOf(root: string, entry: Entry): { path: string; digest: unknown } {
  const digest = entry.artifactSha ?? entry.artifactSha256;
  const name = slashed(entry.artifactFileName) ?? `artifacts/${slashed(digest)}.mjs`;
  return { path: join(root, COMPILED_FOLDER, name), digest };
}

/** The artifact that the host would run for a profile. Undefined unless its status is `loaded`. */
export function hostArtifactOf(files: Files, path: string): string | undefined {
  const { root } = placeOf(files, path);
  if (root === undefined || hostStatusOf(files, path).status !== 'loaded') return undefined;
  const entry = manifestOf(files, root)?.byFileName.get(relative(root, path));
  return entry && artifactOf(root, entry).path;
}

export const hostStatusOf = query((files, path): HostStatus => {
  const place = placeOf(files, path);
  const { root } = place;
  const manifest = root === undefined ? undefined : manifestOf(files, root);
  const entry = root === undefined ? undefined : manifest?.byFileName.get(relative(root, path));
  if (root === undefined || !manifest || !entry) return { status: 'not_compiled', reason: null };
  const version = compilerVersion(files, place.app);
  if (version !== undefined && version !== manifest.compilerVersion) {
    return { status: 'not_compiled', reason: 'compiler_version' };
  }
  if (entry.status === 'compile_failed') {
    const message = recordsIn(entry.issues)[0]?.message;
    return { status: 'compile_failed', reason: typeof message === 'string' ? message : null };
  }
  const stale = (reason: StaleReason): HostStatus => ({ status: 'compile_stale', reason });
  if (!isAsCompiled(files, path, entry.sourceSha256, entry.sourceBytes)) return stale('source_changed');
  const { path: artifact, digest } = artifactOf(root, entry);
  if (!isInside(artifact, root) || files.kind(artifact) !== 'file') return stale('artifact_missing');
  if (!isAsCompiled(files, artifact, digest, entry.artifactBytes)) return stale('artifact_changed');
  const hasChanged = (dependency: Entry): boolean => {
    const at = dependencyPath(slashed(dependency.path) ?? '', place, root, manifest);
    return at !== undefined && !isAsCompiled(files, at, dependency.sha256, dependency.bytes);
  };
  return recordsIn(entry.dependencies).some(hasChanged)
    ? stale('dependency_changed')
    : { status: 'loaded', reason: null };
});
