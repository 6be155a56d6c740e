/** What a plan can select, and how plans and receipts name it. */
import type { Files } from '../../core/files/files';
import { declaredConfig, declaredValue } from '../model/config/declared';
import { masked } from '../model/config/secrets';
import { filesIn, resolvedFiles, type ProfileFile } from '../model/documents/resolved';
import { markerStateIn } from '../model/layout/marker';
import { isProfileFileName } from '../model/layout/places';
import { defaultTarget, layersOf, projectTarget, type Layer, type Target } from '../model/layout/target';
import { CONFIG, isConfigName, type ConfigName } from '../upstream/names';
import { README } from '../upstream/standardFiles';

/** The files that the plan itself delivers, and that are therefore in none of its file lists. */
export const BASELINE_FILES: readonly string[] = [README, CONFIG];

const PROFILE_PREFIX = 'profile:';

export function sourceIdOf(file: string): string {
  return PROFILE_PREFIX + file;
}

/** The file that a source id names. Undefined for a source that is no profile file, such as `memory:memory_status`. */
export function fileOfSource(sourceId: string): string | undefined {
  return sourceId.startsWith(PROFILE_PREFIX) ? sourceId.slice(PROFILE_PREFIX.length) : undefined;
}

/**
 * The target of a project that a plan or a receipt names. The default layout has one, whatever it was called on the
 * machine that wrote the name. Undefined for no name, and for one that would lead out of `.devcodex`.
 */
export function recordedTarget(files: Files, home: string, project: string | undefined): Target | undefined {
  if (markerStateIn(files, home) !== 'valid') return defaultTarget(home);
  const name = project?.replaceAll('\\', '/');
  const staysInside = name?.split('/').every((segment) => !['', '.', '..'].includes(segment));
  return name && staysInside ? projectTarget(home, name) : undefined;
}

/** The files that make up a source, the strongest first: a configuration is merged, and Markdown never is. */
export function partsOf(files: Files, target: Target, name: string): ProfileFile[] {
  const parts = layersOf(target)
    .reverse()
    .flatMap((layer) => filesIn(files, layer, (each) => each === name));
  return isConfigName(name) ? parts : parts.slice(0, 1);
}

/** The Markdown and configuration files of either layer, sorted. */
export function sourceNamesOf(files: Files, target: Target): string[] {
  return [...resolvedFiles(files, target, isProfileFileName).keys()];
}

export function layerName({ name }: Target, { source }: Layer): string {
  return source === 'workspace' ? source : `project:${name}`;
}

export function sourceLayerOf(target: Target, parts: readonly ProfileFile[]): string {
  return parts.map(({ layer }) => layerName(target, layer)).join('+') || layerName(target, target.own);
}

/** What a load gives for a configuration. No secret is left in it. */
export function configBody(files: Files, target: Target, name: ConfigName): string {
  return JSON.stringify(masked(declaredValue(declaredConfig(files, target, name))), undefined, 2);
}
