/**
 * A plugin for the editor's TypeScript server, which gives profiles their types in a folder that has neither
 * NeuroBook's source nor `node_modules`. It runs inside that server, so it uses the TypeScript that it is handed.
 */
import type * as TS from 'typescript';
import type { PluginConfig } from '../api';
import { withoutNoise } from './service';
import { addBundledTypes } from './resolution';

export default function init({ typescript }: { typescript: typeof TS }): TS.server.PluginModule {
  let created: TS.server.PluginCreateInfo | undefined;
  let config: PluginConfig = {};
  // The server calls `init` once for each project.
  return {
    create(info) {
      const { languageService, languageServiceHost } = info;
      created = info;
      config = info.config as PluginConfig;
      addBundledTypes(typescript, languageServiceHost, `${__dirname.replaceAll('\\', '/')}/types`);
      return withoutNoise(languageService, () => config);
    },
    onConfigurationChanged(changed: PluginConfig) {
      config = changed;
      created?.project.refreshDiagnostics();
    },
  };
}
