import type { Cursor, Hover } from '../../core/features';
import { spanOf } from '../../core/json/document';
import { descriptionOf, expectation } from '../../core/json/schema';
import { compose, listOf, t, type Text } from '../../core/language';
import { code, plain } from '../../core/markdown/escape';
import { schemaOfFile } from '../model/config/configFile';
import type { Origin } from '../model/config/declared';
import { showPath, showValue } from '../model/config/display';
import { leafAt, type Source } from '../model/config/effective';
import { configurationOf, maskedValueOf } from '../model/config/provenance';
import { schemaAt } from '../upstream/configSchema';
import { keyAt, originIn, overridersOf, type Overrider } from './configKeys';
import { configOf } from './subject';

const MAX_PROJECTS_LISTED = 12;
const MAX_VALUE_LENGTH = 200;

export const SOURCE_NAMES: Readonly<Record<Source, Text>> = {
  project: t('project', '项目'),
  workspace: t('base', 'base'),
  default: t('default', '默认值'),
  'fail-closed': t('in place of a faulty value', '代替有误的值'),
};

function valueCode(value: unknown): string {
  return code(showValue(value, undefined, MAX_VALUE_LENGTH));
}

function overridesLine(origin: Origin): Text {
  const value = valueCode(maskedValueOf(origin));
  return t(`Overrides the base's ${value}`, `覆盖 base 中的 ${value}`);
}

function overridersLine(overriders: readonly Overrider[]): Text {
  const named = overriders.slice(0, MAX_PROJECTS_LISTED).map((each) => {
    return each.property.value.type === 'object'
      ? plain(each.project)
      : `${plain(each.project)} (${valueCode(maskedValueOf(each))})`;
  });
  const { en, zh } = listOf(
    overriders.length > named.length ? [...named, `… +${overriders.length - named.length}`] : named,
  );
  return t(`Overridden by ${en}`, `被这些项目覆盖：${zh}`);
}

export function configHover(cursor: Cursor): Hover | undefined {
  const config = configOf(cursor);
  const key = config && keyAt(cursor.files, cursor.file.path, cursor.offset);
  if (!config || !key) return undefined;
  const { files, target, name } = config;
  const schema = schemaAt(schemaOfFile(name), key.path);
  const leaf = leafAt(configurationOf(files, target, name).settings, key.path);
  const inherited = originIn(files, target.base, name, key.path);
  const isMerged = inherited?.property.value.type === 'object' && key.property.value.type === 'object';
  const overriders = overridersOf(config, key.path);
  const facts: Text[] = [];
  if (schema?.default !== undefined)
    facts.push(t(`Default: ${valueCode(schema.default)}`, `默认值：${valueCode(schema.default)}`));
  if (leaf) {
    const value = valueCode(leaf.value);
    const source = SOURCE_NAMES[leaf.source];
    facts.push(t(`In effect: ${value} (${source.en})`, `生效值：${value}（${source.zh}）`));
  }
  if (inherited)
    facts.push(isMerged ? t("Merged with the base's, key by key", '与 base 逐键合并') : overridesLine(inherited));
  if (overriders.length > 0) facts.push(overridersLine(overriders));
  const markdown = compose((say) =>
    [
      code(showPath(key.path)) + (schema ? `: ${say(expectation(schema))}` : ''),
      say((schema && descriptionOf(schema)) ?? ''),
      facts.map((fact) => `- ${say(fact)}`).join('\n'),
    ]
      .filter(Boolean)
      .join('\n\n'),
  );
  return { span: spanOf(key.property.key), markdown };
}
