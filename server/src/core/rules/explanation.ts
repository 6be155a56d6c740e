import { WrongCall } from '../errors';
import { compose, fill, localize, t, type Language, type Text } from '../language';
import { code, codeBlock } from '../markdown/escape';
import { didYouMean, nearest } from '../nearest';
import type { ExampleFiles, Fix, RuleInfo, Severity } from './rule';

export const SEVERITY_NAMES: Readonly<Record<Severity, Text>> = {
  error: t('error', '错误'),
  warning: t('warning', '警告'),
  info: t('info', '信息'),
  hint: t('hint', '提示'),
};

export const SAFETY_NAMES: Readonly<Record<Fix['safety'], Text>> = {
  safe: t('safe fix', '安全修复'),
  unsafe: t('unsafe fix', '非安全修复'),
  choice: t('fix in the editor', '在编辑器中修复'),
};

const FENCE_LANGUAGES: Readonly<Record<string, string>> = { md: 'markdown', json: 'jsonc', tsx: 'tsx', ts: 'ts' };

export function findRule(rules: ReadonlyMap<string, RuleInfo>, id: string): RuleInfo {
  const rule = rules.get(id);
  if (rule) return rule;
  const meant = [...rules.keys()].find((known) => known.endsWith(`/${id}`)) ?? nearest(id, rules.keys());
  const message = t('There is no rule "{id}".{suggestion}', '不存在规则“{id}”。{suggestion}');
  throw new WrongCall(fill(message, { id, suggestion: didYouMean(meant) }));
}

function exampleOf(files: ExampleFiles): string[] {
  return Object.entries(files).flatMap(([path, text]) => [
    code(path),
    codeBlock(text.trimEnd(), FENCE_LANGUAGES[path.split('.').at(-1) ?? '']),
  ]);
}

/** A rule's page, in Markdown. `level` is that of its heading. */
export function explain({ id, severity, summary, explanation, fix, example }: RuleInfo, level = 1): Text {
  return compose((say) =>
    [
      `${'#'.repeat(level)} ${id}`,
      say(summary),
      say(explanation),
      [
        `- ${say(t('Default severity: ', '默认级别：'))}${say(SEVERITY_NAMES[severity])}`,
        ...(fix
          ? [
              `- ${say(t('Fix (', '修复（'))}${say(SAFETY_NAMES[fix.safety])}${say(t('): ', '）：'))}${say(fix.description)}`,
            ]
          : []),
      ].join('\n'),
      `**${say(t('Reported', '会被报告'))}**`,
      ...exampleOf(example.failing),
      `**${say(t('Accepted', '可以通过'))}**`,
      ...exampleOf(example.passing),
    ].join('\n\n'),
  );
}

export interface RuleJson {
  readonly id: string;
  readonly severity: Severity;
  readonly summary: string;
  readonly fix: Fix['safety'] | null;
}

export function ruleJson({ id, severity, summary, fix }: RuleInfo, language: Language): RuleJson {
  return { id, severity, summary: localize(summary, language), fix: fix?.safety ?? null };
}
