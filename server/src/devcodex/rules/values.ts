/** Known keys with a wrong type or value. */
import { propertyAt, type JsonNode } from '../../core/json/document';
import { expectation, type Schema } from '../../core/json/schema';
import { t, type Text } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, fixOf, type Fix } from '../../core/rules/rule';
import type { TextFile } from '../../core/text/textFile';
import { showPath, showValue } from '../model/config/display';
import { removeMember, setValue } from '../../core/json/edits';
import { languageFaultOf } from '../model/config/language';
import { scopesIn } from '../model/config/lists';
import { LANGUAGE, SCOPES } from '../upstream/configSchema';
import { configFile } from './checkers';
import { inPolicies } from './examples';
import { changeTo, choicesOf } from './jsonFixes';
import { onKey, onProperty } from './subjects';

/** Describes a value by its type alone, because it may be a secret that was left unquoted. */
function typeOf(node: JsonNode): Text {
  return node.type === 'number' && !Number.isInteger(node.value)
    ? t('a fraction', '小数')
    : expectation({ type: node.type });
}

function unquoting(file: TextFile, node: JsonNode, schema: Schema): Fix[] {
  const text = node.type === 'string' ? String(node.value).trim() : '';
  const pattern = { integer: /^(?:0|-?[1-9]\d{0,14})$/, boolean: /^(?:true|false)$/ }[schema.type ?? ''];
  if (!pattern?.test(text)) return [];
  return [
    fixOf(
      'unsafe',
      t('Remove the quotes', '去掉引号'),
      file.path,
      setValue(node, JSON.parse(text) as number | boolean),
    ),
  ];
}

export const configType = defineRule({
  id: 'devcodex/config-type',
  severity: 'error',
  summary: t('A key or an item has the wrong JSON type.', '键或数组项的 JSON 类型不对。'),
  explanation: t(
    'It holds for `config.json` and `config.local.json`. `null` is a value, and does not mean "inherit": leave the key out for that. The effective configuration uses the default in place of such a value.',
    '适用于 `config.json` 和 `config.local.json`。`null` 是一个值，并不表示“继承”；要继承请省略该键。生效配置会用默认值代替这样的值。',
  ),
  messages: {
    found: t(
      '{key} must be {expected}, not {found}. Change it, or leave it out.',
      '{key} 应为{expected}，而不是{found}。请修改或删除它。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t('Remove the quotes around a number or a boolean.', '去掉数字或布尔值两侧的引号。'),
  },
  example: inPolicies(
    '"concurrency": { "readOnly": { "maxParallel": "4" } }',
    '"concurrency": { "readOnly": { "maxParallel": 4 } }',
  ),
  on: configFile,
  check({ file, faults }, report) {
    for (const fault of faults('type')) {
      const { path, node, schema } = fault;
      const values = { key: showPath(path), expected: expectation(schema), found: typeOf(node) };
      report({ ...onKey(file, fault), message: 'found', values, fixes: unquoting(file, node, schema) });
    }
  },
});

function corrections(file: TextFile, node: JsonNode, schema: Schema): Fix[] {
  const choices = choicesOf(schema);
  const recased = choices.find((choice) => choice.toLowerCase() === String(node.value).toLowerCase());
  return recased
    ? [changeTo('safe', file, node, recased)]
    : choices.map((choice) => changeTo('choice', file, node, choice));
}

export const configValue = defineRule({
  id: 'devcodex/config-value',
  severity: 'error',
  summary: t('A value is outside its list or range.', '取值不在允许的列表或范围内。'),
  explanation: t(
    'It also covers a lock scope that is not kebab-case, is a core scope or is repeated, a `workflowCompletion` with no `mode`, and a `language` whose `mode` and `locale` do not fit together. The effective configuration uses the default in place of such a value; for `executionOptimization.mode` it uses `full-only`.',
    '也包括：单写者域不是 kebab-case、与核心域重名或重复，`workflowCompletion` 缺少 `mode`，以及 `language` 的 `mode` 与 `locale` 不匹配。生效配置会用默认值代替这样的值；`executionOptimization.mode` 则按 `full-only` 处理。',
  ),
  messages: {
    value: t('{key} is {found}, but must be {expected}.{hint}', '{key} 的值是 {found}，但应为 {expected}。{hint}'),
    missing: t('{key} is required here. Add it, as {expected}.', '此处必须提供 {key}。请添加，取值为 {expected}。'),
    malformed: t(
      'The lock scope {found} is not kebab-case. Write it like "db-migration".',
      '单写者域 {found} 不是 kebab-case。请写成 "db-migration" 这样的形式。',
    ),
    core: t(
      '{found} is a core scope, which is always locked. Remove it.',
      '{found} 是核心单写者域，始终加锁。请删除它。',
    ),
    'locale-malformed': t(
      'language.locale is no language tag. Write it like "zh-CN".',
      'language.locale 不是合法的语言标签。请写成 "zh-CN" 这样的形式。',
    ),
    'locale-needed': t(
      'The language mode "fixed" needs a locale in the same file. Add one, such as "locale": "zh-CN".',
      '语言模式 "fixed" 需要在同一文件中给出 locale。请添加，如 "locale": "zh-CN"。',
    ),
    'locale-unwanted': t(
      'language.locale needs "mode": "fixed" in the same file. Set that, or remove the locale.',
      'language.locale 需要同一文件中有 "mode": "fixed"。请设置它，或删除 locale。',
    ),
    'inherit-in-base': t(
      'The base has no layer to inherit a language from. Use "auto" or "fixed".',
      'base 没有可继承语言的上一层。请使用 "auto" 或 "fixed"。',
    ),
    repeated: t('The lock scope {found} is already in the list. Remove it.', '单写者域 {found} 已在列表中。请删除它。'),
  },
  fix: {
    safety: 'safe',
    description: t('Correct a listed value whose case alone differs.', '仅大小写不同时，改为列表中的写法。'),
  },
  example: inPolicies('"concurrency": { "mode": "Serial" }', '"concurrency": { "mode": "serial" }'),
  on: configFile,
  check({ target, file, root, isLocal, faults }, report) {
    for (const fault of faults('value')) {
      const { path, node, schema } = fault;
      const hint = didYouMean(nearest(String(node.value), choicesOf(schema)));
      const values = { key: showPath(path), found: showValue(node.value), expected: expectation(schema), hint };
      report({ ...onKey(file, fault), message: 'value', values, fixes: corrections(file, node, schema) });
    }
    for (const fault of faults('missing-key')) {
      report({
        ...onKey(file, fault),
        message: 'missing',
        values: { key: showPath(fault.path), expected: expectation(fault.schema) },
      });
    }
    if (isLocal) return;
    const language = languageFaultOf(propertyAt(root, ...LANGUAGE)?.value, target.own.source === 'workspace');
    if (language) report({ ...onProperty(file, language.property), message: language.kind });
    for (const { node, text, flaw } of scopesIn(propertyAt(root, ...SCOPES)?.value)) {
      if (!flaw) continue;
      const fixes = [fixOf('choice', t('Remove this scope', '删除此单写者域'), file.path, removeMember(file, node))];
      report({ ...onKey(file, { node }), message: flaw, values: { found: showValue(text) }, fixes });
    }
  },
});
