/** A profile's key: its file's name, and what an override of a builtin must keep. */
import { Type } from '@sinclair/typebox';
import type * as TS from 'typescript';
import { t } from '../../core/language';
import { basename, relative } from '../../core/paths';
import { defineRule, unsafe, type Repair } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { addMember, removeEntry, setString } from '../edits/code';
import { replace, type FileEdit } from '../edits/fileEdit';
import { Importer } from '../edits/importer';
import { disagreement } from '../model/agreement';
import { profileAt, type Profile } from '../model/profile';
import { contractShape, objectShapeOf, shapeOf, shapeOfSchema, shapeText, type Shape } from '../model/shapes';
import type { ObjectValue, Property } from '../model/values';
import { isContractName } from '../upstream/contracts';
import { SCHEMA_MEMBERS } from '../upstream/definition';
import { ADHOC_INITIAL, LOCKS, type Lock, type SchemaMember } from '../workspace/builtins';
import { systemProfile } from '../workspace/catalog';
import { stemOf } from '../workspace/roots';
import { soundProfile } from './checkers';
import { example, type Sample } from './examples';
import type { ProfileSubject } from './rule';

/** Matches a file name that is valid on every platform. */
const FILE_NAME = /^[^\\/:*?"<>|]+$/;

function changesBuiltinKey({ profile, place }: ProfileSubject): boolean {
  const stem = stemOf(profile.path);
  return place.source === 'user' && LOCKS.has(stem) && profile.key !== undefined && profile.key !== stem;
}

/** The fix that sets the key. There is none for a key in a helper, which other profiles may share. */
function setKey(profile: Profile, { value }: Property, key: string): Repair | undefined {
  if (!profile.holds(value.node)) return undefined;
  return unsafe(t(`Set the key to "${key}"`, `将 key 改为“${key}”`), setString(profile, value.node, key));
}

export const filenameMismatch = defineRule({
  id: 'profile/filename-mismatch',
  severity: 'warning',
  summary: t("The key is not the file's name.", 'key 与文件名不一致。'),
  explanation: t(
    'NeuroBook goes by the key, and people go by the name. A copied file that keeps its old key replaces or collides with the original.',
    'NeuroBook 按 key 识别，人按文件名识别。复制出的文件若保留原来的 key，就会覆盖原 Profile 或与之冲突。',
  ),
  messages: {
    found: t(
      'The key is "{key}", but the file is named for "{stem}". Change the key, or rename the file.',
      'key 是“{key}”，文件名却是“{stem}”。请修改 key 或重命名文件。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      "Set the key to the file's name. The editor can also rename the file.",
      '把 key 改为文件名。编辑器中也可以重命名文件。',
    ),
  },
  example: example({ key: 'reviewer', stem: 'critic' }),
  on: soundProfile,
  check(subject, report) {
    const { profile } = subject;
    const { key, path } = profile;
    const property = profile.manifest('key');
    const stem = stemOf(path);
    if (!property || key === undefined || key === stem || changesBuiltinKey(subject)) return;
    const name = key + basename(path).slice(stem.length);
    const title = t(`Rename the file to ${name}`, `将文件重命名为 ${name}`);
    const rename = { title, command: 'agentContracts.profile.renameFile', arguments: [{ path, name }] };
    const fix = stem.trim() === '' ? undefined : setKey(profile, property, stem);
    report({
      ...profile.at(property.node),
      message: 'found',
      values: { key, stem },
      fixes: [fix],
      commands: FILE_NAME.test(key) ? [rename] : [],
    });
  },
});

const RETRIEVAL: Sample = {
  key: 'retrieval',
  initial: 'prompt: Type.String()',
  top: 'export const OutputSchema = RetrievalOutputSchema;',
  members: { outputSchema: 'OutputSchema', tools: 'toolset(builtin.result.main())' },
};

export const builtinKeyChanged = defineRule({
  id: 'profile/builtin-key-changed',
  severity: 'error',
  summary: t('An override of a builtin has another key.', '内置 Profile 的覆盖文件改动了 key。'),
  explanation: t(
    'A file in the user root that is named for `leader.default`, `leader.assets`, `writer`, `retrieval`, `summarizer` or `adhoc` overrides that builtin only while it keeps the key.',
    '用户目录中以 `leader.default`、`leader.assets`、`writer`、`retrieval`、`summarizer` 或 `adhoc` 命名的文件，只有保持 key 不变才能覆盖对应的内置 Profile。',
  ),
  messages: {
    found: t(
      'This file overrides the builtin "{stem}", whose key is locked, but its key is "{key}". Restore the key, or rename the file to make a profile of your own.',
      '此文件覆盖内置的“{stem}”，其 key 不可修改，但现在是“{key}”。请恢复 key；若想创建自己的 Profile，请重命名文件。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Restore the key.', '恢复 key。') },
  example: example({ ...RETRIEVAL, key: 'my.retrieval', stem: 'retrieval' }, RETRIEVAL),
  on: soundProfile,
  check(subject, report) {
    const { profile } = subject;
    const property = profile.manifest('key');
    const stem = stemOf(profile.path);
    if (!property || !changesBuiltinKey(subject)) return;
    report({
      ...profile.at(property.node),
      message: 'found',
      values: { key: profile.key ?? '', stem },
      fixes: [setKey(profile, property, stem)],
    });
  },
});

/** What a member declares: a schema's shape, `absent` for no schema, or undefined when we cannot tell. */
type Declared = Shape | 'absent' | undefined;

function declaredIn(profile: Profile | undefined, member: SchemaMember): Declared {
  const property = profile?.member(member);
  if (property) return shapeOf(property.value);
  return profile?.lacks(member) ? 'absent' : undefined;
}

function declaredBy(lock: Lock, member: SchemaMember): Declared {
  const contract = lock[member];
  if (contract !== ADHOC_INITIAL) return contract === undefined ? 'absent' : contractShape(contract);
  const name = Type.Optional(Type.String());
  const outputSchema = Type.Optional(Type.Unknown());
  return shapeOfSchema(Type.Object({ name, systemPrompt: Type.String(), outputSchema }));
}

function useBaseline(
  profile: Profile,
  definition: ObjectValue,
  member: SchemaMember,
  wanted: Shape | 'absent',
): FileEdit[] {
  const property = profile.member(member);
  if (wanted === 'absent') return property ? removeEntry(profile, property.node) : [];
  const contract = objectShapeOf(wanted)?.contract;
  if (contract === undefined || !isContractName(contract)) return [];
  const importer = new Importer(profile, definition.node);
  const name = importer.name(contract);
  if (!property) return [addMember(profile, definition.node, `${member}: ${name}`), ...importer.edits()];
  // The author's own `const` is set to the contract, so that the exported schema and its type follow.
  const declaration = profile.bindingOf(property.expression)?.declaration;
  const initializer = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  const isShared = SCHEMA_MEMBERS.some((other) => other !== member && profile.member(other)?.value === property.value);
  const edit =
    initializer && !isShared
      ? replace(profile.span(initializer), name)
      : replace(profile.span(property.node), `${member}: ${name}`);
  return [edit, ...importer.edits()];
}

/** The node to show for a difference: the innermost field of its path that is written out, else the schema. */
function placeOfChange(schema: Property, shape: Shape, difference: readonly string[]): TS.Node {
  let node = schema.value.node;
  let inner = shape;
  for (const name of difference) {
    while (inner.kind === 'array') inner = inner.items;
    const field = objectShapeOf(inner)?.fields.get(name);
    if (!field?.property) break;
    node = field.property.node;
    inner = field.shape;
  }
  return node;
}

const MAY_CHANGE = t(
  'An override may change behaviour and prompt, but not the shape of inputs and output.',
  '覆盖文件可以修改行为和提示词，但不能修改输入和输出的结构。',
);

export const builtinSchemaLocked = defineRule({
  id: 'profile/builtin-schema-locked',
  severity: 'error',
  summary: t('An override of a builtin changes a locked schema.', '内置 Profile 的覆盖文件改动了锁定的 schema。'),
  explanation: t(
    'NeuroBook calls `leader.default`, `leader.assets`, `writer`, `retrieval`, `summarizer` and `adhoc` itself, so their three schemas are fixed. They are compared with the system file of that key, or without one with our own table. Names, optionality, types and literal values count; order and options such as `description` do not.',
    'NeuroBook 会自行调用 `leader.default`、`leader.assets`、`writer`、`retrieval`、`summarizer` 和 `adhoc`，因此它们的三个 schema 是固定的。比较基准是同 key 的系统文件；没有系统文件时使用我们内置的表。名称、是否可选、类型和字面量参与比较，顺序和 `description` 等选项不参与。',
  ),
  messages: {
    differs: t(
      '{member} of the builtin "{key}" is locked to {wanted}, and this one differs{where}. {advice} {baseline}',
      '内置“{key}”的 {member} 锁定为 {wanted}，此处与之不同{where}。{advice}{baseline}',
    ),
    absent: t(
      'The builtin "{key}" has the {member} {wanted}, and this override has none. {advice} {baseline}',
      '内置“{key}”的 {member} 是 {wanted}，而此覆盖文件没有。{advice}{baseline}',
    ),
    surplus: t(
      'The builtin "{key}" has no {member}, so remove this one. {advice} {baseline}',
      '内置“{key}”没有 {member}，请删除此项。{advice}{baseline}',
    ),
  },
  fix: { safety: 'unsafe', description: t("Use the builtin's contract.", '改用内置 Profile 的契约。') },
  example: example({ ...RETRIEVAL, initial: 'prompt: Type.String(), limit: Type.Number()' }, RETRIEVAL),
  on: soundProfile,
  check(subject, report) {
    const { files, profile, place } = subject;
    const { key = '', definition } = profile;
    const lock = LOCKS.get(key);
    if (!lock || !definition || place.source !== 'user' || changesBuiltinKey(subject)) return;
    const system = systemProfile(files, place, key);
    if (system && system.condition !== 'sound') return;
    const path = system && relative(place.app, system.path);
    const baseline = path
      ? t(`Compared with ${path}.`, `比较基准是 ${path}。`)
      : t(
          'No system file was found, so this was compared with our built-in table.',
          '未找到系统文件，因此比较基准是我们内置的表。',
        );
    for (const member of SCHEMA_MEMBERS) {
      const found = declaredIn(profile, member);
      const wanted = system ? declaredIn(profileAt(files, system.path), member) : declaredBy(lock, member);
      // A file without an `initialSchema` is no valid profile, and another rule reports that.
      if (!found || !wanted || found === wanted || (found === 'absent' && member === 'initialSchema')) continue;
      const difference = found === 'absent' || wanted === 'absent' ? [] : disagreement(found, wanted);
      if (!difference) continue;
      const field = difference.join('.');
      const values = {
        key,
        member,
        baseline,
        advice: MAY_CHANGE,
        wanted: wanted === 'absent' ? '' : (objectShapeOf(wanted)?.contract ?? shapeText(wanted)),
        where: field === '' ? '' : t(` in "${field}"`, `（字段“${field}”）`),
      };
      const title = t(`Use the builtin's ${member}`, `改用内置的 ${member}`);
      const fix = unsafe(title, ...useBaseline(profile, definition, member, wanted));
      const message = found === 'absent' ? 'absent' : wanted === 'absent' ? 'surplus' : 'differs';
      const property = profile.member(member);
      const change = property && found !== 'absent' ? placeOfChange(property, found, difference) : undefined;
      const related = change && [{ ...profile.at(change), message: t('It differs here.', '差异在此处。') }];
      report({ ...profile.at(property?.key ?? profile.call), message, values, fixes: [fix], related });
    }
  },
});
