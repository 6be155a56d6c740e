/** The settings form of a profile. */
import { partOf } from './profile';
import { objectShapeOf, shapeOf, type ObjectShape } from './shapes';
import { given, itemsOf, objectOf, valueAt, type Item, type ObjectValue, type Property } from './values';

export interface Form {
  readonly object: ObjectValue;
  /** The shape of the form's schema. Undefined unless the schema is a `Type.Object` or a contract. */
  readonly schema: ObjectShape | undefined;
  readonly defaults: Property | undefined;
  readonly fields: readonly Item[];
}

export const formOf = partOf((profile): Form | undefined => {
  const object = objectOf(profile.member('settingsForm')?.value);
  return (
    object && {
      object,
      schema: objectShapeOf(shapeOf(valueAt(object, 'schema'))),
      defaults: given(object, 'defaults'),
      fields: itemsOf(valueAt(object, 'fields')),
    }
  );
});

/** The `value` property of each option of a field that is written out. */
export function optionValuesOf(field: ObjectValue): Property[] {
  return itemsOf(valueAt(field, 'options')).flatMap(({ value }) => given(objectOf(value), 'value') ?? []);
}
