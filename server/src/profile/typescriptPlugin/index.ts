/**
 * A plugin for the editor's TypeScript server, which gives profiles their types in a folder that has neither
 * NeuroBook's source nor `node_modules`. It runs inside that server, so it uses the TypeScript that it is handed.
 */
import type * as TS from 'typescript';
import { withoutNoise } from './service';
import { addBundledTypes } from './resolution';

export default function init({ typescript }: { typescript: typeof TS }): TS.server.PluginModule {
  return {
    create({ languageService, languageServiceHost }) {
      addBundledTypes(typescript, languageServiceHost, `${__dirname.replaceAll('\\', '/')}/types`);
      return withoutNoise(languageService);
    },
  };
}
