import { propertyAt } from '../../core/json/document';
import { t } from '../../core/language';
import { defineRule, fixOf } from '../../core/rules/rule';
import { showValue } from '../model/config/display';
import { removeMember } from '../../core/json/edits';
import { aliasesIn, aliasFlaw, MAX_ALIAS_LENGTH } from '../model/config/lists';
import { ALIASES } from '../upstream/configSchema';
import { configFile } from './checkers';
import { inPolicies } from './examples';
import { changeTo } from './jsonFixes';
import { onKey, type ConfigSubject } from './subjects';

function aliasesOf({ root, isLocal }: ConfigSubject): ReturnType<typeof aliasesIn> {
  return isLocal ? [] : aliasesIn(propertyAt(root, ...ALIASES)?.value);
}

export const aliasInvalid = defineRule({
  id: 'devcodex/alias-invalid',
  severity: 'error',
  summary: t('An alias is malformed, padded or reserved.', 'auto 别名格式有误、带有空白或是保留名。'),
  explanation: t(
    `An alias is a mention that switches on automatic mode: \`@\`, a letter, then letters, digits, \`_\` or \`-\`, in at most ${MAX_ALIAS_LENGTH} characters. \`@devcodex\`, \`@devcodex-auto\` and \`@auto\` are reserved, in any case.`,
    `auto 别名是用于开启自动模式的 mention：\`@\` 加一个字母，其后可以是字母、数字、\`_\` 或 \`-\`，最长 ${MAX_ALIAS_LENGTH} 个字符。\`@devcodex\`、\`@devcodex-auto\` 和 \`@auto\` 是保留名（不区分大小写）。`,
  ),
  messages: {
    padded: t('The alias {alias} has white space around it. Remove that.', '别名 {alias} 首尾有空白。请去掉。'),
    malformed: t(
      `{alias} is no alias. Write @, an ASCII letter, then letters, digits, _ or -, in at most ${MAX_ALIAS_LENGTH} characters.`,
      `{alias} 不是合法的别名。应为 @ 加一个英文字母，其后是字母、数字、_ 或 -，最长 ${MAX_ALIAS_LENGTH} 个字符。`,
    ),
    reserved: t(
      'DevCodex reserves {alias}. Choose another alias, or remove it.',
      '{alias} 是 DevCodex 的保留名。请换一个别名，或删除它。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Trim the alias, and add its `@`.', '去掉首尾空白，并补上 `@`。') },
  example: inPolicies('"autoAliases": ["ship"]', '"autoAliases": ["@ship"]'),
  on: configFile,
  check(subject, report) {
    const { file } = subject;
    for (const { node, text, flaw } of aliasesOf(subject)) {
      if (!flaw || flaw === 'repeated') continue;
      const mended = text.trim().replace(/^[@＠]?/, '@');
      const fixes = aliasFlaw(mended) ? [] : [changeTo('unsafe', file, node, mended)];
      report({ ...onKey(file, { node }), message: flaw, values: { alias: showValue(text) }, fixes });
    }
  },
});

export const aliasDuplicate = defineRule({
  id: 'devcodex/alias-duplicate',
  severity: 'error',
  summary: t('An alias repeats an earlier one.', 'auto 别名与前面的重复。'),
  explanation: t(
    'Aliases are compared ignoring case, and DevCodex rejects a list that repeats one.',
    '别名比较时不区分大小写；列表中有重复时 DevCodex 会报错。',
  ),
  messages: {
    found: t(
      'The alias {alias} is already in the list, if case is ignored. Remove it.',
      '别名 {alias} 已在列表中（不区分大小写）。请删除它。',
    ),
  },
  fix: { safety: 'safe', description: t('Remove the repeat.', '删除重复项。') },
  example: inPolicies('"autoAliases": ["@ship", "@Ship"]', '"autoAliases": ["@ship"]'),
  on: configFile,
  check(subject, report) {
    const { file } = subject;
    for (const { node, text } of aliasesOf(subject).filter(({ flaw }) => flaw === 'repeated')) {
      const fix = fixOf('safe', t('Remove the repeated alias', '删除重复的别名'), file.path, removeMember(file, node));
      report({ ...onKey(file, { node }), message: 'found', values: { alias: showValue(text) }, fixes: [fix] });
    }
  },
});
