/** The fixes that several rules of the configuration offer. */
import type { JsonNode, JsonProperty } from '../../core/json/document';
import { listedValues, type Schema } from '../../core/json/schema';
import { t } from '../../core/language';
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
