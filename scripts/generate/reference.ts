import { localize, t, type Language, type Text } from '../../server/src/core/language';
import { explain, SAFETY_NAMES, SEVERITY_NAMES } from '../../server/src/core/rules/explanation';
import type { RuleInfo } from '../../server/src/core/rules/rule';
import { registry } from '../../server/src/service';
import { jsonFile } from './manifest';

export const GENERATED = '<!-- Written by `npm run generate`. Change the source, not this file. -->';

export function table(rows: readonly (readonly string[])[]): string {
  const [header = [], ...body] = rows.map((row) => row.map((cell) => cell.replaceAll('|', '\\|')));
  return [header, header.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function rulePage(title: Text, rules: readonly RuleInfo[], language: Language): string {
  const say = (text: Text): string => localize(text, language);
  const rows = rules.map(({ id, severity, fix, summary }) => [
    `[${id}](#${id.replace('/', '')})`,
    say(SEVERITY_NAMES[severity]),
    fix ? say(SAFETY_NAMES[fix.safety]) : '',
    say(summary),
  ]);
  const header = [t('Rule', '规则'), t('Severity', '级别'), t('Fix', '修复'), t('Reports', '报告的问题')].map(say);
  const heading = `# ${say(t('Rules: ', '规则：'))}${say(title)}`;
  return `${[GENERATED, heading, table([header, ...rows]), ...rules.map((rule) => say(explain(rule, 2)))].join('\n\n')}\n`;
}

export function referenceFiles(): Promise<Record<string, string>> {
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'agent-contracts.json',
    ...registry.settingsSchema,
  };
  const files: Record<string, string> = {
    'schemas/agent-contracts.schema.json': jsonFile(
      JSON.parse(JSON.stringify(schema, (key, value: unknown) => (key === 'descriptionZh' ? undefined : value))),
    ),
  };
  for (const { id, title } of [{ id: 'core', title: t('any file', '所有文件') }, ...registry.domains]) {
    const rules = [...registry.rules.values()].filter((rule) => rule.id.startsWith(`${id}/`));
    files[`docs/rules/${id}.md`] = rulePage(title, rules, 'en');
    files[`docs/rules/${id}.zh-CN.md`] = rulePage(title, rules, 'zh-CN');
  }
  return Promise.resolve(files);
}
