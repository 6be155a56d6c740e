/** What the source of the installed NeuroBook tells about itself. It outranks our tables. */
import { query, type Files } from '../../core/files/files';
import { join } from '../../core/paths';
import { GENERATIONS, STYLES, type Style } from '../upstream/generations';
import { HOST_SOURCES } from '../upstream/layouts';
import type { Vouching } from '../upstream/policy';

/** The generation of the installed host. Undefined when the host's source is not there. */
export function hostGeneration(files: Files, app: string): Style | undefined {
  return STYLES.find((style) => files.kind(join(app, GENERATIONS[style].marker)) === 'file');
}

function textOf(files: Files, app: string, names: readonly string[]): string {
  return names.map((name) => files.read(join(app, name))?.text ?? '').join('\n');
}

function wordsIn(text: string): ReadonlySet<string> {
  return new Set(text.match(/[\p{ID_Continue}$]+/gu));
}

const declaredWords = query((files, app) => wordsIn(textOf(files, app, HOST_SOURCES.declarations)));
const policyWords = query((files, app) => wordsIn(textOf(files, app, HOST_SOURCES.policy)));

/** Whether the host knows a name, as a fork may: it is a whole word of a file in which the host declares names. */
export function vouches(files: Files, app: string, name: string): boolean {
  return declaredWords(files, app).has(name);
}

export function policyVouching(files: Files, app: string): Vouching {
  return (name) => vouches(files, app, name) || policyWords(files, app).has(name);
}

/** The text of each pair of braces, without the pairs inside it. */
function blocksIn(text: string): string[] {
  const closed: string[] = [];
  const open = [''];
  for (const piece of text.split(/([{}])/)) {
    if (piece === '{') open.push('');
    else if (piece === '}' && open.length > 1) closed.push(open.pop() ?? '');
    else open[open.length - 1] += piece;
  }
  return closed;
}

/**
 * Whether the host still reads a top-level `summarizer` or `compaction`. A host with `runtimeDefaults` has both words
 * anyway, so there the name must be declared beside that member.
 */
export function readsTopLevel(files: Files, app: string, name: string): boolean {
  if (!vouches(files, app, name)) return false;
  const text = textOf(files, app, HOST_SOURCES.declarations);
  if (!/runtimeDefaults/i.test(text)) return true;
  const declares = (block: string, member: string): boolean => new RegExp(`\\b${member}\\??:`).test(block);
  return blocksIn(text).some((block) => declares(block, name) && declares(block, 'runtimeDefaults'));
}

/** The SDK modules that the host's compiler lets a profile import. Undefined when its source does not say. */
export const hostAllowedImports = query((files, app): readonly string[] | undefined => {
  const text = textOf(files, app, [HOST_SOURCES.compiler]);
  const arrays = text.match(/\ballowedSdkSpecifiers\s*[:=]\s*\[[^\]]*\]/g) ?? [];
  const specifiers = arrays.flatMap((array) => array.match(/(?<=["'`])[\w@][\w@./-]*(?=["'`])/g) ?? []);
  return specifiers.length > 0 ? [...new Set(specifiers)] : undefined;
});

/** The version of the artifacts that this host makes and accepts. */
export const compilerVersion = query((files, app): number | undefined => {
  const text = textOf(files, app, [HOST_SOURCES.compiler]);
  const digits = /\bPROFILE_ARTIFACT_COMPILER_VERSION\s*(?::\s*\w+\s*)?=\s*(\d+)/.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
});
