import { Type as Builder, type SchemaOptions, type TUnsafe } from '@sinclair/typebox';

export type * from '@sinclair/typebox';

/** `Type.Enum` of a list, as in NeuroBook's later TypeBox. Our version would misread a list. */
type ListEnum = <const Values extends readonly (string | number)[]>(
  values: Values,
  options?: SchemaOptions,
) => TUnsafe<Values[number]>;

/** Builds JSON schemas whose TypeScript types `Static` can read. */
export const Type = {
  ...Builder,
  Enum: (values: Record<string, string | number>, options?: SchemaOptions) =>
    Array.isArray(values)
      ? Builder.Union(
          values.map((value: string | number) => Builder.Literal(value)),
          options,
        )
      : Builder.Enum(values, options),
} as unknown as { Enum: ListEnum } & typeof Builder;

export default Type;
