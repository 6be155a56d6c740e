import type { Completion, Cursor } from '../../core/features';
import { jsonPlaceAt, keyCompletion, presentKeys, valueCompletion, valuesOf } from '../../core/jsonCompletion';
import { expectation, schemaOfKey, type Schema } from '../../core/json/schema';
import { t, type Text } from '../../core/language';
import { jsonFileAt, schemaOfFile } from '../model/config/configFile';
import { declarationAt, type Declaration } from '../model/config/declared';
import { showValue } from '../model/config/display';
import { inheritedConfig, maskedValueOf } from '../model/config/provenance';
import { isSecret } from '../model/config/secrets';
import { schemaAt } from '../upstream/configSchema';
import { configOf } from './subject';

function keyDetail(schema: Schema, inherited: Declaration | undefined): Text {
  if (inherited?.members) return t('merges with the base', '与 base 合并');
  const value = showValue(inherited ? maskedValueOf(inherited) : (schema.default ?? null));
  if (inherited) return t(`inherits ${value}`, `继承 ${value}`);
  return schema.default === undefined ? expectation(schema) : t(`default ${value}`, `默认 ${value}`);
}

function valueDetail(value: unknown, schema: Schema, inherited: Declaration | undefined): Text | undefined {
  if (inherited && value === inherited.property.value.value) return t('inherited from the base', '继承自 base');
  return value === schema.default ? t('default', '默认值') : undefined;
}

export function configCompletion(cursor: Cursor): Completion[] {
  const config = configOf(cursor);
  if (!config) return [];
  const { files, file, target, name } = config;
  const root = jsonFileAt(files, file.path)?.document.root;
  if (!root) return [];
  const place = jsonPlaceAt(cursor);
  const { path } = place;
  if (!path.every((key) => typeof key === 'string')) return [];
  const schema = schemaAt(schemaOfFile(name), path) ?? {};
  const inherited = inheritedConfig(files, target, name);
  const declaration = declarationAt(inherited, path);

  if (!place.isKey) {
    return valuesOf(schema).map((value) => ({
      ...valueCompletion(cursor, place, value),
      detail: valueDetail(value, schema, declaration),
    }));
  }

  const members = path.length === 0 ? inherited : declaration?.members;
  const present = presentKeys(cursor, place, root);
  return [...new Set([...Object.keys(schema.properties ?? {}), ...(members?.keys() ?? [])])]
    .filter((key) => !present.has(key) && !isSecret(key))
    .map((key) => {
      const inner = schemaOfKey(schema, key) ?? {};
      return { ...keyCompletion(cursor, place, key, inner), detail: keyDetail(inner, members?.get(key)) };
    });
}
