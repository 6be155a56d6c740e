/** The members of the definition. */
import { listOf, t } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, unsafe } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { isNonBlank, isOneOf, rowOf } from '../../core/values';
import { addMember, quoted, renameKey } from '../edits/code';
import type { FileEdit } from '../edits/fileEdit';
import { Importer } from '../edits/importer';
import type { Profile } from '../model/profile';
import {
  given,
  isBadCount,
  isBadString,
  isLiteral,
  isNot,
  itemsOf,
  lacks,
  nonBlankStringOf,
  objectOf,
  valueAt,
  type ObjectValue,
  type Property,
} from '../model/values';
import { CREATION_MODES, HOME_KEY, MEMBERS, REMOVED_MEMBERS } from '../upstream/definition';
import { stemOf } from '../workspace/roots';
import { soundProfile } from './checkers';
import { edited, example } from './examples';
import { changeTo, excerpt, isVouched, NEAREST_NAME_FIX, writtenValue } from './rule';

/** Each unknown member of the definition, with the absent member that it may be a misspelling of. */
function strangersIn({ properties }: ObjectValue): { property: Property; meant: string | undefined }[] {
  const absent = Object.keys(MEMBERS).filter((name) => !properties.has(name));
  return [...properties.values()]
    .filter(({ name }) => !rowOf(MEMBERS, name) && !rowOf(REMOVED_MEMBERS, name))
    .map((property) => ({ property, meant: nearest(property.name, absent) }));
}

function insertMember(profile: Profile, definition: ObjectValue, name: string): FileEdit[] {
  const importer = new Importer(profile, definition.node);
  const stem = quoted(profile, stemOf(profile.path));
  const declared = profile.topLevel.find(MEMBERS[name]?.exportedAs ?? '');
  let value: string;
  if (declared && declared.declaration.end < definition.node.pos) value = declared.name;
  else if (name === 'manifest') value = `{key: ${stem}, name: ${stem}}`;
  else value = name === 'tools' ? `${importer.name('toolset')}()` : `${importer.name('Type')}.Object({})`;
  return [addMember(profile, definition.node, `${name}: ${value}`), ...importer.edits()];
}

export const missingMember = defineRule({
  id: 'profile/missing-member',
  severity: 'error',
  summary: t('The definition lacks a required member.', '定义缺少必需的成员。'),
  explanation: t(
    'Every profile needs `manifest`, `initialSchema` and `tools`. Write `Type.Object({})` for no input, and `toolset()` for no tools. Silent when the definition spreads something that we cannot see.',
    '每个 Profile 都需要 `manifest`、`initialSchema` 和 `tools`。没有输入时写 `Type.Object({})`，没有工具时写 `toolset()`。定义中展开了无法解析的值时不报告。',
  ),
  messages: {
    found: t(
      'The definition has no {name}, which NeuroBook requires. Add it.',
      '定义缺少 NeuroBook 要求的 {name}。请添加。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Insert the member.', '插入该成员。') },
  example: example({ members: { tools: undefined } }),
  on: soundProfile,
  check({ profile }, report) {
    const { definition } = profile;
    for (const [name, { required }] of Object.entries(MEMBERS)) {
      if (!definition || !required || !profile.lacks(name)) continue;
      if (name === 'tools' && definition.properties.has('allowedToolKeys')) continue;
      // A member that is only misspelt, or set to undefined, is not repaired by adding a second one.
      const isThere = definition.properties.has(name) || strangersIn(definition).some(({ meant }) => meant === name);
      const edits = isThere ? [] : insertMember(profile, definition, name);
      report({
        ...profile.at(profile.call),
        message: 'found',
        values: { name },
        fixes: [unsafe(t(`Add ${name}`, `添加 ${name}`), ...edits)],
      });
    }
  },
});

