/** Bundles a profile with its relative imports. Nothing of the workspace runs, and no `tsconfig.json` is read. */
import type { Message } from 'esbuild-wasm';
import { messageOf } from '../../../core/errors';
import type { Files } from '../../../core/files/files';
import { t, type Text } from '../../../core/language';
import { MAX_NESTING } from '../../../core/limits';
import { didYouMean, nearest } from '../../../core/nearest';
import { RecentValues } from '../../../core/runtime/recentValues';
import { isRecord, rowOf } from '../../../core/values';
import { OLDER_CONTRACT } from '../../upstream/definition';
import { MODULES, SDK_MODULE } from '../../upstream/modules';
import { placeOf } from '../../workspace/roots';
import { summaryOf } from '../../workspace/summary';
import { RunFailure } from '../failure';
import { buildWithEsbuild, type Outcome } from './esbuild';
import { BuildInputs } from './inputs';
import { authorPath, profilePlugin, type PluginRequest } from './plugin';

export interface Bundle {
  /** The path of the profile. */
  readonly path: string;
  /** An ES module that leaves the profile's default export in our global. */
  readonly code: string;
  /** Made only for a stack trace, because it takes a fifth of a build: see `bundleWithSourceMap`. */
  readonly sourceMap: string | undefined;
  /** The profile and its relative imports. */
  readonly sources: readonly string[];
}

const built = new RecentValues<{ bundle: Bundle; holdsFor(files: Files): boolean }>(32);
/** The profiles that have needed a source map, and so are likely to again. */
const mapped = new Set<string>();

async function runEsbuild(request: PluginRequest): Promise<Outcome> {
  try {
    return await buildWithEsbuild({
      entryPoints: ['profile'],
      outfile: '/profile.mjs',
      write: false,
      bundle: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      // With another charset, esbuild would escape non-ASCII characters in the raw text that `profileText` reads.
      charset: 'utf8',
      // The development runtime is used because it is told the line of each tag.
      jsx: 'automatic',
      jsxDev: true,
      jsxImportSource: SDK_MODULE,
      // Nothing is shipped, and looking for unused code takes a sixth of a build.
      treeShaking: false,
      sourcemap: mapped.has(request.entry) && 'external',
      sourcesContent: false,
      tsconfigRaw: '{}',
      logLevel: 'silent',
      plugins: [profilePlugin(request)],
    });
  } catch (error) {
    const cause = messageOf(error);
    const text = t(
      `The bundler broke down (${cause}). Look for very deep nesting in the files that this profile imports.`,
      `打包器异常中止（${cause}）。请检查该 Profile 导入的文件中是否有过深的嵌套。`,
    );
    throw new RunFailure('build-failed', text, { path: request.entry, line: null });
  }
}

/** The name and the module, if a message says that an SDK module lacks a name. For a namespace it is a warning. */
function missingExport({ text }: Message): { specifier: string; name: string } | undefined {
  const found =
    /^No matching export in "host:(?<specifier>.+)" for import "(?<name>.+)"$/.exec(text) ??
    /^Import "(?<name>.+)" will always be undefined because there is no matching export in "host:(?<specifier>.+)"$/.exec(
      text,
    );
  return found?.groups as { specifier: string; name: string } | undefined;
}

/** For a `key` after a spread, esbuild imports `createElement`, which no NeuroBook exports either. */
const KEY_AFTER_SPREAD = t(
  'A tag with key after a spread needs createElement, which the SDK does not have. Move key before the spread, or remove it.',
  '在展开属性之后写 key 的标签需要 createElement，而 SDK 没有它。请把 key 移到展开之前，或删除 key。',
);

function explain(message: Message): Text | string {
  const missing = missingExport(message);
  if (!missing)
    return isRecord(message.detail) && 'zh' in message.detail ? (message.detail as unknown as Text) : message.text;
  const { specifier, name } = missing;
  if (name === 'createElement') return KEY_AFTER_SPREAD;
  const suggestion = didYouMean(nearest(name, rowOf(MODULES, specifier)?.exports ?? []));
  return t(`${specifier} has no export ${name}.${suggestion.en}`, `${specifier} 没有导出 ${name}。${suggestion.zh}`);
}

function failureOf(message: Message, path: string): RunFailure {
  const file = authorPath(message.location?.file);
  const location = file ? { path: file, line: message.location?.line ?? null } : { path, line: null };
  return new RunFailure('build-failed', explain(message), location);
}

function checkNesting(files: Files, path: string): void {
  const { tooDeepAt } = summaryOf(files, path);
  if (tooDeepAt === undefined) return;
  const text = t(`It nests deeper than the limit of ${MAX_NESTING} levels.`, `嵌套超过了 ${MAX_NESTING} 层的上限。`);
  throw new RunFailure('build-failed', text, { path, line: (files.read(path)?.positionAt(tooDeepAt).line ?? 0) + 1 });
}

/** The failure for a profile of the older contract. It replaces the errors about missing names that it causes. */
function olderContractFailure(files: Files, path: string): RunFailure | undefined {
  const { condition, call } = summaryOf(files, path);
  if (condition !== 'older') return undefined;
  const line = (files.read(path)?.positionAt(call.start).line ?? 0) + 1;
  return new RunFailure('build-failed', OLDER_CONTRACT, { path, line });
}

async function build(files: Files, path: string): Promise<Bundle> {
  checkNesting(files, path);
  const inputs = new BuildInputs(files);
  const vouched = new Map<string, string[]>();
  const sources = new Set<string>();
  const request = { entry: path, inputs, vouched, sources };
  let outcome = await runEsbuild(request);
  const { app } = placeOf(files, path);
  for (const { specifier, name } of [...outcome.errors, ...outcome.warnings].flatMap(
    (each) => missingExport(each) ?? [],
  )) {
    if (inputs.vouches(app, name)) vouched.set(specifier, [...new Set(vouched.get(specifier)).add(name)]);
  }
  if (vouched.size > 0) outcome = await runEsbuild(request);
  const [error] = outcome.errors;
  if (error) throw olderContractFailure(files, path) ?? failureOf(error, path);
  const output = (ending: string): string | undefined =>
    outcome.outputFiles?.find((file) => file.path.endsWith(ending))?.text;
  const bundle = { path, code: output('.mjs') ?? '', sourceMap: output('.map'), sources: [...sources].sort() };
  return built.set(path, { bundle, holdsFor: inputs.snapshot() }).bundle;
}

/** Bundles a profile, or reuses its last bundle if its files have not changed. Throws a `RunFailure`. */
export async function bundleProfile(files: Files, path: string): Promise<Bundle> {
  const earlier = built.get(path);
  return earlier?.holdsFor(files) ? earlier.bundle : build(files, path);
}

/** Builds a bundle again with its source map, if it lacks one. `files` are those that it was made from. */
export async function bundleWithSourceMap(files: Files, bundle: Bundle): Promise<Bundle> {
  mapped.add(bundle.path);
  return bundle.sourceMap === undefined ? build(files, bundle.path) : bundle;
}
