import { Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../../server/src/core/json/document';
import { schemaFaults } from '../../../server/src/core/json/faults';
import { expectation } from '../../../server/src/core/json/schema';
import { runs } from '../../support/property';

const PROPERTIES = {
  mode: Type.Union([Type.Literal('dev'), Type.Literal('prod')]),
  count: Type.Integer({ minimum: 1, maximum: 8 }),
  names: Type.Array(Type.String({ minLength: 1 })),
  either: Type.Union([Type.Boolean(), Type.Literal('dev'), Type.Literal('prod')]),
  table: Type.Record(Type.String(), Type.Number({ exclusiveMinimum: 0 })),
  inner: Type.Object({ id: Type.String({ pattern: '^d' }) }),
};
const SCHEMA = Type.Partial(Type.Object(PROPERTIES, { additionalProperties: false }));
const faultsOf = (value: unknown) => schemaFaults(parseJson(JSON.stringify(value)).root!, SCHEMA);

test("a value has faults exactly when TypeBox's own check fails", () => {
  const leaf = fc.constantFrom('dev', 'prod', '', 0, 1, 1.5, 9, true, null);
  const value = fc.oneof(leaf, fc.array(leaf, { maxLength: 2 }), fc.dictionary(fc.constantFrom('id', 'x'), leaf));
  const agrees = fc.property(fc.constantFrom(...Object.keys(PROPERTIES), 'constructor'), value, (key, each) => {
    expect(faultsOf({ [key]: each }).length === 0).toBe(Value.Check(SCHEMA, { [key]: each }));
  });
  fc.assert(agrees, runs(1500));
});

test('each fault has its kind, its path and what was expected', () => {
  const faults = faultsOf({ mode: 'test', count: '1', names: ['a', ''], inner: {} });
  expect(faults.map(({ kind, path, schema }) => `${kind} ${path.join('.')}: ${expectation(schema).en}`)).toEqual([
    'value mode: one of "dev", "prod"',
    'type count: an integer from 1 to 8',
    'value names.1: a non-empty string',
    'missing-key inner.id: a string',
  ]);
});

test('the limits on a list and on a text hold', () => {
  const schema = Type.Object({
    'a/b': Type.Array(Type.String(), { minItems: 1 }),
    name: Type.String({ maxLength: 2 }),
  });
  const faults = schemaFaults(parseJson('{"a/b": [], "name": "abc"}').root!, schema);
  expect(faults.map(({ property, schema }) => `${property?.name}: ${expectation(schema).en}`)).toEqual([
    'a/b: an array of 1 or more items',
    'name: a string of at most 2 characters',
  ]);
});
