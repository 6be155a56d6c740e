import { isBuiltin } from 'node:module';
import type * as TS from 'typescript';
import type { PluginConfig } from '../api';
import { ourCompletions, repeatsOurFinding } from './repeats';
import { isNeuroBookFile } from './scope';

const MODULE_NOT_FOUND = 2307;
/** "Cannot find name 'process'. Do you need to install type definitions for node?", and the same for Bun. */
const RUNTIME_TYPES_NOT_INSTALLED = new Set([2580, 2591, 2867, 2868]);

/** Whether an error only says that the types of Node, Bun or the host are missing. They exist when a profile runs. */
function isFalseAlarm({ code, file, start = 0, length = 0 }: TS.Diagnostic): boolean {
  if (!file || (code !== MODULE_NOT_FOUND && !RUNTIME_TYPES_NOT_INSTALLED.has(code))) return false;
  if (!isNeuroBookFile(file)) return false;
  const specifier = file.text.slice(start + 1, start + length - 1);
  return code !== MODULE_NOT_FOUND || isBuiltin(specifier) || /^(?:bun$|nbook\/(?:server|shared)\/)/.test(specifier);
}

/** Leaves out false alarms, and what our language server already says. */
export function withoutNoise(service: TS.LanguageService, config: () => PluginConfig): TS.LanguageService {
  // The server asks for the visible lines of a long file first, through a method that its types do not declare.
  const { getRegionSemanticDiagnostics: ofRegion } = service as {
    getRegionSemanticDiagnostics?: (...values: unknown[]) => { diagnostics: TS.Diagnostic[] } | undefined;
  };
  const real = (diagnostics: TS.Diagnostic[]): TS.Diagnostic[] =>
    diagnostics.filter((each) => !isFalseAlarm(each) && !repeatsOurFinding(each, config()));
  return {
    ...service,
    getSemanticDiagnostics: (path) => real(service.getSemanticDiagnostics(path)),
    getCompletionsAtPosition(path, offset, ...rest) {
      const found = service.getCompletionsAtPosition(path, offset, ...rest);
      const file = found && service.getProgram()?.getSourceFile(path);
      const ours = file && !found.isGlobalCompletion ? ourCompletions(file, offset) : [];
      return found && ours.length > 0
        ? { ...found, entries: found.entries.filter(({ name }) => !ours.includes(name)) }
        : found;
    },
    ...(ofRegion && {
      getRegionSemanticDiagnostics(...values: unknown[]) {
        const region = ofRegion.apply(service, values);
        return region && { ...region, diagnostics: real(region.diagnostics) };
      },
    }),
  };
}
