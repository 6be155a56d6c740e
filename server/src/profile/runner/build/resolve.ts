/** Finds the file of an import. The WebAssembly build of esbuild has no file system, so this is our work. */
import * as fs from 'node:fs';
import { canonical, dirname, join, upwardsFrom } from '../../../core/paths';
import { isRecord, rowOf } from '../../../core/values';
import { moduleFiles } from '../../workspace/moduleFiles';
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

function conditionalTarget(target: unknown, conditions: readonly string[]): string | undefined {
  if (typeof target === 'string') return target;
  const choices = isRecord(target)
    ? Object.keys(target).flatMap((key) => (conditions.includes(key) ? [target[key]] : []))
    : target;
  return Array.isArray(choices) ? choices.map((each) => conditionalTarget(each, conditions)).find(Boolean) : undefined;
}

/** Looks a subpath up in `exports`, or a `#name` in `imports`. The longest pattern wins. */
function mappedTarget(
  map: Readonly<Record<string, unknown>>,
  key: string,
  conditions: readonly string[],
): string | undefined {
  if (Object.hasOwn(map, key)) return conditionalTarget(rowOf(map, key), conditions);
  for (const pattern of Object.keys(map).sort((a, b) => b.length - a.length)) {
    const [before = '', after] = pattern.split('*');
    if (after === undefined || !key.startsWith(before) || !key.endsWith(after)) continue;
    const matched = key.slice(before.length, key.length - after.length);
    return conditionalTarget(map[pattern], conditions)?.split('*').join(matched);
  }
  return undefined;
}

function resolveInPackage(
  inputs: BuildInputs,
  folder: string,
  subpath: string,
  conditions: readonly string[],
): string | undefined {
  const { exports, main } = manifestIn(inputs, folder);
  if (exports) {
    const isMap = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith('.'));
    const target = mappedTarget(isMap ? exports : { '.': exports }, subpath, conditions);
    return target && resolveFile(inputs, join(folder, target));
  }
  const entry = subpath === '.' && typeof main === 'string' ? resolveFile(inputs, join(folder, main)) : undefined;
  return entry ?? resolveFile(inputs, join(folder, subpath));
}

export function resolvePackage(
  inputs: BuildInputs,
  importer: string,
  specifier: string,
  isRequire: boolean,
): string | undefined {
  const conditions = ['node', isRequire ? 'require' : 'import', 'default'];
  const segments = specifier.split('/');
  const name = segments.splice(0, specifier.startsWith('@') ? 2 : 1).join('/');
  for (const folder of upwardsFrom(dirname(importer))) {
    const imports = specifier.startsWith('#') ? manifestIn(inputs, folder).imports : undefined;
    const own = isRecord(imports) ? mappedTarget(imports, specifier, conditions) : undefined;
    if (own) return resolveFile(inputs, join(folder, own));
    const found = resolveInPackage(
      inputs,
      join(folder, 'node_modules', name),
      ['.', ...segments].join('/'),
      conditions,
    );
    // Bun and pnpm link a package from a store, beside which its own dependencies lie.
    if (found) return canonical(fs.realpathSync(found));
  }
  return undefined;
}
