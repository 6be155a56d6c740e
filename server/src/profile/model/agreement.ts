/** Compares a shape with another shape, or with a value. An opaque part agrees with anything. */
import type * as TS from 'typescript';
import { alternativesOf, type ObjectShape, type Shape } from './shapes';
import { given, lacks, typeOf, type ObjectValue, type Value } from './values';

/** Where two shapes first differ, as a path of field names: empty at their top. Undefined when they agree. */
export function disagreement(a: Shape, b: Shape): string[] | undefined {
  const known = new Map<Shape, Map<Shape, string[] | undefined>>();

  const ofObjects = (left: ObjectShape, right: ObjectShape): string[] | undefined => {
    if (left.contract !== undefined && left.contract === right.contract) return undefined;
    for (const name of new Set([...left.fields.keys(), ...right.fields.keys()])) {
      const one = left.fields.get(name);
      const other = right.fields.get(name);
      if (!one || !other) {
        if ((one ? right : left).open) continue;
        return [name];
      }
      if (one.optional !== undefined && other.optional === !one.optional) return [name];
      const below = between(one.shape, other.shape);
      if (below) return [name, ...below];
    }
    return undefined;
  };

  const covers = (these: readonly Shape[], those: readonly Shape[]): boolean => {
    const literals = new Set(these.flatMap((each) => (each.kind === 'literal' ? [each.value] : [])));
    const others = these.filter(({ kind }) => kind !== 'literal');
    return those.every(
      (each) =>
        each.kind === 'opaque' ||
        (each.kind === 'literal' && literals.has(each.value)) ||
        others.some((other) => !between(other, each)),
    );
  };

  const compare = (left: Shape, right: Shape): string[] | undefined => {
    if (left.kind === 'opaque' || right.kind === 'opaque') return undefined;
    if (left.kind === 'union' || right.kind === 'union') {
      const these = alternativesOf(left);
      const those = alternativesOf(right);
      return covers(these, those) && covers(those, these) ? undefined : [];
    }
    if (left.kind === 'object' && right.kind === 'object') return ofObjects(left, right);
    if (left.kind === 'array' && right.kind === 'array') return between(left.items, right.items);
    if (left.kind === 'literal' && right.kind === 'literal') return left.value === right.value ? undefined : [];
    return left.kind === right.kind ? undefined : [];
  };

  const between = (left: Shape, right: Shape): string[] | undefined => {
    const results = known.get(left) ?? new Map<Shape, string[] | undefined>();
    known.set(left, results);
    if (!results.has(right)) results.set(right, compare(left, right));
    return results.get(right);
  };

  return between(a, b);
}

export type Misfit =
  | { readonly kind: 'value'; readonly value: Value; readonly expected: Shape }
  | { readonly kind: 'missing'; readonly object: ObjectValue; readonly name: string }
  | { readonly kind: 'extra'; readonly property: TS.Node; readonly name: string };

/** How deep a value is checked. Settings are nearly flat, and shared parts could take exponential time. */
const MAX_VALUE_DEPTH = 4;

function objectMisfits(object: ObjectValue, shape: ObjectShape, depth: number): Misfit[] {
  const inFields = [...shape.fields].flatMap(([name, field]): Misfit[] => {
    const property = given(object, name);
    if (property) return misfits(property.value, field.shape, depth + 1);
    return field.optional === false && lacks(object, name) ? [{ kind: 'missing', object, name }] : [];
  });
  if (shape.extras !== 'forbidden' || shape.open) return inFields;
  const extras = [...object.properties.values()].filter(({ name }) => !shape.fields.has(name) && given(object, name));
  return [...inFields, ...extras.map(({ name, node }): Misfit => ({ kind: 'extra', property: node, name }))];
}

function fitsPlainly(value: Value, shape: Shape): boolean {
  const type = typeOf(value);
  if (shape.kind === 'integer') return value.kind === 'primitive' && Number.isInteger(value.value);
  if (shape.kind !== 'literal') return type === shape.kind;
  return value.kind === 'primitive' ? value.value === shape.value : type === typeof shape.value;
}

/** The ways in which a value is known to break a shape. */
export function misfits(value: Value, shape: Shape, depth = 0): Misfit[] {
  if (shape.kind === 'opaque' || typeOf(value) === undefined || depth > MAX_VALUE_DEPTH) return [];
  if (shape.kind === 'object' && value.kind === 'object') return objectMisfits(value, shape, depth);
  if (shape.kind === 'array' && value.kind === 'array') {
    return value.items.flatMap((item) => misfits(item.value, shape.items, depth + 1));
  }
  const fits =
    shape.kind === 'union'
      ? shape.members.some((member) => misfits(value, member, depth).length === 0)
      : fitsPlainly(value, shape);
  return fits ? [] : [{ kind: 'value', value, expected: shape }];
}
