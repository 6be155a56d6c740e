import type { Command } from 'commander';
import { explain, findRule, registry, ruleJson, SEVERITY_NAMES } from '../service';
import { t } from '../service/basics';
import type { Terminal } from './terminal';

export function addRuleCommands(program: Command, terminal: Terminal): void {
  const { language } = terminal;
  const json = terminal.say(t('print one JSON value', '输出一个 JSON 值'));
  program
    .command('rules')
    .description(terminal.say(t('List every rule.', '列出所有规则。')))
    .option('--json', json)
    .action(async (options: { json?: boolean }) => {
      const rules = [...registry.rules.values()];
      if (options.json) return terminal.printJson({ rules: rules.map((rule) => ruleJson(rule, language)) });
      const { padToWidth } = await import('./width');
      const width = Math.max(...rules.map(({ id }) => id.length));
      const lines = rules.map(({ id, severity, summary }) =>
        [id.padEnd(width), padToWidth(terminal.say(SEVERITY_NAMES[severity]), 7), terminal.say(summary)].join('  '),
      );
      terminal.print(lines.join('\n'));
    });
  program
    .command('explain')
    .description(terminal.say(t('Explain a rule, with examples.', '解释一条规则，并给出示例。')))
    .argument('<RULE>', terminal.say(t('its id, such as csf/wrong-inbox', '规则 ID，例如 csf/wrong-inbox')))
    .option('--json', json)
    .action((id: string, options: { json?: boolean }) => {
      const rule = findRule(registry.rules, id);
      const markdown = terminal.say(explain(rule));
      if (options.json) terminal.printJson({ ...ruleJson(rule, language), markdown });
      else terminal.print(markdown);
    });
}
