import { isRecord } from '../../../core/values';

/** The most items in a sample array, however many its schema asks for. */
const MAX_ITEMS = 1000;

function listAt(schema: Readonly<Record<string, unknown>>, key: string): unknown[] {
  const list = schema[key];
  return Array.isArray(list) ? list : [];
}

/** A value of about the right shape, for an input that the user did not give. `name` is the nearest property name. */
export function sampleOf(schema: unknown, name: string): unknown {
  if (!isRecord(schema)) return null;
  const stated = [schema.default, listAt(schema, 'examples')[0], schema.const, listAt(schema, 'enum')[0]];
  const value = stated.find((each) => each !== undefined);
  if (value !== undefined) return value;
  const alternative = listAt(schema, 'anyOf')[0] ?? listAt(schema, 'oneOf')[0];
  if (alternative !== undefined) return sampleOf(alternative, name);
  const parts = listAt(schema, 'allOf').map((part) => sampleOf(part, name));
  if (parts.length > 0 && parts.every(isRecord)) return Object.assign({}, ...parts);
  const { properties, items, minItems, minimum } = schema;
  switch ([schema.type].flat()[0]) {
    case 'object': {
      const sampleAt = (key: string): unknown => sampleOf(isRecord(properties) ? properties[key] : undefined, key);
      return Object.fromEntries(listAt(schema, 'required').map((key) => [String(key), sampleAt(String(key))]));
    }
    case 'array': {
      if (Array.isArray(items)) return items.map((item) => sampleOf(item, name));
      const length = Math.min(Math.max(Number(minItems) || 1, 1), MAX_ITEMS);
      return Array.from({ length }, () => sampleOf(items, name));
    }
    case 'string':
      return `sample-${name}`;
    case 'number':
    case 'integer':
      return minimum ?? 1;
    case 'boolean':
      return false;
    default:
      return null;
  }
}
