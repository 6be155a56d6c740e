/** Renames a field of the initial, payload or settings schema. */
import type * as TS from 'typescript';
import type { Files } from '../../../core/files/files';
import type { Renaming } from '../../../core/files/renaming';
import { t } from '../../../core/language';
import { ts } from '../../../core/runtime/libraries';
import { isIdentifierText, keyText, quoted, renameKey, setString } from '../../edits/code';
import { insertBefore, replace, type FileEdit } from '../../edits/fileEdit';
import { shapeOfInput } from '../../model/context';
import type { Profile } from '../../model/profile';
import { objectShapeOf } from '../../model/shapes';
import { sourceOf } from '../../model/syntax/source';
import { testFileOf } from '../../testing/paths';
import { FIELD_PATH } from '../../upstream/form';
import { LOCKS } from '../../workspace/builtins';
import { placeOf } from '../../workspace/roots';
import { summaryOf } from '../../workspace/summary';
import { allMentionsOf, inputFieldsOf, mentionsOf, placeKeyOf, profilesSharing, sharersOf } from '../fields';
import type { InputField } from '../fields';
import { refuseComputedForm, refuseDerivedSchema } from './computed';
import { refuseHalfRenamed, refuseMixedReads, refuseTakenKey, untracedNotice } from './doubts';
import { cannotRename, configsOf, jsonHolding, renameJsonKey, shownPath } from './json';

function isSetting({ input }: InputField): boolean {
  return input.member === 'settingsForm';
}

/** Refuses if the profile or a helper does not parse, since such a file may hold uses that cannot be seen. */
export function refuseBrokenFiles(files: Files, profile: Profile): void {
  const broken = [profile, ...profile.helpers.all].find(({ path, isSound }) => !isSound || !files.read(path));
  if (!broken) return;
  const shown = shownPath(files, broken.path);
  throw cannotRename(
    t(`${shown} has a syntax error, or cannot be read. Mend it first.`, `${shown} 存在语法错误或无法读取。请先修正。`),
  );
}

function refuseFixedField(files: Files, target: InputField): void {
  const { profile, input, field } = target;
  const name = target.names.at(-1) ?? '';
  if (!field.property) {
    const contract = objectShapeOf(shapeOfInput(profile, input))?.contract ?? input.member;
    throw cannotRename(
      t(
        `"${name}" is a field of ${contract}, a contract that NeuroBook defines and fills in.`,
        `“${name}”是 ${contract} 的字段，该契约由 NeuroBook 定义并填写。`,
      ),
    );
  }
  if (ts.isComputedPropertyName(field.property.key)) {
    throw cannotRename(t(`the schema computes the name "${name}".`, `schema 中的名称“${name}”是计算得出的。`));
  }
  const { key = '' } = profile;
  if (isSetting(target) || !LOCKS.has(key) || placeOf(files, profile.path).source === 'loose') return;
  throw cannotRename(
    t(
      `NeuroBook calls the builtin "${key}" itself, so its ${input.member} is locked.`,
      `NeuroBook 会自行调用内置的“${key}”，因此它的 ${input.member} 已锁定。`,
    ),
  );
}

function refuseName(target: InputField, name: string): void {
  if (target.siblings.has(name)) {
    throw cannotRename(t(`the schema already has a field "${name}".`, `schema 中已有字段“${name}”。`));
  }
  const isFormPath = isSetting(target) && target.names.length === 1;
  if (name !== '__proto__' && (FIELD_PATH.test(name) || (!isFormPath && isIdentifierText(name)))) return;
  throw cannotRename(
    t(
      `"${name}" is no valid name. Use A-Z, a-z, 0-9, "_" and "-".`,
      `“${name}”不是有效的名称。请使用 A-Z、a-z、0-9、“_”和“-”。`,
    ),
  );
}

