/** The source of the small modules through which a bundle reaches our SDK, which lives in the child. */
import { rowOf } from '../../../core/values';
import { MODULES, SDK_MODULE } from '../../upstream/modules';
import { SDK_GLOBAL } from '../childMessages';

export const ENTRY_SOURCE = `import * as profile from 'profile'; ${SDK_GLOBAL}.defaultExport = profile.default;`;

/** The module of ours that an import means. Any JSX runtime is ours, whatever `@jsxImportSource` says. */
export function hostModuleOf(specifier: string): string | undefined {
  if (specifier.endsWith('/jsx-dev-runtime')) return `${SDK_MODULE}/jsx-dev-runtime`;
  return specifier.startsWith('nbook/') || rowOf(MODULES, specifier) ? specifier : undefined;
}

/** The source of the module that stands for a host module. `vouched` are the names that a fork adds to it. */
export function hostModuleSource(specifier: string, vouched: readonly string[]): string {
  const info = rowOf(MODULES, specifier);
  const entry = JSON.stringify(info?.entry);
  // esbuild cannot know the names of a CommonJS module, so it lets a profile import any.
  if (!info || info.partial) return `module.exports = ${SDK_GLOBAL}.withStandIns(${entry});`;
  const names = [...info.exports, ...vouched];
  // Two statements for all the names, because esbuild's time grows with the number of statements.
  return [
    `const {${names.map((name, index) => `${name}: export${index}`).join()}} = ${SDK_GLOBAL}.withStandIns(${entry});`,
    `export {${names.map((name, index) => `export${index} as ${name}`).join()}};`,
  ].join('\n');
}
