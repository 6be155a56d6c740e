/** `profile rename`, `profile rename-field` and `profile references`: what the editor does at the cursor, by name. */
import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import { applyRenaming, editsByFile, type Renaming } from '../../core/files/renaming';
import { compose, localize, t, type Language } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineOperation, type OperationContext } from '../../core/operation';
import { compareStrings, relative } from '../../core/paths';
import type { FieldReferences, ProfileRenamed } from '../api';
import { allMentionsOf, inputFieldsOf, sharersOf, type InputField } from '../features/fields';
import { renameField } from '../features/rename/field';
import { renameProfile } from '../features/rename/profile';
import { ITEM } from '../features/trace/lead';
import { profileAt, type Profile } from '../model/profile';
import { sourceOf } from '../model/syntax/source';
import { resolveTarget } from '../workspace/targets';

const TARGET = {
  description: t("the profile's key, or its path", 'Profile 的 key 或路径'),
  positional: true,
  isPath: true,
};
const FIELD = {
  description: t('initial.NAME, payload.NAME or settings.NAME', 'initial.名称、payload.名称或 settings.名称'),
  positional: true,
};
const DRY_RUN = { description: t('only report what would happen', '只报告将要发生的改动') };

async function profileNamed(target: string, context: OperationContext): Promise<Profile> {
  const path = await resolveTarget(target, {}, context);
  const profile = profileAt(context.files, path);
  if (profile) return profile;
  const file = relative(context.cwd, path);
  throw new Refusal('unreadable', t(`${file} cannot be read.`, `无法读取 ${file}。`));
}

function fieldNamed(profile: Profile, name: string): InputField {
  const nameOf = ({ input, names }: InputField): string =>
    [input.path.at(-1), ...names.filter((each) => each !== ITEM)].join('.');
  const byName = new Map(inputFieldsOf(profile).map((each) => [nameOf(each), each]));
  const field = byName.get(name);
  if (field) return field;
  const known = [...byName.keys()].join(', ');
  const found = t(
    `The profile has no field ${name} that can be read without running it. It has: ${known || 'none'}.`,
    `该 Profile 没有不运行代码即可读取的字段 ${name}。现有字段：${known || '无'}。`,
  );
  const hint = didYouMean(nearest(name, byName.keys()));
  throw new Refusal(
    'field-not-found',
    compose((say) => say(found) + say(hint)),
  );
}

async function carryOut(renaming: Renaming, dryRun: boolean, context: OperationContext): Promise<ProfileRenamed> {
  const { cwd, files, writer, language } = context;
  if (!dryRun) await applyRenaming(renaming, files, writer);
  return {
    edited: [...editsByFile(renaming).keys()].map((path) => relative(cwd, path)).sort(compareStrings),
    moved: renaming.moves.map(({ from, to }) => ({ from: relative(cwd, from), to: relative(cwd, to) })),
    notice: renaming.notice ? localize(renaming.notice, language) : null,
    dryRun,
  };
}

function formatRenamed({ edited, moved, notice, dryRun }: ProfileRenamed, language: Language): string {
  const lines = [
    ...edited.map((file) =>
      dryRun ? t(`Would edit ${file}`, `将修改 ${file}`) : t(`Edited ${file}`, `已修改 ${file}`),
    ),
    ...moved.map(({ from, to }) =>
      dryRun
        ? t(`Would move ${from} to ${to}`, `将把 ${from} 移到 ${to}`)
        : t(`Moved ${from} to ${to}`, `已把 ${from} 移到 ${to}`),
    ),
    ...(notice === null ? [] : [notice]),
  ];
  const unchanged = t('Nothing changed: that is its name already.', '没有改动：它已经是这个名称。');
  return (lines.length > 0 ? lines : [unchanged]).map((line) => localize(line, language)).join('\n');
}

export const profileRename = defineOperation({
  name: 'profile rename',
  tool: 'profile_rename',
  summary: t(
    "Change a profile's key, with its file, tests, snapshots and entries in the configs. Runs nothing.",
    '修改 Profile 的 key，并同步其文件、测试、快照和配置中的条目。不运行任何代码。',
  ),
  effect: 'writes',
  input: Type.Object({ target: Type.String(), newKey: Type.String(), dryRun: Type.Optional(Type.Boolean()) }),
  parameters: {
    target: TARGET,
    newKey: { description: t('the new key', '新的 key'), positional: true },
    dryRun: DRY_RUN,
  },
  async run({ target, newKey, dryRun = false }, context) {
    return carryOut(renameProfile(context.files, await profileNamed(target, context), newKey), dryRun, context);
  },
  format: formatRenamed,
});

export const profileRenameField = defineOperation({
  name: 'profile rename-field',
  tool: 'profile_rename_field',
  summary: t(
    "Rename a field of a profile's input or settings, in its code, helpers, tests and stored values. Runs nothing.",
    '重命名 Profile 的输入或设置字段，并同步代码、辅助文件、测试和已保存的值。不运行任何代码。',
  ),
  effect: 'writes',
  input: Type.Object({
    target: Type.String(),
    field: Type.String(),
    newName: Type.String(),
    dryRun: Type.Optional(Type.Boolean()),
  }),
  parameters: {
    target: TARGET,
    field: FIELD,
    newName: { description: t("the field's new name", '字段的新名称'), positional: true },
    dryRun: DRY_RUN,
  },
  async run({ target, field, newName, dryRun = false }, context) {
    const found = fieldNamed(await profileNamed(target, context), field);
    return carryOut(renameField(context.files, found, newName), dryRun, context);
  },
  format: formatRenamed,
});

export const profileReferences = defineOperation({
  name: 'profile references',
  tool: 'profile_references',
  summary: t(
    "List where a field of a profile's input or settings is declared and read. Runs nothing.",
    '列出 Profile 的某个输入或设置字段在何处声明和读取。不运行任何代码。',
  ),
  effect: 'reads',
  input: Type.Object({ target: Type.String(), field: Type.String() }),
  parameters: { target: TARGET, field: FIELD },
  async run({ target, field }, context): Promise<FieldReferences> {
    const profile = await profileNamed(target, context);
    const references = allMentionsOf(sharersOf(context.files, fieldNamed(profile, field))).map((node) => {
      const { file } = sourceOf(node);
      const { line, character } = file.positionAt(profile.span(node).start);
      return { file: relative(context.cwd, file.path), line: line + 1, column: character + 1 };
    });
    return {
      references: references.sort((a, b) => compareStrings(a.file, b.file) || a.line - b.line || a.column - b.column),
    };
  },
  format: ({ references }, language) =>
    references.map(({ file, line, column }) => `${file}:${line}:${column}`).join('\n') ||
    localize(t('The profile never reads this field.', '该 Profile 从未读取此字段。'), language),
});
