/** The shape of a TypeBox schema: its names, optionality, types and literal values. Anything else is opaque. */
import type { TSchema } from '@sinclair/typebox';
import { asSchema, type Schema } from '../../core/json/schema';
import { MAX_NESTING } from '../../core/limits';
import { rowOf } from '../../core/values';
import { CONTRACTS, LEGACY_CONTRACTS } from '../upstream/contracts';
import { SDK_MODULE } from '../upstream/modules';
import {
  given,
  isCallOf,
  isLiteral,
  objectOf,
  stringOf,
  valueAt,
  type Primitive,
  type Property,
  type SdkCall,
  type Value,
} from './values';

export interface Field {
  readonly shape: Shape;
  /** Whether the field is optional. Undefined when that is not known. */
  readonly optional: boolean | undefined;
  /** The field's declaration. A field of a contract has none. */
  readonly property?: Property;
  readonly description?: string;
}

export interface ObjectShape {
  readonly kind: 'object';
  readonly fields: ReadonlyMap<string, Field>;
  /** Whether the object may have fields that we cannot see. */
  readonly open: boolean;
  /** What `additionalProperties` says. Options that we cannot see count as `allowed`. */
  readonly extras: 'allowed' | 'forbidden' | 'unstated';
  /** The name of the SDK's contract, if the schema is one. */
  readonly contract?: string;
}

const PLAIN_KINDS = ['string', 'number', 'integer', 'boolean', 'null'] as const;

export type Shape =
  | { readonly kind: 'opaque' | (typeof PLAIN_KINDS)[number] }
  | { readonly kind: 'literal'; readonly value: Primitive }
  | { readonly kind: 'array'; readonly items: Shape }
  /** A flat union: no member is itself a union. */
  | { readonly kind: 'union'; readonly members: readonly Shape[] }
  | ObjectShape;

const OPAQUE: Shape = { kind: 'opaque' };

export function alternativesOf(shape: Shape): readonly Shape[] {
  return shape.kind === 'union' ? shape.members : [shape];
}

/** The values of a literal, or of a union of literals. */
export function literalsOf(shape: Shape): Primitive[] | undefined {
  const members = alternativesOf(shape);
  return members.every((member) => member.kind === 'literal') ? members.map(({ value }) => value) : undefined;
}

export function objectShapeOf(shape: Shape | undefined): ObjectShape | undefined {
  return shape?.kind === 'object' ? shape : undefined;
}

/** Whether a name is known not to be a field of an object, nor allowed as an extra one. */
export function excludes(shape: ObjectShape, name: string): boolean {
  return !shape.open && shape.extras !== 'allowed' && !shape.fields.has(name);
}

function fromJsonSchema(schema: Schema): Shape {
  if ('const' in schema) return { kind: 'literal', value: schema.const as Primitive };
  if (schema.anyOf) return { kind: 'union', members: schema.anyOf.map(fromJsonSchema) };
  if (schema.items) return { kind: 'array', items: fromJsonSchema(schema.items) };
  if (!schema.properties) return { kind: PLAIN_KINDS.find((kind) => kind === schema.type) ?? 'opaque' };
  const fields = Object.entries(schema.properties).map(([name, inner]): [string, Field] => [
    name,
    { shape: fromJsonSchema(inner), optional: !schema.required?.includes(name) },
  ]);
  const extras = schema.additionalProperties === false ? 'forbidden' : 'unstated';
  return { kind: 'object', fields: new Map(fields), open: false, extras };
}

export function shapeOfSchema(schema: TSchema): Shape {
  return fromJsonSchema(asSchema(schema));
}

export function contractShape(contract: string, module = SDK_MODULE): Shape {
  const legacy = module === SDK_MODULE ? undefined : rowOf<() => TSchema>(LEGACY_CONTRACTS, contract);
  const make = legacy ?? rowOf<() => TSchema>(CONTRACTS, contract);
  const shape = make && objectShapeOf(shapeOfSchema(make()));
  return shape ? { ...shape, contract } : OPAQUE;
}

