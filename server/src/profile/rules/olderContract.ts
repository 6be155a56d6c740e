/** What earlier hosts had, and today's refuse or ignore. */
import { t } from '../../core/language';
import { defineRule, safe, unsafe, type Repair } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { rowOf } from '../../core/values';
import { addEntry, removeEntry, renameKey } from '../edits/code';
import { insertBefore, replace, type FileEdit } from '../edits/fileEdit';
import { Importer } from '../edits/importer';
import { bindingText } from '../edits/tools';
import { contextParametersOf, parametersOf, promptFunctionsOf, readsOf } from '../model/context';
import type { Profile } from '../model/profile';
import { accessedName, isAccess, nameText } from '../model/syntax/nodes';
import { lacks, stringOf, type Property } from '../model/values';
import { MEMBERS, REMOVED_MEMBERS } from '../upstream/definition';
import { hasName } from '../upstream/generations';
import { readsTopLevel } from '../workspace/host';
import { conditionOf } from '../workspace/summary';
import { anyProfile, soundProfile } from './checkers';
import { example } from './examples';
import { isVouched } from './rule';

/** The edits that turn `allowedToolKeys` into `tools`. None unless every key is known and `tools` is absent. */
function allowedKeysToToolset(profile: Profile): FileEdit[] {
  const allowed = profile.member('allowedToolKeys');
  if (allowed?.value.kind !== 'array' || !profile.lacks('tools')) return [];
  const keys = allowed.value.items.map(({ value }) => stringOf(value));
  if (!keys.every((key) => key !== undefined)) return [];
  const importer = new Importer(profile, allowed.node);
  const bindings = [...new Set(keys)].map((key) => bindingText(profile, importer, key));
  const tools = `tools: ${importer.name('toolset')}(${bindings.join(', ')})`;
  return [replace(profile.span(allowed.node), tools), ...importer.edits()];
}

function inputToInitial(profile: Profile): FileEdit[] {
  const parameters = [...contextParametersOf(profile).certain];
  const reads = parameters.flatMap((parameter) => readsOf(parameter, ['input'])).filter(isAccess);
  const patterns = [
    ...promptFunctionsOf(profile).flatMap((owner) => parametersOf(owner)[0] ?? []),
    ...parameters.flatMap(({ references }) => references.map(({ parent }) => parent).filter(ts.isVariableDeclaration)),
  ];
  const elements = patterns.flatMap(({ name }) => (ts.isObjectBindingPattern(name) ? name.elements : []));
  return [
    ...reads
      .flatMap((read) => accessedName(read) ?? [])
      .map((key) => renameKey(profile, { key, node: key }, 'initial')),
    ...elements
      .filter(({ propertyName, name, dotDotDotToken }) => !dotDotDotToken && nameText(propertyName ?? name) === 'input')
      .map(({ propertyName, name }) =>
        propertyName ? replace(profile.span(propertyName), 'initial') : insertBefore(profile.span(name), 'initial: '),
      ),
  ];
}

export const olderContract = defineRule({
  id: 'profile/older-contract',
  severity: 'error',
  summary: t('The profile was written for an earlier NeuroBook.', '该 Profile 是为更早的 NeuroBook 编写的。'),
  explanation: t(
    'Earlier hosts had `inputSchema`, `ctx.input` and `allowedToolKeys`. They became `initialSchema`, `ctx.initial` and `tools`. Nothing else is checked in such a file. If the installed host still has `inputSchema`, this is only an info.',
    '早期宿主使用 `inputSchema`、`ctx.input` 和 `allowedToolKeys`，现已改为 `initialSchema`、`ctx.initial` 和 `tools`。此类文件不再做其他检查。若已安装的宿主仍有 `inputSchema`，则仅作提示。',
  ),
  messages: {
    migrate: t(
      "inputSchema belongs to an earlier NeuroBook, and today's does not load this profile. Rename it to initialSchema and ctx.input to ctx.initial, and replace allowedToolKeys with tools: toolset(...).",
      'inputSchema 属于更早的 NeuroBook，当前版本无法加载此 Profile。请改名为 initialSchema，把 ctx.input 改为 ctx.initial，并用 tools: toolset(...) 取代 allowedToolKeys。',
    ),
    earlierHost: t(
      'This profile and the installed NeuroBook both use the earlier contract, with inputSchema. Nothing else is checked in this file.',
      '此 Profile 和已安装的 NeuroBook 都使用带 inputSchema 的早期契约。此文件不再做其他检查。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Rename to `initialSchema` and `ctx.initial`, and turn `allowedToolKeys` into a `toolset`.',
      '改名为 `initialSchema` 和 `ctx.initial`，并把 `allowedToolKeys` 转为 `toolset`。',
    ),
  },
  example: example({
    members: { initialSchema: undefined, tools: undefined, inputSchema: 'InitialSchema', allowedToolKeys: '["read"]' },
  }),
  silencesOthers: true,
  on: anyProfile,
  check(subject, report) {
    const { profile } = subject;
    const input = profile.member('inputSchema');
    if (!input || conditionOf(profile) !== 'older') return;
    if (isVouched(subject, input.name))
      return report({ ...profile.at(input.key), message: 'earlierHost', severity: 'info' });
    const edits = [
      renameKey(profile, input, 'initialSchema'),
      ...inputToInitial(profile),
      ...allowedKeysToToolset(profile),
    ];
    const title = t('Migrate to the current contract', '迁移到当前契约');
    report({ ...profile.at(input.key), message: 'migrate', fixes: [{ safety: 'unsafe', title, edits }] });
  },
});