export const unknownMember = defineRule({
  id: 'profile/unknown-member',
  severity: 'warning',
  summary: t('The definition has a member that NeuroBook does not know.', '定义中含有 NeuroBook 不认识的成员。'),
  explanation: t(
    'The host ignores it without a word, so a misspelt `toolKeys` leaves every tool executable. Silent when the source of the installed host holds the name, as that of a fork may.',
    '宿主会直接忽略它，例如拼错的 `toolKeys` 会让所有工具都可执行。已安装宿主的源码中含有该名称时（如某个分支版本）不报告。',
  ),
  messages: {
    found: t(
      '"{name}" is no member of a profile, so NeuroBook ignores it. Rename or remove it.{hint}',
      '“{name}”不是 Profile 的成员，NeuroBook 会忽略它。请改名或删除。{hint}',
    ),
  },
  fix: NEAREST_NAME_FIX,
  example: example({ members: { toolkeys: '["read"]' } }, { members: { toolKeys: '["read"]' } }),
  on: soundProfile,
  check(subject, report) {
    const { profile } = subject;
    for (const { property, meant } of profile.definition ? strangersIn(profile.definition) : []) {
      if (isVouched(subject, property.name)) continue;
      const fix = changeTo(property.name, meant, (name) => renameKey(profile, property, name));
      report({
        ...profile.at(property.key),
        message: 'found',
        values: { name: property.name, hint: didYouMean(meant) },
        fixes: [fix],
      });
    }
  },
});

export const contextPrepare = defineRule({
  id: 'profile/context-prepare',
  severity: 'error',
  summary: t(
    'The definition has both `context` and `prepare`, or neither.',
    '定义同时含有 `context` 和 `prepare`，或两者皆无。',
  ),
  explanation: t(
    'Exactly one of them builds the prompt: `context` as a `<ProfilePrompt>`, or `prepare` as a plain plan.',
    '提示词必须恰好由其中之一构建：`context` 返回 `<ProfilePrompt>`，`prepare` 返回普通的计划对象。',
  ),
  messages: {
    both: t(
      'A profile has either context or prepare, and this one has both. Remove one.',
      'Profile 只能有 context 或 prepare 之一，此处两者都有。请删除一个。',
    ),
    neither: t(
      'The definition builds no prompt. Add context(ctx), which returns <ProfilePrompt>, or prepare(ctx).',
      '定义没有构建提示词。请添加返回 <ProfilePrompt> 的 context(ctx)，或 prepare(ctx)。',
    ),
  },
  example: example({ members: { prepare: '() => ({systemPrompt: "Review the chapter."})' } }),
  on: soundProfile,
  check({ profile }, report) {
    if (profile.lacks('context') && profile.lacks('prepare'))
      report({ ...profile.at(profile.call), message: 'neither' });
    const mayBeOff = ({ value }: Property): boolean =>
      isLiteral(value, null) || ts.isConditionalExpression(value.node) || ts.isBinaryExpression(value.node);
    const [, later] = [...(profile.definition?.properties.keys() ?? [])]
      .flatMap((name) => ((name === 'context' || name === 'prepare') && profile.member(name)) || [])
      .filter((property) => !mayBeOff(property));
    if (later) report({ ...profile.at(later.key), message: 'both' });
  },
});

export const manifest = defineRule({
  id: 'profile/manifest',
  severity: 'error',
  summary: t('The manifest is not valid.', 'manifest 无效。'),
  explanation: t(
    '`key` and `name` are strings that are not blank. `version`, if given, is an integer of 1 or more. With a `home`, the key names a folder, so it holds only `A-Z a-z 0-9 . _ -`.',
    '`key` 和 `name` 须为非空字符串；`version` 若给出，须为不小于 1 的整数。带有 `home` 时 key 会用作目录名，只能包含 `A-Z a-z 0-9 . _ -`。',
  ),
  messages: {
    object: t('The manifest must be an object: {key, name}.', 'manifest 必须是对象：{key, name}。'),
    absent: t('The manifest has no {name}. Add it, as a string.', 'manifest 缺少 {name}。请添加一个字符串。'),
    text: t(
      "The manifest's {name} is {found}, but must be a string that is not blank.",
      'manifest 的 {name} 是 {found}，但必须是非空字符串。',
    ),
    version: t(
      'The version is {found}, but must be an integer of 1 or more.',
      'version 是 {found}，但必须是不小于 1 的整数。',
    ),
    homeKey: t(
      'With a home, the key names a folder. {found} may then hold only A-Z, a-z, 0-9, ".", "_" and "-".',
      '带有 home 时 key 会用作目录名，因此 {found} 只能包含 A-Z、a-z、0-9、“.”、“_”和“-”。',
    ),
  },
  example: example(
    edited('name: "Critic"', 'name: "Critic", version: 1.5'),
    edited('name: "Critic"', 'name: "Critic", version: 2'),
  ),
  on: soundProfile,
  check({ profile }, report) {
    const member = profile.member('manifest');
    if (member && isNot(member.value, 'object')) report({ ...profile.at(writtenValue(member)), message: 'object' });
    const object = objectOf(member?.value);
    if (!object) return;
    const fault = ({ node, name, value }: Property, message: 'text' | 'version' | 'homeKey'): void =>
      report({ ...profile.at(node), message, values: { name, found: excerpt(profile, value.node) } });
    for (const name of ['key', 'name']) {
      const property = given(object, name);
      if (lacks(object, name)) report({ ...profile.at(object.node), message: 'absent', values: { name } });
      else if (property && isBadString(property.value, isNonBlank)) fault(property, 'text');
    }
    const key = given(object, 'key');
    const version = given(object, 'version');
    if (version && isBadCount(version.value)) fault(version, 'version');
    if (key && profile.key !== undefined && profile.member('home') && !HOME_KEY.test(profile.key))
      fault(key, 'homeKey');
  },
});

