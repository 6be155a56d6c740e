/** The keys of a configuration, and what the other layers say of them. Half-typed text is read as far as it goes. */
import { findNodeAtOffset, getNodePath } from 'jsonc-parser';
import type { Files } from '../../core/files/files';
import { allProperties, propertyAt, spanOf, type JsonProperty } from '../../core/json/document';
import { child } from '../../core/paths';
import { contains } from '../../core/text/textFile';
import { jsonFileAt } from '../model/config/configFile';
import type { Origin } from '../model/config/declared';
import { overlaysOf } from '../model/layout/places';
import type { Layer } from '../model/layout/target';
import type { ConfigName } from '../upstream/names';
import { isBase, type OwnFile } from './subject';

export interface Key {
  readonly path: readonly string[];
  readonly property: JsonProperty;
}

/** The key under the cursor. Keys inside an array are part of its value, and have no layers. */
export function keyAt(files: Files, path: string, offset: number): Key | undefined {
  const root = jsonFileAt(files, path)?.document.root;
  const node = root && findNodeAtOffset(root, offset, true);
  const property = allProperties(node?.parent?.parent).find(({ key }) => contains(spanOf(key), offset));
  const keys = property && getNodePath(property.value);
  return property && keys?.every((key) => typeof key === 'string') ? { path: keys, property } : undefined;
}

export function originIn(
  files: Files,
  layer: Layer | undefined,
  name: ConfigName,
  path: readonly string[],
): Origin | undefined {
  const json = layer && jsonFileAt(files, child(layer.folder, name));
  const property = propertyAt(json?.object, ...path);
  return layer && json && property && { layer, file: json.file, property };
}

export interface Overrider extends Origin {
  readonly project: string;
}

/** The overlays that also set a key of the base. */
export function overridersOf({ files, target, name }: OwnFile<ConfigName>, path: readonly string[]): Overrider[] {
  return (isBase(target) ? overlaysOf(files, target.home) : []).flatMap((overlay) => {
    const origin = originIn(files, overlay.own, name, path);
    return origin ? [{ ...origin, project: overlay.name }] : [];
  });
}
