/** Which imports the host's compiler refuses. */
import type { Files } from '../../core/files/files';
import { isInside } from '../../core/paths';
import { nodeModule } from '../../core/runtime/libraries';
import { fileOfImport, targetOfImport } from '../model/moduleFiles';
import type { Profile } from '../model/profile';
import { isRelative, type ModuleReference } from '../model/syntax/modules';
import { sourceOf } from '../model/syntax/source';
import { GENERATIONS } from '../upstream/generations';
import { hostAllowedImports, hostGeneration } from './host';
import type { Place } from './roots';

/** The packages that a profile may import, beside Node's and Bun's. Undefined when it may import any. */
export function allowedImportsOf(files: Files, profile: Profile, { app }: Place): readonly string[] | undefined {
  const installed = hostGeneration(files, app);
  const usual = GENERATIONS[profile.style].allowedImports ?? (installed && GENERATIONS[installed].allowedImports);
  return usual && (hostAllowedImports(files, app) ?? usual);
}

export function refusedImportsOf(files: Files, profile: Profile, place: Place): ModuleReference[] {
  const allowed = allowedImportsOf(files, profile, place);
  if (!allowed) return [];
  return profile.everyImport.filter(({ specifier }) => {
    const { text } = specifier;
    if (!isRelative(text))
      return !allowed.includes(text) && !/^(?:node:|bun$)/.test(text) && !nodeModule.isBuiltin(text);
    const target = targetOfImport(sourceOf(specifier).path, text);
    return place.root !== undefined && !isInside(target, place.root) && fileOfImport(files, target) !== undefined;
  });
}
