/** Gives esbuild every module: the author's files, packages and our SDK. */
import { isBuiltin } from 'node:module';
import type { Loader, Plugin } from 'esbuild-wasm';
import { t, type Text } from '../../../core/language';
import { canonical, dirname } from '../../../core/paths';
import type { BuildInputs } from './inputs';
import { resolveFile, resolvePackage } from './resolve';
import { ENTRY_SOURCE, hostModuleOf, hostModuleSource } from './sdkModules';

/** esbuild names a module `NAMESPACE:PATH` in messages, source maps and the sources of tags. */
const NAMESPACES = {
  author: 'author',
  package: 'package',
  host: 'host',
  node: 'builtin',
  entry: 'entry',
} as const;

const LOADERS: Readonly<Record<string, Loader>> = {
  tsx: 'tsx',
  ts: 'ts',
  mts: 'ts',
  cts: 'ts',
  js: 'jsx',
  jsx: 'jsx',
  mjs: 'jsx',
  cjs: 'js',
  json: 'json',
  txt: 'text',
};

/** An esbuild plugin's error result. `detail` carries both languages through esbuild. */
function error(text: Text): { errors: { text: string; detail: Text }[] } {
  return { errors: [{ text: text.en, detail: text }] };
}

function notFound(specifier: string, isPath: boolean): Text {
  return isPath
    ? t(`The import "${specifier}" names no file.`, `导入的 "${specifier}" 没有对应的文件。`)
    : t(
        `The package "${specifier}" is not in any node_modules above this file. Install it, or remove the import.`,
        `在该文件上层的 node_modules 中找不到包 "${specifier}"。请安装它，或删除该导入。`,
      );
}

export interface PluginRequest {
  readonly entry: string;
  readonly inputs: BuildInputs;
  /** By module, the names that a fork adds to it. */
  readonly vouched: ReadonlyMap<string, readonly string[]>;
  /** The plugin adds the path of each of the author's files to this set. */
  readonly sources: Set<string>;
}

export function profilePlugin({ entry, inputs, vouched, sources }: PluginRequest): Plugin {
  return {
    name: 'profile',
    setup(build) {
      build.onResolve({ filter: /^/ }, ({ path: specifier, importer, namespace, kind }) => {
        if (kind === 'entry-point') return { path: specifier, namespace: NAMESPACES.entry };
        if (namespace === NAMESPACES.entry) return { path: entry, namespace: NAMESPACES.author };
        // Node's modules are reached through `require`, so that the bundle has no import statement.
        if (isBuiltin(specifier))
          return kind === 'require-call' ? { external: true } : { path: specifier, namespace: NAMESPACES.node };
        const isPath = /^(?:\.\.?(?:[\\/]|$)|\/|[A-Za-z]:[\\/])/.test(specifier);
        // A package gets its own TypeBox and not ours, since it may use more than we export.
        const hostModule = isPath || namespace === NAMESPACES.package ? undefined : hostModuleOf(specifier);
        if (hostModule) return { path: hostModule, namespace: NAMESPACES.host };
        const path = isPath
          ? resolveFile(inputs, canonical(specifier, dirname(importer)))
          : resolvePackage(inputs, importer, specifier, kind === 'require-call');
        return path ? { path, namespace: isPath ? namespace : NAMESPACES.package } : error(notFound(specifier, isPath));
      });
      build.onLoad({ filter: /^/ }, ({ path, namespace }) => {
        if (namespace === NAMESPACES.entry) return { contents: ENTRY_SOURCE };
        if (namespace === NAMESPACES.node) return { contents: `module.exports = require(${JSON.stringify(path)});` };
        if (namespace === NAMESPACES.host) return { contents: hostModuleSource(path, vouched.get(path) ?? []) };
        const file = inputs.read(path);
        const loader = LOADERS[path.slice(path.lastIndexOf('.') + 1)];
        if (!file || !loader) {
          return error(
            t(
              `${path} is no JavaScript, TypeScript or JSON that can be read.`,
              `${path} 不是可读取的 JavaScript、TypeScript 或 JSON 文件。`,
            ),
          );
        }
        if (namespace === NAMESPACES.author) sources.add(path);
        return { contents: file.text, loader };
      });
    },
  };
}

/** The path of one of the author's files, from the name that esbuild gives it. */
export function authorPath(moduleName: string | undefined): string | undefined {
  const prefix = `${NAMESPACES.author}:`;
  return moduleName?.startsWith(prefix) ? moduleName.slice(prefix.length) : undefined;
}
