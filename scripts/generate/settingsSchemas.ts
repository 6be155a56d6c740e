import { asSchema, descriptionOf, listedValues, type Schema } from '../../server/src/core/json/schema';
import { localize, type Language } from '../../server/src/core/language';
import { TEST_FILE } from '../../server/src/profile/testing/schema';
import { registry } from '../../server/src/service';
import { jsonFile } from './text';

function mapProperties(schema: Schema, convert: (inner: Schema) => object): object | undefined {
  return (
    schema.properties &&
    Object.fromEntries(Object.entries(schema.properties).map(([key, inner]) => [key, convert(inner)]))
  );
}

function forValidators(schema: Schema): object {
  const { descriptionZh, anyOf, items, ...rest } = schema;
  const choices =
    anyOf && (listedValues(schema) ? { enum: listedValues(schema) } : { anyOf: anyOf.map(forValidators) });
  return {
    ...rest,
    ...choices,
    items: items && forValidators(items),
    properties: mapProperties(schema, forValidators),
  };
}

/** A schema for completion only. With constraints, VS Code would repeat each fault of `core/invalid-settings`. */
function forCompletion(schema: Schema, language: Language): object {
  const description = descriptionOf(schema);
  return {
    markdownDescription: description && localize(description, language),
    examples: listedValues(schema),
    default: schema.default ?? { object: {}, array: [] }[schema.type ?? ''],
    items: schema.items && forCompletion(schema.items, language),
    properties: mapProperties(schema, (inner) => forCompletion(inner, language)),
  };
}

export function settingsSchemas(): Record<string, string> {
  const schema = asSchema(registry.settingsSchema);
  const head = { $schema: 'http://json-schema.org/draft-07/schema#', title: 'agent-contracts.json' };
  const completion = (language: Language): string =>
    `${JSON.stringify({ ...head, allowTrailingCommas: true, ...forCompletion(schema, language) })}\n`;
  return {
    'schemas/agent-contracts.schema.json': jsonFile({ ...head, ...forValidators(schema) }),
    'schemas/profile-test.schema.json': jsonFile({
      ...head,
      title: 'STEM.profile.test.json',
      ...forValidators(asSchema(TEST_FILE)),
    }),
    'schemas/completion.json': completion('en'),
    'schemas/completion.zh-CN.json': completion('zh-CN'),
  };
}
