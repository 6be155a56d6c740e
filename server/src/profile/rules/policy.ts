/** Runtime policy in a profile. */
import { compose, fill, t, type Text } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, unsafe, type Repair } from '../../core/rules/rule';
import { replace } from '../edits/fileEdit';
import { plainPolicy } from '../model/policy';
import type { Profile } from '../model/profile';
import { given, objectOf, stringOf, valueAt, type Property } from '../model/values';
import { policyFaults, type PolicyFault } from '../upstream/policy';
import { policyVouching } from '../workspace/host';
import { soundProfile } from './checkers';
import { example } from './examples';

const FAULTS: Readonly<Record<PolicyFault['kind'], Text>> = {
  'unknown-key': t('{field} is no policy field; expected {expected}.', '{field} 不是策略字段，应为{expected}。'),
  invalid: t('{field} must be {expected}.', '{field} 必须是{expected}。'),
  missing: t('{field} is missing; it must be {expected}.', '缺少 {field}，它必须是{expected}。'),
};

export function describePolicyFault(
  { kind, path, expected: { en, zh }, choices = [] }: PolicyFault,
  holder: string,
): Text {
  const hint = didYouMean(kind === 'unknown-key' ? nearest(path.at(-1) ?? '', choices) : undefined);
  // Chinese sets a Latin word or a number off with a space.
  const expected = t(en, zh.replace(/^(?=[\w"])/, ' '));
  const fault = fill(FAULTS[kind], { field: [holder, ...path].join('.'), expected });
  return compose((say) => say(fault) + say(hint));
}

/** The fix that turns a percentage into the fraction that the host expects: 80 becomes 0.8. */
function asFraction(profile: Profile, holder: Property, { name, value }: Property): Repair | undefined {
  const isPercent = name === 'value' && stringOf(valueAt(holder.value, 'kind')) === 'percent';
  if (!isPercent || value.kind !== 'primitive' || typeof value.value !== 'number') return undefined;
  const fraction = Number((value.value / 100).toPrecision(12));
  if (fraction <= 0 || fraction > 1) return undefined;
  return unsafe(t(`Change to ${fraction}`, `改为 ${fraction}`), replace(profile.span(value.node), String(fraction)));
}

const trigger = (value: number): { members: Record<string, string> } => ({
  members: { runtimeDefaults: `{compaction: {trigger: {kind: "percent", value: ${value}}}}` },
});

export const runtimeDefaults = defineRule({
  id: 'profile/runtime-defaults',
  severity: 'error',
  summary: t('`runtimeDefaults` is not a valid runtime policy.', '`runtimeDefaults` 不是有效的运行策略。'),
  explanation: t(
    'It may set the fields of `summarizer`, `compaction` and `fileChangeNotice`. An unknown key at any depth, or a value out of range, keeps the profile from loading. A `percent` is a fraction: 0.8, not 80. Silent for a group or field that the source of the installed host holds.',
    '它可以设置 `summarizer`、`compaction` 和 `fileChangeNotice` 的字段。任何层级出现未知的键或越界的值，Profile 都无法加载。`percent` 用小数表示：写 0.8 而不是 80。已安装宿主的源码中含有的分组或字段不报告。',
  ),
  messages: { found: t('NeuroBook refuses this policy: {fault}', 'NeuroBook 会拒绝此策略：{fault}') },
  fix: { safety: 'unsafe', description: t('Write a percentage as a fraction.', '把百分数改写为小数。') },
  example: example(trigger(80), trigger(0.8)),
  on: soundProfile,
  check({ files, profile, place }, report) {
    const member = profile.member('runtimeDefaults');
    if (!member) return;
    for (const fault of policyFaults(plainPolicy(member.value), policyVouching(files, place.app))) {
      const chain = [member];
      for (const name of fault.path) {
        const object = objectOf(chain.at(-1)?.value);
        const inner = fault.kind === 'missing' ? given(object, name) : object?.properties.get(name);
        if (inner) chain.push(inner);
      }
      const [property = member, holder = member] = chain.reverse();
      const values = { fault: describePolicyFault(fault, member.name) };
      if (fault.kind !== 'missing')
        report({
          ...profile.at(property.node),
          message: 'found',
          values,
          fixes: [asFraction(profile, holder, property)],
        });
      else if (!objectOf(property.value)?.open)
        report({ ...profile.at(property.value.node), message: 'found', values });
    }
  },
});
