/** The settings form: its fields, its defaults, and how both fit its schema. */
import type * as TS from 'typescript';
import { alternatives, listOf, t, type Text, type TextArguments } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule } from '../../core/rules/rule';
import { rowOf } from '../../core/values';
import { misfits } from '../model/agreement';
import { formOf, optionValuesOf, type Form } from '../model/form';
import { partOf } from '../model/profile';
import { excludes, literalsOf, shapeText, type Shape } from '../model/shapes';
import { unwrapped } from '../model/syntax/nodes';
import { given, isBadString, isNot, lacks, objectOf, stringOf, typeOf, type ObjectValue } from '../model/values';
import { COMPONENTS, FIELD_PATH, REQUIRED_FIELD_KEYS } from '../upstream/form';
import { POLICY_GROUPS } from '../upstream/policy';
import { soundProfile } from './checkers';
import { example, type Sample } from './examples';
import { excerpt } from './rule';

const POLICY_NAMES: readonly string[] = [...POLICY_GROUPS, 'diffMaxChars'];

interface Fault<Message> {
  readonly at: TS.Node;
  readonly message: Message;
  readonly values?: TextArguments;
}

type FieldFault = Fault<'notField' | 'absent' | 'path' | 'repeated' | 'component' | 'resource' | 'option'>;

/** The faults of each form field, apart from its fit with the schema, in the order of the form. */
const fieldFaultsOf = partOf((profile): FieldFault[][] => {
  const seen = new Map<string, ObjectValue>();
  return (formOf(profile)?.fields ?? []).map(({ value: field, element }) => {
    if (field.kind !== 'object') return isNot(field, 'object') ? [{ at: element, message: 'notField' }] : [];
    const faults: FieldFault[] = [];
    const absent = REQUIRED_FIELD_KEYS.filter((key) => lacks(field, key));
    if (absent.length > 0) faults.push({ at: field.node, message: 'absent', values: { names: listOf(absent) } });
    const path = given(field, 'path');
    const component = given(field, 'component');
    const pathText = stringOf(path?.value);
    const componentText = stringOf(component?.value);
    if (path && isBadString(path.value, (text) => FIELD_PATH.test(text))) {
      faults.push({ at: path.node, message: 'path', values: { found: excerpt(profile, path.value.node) } });
    } else if (path && pathText !== undefined) {
      const first = seen.get(pathText);
      const isShared = first && given(first, 'path') === path;
      if (first) faults.push({ at: isShared ? element : path.node, message: 'repeated', values: { path: pathText } });
      else seen.set(pathText, field);
    }
    if (component && isBadString(component.value, (text) => rowOf(COMPONENTS, text) !== undefined)) {
      const names = Object.keys(COMPONENTS);
      const hint = didYouMean(nearest(componentText ?? '', names));
      const values = { found: excerpt(profile, component.value.node), components: listOf(names), hint };
      faults.push({ at: component.node, message: 'component', values });
    }
    if (componentText === 'resource-preset' && lacks(field, 'resource'))
      faults.push({ at: field.node, message: 'resource' });
    const options = componentText === 'checkbox' ? optionValuesOf(field) : [];
    const flags = options.filter(({ value }) => typeOf(value) === 'boolean');
    return [...faults, ...flags.map(({ node }): FieldFault => ({ at: node, message: 'option' }))];
  });
});

function formSample(defaults: string, field: string): Sample {
  const lines = [
    'schema: Type.Object({rounds: Type.Integer()})',
    `defaults: {${defaults}}`,
    `fields: [{${field}, label: "Rounds"}]`,
  ];
  return { members: { settingsForm: `defineLowCodeForm({\n${lines.map((line) => `  ${line},\n`).join('')}})` } };
}

const SOUND_FORM = formSample('rounds: 2', 'path: "rounds", component: "number"');

