/** Our own artifacts. They prove that a profile builds and loads; NeuroBook cannot run them. */
import { sha256 } from '../../../core/digest';
import { query, type Files } from '../../../core/files/files';
import type { OperationContext } from '../../../core/operation';
import { canonical, join, relative } from '../../../core/paths';
import { encode } from '../../../core/text/encoding';
import { isRecord } from '../../../core/values';
import type { Bundle } from '../build/bundle';

const FOLDER = '.agent-contracts/profiles';
const MANIFEST = 'manifest.json';
const VERSION = 1;

export type LocalState = 'none' | 'fresh' | 'stale';

/** The manifest's record of one profile. Paths are relative to the working folder. */
interface Entry {
  readonly artifactSha: string;
  /** The digest of the profile and of each relative import. */
  readonly sources: Readonly<Record<string, unknown>>;
}

function isEntry(value: unknown): value is Entry {
  // The digest is checked strictly, because it becomes the name of a file that we may delete.
  return (
    isRecord(value) &&
    isRecord(value.sources) &&
    typeof value.artifactSha === 'string' &&
    /^[\da-f]{64}$/.test(value.artifactSha)
  );
}

/** The entries of a manifest, by profile. One that is damaged, or of another version, has none. */
function entriesIn(text: string): Map<string, Entry> {
  try {
    const { version, profiles } = JSON.parse(text) as { version: unknown; profiles: object };
    return new Map(
      version === VERSION ? Object.entries(profiles).filter((pair): pair is [string, Entry] => isEntry(pair[1])) : [],
    );
  } catch {
    return new Map();
  }
}

const entriesOf = query((files, cwd) => entriesIn(files.read(join(cwd, FOLDER, MANIFEST))?.text ?? ''));

/** The digest of a file's bytes, or of those that its unsaved text will have once it is saved. */
const digestOf = query((files, path) => {
  const file = files.read(path);
  return file && sha256(encode(file.raw, file.storage));
});

function artifactPath(cwd: string, digest: string): string {
  return join(cwd, FOLDER, `${digest}.mjs`);
}

export function localStateOf(files: Files, cwd: string, path: string): LocalState {
  const entry = entriesOf(files, cwd).get(relative(cwd, path));
  if (!entry || files.kind(artifactPath(cwd, entry.artifactSha)) !== 'file') return 'none';
  const isFresh = Object.entries(entry.sources).every(
    ([source, digest]) => digestOf(files, canonical(source, cwd)) === digest,
  );
  return isFresh ? 'fresh' : 'stale';
}

/** Stores a bundle and returns its path. The artifact that it replaces is removed once no entry names it. */
export async function storeArtifact(
  { path, code, sources }: Bundle,
  { cwd, files, writer }: OperationContext,
): Promise<string> {
  const artifactSha = sha256(code);
  const manifest = join(cwd, FOLDER, MANIFEST);
  const entry = {
    artifactSha,
    sources: Object.fromEntries(sources.map((source) => [relative(cwd, source), digestOf(files, source)])),
  };
  await writer.store(join(cwd, FOLDER, '.gitignore'), '*\n');
  await writer.store(artifactPath(cwd, artifactSha), code);
  if (files.failure(manifest)) await writer.remove(manifest);
  let unused: string | undefined;
  await writer.edit(
    manifest,
    ({ text }) => {
      const entries = entriesIn(text);
      const replaced = entries.get(relative(cwd, path))?.artifactSha;
      entries.set(relative(cwd, path), entry);
      unused = [...entries.values()].some((each) => each.artifactSha === replaced) ? undefined : replaced;
      const json = JSON.stringify({ version: VERSION, profiles: Object.fromEntries(entries) }, undefined, 2);
      return [{ start: 0, end: text.length, text: `${json}\n` }];
    },
    { create: true },
  );
  if (unused !== undefined) await writer.remove(artifactPath(cwd, unused));
  return artifactPath(cwd, artifactSha);
}
