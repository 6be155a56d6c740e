/** What the host's config files say about profiles. */
import { properties, propertyAt, spanOf, valueOf, type JsonProperty } from '../../core/json/document';
import { schemaFaults } from '../../core/json/faults';
import { asSchema } from '../../core/json/schema';
import { alternatives, t, type Text } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { basename, dirname } from '../../core/paths';
import { defineRule } from '../../core/rules/rule';
import { formOf, type Form } from '../model/form';
import { profileAt, type Profile } from '../model/profile';
import { shapeText } from '../model/shapes';
import { limitsText, literalOptionsOf, settingSchemaOf } from '../model/storedSettings';
import { objectOf } from '../model/values';
import { policyFaults } from '../upstream/policy';
import { profileInEffect } from '../workspace/catalog';
import { installationOfConfig } from '../workspace/config';
import { policyVouching } from '../workspace/host';
import { hostConfig } from './checkers';
import { example, sampleFiles } from './examples';
import { describePolicyFault } from './policy';

/** The keys that a profile takes from a config. Undefined when we cannot tell. */
function settingKeysOf(profile: Profile): string[] | undefined {
  if (profile.lacks('settingsForm')) return [];
  const defaults = objectOf(formOf(profile)?.defaults?.value);
  return defaults && !defaults.open ? [...defaults.properties.keys()] : undefined;
}

/** What a stored value should be, or undefined if it fits. As on the host, an empty choice fits any options. */
function expectationOf(form: Form, { name, value }: JsonProperty): Text | string | undefined {
  const shape = form.schema?.fields.get(name)?.shape;
  const [fault] = schemaFaults(value, asSchema(settingSchemaOf(form, name)));
  if (shape && fault) return shapeText(shape) + limitsText(fault.schema);
  const options = literalOptionsOf(form, name);
  const chosen = [valueOf(value) ?? ''].flat().filter((each) => each !== '');
  if (!options || chosen.every((each) => options.some((option) => option === each))) return undefined;
  return alternatives(options.map((option) => JSON.stringify(option)));
}

const config = (reserveTokens: number) => () => ({
  'workspace/.nbook/config.json': `{\n  "agent": {"profileRuntimeDefaults": {"compaction": {"reserveTokens": ${reserveTokens}}}}\n}\n`,
});

export const configIgnored = defineRule({
  id: 'profile/config-ignored',
  severity: 'warning',
  summary: t('NeuroBook silently ignores this part of a config.', 'NeuroBook 会悄悄忽略配置中的这一部分。'),
  explanation: t(
    "In `.nbook/config.json`, one invalid policy field makes the host drop its whole group from that layer, and a `settings` key is dropped unless the profile's `defaults` has it. A stored setting that breaks the form's schema or its list of options makes the host drop all stored settings of that profile. Silent for a key with no profile file, and for broken JSON. Nothing outside `agent` is ever shown.",
    '在 `.nbook/config.json` 中，一个无效的策略字段会让宿主丢弃该层的整个分组；不在 Profile `defaults` 中的 `settings` 键也会被丢弃。某个已保存的设置不符合表单的 schema 或选项列表时，宿主会丢弃该 Profile 已保存的全部设置。key 没有对应的 Profile 文件或 JSON 有语法错误时不报告。`agent` 之外的内容绝不会被显示。',
  ),
  messages: {
    policy: t(
      'NeuroBook silently ignores all of {group} here: {fault}',
      'NeuroBook 会悄悄忽略此处的整个 {group}：{fault}',
    ),
    value: t(
      'NeuroBook drops all stored settings of "{key}" and uses its defaults, because "{name}" does not fit its form. Expected {expected}.',
      'NeuroBook 会丢弃“{key}”已保存的全部设置并使用默认值，因为“{name}”不符合其表单。应为 {expected}。',
    ),
    setting: t(
      'The form of "{key}" has no default for "{name}", so NeuroBook drops this value. Remove it, or add it to the defaults.{hint}',
      '“{key}”的设置表单中没有“{name}”的默认值，NeuroBook 会丢弃此值。请删除它，或将其加入 defaults。{hint}',
    ),
  },
  example: example(config(-1), config(8000), sampleFiles),
  on: hostConfig,
  check({ files, path, agent }, report) {
    const installation = installationOfConfig(files, path);
    const checkPolicy = (policy: JsonProperty | undefined): void => {
      if (!policy || policy.value.type === 'null') return;
      const groups = new Set<string>();
      for (const fault of policyFaults(valueOf(policy.value), policyVouching(files, installation.app))) {
        const [group = policy.name] = fault.path;
        if (groups.has(group)) continue;
        groups.add(group);
        const { key } =
          propertyAt(policy.value, ...(fault.kind === 'missing' ? fault.path.slice(0, -1) : fault.path)) ?? policy;
        report({
          path,
          span: spanOf(key),
          message: 'policy',
          values: { group, fault: describePolicyFault(fault, policy.name) },
        });
      }
    };
    checkPolicy(propertyAt(agent, 'profileRuntimeDefaults'));
    const holder = dirname(dirname(path));
    const project = holder === installation.workspace ? undefined : basename(holder);
    for (const { name: key, value } of properties(propertyAt(agent, 'profiles')?.value)) {
      const summary = profileInEffect(files, installation, key, project);
      if (!summary) continue;
      checkPolicy(propertyAt(value, 'runtime'));
      const settings = properties(propertyAt(value, 'settings')?.value);
      const profile = settings.length > 0 && summary.condition === 'sound' && profileAt(files, summary.path);
      if (!profile) continue;
      const form = formOf(profile);
      const known = settingKeysOf(profile);
      for (const setting of settings) {
        const { name } = setting;
        const span = spanOf(setting.key);
        // The host merges only the keys of `defaults`, so only their values can make it drop the other settings.
        const expected = form && objectOf(form.defaults?.value)?.properties.has(name) && expectationOf(form, setting);
        if (expected) report({ path, span, message: 'value', values: { key, name, expected } });
        if (!known || known.includes(name)) continue;
        report({ path, span, message: 'setting', values: { key, name, hint: didYouMean(nearest(name, known)) } });
      }
    }
  },
});
