/** The effective configuration: the declared one, with defaults filled in and faults made harmless. */
import { valueOf, type JsonNode } from '../../../core/json/document';
import { schemaFaults } from '../../../core/json/faults';
import { ANY_VALUE, schemaOfKey, type Schema } from '../../../core/json/schema';
import {
  ALIASES,
  CONFIG_SCHEMA,
  isGitPolicy,
  isPath,
  LANGUAGE,
  OPTIMIZATION_MODE,
  SCOPES,
} from '../../upstream/configSchema';
import type { Layer } from '../layout/target';
import type { Declaration, Declarations } from './declared';
import { languageFaultOf } from './language';
import { aliasesIn, scopesIn, soundItems } from './lists';
import { masked, maskedText } from './secrets';

/** Where a value comes from. `fail-closed` means that it stands in for a faulty value. */
export type Source = Layer['source'] | 'default' | 'fail-closed';

/** A value that is no object with keys. Arrays are leaves. */
export interface Leaf {
  readonly path: readonly string[];
  /** The value, with secrets masked. */
  readonly value: unknown;
  readonly source: Source;
  /** For `fail-closed`, the faulty key, which may be an object above this leaf. Absent for a default. */
  readonly declaration: Declaration | undefined;
}

export type Settings = ReadonlyMap<string, Leaf | Settings>;

export function isLeaf(setting: Leaf | Settings): setting is Leaf {
  return 'source' in setting;
}

/** The replacement for a faulty value, whose `value` is undefined if it is dropped. Undefined for a sound value. */
function repairOf(node: JsonNode, schema: Schema, path: readonly string[]): { readonly value: unknown } | undefined {
  const itemsIn = isPath(path, ALIASES) ? aliasesIn : isPath(path, SCOPES) ? scopesIn : undefined;
  if (itemsIn) {
    const sound = soundItems(itemsIn(node));
    return node.type === 'array' && sound.length === node.children?.length ? undefined : { value: sound };
  }
  if ((isGitPolicy(path) && node.type === 'string') || schemaFaults(node, schema).length === 0) return undefined;
  return { value: isPath(path, OPTIMIZATION_MODE) ? 'full-only' : schema.default };
}

function defaultOf(schema: Schema, path: readonly string[], faulty?: Declaration): Leaf | Settings | undefined {
  if (schema.default !== undefined) {
    return { path, value: schema.default, source: faulty ? 'fail-closed' : 'default', declaration: faulty };
  }
  const inner = settle(new Map(), schema, path, faulty);
  return inner.size > 0 ? inner : undefined;
}

/** The language keys in effect. DevCodex drops a faulty choice whole, and `auto` takes no locale from the base. */
function languageInEffect({ property, layer }: Declaration, members: Declarations): Declarations {
  const isFaulty = languageFaultOf(property.value, layer.source === 'workspace') !== undefined;
  const isAutomatic = members.get('mode')?.property.value.value === 'auto';
  const dropped = isFaulty ? ['mode', 'locale'] : isAutomatic ? ['locale'] : [];
  return new Map([...members].filter(([name]) => !dropped.includes(name)));
}

function settingOf(declaration: Declaration, schema: Schema, path: readonly string[]): Leaf | Settings | undefined {
  const { members, property, layer } = declaration;
  const leaf = (value: unknown, source: Source): Leaf => ({
    path,
    value: masked(value, property.name),
    source,
    declaration,
  });
  const takesObject = schema.type === 'object' || (schema.type === undefined && !schema.anyOf);
  if (members && takesObject) {
    const inner = settle(isPath(path, LANGUAGE) ? languageInEffect(declaration, members) : members, schema, path);
    return inner.size > 0 ? inner : leaf({}, layer.source);
  }
  if (schema.type === 'object') return defaultOf(schema, path, declaration);
  const repair = repairOf(property.value, schema, path);
  if (!repair) return leaf(valueOf(property.value), layer.source);
  return repair.value === undefined ? undefined : leaf(repair.value, 'fail-closed');
}

function settle(declarations: Declarations, schema: Schema, above: readonly string[], faulty?: Declaration): Settings {
  const settings = new Map<string, Leaf | Settings>();
  for (const name of new Set([...Object.keys(schema.properties ?? {}), ...declarations.keys()])) {
    const declaration = declarations.get(name);
    const inner = schemaOfKey(schema, name) ?? ANY_VALUE;
    const key = maskedText(name);
    const path = [...above, key];
    const setting = declaration ? settingOf(declaration, inner, path) : defaultOf(inner, path, faulty);
    if (setting) settings.set(key, setting);
  }
  return settings;
}

/** The settings in effect, with secrets masked. Known keys come first, in the schema's order. */
export function effectiveConfig(declarations: Declarations, schema = CONFIG_SCHEMA): Settings {
  return settle(declarations, schema, []);
}

function settingAt(settings: Settings, path: readonly string[]): Leaf | Settings | undefined {
  let found: Leaf | Settings | undefined = settings;
  for (const name of path) found = found && !isLeaf(found) ? found.get(name) : undefined;
  return found;
}

export function leafAt(settings: Settings, path: readonly string[]): Leaf | undefined {
  const found = settingAt(settings, path);
  return found && isLeaf(found) ? found : undefined;
}

export function leavesOf(settings: Settings): Leaf[] {
  return [...settings.values()].flatMap((setting) => (isLeaf(setting) ? [setting] : leavesOf(setting)));
}

/** The settings as plain JSON. */
export function effectiveValue(settings: Settings): Record<string, unknown> {
  return Object.fromEntries(
    [...settings].map(([name, setting]) => [name, isLeaf(setting) ? setting.value : effectiveValue(setting)]),
  );
}
