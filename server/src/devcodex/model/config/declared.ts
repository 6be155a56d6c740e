/** The declared configuration: the overlay merged over the base, with where each value is written. */
import type { Files } from '../../../core/files/files';
import { properties, valueOf, type JsonNode, type JsonProperty } from '../../../core/json/document';
import { child } from '../../../core/paths';
import type { TextFile } from '../../../core/text/textFile';
import { CONFIG, type ConfigName } from '../../upstream/names';
import { layersOf, type Layer, type Target } from '../layout/target';
import { jsonFileAt } from './configFile';

/** A key as one layer writes it. */
export interface Origin {
  readonly layer: Layer;
  readonly file: TextFile;
  readonly property: JsonProperty;
}

export type Declarations = ReadonlyMap<string, Declaration>;

export interface Declaration extends Origin {
  /** The base's key, when the overlay sets it too. */
  readonly overridden: Origin | undefined;
  /** The merged keys, when the value is an object. */
  readonly members: Declarations | undefined;
}

/** Merges a layer's object over `below`. Objects merge at every depth; arrays, `null` and the rest replace. */
function layOver(below: Declarations | undefined, object: JsonNode, layer: Layer, file: TextFile): Declarations {
  const merged = new Map(below);
  for (const property of properties(object)) {
    const overridden = below?.get(property.name);
    const members =
      property.value.type === 'object' ? layOver(overridden?.members, property.value, layer, file) : undefined;
    merged.set(property.name, { layer, file, property, overridden, members });
  }
  return merged;
}

/** A target's configuration with its layers merged. A file that does not parse counts as absent. */
export function declaredConfig(files: Files, target: Target, name: ConfigName = CONFIG): Declarations {
  return layersOf(target).reduce<Declarations>((below, layer) => {
    const json = jsonFileAt(files, child(layer.folder, name));
    return json?.object ? layOver(below, json.object, layer, json.file) : below;
  }, new Map());
}

export function declarationAt(declarations: Declarations, path: readonly string[]): Declaration | undefined {
  let found: Declaration | undefined;
  for (const name of path) {
    found = (found ? found.members : declarations)?.get(name);
    if (!found) return undefined;
  }
  return found;
}

/** The declarations as plain JSON, secrets included: pass it through `masked` before showing it. */
export function declaredValue(declarations: Declarations): Record<string, unknown> {
  return Object.fromEntries(
    [...declarations].map(([name, { members, property }]) => [
      name,
      members ? declaredValue(members) : valueOf(property.value),
    ]),
  );
}
