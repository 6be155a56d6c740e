/** What the source of the installed NeuroBook tells about itself. */
import { query, type Files } from '../../core/files/files';
import { join } from '../../core/paths';
import type { Style } from '../model/profile';

const SERVER = 'server/agent/profiles';
const VOUCHING_FILES = [
  ...['index', 'contracts', 'constructors', 'writing'].map((name) => `profile-sdk/${name}.ts`),
  ...['types', 'profile-tools', 'profile-dsl'].map((name) => `${SERVER}/${name}.ts`),
];

/** The import style that the host was built for. Undefined when its source is not there. */
export function hostGeneration(files: Files, app: string): Style | undefined {
  if (files.kind(join(app, 'profile-sdk/index.ts')) === 'file') return 'sdk';
  return files.kind(join(app, SERVER, 'profile-dsl.ts')) === 'file' ? 'legacy' : undefined;
}

/** Every whole word in the files where a fork would declare a new member, tool, node or prop. */
const vouchedNames = query((files, app): ReadonlySet<string> => {
  const texts = VOUCHING_FILES.map((name) => files.read(join(app, name))?.text ?? '');
  return new Set(texts.flatMap((text) => text.match(/[\p{ID_Continue}$]+/gu) ?? []));
});

export function vouches(files: Files, app: string, name: string): boolean {
  return vouchedNames(files, app).has(name);
}

/** The version of the artifacts that this host makes and accepts. */
export const compilerVersion = query((files, app): number | undefined => {
  const text = files.read(join(app, SERVER, 'profile-artifact-compiler.ts'))?.text ?? '';
  const digits = /\bPROFILE_ARTIFACT_COMPILER_VERSION\s*(?::\s*\w+\s*)?=\s*(\d+)/.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
});
