/** A digest of all that a plan knows of a profile: its READMEs, its `config.json` files and the other files' names. */
import type { Files } from '../../../core/files/files';
import { child, relative } from '../../../core/paths';
import { declaredConfig, declaredValue } from '../../model/config/declared';
import { filesIn } from '../../model/documents/resolved';
import { isProfileFileName } from '../../model/layout/places';
import { layersOf, type Target } from '../../model/layout/target';
import { README } from '../../upstream/standardFiles';
import { layerName, partsOf } from '../sources';
import type { SourceRef } from '../ownFile';
import { valueDigest } from '../../model/valueDigest';

export function baselineDigestOf(files: Files, target: Target): string {
  return valueDigest({
    config: declaredValue(declaredConfig(files, target)),
    layers: layersOf(target).map((layer) => ({
      source: layer.source,
      readme: files.read(child(layer.folder, README))?.text ?? null,
      names: filesIn(files, layer, isProfileFileName).map(({ name }) => name),
    })),
  });
}

/** The size and time of each file that makes up a source. One that does not exist is named where it would be. */
export function sourceRefsOf(files: Files, target: Target, name: string): SourceRef[] {
  const parts = partsOf(files, target, name);
  return (parts.length > 0 ? parts : [{ path: child(target.own.folder, name), layer: target.own }]).map(
    ({ path, layer }) => {
      const stat = files.stat(path);
      return {
        path: relative(target.home, path),
        layer: layerName(target, layer),
        exists: stat !== undefined,
        size: stat?.size ?? null,
        mtimeMs: stat?.mtimeMs ?? null,
      };
    },
  );
}

export function sizeOf(refs: readonly SourceRef[]): number {
  return refs.reduce((sum, { size }) => sum + (size ?? 0), 0);
}
