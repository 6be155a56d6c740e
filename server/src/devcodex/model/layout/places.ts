/** What a profile folder is, by where it lies. */
import type { Files } from '../../../core/files/files';
import { child, dirname, join, relative } from '../../../core/paths';
import {
  BASE,
  HOME,
  isConfigName,
  isMarkdownName,
  isReservedSegment,
  isWellFormedNamespace,
  MAX_NAMESPACE_DEPTH,
  PROFILE,
} from '../../upstream/names';
import { README } from '../../upstream/standardFiles';
import { markerStateIn, workspaceRootOf } from './marker';
import { knownProjects, namespacesOf, subfolders } from './projects';
import { baseTarget, defaultTarget, projectTarget, type Target } from './target';

export interface Address {
  /** The folder that holds `.devcodex`. */
  readonly home: string;
  /** What lies between `.devcodex` and `profile`: empty in the default layout, `workspace` for the base. */
  readonly namespace: string;
}

/** A profile folder's address, from its path alone. Undefined where DevCodex never looks for a profile. */
export function addressOf(folder: string): Address | undefined {
  const at = folder.endsWith(`/${PROFILE}`) ? folder.lastIndexOf(`/${HOME}/`) : -1;
  if (at === -1) return undefined;
  const segments = folder
    .slice(at + HOME.length + 2)
    .split('/')
    .slice(0, -1);
  const namespace = segments.join('/');
  const isSearched = segments.length <= MAX_NAMESPACE_DEPTH && !segments.some(isReservedSegment);
  return isSearched || namespace === BASE ? { home: dirname(folder.slice(0, at + 1) + HOME), namespace } : undefined;
}

export function isProfileFileName(name: string): boolean {
  return isMarkdownName(name) || isConfigName(name);
}

export type ProfileFolder =
  | { readonly kind: 'reachable'; readonly target: Target }
  /** A base or a namespace folder with no marker beside it. */
  | { readonly kind: 'unmarked'; readonly address: Address }
  /** A default-layout profile at or under a workspace root. */
  | { readonly kind: 'inside-workspace'; readonly address: Address; readonly root: string }
  | { readonly kind: 'misnamed'; readonly address: Address };

/** Whether DevCodex reads a profile folder, or why not. Undefined for any other folder, and under a faulty marker. */
export function profileFolderOf(files: Files, folder: string): ProfileFolder | undefined {
  const address = addressOf(folder);
  if (!address) return undefined;
  const { home, namespace } = address;
  if (namespace === '') {
    const root = workspaceRootOf(files, home);
    return root === undefined
      ? { kind: 'reachable', target: defaultTarget(home) }
      : { kind: 'inside-workspace', address, root };
  }
  const marker = markerStateIn(files, home);
  if (marker !== 'valid') return marker === 'absent' ? { kind: 'unmarked', address } : undefined;
  if (!isWellFormedNamespace(namespace)) return { kind: 'misnamed', address };
  return { kind: 'reachable', target: namespace === BASE ? baseTarget(home) : projectTarget(home, namespace) };
}

/** The target whose own folder this is. */
export function targetAt(files: Files, folder: string): Target | undefined {
  const place = profileFolderOf(files, folder);
  return place?.kind === 'reachable' ? place.target : undefined;
}

/** The homes of the default-layout profiles, in a folder and its projects, that a marker there would hide. */
export function hiddenByMarker(files: Files, folder: string): string[] {
  const below = new Set([...subfolders(files, folder).map(({ name }) => name), ...knownProjects(files, folder)]);
  return [folder, ...[...below].map((name) => join(folder, name))].filter(
    (home) => files.list(defaultTarget(home).own.folder).length > 0 && workspaceRootOf(files, home) === undefined,
  );
}

/** Where the profile of a folder at or under a workspace root belongs, from that root. */
export function placeInWorkspace(root: string, home: string): string {
  return `${HOME}/${home === root ? BASE : relative(root, home)}/${PROFILE}`;
}

/** The namespace folders of a workspace root, each over the base. */
export function overlaysOf(files: Files, root: string): Target[] {
  return namespacesOf(files, root).map((name) => projectTarget(root, name));
}

/** The targets to check when a profile folder's files are checked. A base with no README only serves its overlays. */
export function targetsReading(files: Files, folder: string): Target[] {
  const target = targetAt(files, folder);
  if (target?.own.source !== 'workspace') return target ? [target] : [];
  const overlays = overlaysOf(files, target.home);
  return overlays.length === 0 || files.kind(child(folder, README)) ? [target, ...overlays] : overlays;
}
