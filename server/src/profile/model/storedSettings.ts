/** What a form accepts as the stored value of a setting. */
import { Type, type TSchema } from '@sinclair/typebox';
import { WITH_OPTIONS } from '../upstream/form';
import { optionValuesOf, type Form } from './form';
import { given, itemsOf, objectOf, stringOf, valueAt, type Primitive, type Value } from './values';

/** How deep a schema is followed. Settings are flat, or nearly. */
const MAX_DEPTH = 4;
/** The schema options that are checked. `pattern` is not: a stranger's regular expression could hang the check. */
const LIMITS = [
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
  ...['minLength', 'maxLength', 'minItems', 'maxItems'],
];

function limitsIn(options: Value | undefined): Record<string, number> {
  return Object.fromEntries(
    LIMITS.flatMap((name) => {
      const limit = valueAt(options, name);
      return limit?.kind === 'primitive' && typeof limit.value === 'number' ? [[name, limit.value]] : [];
    }),
  );
}

/** The schema that a value is known to build. A part that is not known accepts anything. */
function builtSchema(value: Value | undefined, depth: number): TSchema {
  if (value?.kind !== 'call' || depth > MAX_DEPTH) return Type.Unknown();
  const [first, second] = value.items.map((item) => item.value);
  const inner = (part: Value | undefined): TSchema => builtSchema(part, depth + 1);
  switch (value.name) {
    case 'Type.String':
      return Type.String(limitsIn(first));
    case 'Type.Number':
      return Type.Number(limitsIn(first));
    case 'Type.Integer':
      return Type.Integer(limitsIn(first));
    case 'Type.Boolean':
      return Type.Boolean();
    case 'Type.Null':
      return Type.Null();
    case 'Type.Literal':
      return first?.kind === 'primitive' && first.value !== null && first.value !== undefined
        ? Type.Literal(first.value)
        : Type.Unknown();
    case 'Type.Optional':
      return Type.Optional(inner(first));
    case 'Type.Array':
      return Type.Array(inner(first), limitsIn(second));
    case 'Type.Union':
      return itemsOf(first).length > 0 ? Type.Union(itemsOf(first).map((item) => inner(item.value))) : Type.Unknown();
    case 'Type.Object': {
      const properties = [...(objectOf(first)?.properties.values() ?? [])];
      // An unknown part may be optional.
      const schemaOf = (part: Value): TSchema => (part.kind === 'call' ? inner(part) : Type.Optional(Type.Unknown()));
      return Type.Object(Object.fromEntries(properties.map(({ name, value: part }) => [name, schemaOf(part)])));
    }
    default:
      return Type.Unknown();
  }
}

/** A schema's limits as text, such as ` (minimum 1, maximum 5)`. Empty for a schema with none. */
export function limitsText(schema: object): string {
  const limits = Object.entries(schema).filter(([name]) => LIMITS.includes(name));
  return limits.length > 0 ? ` (${limits.map((limit) => limit.join(' ')).join(', ')})` : '';
}

export function settingSchemaOf({ schema }: Form, name: string): TSchema {
  return builtSchema(schema?.fields.get(name)?.property?.value, 0);
}

/** The options of a setting's field. Undefined unless it has some, and all of them are written out. */
export function literalOptionsOf({ fields }: Form, name: string): Primitive[] | undefined {
  const field = objectOf(fields.find(({ value }) => stringOf(valueAt(value, 'path')) === name)?.value);
  if (!field || !WITH_OPTIONS.includes(stringOf(given(field, 'component')?.value) ?? '')) return undefined;
  const values = optionValuesOf(field).flatMap(({ value }) => (value.kind === 'primitive' ? [value.value] : []));
  return values.length > 0 && values.length === itemsOf(valueAt(field, 'options')).length ? values : undefined;
}
