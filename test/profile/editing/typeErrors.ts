import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import ts from 'typescript';
import type { PluginConfig } from '../../../server/src/profile/api';
import { ROOT } from '../../support/workspace';

/** What the editor gives a file that no `tsconfig.json` covers. */
const OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ES2022,
  jsx: ts.JsxEmit.ReactJSX,
  strict: true,
  types: [],
};

/** TypeScript's errors with the built plugin, each as `CODE TEXT`, by path. */
export function typeErrors(paths: string[], options: ts.CompilerOptions = {}, config: PluginConfig = {}) {
  const host: ts.LanguageServiceHost = {
    ...ts.sys,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getCompilationSettings: () => ({ ...OPTIONS, ...options }),
    getScriptFileNames: () => paths,
    getScriptVersion: () => '1',
    getScriptSnapshot: (path) =>
      fs.existsSync(path) ? ts.ScriptSnapshot.fromString(fs.readFileSync(path, 'utf8')) : undefined,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    resolveModuleNameLiterals: (literals, path, _, settings) =>
      literals.map(({ text }) => ts.resolveModuleName(text, path, settings, ts.sys)),
  };
  const plugin = createRequire(__filename)(`${ROOT}/dist/typescript-plugin`)({ typescript: ts });
  const service: ts.LanguageService = plugin.create({
    languageService: ts.createLanguageService(host),
    languageServiceHost: host,
    config,
  });
  return paths.map((path) =>
    [...service.getSyntacticDiagnostics(path), ...service.getSemanticDiagnostics(path)].map(
      ({ code, file, start = 0, length = 0 }) => `${code} ${file?.text.slice(start, start + length)}`,
    ),
  );
}