export const removedMember = defineRule({
  id: 'profile/removed-member',
  severity: 'error',
  summary: t('The definition has a member that NeuroBook removed.', '定义中含有 NeuroBook 已移除的成员。'),
  explanation: t(
    'The host refuses `allowedToolKeys`, which became `tools`, and `mainRunAllowedToolKeys` and `mainRunToolKeys`, which became `toolKeys`. Silent when the installed host still declares the name.',
    '宿主会拒绝 `allowedToolKeys`（已改为 `tools`），以及 `mainRunAllowedToolKeys` 和 `mainRunToolKeys`（已改为 `toolKeys`）。已安装的宿主仍声明该名称时不报告。',
  ),
  messages: {
    found: t(
      '{name} was removed, and NeuroBook refuses a profile that has it. Use {successor}.',
      '{name} 已被移除，NeuroBook 会拒绝含有它的 Profile。请改用 {successor}。',
    ),
  },
  fix: {
    safety: 'safe',
    description: t(
      'Rename a `mainRun…` member to `toolKeys`, if that is absent. Turning `allowedToolKeys` into a `toolset` is unsafe.',
      '在没有 `toolKeys` 时，把 `mainRun…` 成员改名为 `toolKeys`。把 `allowedToolKeys` 转为 `toolset` 属于不安全修复。',
    ),
  },
  example: example({ members: { mainRunToolKeys: '["read"]' } }, { members: { toolKeys: '["read"]' } }),
  on: soundProfile,
  check(subject, report) {
    const { profile } = subject;
    let isNameFree = profile.lacks('toolKeys') && !profile.definition?.properties.has('toolKeys');
    for (const property of profile.definition?.properties.values() ?? []) {
      const { name } = property;
      const successor = rowOf(REMOVED_MEMBERS, name);
      if (successor === undefined || isVouched(subject, name)) continue;
      const title = t(`Replace with ${successor}`, `改为 ${successor}`);
      let fix: Repair | undefined;
      if (successor === 'tools') fix = unsafe(title, ...allowedKeysToToolset(profile));
      else if (isNameFree) {
        fix = safe(title, renameKey(profile, property, successor));
        isNameFree = false;
      }
      report({ ...profile.at(property.key), message: 'found', values: { name, successor }, fixes: [fix] });
    }
  },
});

/** Moves a member into `runtimeDefaults`. Only the first may create that, or one pass of fixes would add two. */
function moveIntoDefaults(profile: Profile, { name, node }: Property, isFirst: boolean): FileEdit[] {
  if (node.parent !== profile.definition?.node) return [];
  if (profile.lacks('runtimeDefaults')) {
    return isFirst ? [replace(profile.span(node), `runtimeDefaults: {${profile.text(node)}}`)] : [];
  }
  const defaults = profile.member('runtimeDefaults')?.value;
  if (defaults?.kind !== 'object' || !lacks(defaults, name)) return [];
  return [...removeEntry(profile, node), addEntry(profile, defaults.node, profile.text(node))];
}

export const legacyMember = defineRule({
  id: 'profile/legacy-member',
  severity: 'info',
  summary: t('The definition has a member that NeuroBook no longer reads.', '定义中含有 NeuroBook 不再读取的成员。'),
  explanation: t(
    'A top-level `summarizer` or `compaction` is accepted, but both hosts read only `runtimeDefaults`. Silent when the installed host is an earlier one that still reads it. The host of `nbook/profile-sdk` has no `sidecars`.',
    '顶层的 `summarizer` 和 `compaction` 不会报错，但两代宿主都只读取 `runtimeDefaults`。已安装的是仍会读取它的更早宿主时不报告。使用 `nbook/profile-sdk` 的宿主没有 `sidecars`。',
  ),
  messages: {
    policy: t(
      'NeuroBook does not read a top-level {name}. Move it into runtimeDefaults.',
      'NeuroBook 不读取顶层的 {name}。请将其移入 runtimeDefaults。',
    ),
    sidecars: t(
      'Only the legacy host runs sidecars, and this file is written for nbook/profile-sdk. Remove the member.',
      '只有旧版宿主会运行 sidecars，而此文件是为 nbook/profile-sdk 编写的。请删除该成员。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Move it into `runtimeDefaults`.', '移入 `runtimeDefaults`。') },
  example: example(
    { members: { compaction: '{reserveTokens: 8000}' } },
    { members: { runtimeDefaults: '{compaction: {reserveTokens: 8000}}' } },
  ),
  on: soundProfile,
  check({ files, profile, place }, report) {
    const policies = Object.keys(MEMBERS)
      .flatMap((name) => (MEMBERS[name]?.legacy && profile.member(name)) || [])
      .filter(({ name }) => !readsTopLevel(files, place.app, name));
    for (const [index, policy] of policies.entries()) {
      const edits = moveIntoDefaults(profile, policy, index === 0);
      const fix = unsafe(t('Move into runtimeDefaults', '移入 runtimeDefaults'), ...edits);
      report({ ...profile.at(policy.key), message: 'policy', values: { name: policy.name }, fixes: [fix] });
    }
    const sidecars = profile.member('sidecars');
    if (sidecars && !hasName(profile.style, sidecars.name))
      report({ ...profile.at(sidecars.key), message: 'sidecars' });
  },
});
