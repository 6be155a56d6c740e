/** Finds out which file of which profile an open document is. */
import type { Document } from '../../core/features';
import type { Files } from '../../core/files/files';
import { basename, canonical, dirname } from '../../core/paths';
import type { DevcodexProject } from '../api';
import { workspaceRootOf } from '../model/layout/marker';
import { targetAt } from '../model/layout/places';
import { defaultTarget, projectTarget, type Target } from '../model/layout/target';
import { isConfigName, isMarkdownName, type ConfigName } from '../upstream/names';

/** A file of a profile that DevCodex reads, and the target whose own file it is. */
export interface OwnFile<Name extends string = string> extends Document {
  readonly target: Target;
  readonly name: Name;
}

export function ownFileOf({ files, file }: Document): OwnFile | undefined {
  const target = targetAt(files, dirname(file.path));
  return target && { files, file, target, name: basename(file.path) };
}

export function configOf(document: Document): OwnFile<ConfigName> | undefined {
  const own = ownFileOf(document);
  return own && isConfigName(own.name) ? { ...own, name: own.name } : undefined;
}

export function markdownOf(document: Document): OwnFile | undefined {
  const own = ownFileOf(document);
  return own && isMarkdownName(own.name) ? own : undefined;
}

export function isBase({ own }: Target): boolean {
  return own.source === 'workspace';
}

export function referenceTo({ home, name }: Target): DevcodexProject {
  return { home, name };
}

/** The reverse of `referenceTo`. */
export function targetOf(files: Files, { home, name }: DevcodexProject): Target {
  const folder = canonical(home);
  return workspaceRootOf(files, folder) === folder ? projectTarget(folder, name) : defaultTarget(folder);
}
