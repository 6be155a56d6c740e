import { localize, t, type Language, type Text } from '../../server/src/core/language';
import { explain, SAFETY_NAMES, SEVERITY_NAMES } from '../../server/src/core/rules/explanation';
import type { RuleInfo } from '../../server/src/core/rules/rule';
import { registry } from '../../server/src/service';
import { markdownFile, table } from './text';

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
  return markdownFile([heading, table([header, ...rows]), ...rules.map((rule) => say(explain(rule, 2)))]);
}

export function rulePages(): Record<string, string> {
  const files: Record<string, string> = {};
  for (const { id, title } of [{ id: 'core', title: t('any file', '所有文件') }, ...registry.families]) {
    const rules = [...registry.rules.values()].filter((rule) => rule.id.startsWith(`${id}/`));
    files[`docs/rules/${id}.md`] = rulePage(title, rules, 'en');
    files[`docs/rules/${id}.zh-CN.md`] = rulePage(title, rules, 'zh-CN');
  }
  return files;
}