export const formField = defineRule({
  id: 'profile/form-field',
  severity: 'error',
  summary: t('A field of the settings form is not valid.', '设置表单的字段无效。'),
  explanation: t(
    'A field needs `path`, `component` and `label`. The path is one top-level key, and is unique. A `resource-preset` needs `resource`, and the options of a `checkbox` are strings or numbers.',
    '字段需要 `path`、`component` 和 `label`。path 是一个顶层键，且不能重复。`resource-preset` 需要 `resource`，`checkbox` 的选项值只能是字符串或数字。',
  ),
  messages: {
    notField: t(
      'A field must be an object with path, component and label.',
      '字段必须是含 path、component 和 label 的对象。',
    ),
    absent: t(
      'This field has no {names}. A field needs path, component and label.',
      '此字段缺少 {names}。字段需要 path、component 和 label。',
    ),
    path: t(
      '{found} is no valid path. Use one top-level key of letters, digits, "_" and "-".',
      '{found} 不是有效的 path。请使用由字母、数字、“_”和“-”组成的顶层键。',
    ),
    repeated: t(
      'Another field already has the path "{path}". Keep one.',
      '已有字段使用了 path“{path}”。请只保留一个。',
    ),
    component: t(
      '{found} is no component. Use one of {components}.{hint}',
      '{found} 不是有效的组件。请使用 {components} 之一。{hint}',
    ),
    resource: t(
      'A resource-preset field needs a resource. Add one, such as profileHomeResource({directory: "styles"}).',
      'resource-preset 字段需要 resource。请添加，例如 profileHomeResource({directory: "styles"})。',
    ),
    option: t(
      'The options of a checkbox are strings or numbers. For true or false, use a switch.',
      'checkbox 的选项值只能是字符串或数字。布尔值请使用 switch。',
    ),
  },
  example: example(formSample('rounds: 2', 'path: "rounds", component: "slider"'), SOUND_FORM),
  on: soundProfile,
  check({ profile }, report) {
    for (const { at, message, values } of fieldFaultsOf(profile).flat()) report({ ...profile.at(at), message, values });
  },
});

export const formDefaults = defineRule({
  id: 'profile/form-defaults',
  severity: 'error',
  summary: t("The form's defaults break its schema.", '表单的默认值不符合其 schema。'),
  explanation: t(
    'NeuroBook validates the settings before each run, starting from `defaults`. If those break the schema, every run of the profile throws.',
    'NeuroBook 每次运行前都会以 `defaults` 为基础校验设置。若默认值不符合 schema，该 Profile 每次运行都会抛出异常。',
  ),
  messages: {
    missing: t(
      'The schema requires "{name}", but it has no default, so every run throws. Add one.',
      'schema 要求“{name}”，但它没有默认值，每次运行都会抛出异常。请添加默认值。',
    ),
    value: t(
      'The default {found} does not fit the schema, so every run throws. Expected {expected}.',
      '默认值 {found} 不符合 schema，每次运行都会抛出异常。应为 {expected}。',
    ),
    extra: t(
      'The schema forbids other keys, and has no "{name}", so every run throws. Remove it, or declare it.',
      'schema 禁止额外的键，且没有“{name}”，每次运行都会抛出异常。请删除或声明它。',
    ),
  },
  example: example(formSample('rounds: "2"', 'path: "rounds", component: "number"'), SOUND_FORM),
  on: soundProfile,
  check({ profile }, report) {
    const { schema, defaults } = formOf(profile) ?? {};
    if (!schema || !defaults) return;
    for (const misfit of misfits(defaults.value, schema)) {
      if (misfit.kind === 'extra')
        report({ ...profile.at(misfit.property), message: 'extra', values: { name: misfit.name } });
      else if (misfit.kind === 'missing') {
        const isInPlace = misfit.object.node === unwrapped(defaults.expression);
        report({
          ...profile.at(isInPlace ? defaults.key : misfit.object.node),
          message: 'missing',
          values: { name: misfit.name },
        });
      } else {
        const { node } = misfit.value;
        report({
          ...profile.at(node),
          message: 'value',
          values: { found: excerpt(profile, node), expected: shapeText(misfit.expected) },
        });
      }
    }
  },
});

/** The JSON type that a component must be able to edit. Undefined when any will do. */
function editedTypeOf(shape: Shape): string | undefined {
  const types = new Set(literalsOf(shape)?.map((value) => typeof value));
  if (types.size === 1) return [...types][0];
  return shape.kind === 'union' || shape.kind === 'opaque' ? undefined : shape.kind;
}

function componentsFor(type: string): Text {
  const names = Object.entries(COMPONENTS).flatMap(([name, { fits }]) => (fits.includes(type) ? name : []));
  if (names.length === 0)
    return t(' None can, so split it into plain properties.', '没有组件可以编辑它，请拆成简单的属性。');
  const { en, zh } = alternatives(names);
  return t(` Use ${en}.`, `请改用 ${zh}。`);
}

