import { findNodeAtLocation, getLocation } from 'jsonc-parser';
import { snippetText, type Completion, type Cursor } from '../../core/features';
import { spanOf } from '../../core/json/document';
import { descriptionOf, expectation, listedValues, schemaOfKey, type Schema } from '../../core/json/schema';
import { t, type Text } from '../../core/language';
import { contains, type Span } from '../../core/text/textFile';
import { jsonFileAt, schemaOfFile } from '../model/config/configFile';
import { declarationAt, type Declaration } from '../model/config/declared';
import { showValue } from '../model/config/display';
import { inheritedConfig, maskedValueOf } from '../model/config/provenance';
import { isSecret } from '../model/config/secrets';
import { schemaAt } from '../upstream/configSchema';
import { configOf } from './subject';

/** A string, even one that is not closed yet, or a bare word. */
const TOKEN = /"(?:[^"\\]|\\.){0,500}"|"[\w@$.-]*|[\w@$.-]+/g;

function tokenAt({ file, offset }: Cursor): Span {
  const line = file.lineAt(offset);
  for (const { index, 0: token } of line.text.matchAll(TOKEN)) {
    const span = { start: line.start + index, end: line.start + index + token.length };
    if (span.start > offset) break;
    if (contains(span, offset)) return span;
  }
  return { start: offset, end: offset };
}

function valuesOf(schema: Schema): unknown[] {
  return listedValues(schema) ?? (schema.type === 'boolean' ? [true, false] : []);
}

function valueSnippet(schema: Schema): string {
  const values = valuesOf(schema);
  if (values.length > 0) {
    const choice = `\${1|${values.join(',')}|}`;
    return typeof values[0] === 'string' ? `"${choice}"` : choice;
  }
  const number = `\${1:${schema.minimum ?? ''}}`;
  return { object: '{$1}', array: '[$1]', string: '"$1"', integer: number }[schema.type ?? ''] ?? '$1';
}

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
  const span = tokenAt(cursor);
  // Without the half-typed token, the place is that of a missing key or value.
  const { path: at, isAtPropertyKey } = getLocation(`${file.text.slice(0, span.start)}""`, span.start + 1);
  const path = isAtPropertyKey ? at.slice(0, -1) : at;
  if (!path.every((key) => typeof key === 'string')) return [];
  const [schema = {}, inherited] = [schemaAt(schemaOfFile(name), path), inheritedConfig(files, target, name)];
  const declaration = declarationAt(inherited, path);
  const filterText = (word: string): string => (file.text[span.start] === '"' ? `"${word}"` : word);

  if (!isAtPropertyKey) {
    return valuesOf(schema).map((value) => {
      const detail = valueDetail(value, schema, declaration);
      return { label: JSON.stringify(value), kind: 'value', span, filterText: filterText(String(value)), detail };
    });
  }

  const members = path.length === 0 ? inherited : declaration?.members;
  const siblings = (findNodeAtLocation(root, path)?.children ?? []).flatMap(({ children: [key] = [] }) => key ?? []);
  const present = new Set(
    siblings.filter((key) => !contains(spanOf(key), cursor.offset)).map((key) => String(key.value)),
  );
  const next = /^\s*(.?)/.exec(file.text.slice(span.end))?.[1];
  return [...new Set([...Object.keys(schema.properties ?? {}), ...(members?.keys() ?? [])])]
    .filter((key) => !present.has(key) && !isSecret(key))
    .map((key) => {
      const inner = schemaOfKey(schema, key) ?? {};
      const value = next === ':' ? '' : `: ${valueSnippet(inner)}${next === '"' ? ',' : ''}`;
      return {
        label: key,
        kind: 'property',
        span,
        text: snippetText(JSON.stringify(key)) + value,
        isSnippet: true,
        filterText: filterText(key),
        detail: keyDetail(inner, members?.get(key)),
        documentation: descriptionOf(inner),
      };
    });
}
