/** Runtime policy, in a profile and in the config files. */
import type { Files } from '../../core/files/files';
import { properties, propertyAt, spanOf, valueOf, type JsonProperty } from '../../core/json/document';
import { compose, fill, t, type Text } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, unsafe, type Repair } from '../../core/rules/rule';
import { replace } from '../../core/text/edits';
import { formOf } from '../model/form';
import { plainPolicy } from '../model/policy';
import { profileAt, type Profile } from '../model/profile';
import { given, objectOf, stringOf, valueAt, type Property } from '../model/values';
import { policyFaults, type PolicyFault } from '../upstream/policy';
import { profileInEffect } from '../workspace/catalog';
import { installationOfConfig } from '../workspace/config';
import type { ProfileSummary } from '../workspace/summary';
import { hostConfig, soundProfile } from './checkers';
import { example, sampleFiles } from './examples';

const FAULTS: Readonly<Record<PolicyFault['kind'], Text>> = {
  'unknown-key': t('{field} is no policy field; expected {expected}.', '{field} 不是策略字段，应为{expected}。'),
  invalid: t('{field} must be {expected}.', '{field} 必须是{expected}。'),
  missing: t('{field} is missing; it must be {expected}.', '缺少 {field}，它必须是{expected}。'),
};

function describe({ kind, path, expected: { en, zh }, choices = [] }: PolicyFault, holder: string): Text {
  const hint = didYouMean(kind === 'unknown-key' ? nearest(path.at(-1) ?? '', choices) : undefined);
  // Chinese sets a Latin word or a number off with a space.
  const expected = t(en, zh.replace(/^(?=[\w"])/, ' '));
  const fault = fill(FAULTS[kind], { field: [holder, ...path].join('.'), expected });
  return compose((say) => say(fault) + say(hint));
}

/** A percentage is written as a fraction. */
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
    'It may set the fields of `summarizer`, `compaction` and `fileChangeNotice`. An unknown key at any depth, or a value out of range, keeps the profile from loading. A `percent` is a fraction: 0.8, not 80.',
    '它可以设置 `summarizer`、`compaction` 和 `fileChangeNotice` 的字段。任何层级出现未知的键或越界的值，Profile 都无法加载。`percent` 用小数表示：写 0.8 而不是 80。',
  ),
  messages: { found: t('NeuroBook refuses this policy: {fault}', 'NeuroBook 会拒绝此策略：{fault}') },
  fix: { safety: 'unsafe', description: t('Write a percentage as a fraction.', '把百分数改写为小数。') },
  example: example(trigger(80), trigger(0.8)),
  on: soundProfile,
  check({ profile }, report) {
    const member = profile.member('runtimeDefaults');
    if (!member) return;
    for (const fault of policyFaults(plainPolicy(member.value))) {
      const chain = [member];
      for (const name of fault.path) {
        const object = objectOf(chain.at(-1)?.value);
        const inner = fault.kind === 'missing' ? given(object, name) : object?.properties.get(name);
        if (inner) chain.push(inner);
      }
      const [property = member, holder = member] = chain.reverse();
      const values = { fault: describe(fault, member.name) };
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

/** The keys that a profile takes from a config. Undefined when we cannot tell. */
function settingKeysOf(files: Files, { condition, path }: ProfileSummary): string[] | undefined {
  const profile = condition === 'sound' ? profileAt(files, path) : undefined;
  if (profile?.lacks('settingsForm')) return [];
  const defaults = profile && objectOf(formOf(profile)?.defaults?.value);
  return defaults && !defaults.open ? [...defaults.properties.keys()] : undefined;
}

const config = (reserveTokens: number) => () => ({
  'workspace/.nbook/config.json': `{\n  "agent": {"profileRuntimeDefaults": {"compaction": {"reserveTokens": ${reserveTokens}}}}\n}\n`,
});

export const configIgnored = defineRule({
  id: 'profile/config-ignored',
  severity: 'warning',
  summary: t('NeuroBook silently ignores this part of a config.', 'NeuroBook 会悄悄忽略配置中的这一部分。'),
  explanation: t(
    "In `.nbook/config.json`, one invalid policy field makes the host drop its whole group from that layer, and a `settings` key is dropped unless the profile's `defaults` has it. Silent for a key with no profile file, and for broken JSON. Nothing outside `agent` is ever shown.",
    '在 `.nbook/config.json` 中，一个无效的策略字段会让宿主丢弃该层的整个分组；不在 Profile `defaults` 中的 `settings` 键也会被丢弃。key 没有对应的 Profile 文件或 JSON 有语法错误时不报告。`agent` 之外的内容绝不会被显示。',
  ),
  messages: {
    policy: t(
      'NeuroBook silently ignores all of {group} here: {fault}',
      'NeuroBook 会悄悄忽略此处的整个 {group}：{fault}',
    ),
    setting: t(
      'The form of "{key}" has no default for "{name}", so NeuroBook drops this value. Remove it, or add it to the defaults.{hint}',
      '“{key}”的设置表单中没有“{name}”的默认值，NeuroBook 会丢弃此值。请删除它，或将其加入 defaults。{hint}',
    ),
  },
  example: example(config(-1), config(8000), sampleFiles),
  on: hostConfig,
  check({ files, path, agent }, report) {
    const checkPolicy = (policy: JsonProperty | undefined): void => {
      if (!policy || policy.value.type === 'null') return;
      const groups = new Set<string>();
      for (const fault of policyFaults(valueOf(policy.value))) {
        const [group = policy.name] = fault.path;
        if (groups.has(group)) continue;
        groups.add(group);
        const { key } =
          propertyAt(policy.value, ...(fault.kind === 'missing' ? fault.path.slice(0, -1) : fault.path)) ?? policy;
        report({ path, span: spanOf(key), message: 'policy', values: { group, fault: describe(fault, policy.name) } });
      }
    };
    checkPolicy(propertyAt(agent, 'profileRuntimeDefaults'));
    for (const { name: key, value } of properties(propertyAt(agent, 'profiles')?.value)) {
      const summary = profileInEffect(files, installationOfConfig(files, path), key);
      if (!summary) continue;
      checkPolicy(propertyAt(value, 'runtime'));
      const settings = properties(propertyAt(value, 'settings')?.value);
      const known = settings.length > 0 ? settingKeysOf(files, summary) : undefined;
      if (!known) continue;
      for (const setting of settings.filter(({ name }) => !known.includes(name))) {
        const values = { key, name: setting.name, hint: didYouMean(nearest(setting.name, known)) };
        report({ path, span: spanOf(setting.key), message: 'setting', values });
      }
    }
  },
});
