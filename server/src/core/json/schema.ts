import type { TSchema } from '@sinclair/typebox';
import { listOf, t, type Text } from '../language';
import { properties, type JsonNode, type JsonProperty } from './document';

/** The part of JSON Schema that our TypeBox schemas use. */
export interface Schema {
  readonly type?: string;
  readonly const?: unknown;
  readonly anyOf?: readonly Schema[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly patternProperties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: boolean | Schema;
  readonly required?: readonly string[];
  readonly items?: Schema;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly minLength?: number;
  readonly pattern?: string;
  readonly default?: unknown;
  readonly description?: string;
  /** Ours: the description in Chinese. */
  readonly descriptionZh?: string;
}

export function asSchema(schema: TSchema): Schema {
  return schema;
}

/** TypeBox options that describe a key in both languages. */
export function described(en: string, zh: string): { description: string; descriptionZh: string } {
  return { description: en, descriptionZh: zh };
}

export function descriptionOf(schema: Schema): Text | undefined {
  return schema.description === undefined
    ? undefined
    : t(schema.description, schema.descriptionZh ?? schema.description);
}

/** The values of a literal, or of a union of literals. */
export function listedValues(schema: Schema): unknown[] | undefined {
  const choices = schema.anyOf ?? [schema];
  return choices.every((choice) => 'const' in choice) ? choices.map((choice) => choice.const) : undefined;
}

/** The schema of one key of an object. Undefined for a key that it does not describe. */
export function schemaOfKey(schema: Schema, name: string): Schema | undefined {
  if (schema.properties && Object.hasOwn(schema.properties, name)) return schema.properties[name];
  const byPattern = Object.entries(schema.patternProperties ?? {}).find(([pattern]) => new RegExp(pattern).test(name));
  return byPattern?.[1] ?? (typeof schema.additionalProperties === 'object' ? schema.additionalProperties : undefined);
}

export interface SchemaFault {
  /** `type`: another JSON type, or a fraction. `value`: outside the list, range or pattern. */
  readonly kind: 'type' | 'value' | 'unknown-key' | 'missing-key';
  readonly path: readonly (string | number)[];
  /** For a missing key, the object that lacks it. */
  readonly node: JsonNode;
  /** Absent for the root and for an array item. */
  readonly property: JsonProperty | undefined;
  /** What was expected; for an unknown key, the object's schema. */
  readonly schema: Schema;
}

function hasType(node: JsonNode, schema: Schema): boolean {
  if (schema.anyOf) return schema.anyOf.some((choice) => hasType(node, choice));
  if (schema.type === 'integer') return Number.isInteger(node.value);
  return schema.type === undefined || schema.type === node.type;
}

function allows(schema: Schema, value: unknown): boolean {
  const listed = listedValues(schema);
  if (listed) return listed.includes(value);
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum = -Infinity, minLength = 0, pattern } = schema;
  if (typeof value === 'number') return value >= minimum && value <= maximum && value > exclusiveMinimum;
  return typeof value !== 'string' || (value.length >= minLength && new RegExp(pattern ?? '').test(value));
}

/** The member of a union that a node is held against. A list of values stays whole, for the message. */
function choiceFor(node: JsonNode, schema: Schema): Schema {
  if (!schema.anyOf || listedValues(schema)) return schema;
  const ofType = schema.anyOf.filter((choice) => hasType(node, choice));
  const listed = { anyOf: ofType };
  if (listedValues(listed)) return listed;
  return ofType.find((choice) => allows(choice, node.value)) ?? ofType[0] ?? schema;
}

/** Holds a JSON tree against a schema, in document order. Nothing below a fault is looked at. */
export function schemaFaults(root: JsonNode, rootSchema: Schema): SchemaFault[] {
  const faults: SchemaFault[] = [];
  const visit = (node: JsonNode, wanted: Schema, path: SchemaFault['path'], property?: JsonProperty): void => {
    if (!hasType(node, wanted)) return void faults.push({ kind: 'type', path, node, property, schema: wanted });
    const schema = choiceFor(node, wanted);
    if (!allows(schema, node.value)) return void faults.push({ kind: 'value', path, node, property, schema });
    const { items } = schema;
    if (items) node.children?.forEach((item, index) => visit(item, items, [...path, index]));
    const present = properties(node);
    for (const name of node.type === 'object' ? (schema.required ?? []) : []) {
      if (present.some((each) => each.name === name)) continue;
      faults.push({
        kind: 'missing-key',
        path: [...path, name],
        node,
        property,
        schema: schemaOfKey(schema, name) ?? {},
      });
    }
    for (const inner of present) {
      const innerSchema = schemaOfKey(schema, inner.name);
      if (innerSchema) visit(inner.value, innerSchema, [...path, inner.name], inner);
      else if (schema.additionalProperties === false) {
        faults.push({ kind: 'unknown-key', path: [...path, inner.name], node: inner.value, property: inner, schema });
      }
    }
  };
  visit(root, rootSchema, []);
  return faults;
}

const TYPE_NAMES: Readonly<Record<string, Text>> = {
  string: t('a string', '字符串'),
  number: t('a number', '数字'),
  integer: t('an integer', '整数'),
  boolean: t('true or false', 'true 或 false'),
  array: t('an array', '数组'),
  object: t('an object', '对象'),
  null: t('null', 'null'),
};

/** What a schema accepts, as a noun phrase: "an integer from 1 to 8". */
export function expectation(schema: Schema): Text {
  const listed = listedValues(schema)?.map((value) => JSON.stringify(value));
  if (listed) {
    const { en, zh } = listOf(listed);
    return listed.length === 1 ? t(en, zh) : t(`one of ${en}`, `${zh} 之一`);
  }
  if (schema.anyOf) {
    const choices = schema.anyOf.map(expectation);
    return t(choices.map(({ en }) => en).join(' or '), choices.map(({ zh }) => zh).join('或'));
  }
  const { en, zh } = TYPE_NAMES[schema.type ?? ''] ?? t('any value', '任意值');
  const { minimum, maximum, exclusiveMinimum, minLength } = schema;
  if (minimum !== undefined && maximum !== undefined) {
    return t(`${en} from ${minimum} to ${maximum}`, `${minimum} 到 ${maximum} 的${zh}`);
  }
  if (minimum !== undefined) return t(`${en} of ${minimum} or more`, `不小于 ${minimum} 的${zh}`);
  if (exclusiveMinimum !== undefined) return t(`${en} above ${exclusiveMinimum}`, `大于 ${exclusiveMinimum} 的${zh}`);
  return minLength ? t('a non-empty string', '非空字符串') : t(en, zh);
}
