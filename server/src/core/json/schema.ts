import { Type, type SchemaOptions, type TLiteral, type TSchema, type TUnion } from '@sinclair/typebox';
import { listOf, t, type Text } from '../language';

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
  readonly maxLength?: number;
  readonly minItems?: number;
  readonly pattern?: string;
  readonly default?: unknown;
  readonly description?: string;
  /** The description in Chinese. This keyword is our own. */
  readonly descriptionZh?: string;
}

export function asSchema(schema: TSchema): Schema {
  return schema;
}

export const ANY_VALUE = asSchema(Type.Unknown());

/** The schema of one of these strings. */
export function oneOf<const Value extends string>(
  values: readonly Value[],
  options?: SchemaOptions,
): TUnion<[TLiteral<Value>]> {
  const literals = values.map((value) => Type.Literal(value));
  return Type.Union(literals, options) as TUnion<[TLiteral<Value>]>;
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
  const { minimum, maximum, exclusiveMinimum, minLength, maxLength, minItems } = schema;
  if (minimum !== undefined && maximum !== undefined) {
    return t(`${en} from ${minimum} to ${maximum}`, `${minimum} 到 ${maximum} 的${zh}`);
  }
  if (minimum !== undefined) return t(`${en} of ${minimum} or more`, `不小于 ${minimum} 的${zh}`);
  if (exclusiveMinimum !== undefined) return t(`${en} above ${exclusiveMinimum}`, `大于 ${exclusiveMinimum} 的${zh}`);
  if (minItems) return t(`${en} of ${minItems} or more items`, `至少有 ${minItems} 项的${zh}`);
  if (maxLength !== undefined)
    return t(`${en} of at most ${maxLength} characters`, `不超过 ${maxLength} 个字符的${zh}`);
  return minLength ? t('a non-empty string', '非空字符串') : t(en, zh);
}
