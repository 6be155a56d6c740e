/** Our dependencies load these at once, and a check uses none of them. Together they are a tenth of its time. */
import type { Plugin } from 'esbuild';

interface Deferred {
  readonly importer: RegExp;
  readonly specifier: string;
  /** All that the importer uses. The first call of one loads the module. */
  readonly functions: readonly string[];
}

const JSON_PARSER = /[\\/]jsonc-parser[\\/].*main\.js$/;
const DEFERRED: readonly Deferred[] = [
  // It brings Node's streams and sockets with it.
  { importer: /[\\/]commander[\\/]/, specifier: 'node:child_process', functions: ['spawn'] },
  // The formatter begins by making 1,200 strings of spaces.
  { importer: JSON_PARSER, specifier: './impl/format', functions: ['format'] },
  { importer: JSON_PARSER, specifier: './impl/edit', functions: ['setProperty', 'applyEdit'] },
];

export const deferImports: Plugin = {
  name: 'defer-imports',
  setup(build) {
    for (const [index, { importer, specifier, functions }] of DEFERRED.entries()) {
      const namespace = `deferred-${index}`;
      const forward = (name: string): string =>
        `export const ${name} = (...values) => require('${specifier}').${name}(...values);`;
      build.onResolve({ filter: new RegExp(`^${specifier}$`), namespace: 'file' }, (found) =>
        importer.test(found.importer) ? { path: specifier, namespace, pluginData: found.resolveDir } : undefined,
      );
      build.onLoad({ filter: /./, namespace }, ({ pluginData }) => ({
        resolveDir: pluginData as string,
        contents: functions.map(forward).join('\n'),
      }));
    }
  },
};
