import type { Files } from '../../../core/files/files';
import { child, compareStrings } from '../../../core/paths';
import { isMarkdownName } from '../../upstream/names';
import { layersOf, type Layer, type Target } from '../layout/target';

/** A file at the top of a profile folder. */
export interface ProfileFile {
  readonly name: string;
  readonly path: string;
  readonly layer: Layer;
}

/** A target's files, keyed and sorted by name. */
export type ResolvedFiles = ReadonlyMap<string, ProfileFile>;

/** The files of one layer whose name is wanted, sorted. Nothing is opened. */
export function filesIn(files: Files, layer: Layer, isWanted: (name: string) => boolean): ProfileFile[] {
  return files
    .list(layer.folder)
    .filter(({ name, kind }) => kind !== 'directory' && isWanted(name))
    .map(({ name }) => ({ name, path: child(layer.folder, name), layer }));
}

/** A target's files, each taken whole from its own folder or else from the base. Nothing is opened. */
export function resolvedFiles(files: Files, target: Target, isWanted = isMarkdownName): ResolvedFiles {
  const found = layersOf(target).flatMap((layer) => filesIn(files, layer, isWanted));
  return new Map(found.sort((a, b) => compareStrings(a.name, b.name)).map((file) => [file.name, file]));
}
