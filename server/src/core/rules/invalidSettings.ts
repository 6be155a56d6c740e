import { propertyAt, spanOf, type JsonDocument } from '../json/document';
import { schemaFaults } from '../json/faults';
import { expectation, listedValues, type Schema } from '../json/schema';
import { listOf, t } from '../language';
import { didYouMean, isSlipFor, nearest } from '../nearest';
import { defineRule, fixOf, type Fix, type Report } from './rule';
import { replace } from '../text/edits';
import { encodingNamed, LIKELY_ENCODINGS } from '../text/encoding';
import type { Span } from '../text/textFile';

export interface SettingsSubject {
  readonly path: string;
  readonly document: JsonDocument;
  readonly schema: Schema;
}

/** The fix that writes `name`. Beyond a clear typo it is only a `choice`, since "on" is also close to "off". */
function rename(path: string, span: Span, written: string, name: string | undefined): Fix[] {
  if (name === undefined) return [];
  const isSure =
    name.endsWith(`/${written}`) || (written.length > 2 && name.startsWith(written)) || isSlipFor(written, name);
  return [
    fixOf(
      isSure ? 'unsafe' : 'choice',
      t(`Change to "${name}"`, `改为“${name}”`),
      path,
      replace(span, JSON.stringify(name)),
    ),
  ];
}

export const invalidSettings = defineRule({
  id: 'core/invalid-settings',
  severity: 'error',
  summary: t(
    '`agent-contracts.json` has a wrong key, value or rule id.',
    '`agent-contracts.json` 中有错误的键、值或规则 ID。',
  ),
  explanation: t(
    'A misspelt setting would do nothing, silently. The faulty part is left out, and the rest of the settings still apply.',
    '拼错的设置不会生效，也不会有任何提示。有误的部分会被忽略，其余设置照常生效。',
  ),
  messages: {
    syntax: t('The settings are not valid JSON: {reason}.', '设置文件不是有效的 JSON：{reason}。'),
    unknownRule: t('There is no rule "{name}".{suggestion}', '不存在规则“{name}”。{suggestion}'),
    unknownKey: t('There is no setting "{name}".{suggestion}', '不存在设置项“{name}”。{suggestion}'),
    value: t('{name} must be {expected}.{suggestion}', '{name} 应为{expected}。{suggestion}'),
    encoding: t(
      'There is no encoding "{name}" that we can read and write. Use one such as {likely}.',
      '不存在可读写的编码“{name}”。可用的有 {likely} 等。',
    ),
    missingKey: t('"{name}" is missing.', '缺少 "{name}"。'),
  },
  fix: { safety: 'unsafe', description: t('Use the nearest valid name.', '改用最接近的有效名称。') },
  example: {
    failing: { 'agent-contracts.json': '{ "rules": { "core/encodng": "off" } }\n' },
    passing: { 'agent-contracts.json': '{ "rules": { "core/encoding": "off" } }\n' },
  },
  silencesOthers: true,
});

/** The check of `core/invalid-settings`. It stands apart because its schema is made from all rules, this one too. */
export function checkSettings(
  { path, document: { root, fault }, schema }: SettingsSubject,
  report: (report: Report<keyof typeof invalidSettings.messages>) => void,
): void {
  if (fault) return report({ path, span: fault.span, message: 'syntax', values: { reason: fault.reason } });
  if (!root) return;
  for (const layer of [root, ...(propertyAt(root, 'overrides')?.value.children ?? [])]) {
    const node = propertyAt(layer, 'encoding')?.value;
    const name: unknown = node?.value;
    if (!node || typeof name !== 'string' || encodingNamed(name)) continue;
    report({ path, span: spanOf(node), message: 'encoding', values: { name, likely: listOf(LIKELY_ENCODINGS) } });
  }
  const faults = schemaFaults(root, schema);
  const withUnknownKey = new Set(faults.map(({ kind, property }) => kind === 'unknown-key' && property?.node.parent));
  for (const { kind, path: keys, node, property, schema: wanted } of faults) {
    const span = spanOf(property?.key ?? node);
    if (kind === 'missing-key') {
      // If the object has an unknown key, that is likely the missing key misspelt, so it is reported only once.
      if (withUnknownKey.has(node)) continue;
      report({
        path,
        span: { ...span, end: span.start + 1 },
        message: 'missingKey',
        values: { name: keys.join('.') },
      });
      continue;
    }
    if (kind === 'unknown-key' && property) {
      const { name } = property;
      const known = Object.keys(wanted.properties ?? {});
      const meant = known.find((id) => id.endsWith(`/${name}`)) ?? nearest(name, known);
      const isTaken = meant !== undefined && propertyAt(property.node.parent, meant) !== undefined;
      const message = keys.at(-2) === 'rules' ? 'unknownRule' : 'unknownKey';
      const fixes = isTaken ? [] : rename(path, span, name, meant);
      report({ path, span, message, values: { name, suggestion: didYouMean(meant) }, fixes });
      continue;
    }
    const written = node.type === 'string' ? String(node.value) : '';
    const choices = (listedValues(wanted) ?? []).filter((choice) => typeof choice === 'string');
    const meant = written && (choices.find((choice) => choice.startsWith(written)) ?? nearest(written, choices));
    const name = keys.length > 0 ? `"${keys.join('.')}"` : t('The root', '根节点');
    const values = { name, expected: expectation(wanted), suggestion: didYouMean(meant || undefined) };
    report({ path, span, message: 'value', values, fixes: rename(path, spanOf(node), written, meant || undefined) });
  }
}
