/** The schemas of a profile's inputs, as they are written. */
import { INPUTS, type Input } from '../../model/context';
import { partOf, type Profile } from '../../model/profile';
import { isCallOf, objectOf, valueAt, type Value } from '../../model/values';
import { ITEM, type Path } from './lead';

/** How many levels of objects in a schema are followed. */
const MAX_DEPTH = 4;

export function isTooDeep(names: Path): boolean {
  return names.filter((name) => name !== ITEM).length >= MAX_DEPTH;
}

export interface WrittenSchema {
  readonly input: Input;
  /** The names that lead from the input to this schema. */
  readonly names: Path;
  readonly value: Value;
}

function partsOf({ input, names, value }: WrittenSchema): WrittenSchema[] {
  const first = value.kind === 'call' ? value.items[0]?.value : undefined;
  if (!first || isTooDeep(names)) return [];
  if (isCallOf(value, 'Type.Optional')) return [{ input, names, value: first }];
  if (isCallOf(value, 'Type.Array')) return [{ input, names: [...names, ITEM], value: first }];
  const properties = isCallOf(value, 'Type.Object') ? objectOf(first)?.properties : undefined;
  return [...(properties ?? [])].map(([name, inner]) => ({ input, names: [...names, name], value: inner.value }));
}

/** The schema of each input, and every schema inside it. */
export const writtenSchemasOf = partOf((profile: Profile): readonly WrittenSchema[] => {
  const schemas = INPUTS.flatMap((input): WrittenSchema[] => {
    const member = profile.member(input.member)?.value;
    const value = input.member === 'settingsForm' ? valueAt(member, 'schema') : member;
    return value ? [{ input, names: [], value }] : [];
  });
  for (const schema of schemas) schemas.push(...partsOf(schema));
  return schemas;
});
