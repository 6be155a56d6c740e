/** Finds the file of an import. The WebAssembly build of esbuild has no file system, so this is our work. */
import * as fs from 'node:fs';
import { resolve as resolveEntry } from 'resolve.exports';
import { canonical, dirname, join, upwardsFrom } from '../../../core/paths';
import { isRecord } from '../../../core/values';
import { moduleFiles } from '../../model/moduleFiles';
import type { BuildInputs } from './inputs';

export function resolveFile(inputs: BuildInputs, path: string): string | undefined {
  return moduleFiles(path).find((candidate) => inputs.isFile(candidate));
}

function manifestIn(inputs: BuildInputs, folder: string): Readonly<Record<string, unknown>> {
  try {
    const manifest: unknown = JSON.parse(inputs.read(join(folder, 'package.json'))?.text ?? '{}');
    return isRecord(manifest) ? manifest : {};
  } catch {
    return {};
  }
}

/** The first file among the targets of a package's `exports` or `imports`. */
function mappedFile(inputs: BuildInputs, folder: string, entry: string, isRequire: boolean): string | undefined {
  let targets: readonly string[];
  try {
    targets = resolveEntry(manifestIn(inputs, folder), entry, { require: isRequire }) ?? [];
  } catch {
    // The package does not offer this entry.
    return undefined;
  }
  return targets.map((target) => resolveFile(inputs, join(folder, target))).find(Boolean);
}

function resolveInPackage(
  inputs: BuildInputs,
  folder: string,
  subpath: string,
  isRequire: boolean,
): string | undefined {
  const { exports, main } = manifestIn(inputs, folder);
  if (exports) return mappedFile(inputs, folder, subpath, isRequire);
  const entry = subpath === '.' && typeof main === 'string' ? resolveFile(inputs, join(folder, main)) : undefined;
  return entry ?? resolveFile(inputs, join(folder, subpath));
}

export function resolvePackage(
  inputs: BuildInputs,
  importer: string,
  specifier: string,
  isRequire: boolean,
): string | undefined {
  const segments = specifier.split('/');
  const name = segments.splice(0, specifier.startsWith('@') ? 2 : 1).join('/');
  for (const folder of upwardsFrom(dirname(importer))) {
    const own = specifier.startsWith('#') ? mappedFile(inputs, folder, specifier, isRequire) : undefined;
    if (own) return own;
    const found = resolveInPackage(inputs, join(folder, 'node_modules', name), ['.', ...segments].join('/'), isRequire);
    // Bun and pnpm link a package from a store, and its dependencies lie beside its real path.
    if (found) return canonical(fs.realpathSync(found));
  }
  return undefined;
}