type Mismatch = Fault<'policy' | 'stranger' | 'unsaved' | 'component' | 'option'>;

function mismatchOf({ schema, defaults }: Form, field: ObjectValue): Mismatch | undefined {
  const pathProperty = given(field, 'path');
  const component = given(field, 'component');
  const path = stringOf(pathProperty?.value);
  if (!pathProperty || path === undefined) return undefined;
  const at = pathProperty.node;
  if (POLICY_NAMES.includes(path)) return { at, message: 'policy', values: { path } };
  const declared = schema?.fields.get(path);
  const stored = objectOf(defaults?.value);
  const isDropped = stored !== undefined && lacks(stored, path);
  // A schema that allows other keys accepts an undeclared path, but its value is saved only if `defaults` has it.
  if (schema && (excludes(schema, path) || (!declared && !schema.open && isDropped))) {
    return { at, message: 'stranger', values: { path, hint: didYouMean(nearest(path, schema.fields.keys())) } };
  }
  if (!declared) return undefined;
  if (declared.optional && isDropped) return { at, message: 'unsaved', values: { path } };
  const { shape } = declared;
  const type = editedTypeOf(shape);
  const name = stringOf(component?.value) ?? '';
  if (component && type !== undefined && rowOf(COMPONENTS, name)?.fits.includes(type) === false) {
    const values = { path, component: name, type: shapeText(shape), advice: componentsFor(type) };
    return { at: component.node, message: 'component', values };
  }
  const choice = shape.kind === 'array' ? shape.items : shape;
  const literals = literalsOf(choice) && new Set(literalsOf(choice));
  const stray = optionValuesOf(field).find(
    ({ value }) => value.kind === 'primitive' && literals?.has(value.value) === false,
  );
  return stray && { at: stray.node, message: 'option', values: { path, type: shapeText(choice) } };
}

export const formMismatch = defineRule({
  id: 'profile/form-mismatch',
  severity: 'warning',
  summary: t('A field of the settings form does not fit the schema.', '设置表单的字段与 schema 不匹配。'),
  explanation: t(
    'The form loads, but what a user enters in this field is dropped or refused. Only the keys of `defaults` are saved, and runtime policy never belongs in the form. Which component fits which type is inferred from how the host uses them.',
    '表单可以加载，但用户在该字段填写的内容会被丢弃或拒绝。只有 `defaults` 中的键会被保存，运行策略也不应放进表单。组件与类型的对应关系是根据宿主的用法推断的。',
  ),
  messages: {
    policy: t(
      '"{path}" is runtime policy, which NeuroBook offers for every profile. Set it in runtimeDefaults, not in the form.',
      '“{path}”属于运行策略，NeuroBook 已为所有 Profile 提供。请在 runtimeDefaults 中设置，不要放进表单。',
    ),
    stranger: t(
      'The schema has no property "{path}", so this field edits nothing. Correct the path, or declare it.{hint}',
      'schema 中没有属性“{path}”，此字段不起作用。请更正 path 或声明该属性。{hint}',
    ),
    unsaved: t(
      '"{path}" is not in defaults, so NeuroBook drops whatever users save for it. Give it a default.',
      '“{path}”不在 defaults 中，NeuroBook 会丢弃用户为它保存的值。请给它一个默认值。',
    ),
    component: t(
      'The component {component} cannot edit "{path}", whose type is {type}.{advice}',
      '组件 {component} 无法编辑类型为 {type} 的“{path}”。{advice}',
    ),
    option: t(
      '"{path}" takes only {type}, so this option cannot be saved. Correct its value, or add it to the schema.',
      '“{path}”只接受 {type}，此选项无法保存。请更正其值，或将其加入 schema。',
    ),
  },
  example: example(formSample('rounds: 2', 'path: "rounds", component: "switch"'), SOUND_FORM),
  on: soundProfile,
  check({ profile }, report) {
    const form = formOf(profile);
    form?.fields.forEach(({ value }, index) => {
      const mismatch =
        value.kind === 'object' && fieldFaultsOf(profile)[index]?.length === 0 && mismatchOf(form, value);
      if (mismatch) report({ ...profile.at(mismatch.at), message: mismatch.message, values: mismatch.values });
    });
  },
});
