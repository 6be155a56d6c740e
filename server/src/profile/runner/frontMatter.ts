import { yaml } from '../../core/runtime/libraries';
import { RecentValues } from '../../core/runtime/recentValues';
import { isRecord } from '../../core/values';
import type { FrontMatter } from '../sdk/host';

type Fields = FrontMatter['fields'];

/** Parsed front matter by text. Parsing the writer's fifty presets anew would take most of a repeated preview. */
const parsed = new RecentValues<Fields>(512);

/** The fields of a YAML mapping. There are none if the text is anything else, or does not parse. */
export function yamlFields(text: string): Fields {
  return parsed.getOrMake(text, () => {
    try {
      const value: unknown = yaml.parse(text, { logLevel: 'error' });
      return isRecord(value) ? value : {};
    } catch {
      return {};
    }
  });
}

export function frontMatterOf(text: string): FrontMatter {
  const [whole, fields = ''] = /^---[ \t]*\n((?:[^]*?\n)??)---[ \t]*(?:\n|$)/.exec(text) ?? [];
  return whole === undefined
    ? { fields: {}, body: text }
    : { fields: yamlFields(fields), body: text.slice(whole.length) };
}