export const invalidOption = defineRule({
  id: 'profile/invalid-option',
  severity: 'error',
  summary: t('`capabilities` or `skills` is not valid.', '`capabilities` 或 `skills` 无效。'),
  explanation: t(
    '`capabilities.creation` is `"public"` or `"system_only"`. `skills` is `{include: [...]}`, a list of distinct skill keys that may be empty.',
    '`capabilities.creation` 只能是 `"public"` 或 `"system_only"`。`skills` 的形式为 `{include: [...]}`，其中是互不重复的 Skill key，可以为空。',
  ),
  messages: {
    capabilities: t(
      'capabilities must be an object, such as {creation: "system_only"}.',
      'capabilities 必须是对象，例如 {creation: "system_only"}。',
    ),
    creation: t('creation is {found}, but must be one of {modes}.', 'creation 是 {found}，但必须是 {modes} 之一。'),
    skills: t(
      'skills must have the form {include: [...]}, with an array of skill keys.',
      'skills 的形式必须是 {include: [...]}，其中是 Skill key 数组。',
    ),
    skill: t(
      '{found} is no skill key. Write the name of a skill folder.',
      '{found} 不是 Skill key。请填写 Skill 的目录名。',
    ),
    repeated: t('The skill "{key}" is already included. Remove this one.', 'Skill“{key}”已在列表中。请删除此项。'),
  },
  example: example(
    { members: { capabilities: '{creation: "private"}' } },
    { members: { capabilities: '{creation: "system_only"}' } },
  ),
  on: soundProfile,
  check({ profile }, report) {
    const capabilities = profile.member('capabilities');
    const skills = profile.member('skills');
    if (capabilities && isNot(capabilities.value, 'object', 'null'))
      report({ ...profile.at(writtenValue(capabilities)), message: 'capabilities' });
    const creation = valueAt(capabilities?.value, 'creation');
    if (creation && isBadString(creation, (text) => isOneOf(CREATION_MODES, text))) {
      report({
        ...profile.at(creation.node),
        message: 'creation',
        values: { found: excerpt(profile, creation.node), modes: listOf(CREATION_MODES) },
      });
    }
    if (!skills) return;
    const include = valueAt(skills.value, 'include');
    const isMalformed = skills.value.kind === 'object' ? lacks(skills.value, 'include') : isNot(skills.value, 'null');
    if (isMalformed) report({ ...profile.at(writtenValue(skills)), message: 'skills' });
    if (include && isNot(include, 'array')) report({ ...profile.at(include.node), message: 'skills' });
    const seen = new Set<string | undefined>();
    for (const { value, element } of itemsOf(include)) {
      const key = nonBlankStringOf(value);
      if (isBadString(value, isNonBlank))
        report({ ...profile.at(value.node), message: 'skill', values: { found: excerpt(profile, value.node) } });
      else if (key !== undefined && seen.has(key))
        report({ ...profile.at(element), message: 'repeated', values: { key } });
      seen.add(key);
    }
  },
});