/** Refuses if another profile would break, as when a shared helper also reads that profile's field of this name. */
function refuseSharedReads(files: Files, sharers: readonly InputField[], mentions: readonly TS.Node[]): void {
  const [first] = sharers;
  if (!first) return;
  const places = new Set(mentions.map(placeKeyOf));
  const paths = [...new Set(mentions.map((node) => sourceOf(node).path))];
  const isSharer = (other: InputField): boolean =>
    sharers.some(({ profile, field }) => profile.path === other.profile.path && field === other.field);
  for (const profile of profilesSharing(files, first.profile, paths)) {
    refuseBrokenFiles(files, profile);
    if (first.field.property) refuseDerivedSchema(files, profile, first.field.property.key);
    refuseHalfRenamed(files, profile, first.names.at(-1) ?? '', places);
    const others = inputFieldsOf(profile).filter(
      (other) => other.names.at(-1) === first.names.at(-1) && !isSharer(other),
    );
    const shared = others.flatMap(mentionsOf).find((node) => places.has(placeKeyOf(node)));
    if (!shared) continue;
    const helper = shownPath(files, sourceOf(shared).path);
    const other = shownPath(files, profile.path);
    throw cannotRename(
      t(
        `${helper} also reads this name for ${other}, which declares a field of its own. Let them share one schema first.`,
        `${helper} 也为 ${other} 读取此名称，而后者声明了自己的字段。请先让它们共用同一个 schema。`,
      ),
    );
  }
}

/** The edit that renames one mention. A variable that was destructured from the field keeps its name. */
function renameMention(profile: Profile, node: TS.Node, name: string): FileEdit {
  const { parent } = node;
  const span = profile.span(node);
  if (ts.isStringLiteralLike(node)) return setString(profile, node, name);
  if (ts.isJsxAttribute(parent)) return replace(span, name);
  if (ts.isBindingElement(parent) && !parent.propertyName) return insertBefore(span, `${keyText(profile, name)}: `);
  if (!ts.isPropertyAccessExpression(parent) || isIdentifierText(name))
    return renameKey(profile, { key: node, node: parent }, name);
  const dot = parent.questionDotToken ? '?.' : '';
  return replace({ ...span, start: parent.expression.end }, `${dot}[${quoted(sourceOf(node), name)}]`);
}

/** The edits that rename the field in the profile's tests and, for a setting, in the config files. */
function renameStoredValues(files: Files, target: InputField, newName: string): FileEdit[] {
  const { profile, input, names } = target;
  const renameIn = (path: string, keys: readonly string[], options?: { comments: true }): FileEdit[] => {
    const root = jsonHolding(files, path, names.at(-1) ?? '', options);
    return renameJsonKey(files, { path, root }, [...keys, ...names], newName);
  };
  const { key } = summaryOf(files, profile.path);
  const configs = isSetting(target) ? configsOf(files, profile.path) : [];
  return [
    ...renameIn(testFileOf(profile.path), ['tests', '*', input.path.at(-1) ?? ''], { comments: true }),
    ...configs.flatMap((path) => renameIn(path, ['agent', 'profiles', key, 'settings'])),
  ];
}

/** Plans the rename of a field. Throws a `Refusal` unless all of it can be done. */
export function renameField(files: Files, target: InputField, newName: string): Renaming {
  refuseFixedField(files, target);
  if (newName === target.names.at(-1)) return { edits: [], moves: [] };
  const sharers = sharersOf(files, target);
  for (const sharer of sharers) {
    refuseFixedField(files, sharer);
    refuseName(sharer, newName);
    if (isSetting(sharer)) refuseComputedForm(files, sharer);
  }
  const mentions = allMentionsOf(sharers);
  refuseSharedReads(files, sharers, mentions);
  refuseMixedReads(files, sharers);
  refuseTakenKey(files, mentions, newName);
  const edits = [
    ...mentions.map((node) => renameMention(target.profile, node, newName)),
    ...sharers.flatMap((sharer) => renameStoredValues(files, sharer, newName)),
  ];
  return { edits, moves: [], notice: untracedNotice(files, sharers, mentions) };
}
