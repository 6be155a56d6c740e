/** Between an operation's schema and what MCP clients can take. */
import { listedValues, type Schema } from '../service';
import { isRecord } from '../service/basics';

/** Some clients drop a tool that has a parameter with no `type`, so a union gets one, at every depth. */
export function typed(schema: Schema): object {
  const { anyOf, properties, items, ...rest } = schema;
  const types = [...new Set(anyOf?.map(({ type }) => type))];
  const values = anyOf && listedValues(schema);
  return {
    ...rest,
    ...(anyOf && { type: types.length === 1 ? types[0] : types }),
    ...(anyOf && (values ? { enum: values } : { anyOf: anyOf.map(typed) })),
    ...(items && { items: typed(items) }),
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([key, inner]) => [key, typed(inner)])),
    }),
  };
}

/** Some clients send null for what they leave out. A value that the schema leaves free is the caller's, nulls and all. */
export function withoutNulls(value: unknown, { properties, items, required = [] }: Schema): unknown {
  if (Array.isArray(value) && items) return value.map((item) => withoutNulls(item, items));
  if (!isRecord(value) || !properties) return value;
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    if (!Object.hasOwn(properties, key)) return [[key, inner] as const];
    return inner === null && !required.includes(key)
      ? []
      : [[key, withoutNulls(inner, properties[key] ?? {})] as const];
  });
  return Object.fromEntries(entries);
}
