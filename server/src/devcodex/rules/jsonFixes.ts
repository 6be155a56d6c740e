/** The fixes that several rules of the configuration offer. */
import { properties, type JsonNode, type JsonProperty } from '../../core/json/document';
import { listedValues, type Schema } from '../../core/json/schema';
import { t } from '../../core/language';
import { isSlipFor } from '../../core/nearest';
import { fixOf, type Fix } from '../../core/rules/rule';
import type { TextFile } from '../../core/text/textFile';
import { showKey } from '../model/config/display';
import { removeMember, setValue } from '../../core/json/edits';

export function choicesOf(schema: Schema): string[] {
  return (listedValues(schema) ?? []).filter((value) => typeof value === 'string');
}

export function changeTo(safety: Fix['safety'], file: TextFile, node: JsonNode, value: string): Fix {
  return fixOf(safety, t(`Change to "${value}"`, `改为 "${value}"`), file.path, setValue(node, value));
}

export function keyRemoval(file: TextFile, { name, node }: JsonProperty): Fix {
  return fixOf(
    'unsafe',
    t(`Remove "${showKey(name)}"`, `删除 "${showKey(name)}"`),
    file.path,
    removeMember(file, node),
  );
}

/**
 * Returns a function that gives the fix to rename a misspelt key. It offers each name once per object, and never one
 * that the object has, because a repeated key would hide a value.
 */
export function renamer(file: TextFile): (property: JsonProperty, name: string | undefined) => Fix[] {
  const taken = new Map<JsonNode | undefined, Set<string>>();
  return ({ node: { parent }, key, name: written }, name) => {
    if (name === undefined || !isSlipFor(written, name)) return [];
    const names = taken.get(parent) ?? new Set(properties(parent).map((each) => each.name));
    taken.set(parent, names);
    if (names.has(name)) return [];
    names.add(name);
    return [fixOf('unsafe', t(`Rename to "${name}"`, `重命名为 "${name}"`), file.path, setValue(key, name))];
  };
}
