/** Validates a JSON tree with TypeBox, and gives each fault its place in the text. */
import { KindGuard } from '@sinclair/typebox';
import { Errors, ValueErrorType, type ValueError } from '@sinclair/typebox/errors';
import { properties, valueOf, type JsonNode, type JsonProperty } from './document';
import { listedValues, type Schema } from './schema';

export interface SchemaFault {
  /** `type`: the wrong JSON type, or a fraction for an integer. `value`: outside the list, range or pattern. */
  readonly kind: 'type' | 'value' | 'unknown-key' | 'missing-key';
  readonly path: readonly (string | number)[];
  /** The faulty value; for a missing key, the object that lacks it. */
  readonly node: JsonNode;
  /** The property that holds `node`. Undefined for the root and for an array item. */
  readonly property: JsonProperty | undefined;
  /** What was expected; for an unknown key, the object's schema. */
  readonly schema: Schema;
}

function hasType(node: JsonNode, schema: Schema): boolean {
  if (schema.anyOf) return schema.anyOf.some((choice) => hasType(node, choice));
  return schema.type === 'integer' ? Number.isInteger(node.value) : schema.type === node.type;
}

/** Returns a function that finds the node at a JSON pointer. For a missing key, it gives the enclosing object. */
function locator(root: JsonNode): (pointer: string) => Pick<SchemaFault, 'path' | 'node' | 'property'> {
  const members = new Map<JsonNode, Map<string, JsonProperty>>();
  return (pointer) => {
    let node = root;
    let property: JsonProperty | undefined;
    const path: (string | number)[] = [];
    for (const escaped of pointer.split('/').slice(1)) {
      const key = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
      if (!members.has(node)) members.set(node, new Map(properties(node).map((each) => [each.name, each])));
      const item = node.type === 'array' ? node.children?.[Number(key)] : undefined;
      const member = members.get(node)?.get(key);
      path.push(item ? Number(key) : key);
      if (item || member) property = member;
      node = item ?? member?.value ?? node;
    }
    return { path, node, property };
  };
}

/** Validates a JSON tree against a TypeBox schema. The faults are in document order, one for each place. */
export function schemaFaults(root: JsonNode, rootSchema: Schema): SchemaFault[] {
  if (!KindGuard.IsSchema(rootSchema)) throw new Error('Only a schema that TypeBox built can be checked.');
  const locate = locator(root);
  const faults = new Map<string, SchemaFault>();
  const add = (error: ValueError): void => {
    if (faults.has(error.path)) return;
    const place = locate(error.path);
    const schema: Schema = error.schema;
    const record = (kind: SchemaFault['kind'], expected = schema): void =>
      void faults.set(error.path, { ...place, kind, schema: expected });
    if (error.type === ValueErrorType.ObjectRequiredProperty) return record('missing-key');
    if (error.type === ValueErrorType.ObjectAdditionalProperties) return record('unknown-key');
    if (!hasType(place.node, schema)) return record('type');
    if (!schema.anyOf || listedValues(schema)) return record('value');
    // In a union, only the alternatives with the type of the written value give a useful message.
    const anyOf = schema.anyOf.filter((choice) => hasType(place.node, choice));
    if (listedValues({ anyOf })) return record('value', { anyOf });
    for (const inner of error.errors[schema.anyOf.indexOf(anyOf[0] ?? {})] ?? []) add(inner);
  };
  for (const error of Errors(rootSchema, valueOf(root))) add(error);
  return [...faults.values()].sort((a, b) => a.node.offset - b.node.offset);
}