function descriptionOf(value: Value): string | undefined {
  const schema = isCallOf(value, 'Type.Optional') ? value.items[0]?.value : value;
  return schema?.kind === 'call' ? stringOf(valueAt(schema.items.at(-1)?.value, 'description')) : undefined;
}

function fieldOf(property: Property, depth: number): Field {
  const { value } = property;
  const shape = shapeOf(value, depth);
  const isOptional = isCallOf(value, 'Type.Optional') && value.items.length === 1;
  const optional = isOptional || (shape.kind === 'opaque' ? undefined : false);
  return { shape, optional, property, description: descriptionOf(value) };
}

function extrasOf(options: Value | undefined): ObjectShape['extras'] {
  const stated = given(objectOf(options), 'additionalProperties');
  if (stated) return isLiteral(stated.value, false) ? 'forbidden' : 'allowed';
  return options === undefined || (options.kind === 'object' && !options.open) ? 'unstated' : 'allowed';
}

function builtBy({ name, items }: SdkCall, depth: number): Shape {
  const first = items[0]?.value;
  if (name === 'Type.Object' && first?.kind === 'object') {
    const fields = new Map([...first.properties].map(([key, property]) => [key, fieldOf(property, depth)]));
    return { kind: 'object', fields, open: first.open, extras: extrasOf(items[1]?.value) };
  }
  if (name === 'Type.Union' && first?.kind === 'array' && first.items.length > 0) {
    const members = new Set(first.items.flatMap(({ value }) => alternativesOf(shapeOf(value, depth))));
    return { kind: 'union', members: [...members] };
  }
  if (name === 'Type.Optional' && items.length === 1) return shapeOf(first, depth);
  if (name === 'Type.Array') return { kind: 'array', items: shapeOf(first, depth) };
  if (name === 'Type.Literal' && first?.kind === 'primitive') return { kind: 'literal', value: first.value };
  return { kind: PLAIN_KINDS.find((kind) => name.toLowerCase() === `type.${kind}`) ?? 'opaque' };
}

/**
 * A call that caches its shape. One schema may be a part of many, so reading it anew each time would be exponential. A
 * `WeakMap` instead would keep the syntax tree alive until a full collection.
 */
type ShapedCall = SdkCall & { shape?: Shape };

export function shapeOf(value: Value | undefined, depth = 0): Shape {
  if (value?.kind === 'sdk') return contractShape(value.name, value.module);
  if (value?.kind !== 'call' || depth > MAX_NESTING) return OPAQUE;
  const call: ShapedCall = value;
  return (call.shape ??= builtBy(call, depth + 1));
}

const MAX_LISTED = 12;

/** Writes a shape as a TypeScript type, cut short below `depth` levels and in long lists. */
export function shapeText(shape: Shape, depth = 2): string {
  const listed = <T>(all: readonly T[], text: (each: T) => string, separator: string): string =>
    [...all.slice(0, MAX_LISTED).map(text), ...(all.length > MAX_LISTED ? ['…'] : [])].join(separator);
  if (depth < 0) return '…';
  switch (shape.kind) {
    case 'opaque':
      return 'unknown';
    case 'literal':
      return JSON.stringify(shape.value) ?? 'undefined';
    case 'union':
      return listed(shape.members, (member) => shapeText(member, depth), ' | ');
    case 'array': {
      const items = shapeText(shape.items, shape.items.kind === 'array' ? depth - 1 : depth);
      return shape.items.kind === 'union' ? `(${items})[]` : `${items}[]`;
    }
    case 'object':
      if (depth === 0) return '{…}';
      return `{${listed([...shape.fields], ([name, field]) => fieldText(name, field, depth - 1), ', ')}}`;
    default:
      return shape.kind;
  }
}

export function fieldText(name: string, { shape, optional }: Field, depth = 2): string {
  return `${name}${optional ? '?' : ''}: ${shapeText(shape, depth)}`;
}
