/** The schemas, and the fields of `ctx` that they promise. */
import type * as TS from 'typescript';
import type { Files } from '../../core/files/files';
import { listOf, t } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, unsafe } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { isIdentifierText, setString } from '../edits/code';
import { insertAfter, replace, type FileEdit } from '../edits/fileEdit';
import { bindTool } from '../edits/tools';
import { contextParametersOf, INPUTS, memberAccessOn, readsOf, shapeOfInput, type Input } from '../model/context';
import { formOf } from '../model/form';
import { isWritten } from '../model/mutation';
import { profileAt, type Profile } from '../model/profile';
import { excludes, objectShapeOf, shapeOf } from '../model/shapes';
import { accessedName, unwrapped } from '../model/syntax/nodes';
import { sourceOf } from '../model/syntax/source';
import { toolsetOf } from '../model/toolset';
import { given, isNot, objectOf, type Property } from '../model/values';
import { SCHEMA_MEMBERS } from '../upstream/definition';
import { REPORT_RESULT } from '../upstream/tools';
import { importersOf } from '../workspace/catalog';
import { soundProfile } from './checkers';
import { example } from './examples';
import { changeTo, excerpt, NEAREST_NAME_FIX, writtenValue } from './rule';

/** The builders that need an argument, which only the author can give, so the fix does not add `()` to them. */
const NEEDS_ARGUMENT = /^Type\.(?:Array|Optional|Union|Literal|Record|Tuple|Enum|Intersect|Partial|Pick|Omit|Ref)$/;

export const schemaInvalid = defineRule({
  id: 'profile/schema-invalid',
  severity: 'error',
  summary: t('A value that should be a schema is none.', '应为 schema 的值不是 schema。'),
  explanation: t(
    'The schema members, and each property of a `Type.Object`, take a schema such as `Type.String()`. Any call, and plain JSON Schema, is accepted.',
    '各 schema 成员以及 `Type.Object` 的每个属性都需要 schema，例如 `Type.String()`。任何函数调用和普通的 JSON Schema 都可以。',
  ),
  messages: {
    uncalled: t(
      '{found} is a function, not a schema. Call it: {found}(…).',
      '{found} 是函数而不是 schema。请调用它：{found}(…)。',
    ),
    value: t(
      '{found} is no schema. Write one with Type, such as Type.String() or Type.Object({...}).',
      '{found} 不是 schema。请用 Type 编写，例如 Type.String() 或 Type.Object({...})。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Add `()` to an uncalled `Type.X`.', '给未调用的 `Type.X` 加上 `()`。') },
  example: example({ initial: 'chapter: Type.String' }, { initial: 'chapter: Type.String()' }),
  on: soundProfile,
  check({ profile }, report) {
    const properties: Property[] = [
      ...SCHEMA_MEMBERS.flatMap((name) => profile.member(name) ?? []),
      ...[given(formOf(profile)?.object, 'schema') ?? []].flat(),
      ...profile
        .callsOf('Type.Object')
        .flatMap(({ items }) => [...(objectOf(items[0]?.value)?.properties.values() ?? [])]),
    ];
    for (const property of properties) {
      const { value } = property;
      const at = writtenValue(property);
      if (isNot(value, 'object'))
        report({ ...profile.at(at), message: 'value', values: { found: excerpt(profile, at) } });
      if (value.kind !== 'sdk' || !/^Type\.\w+$/.test(value.name)) continue;
      const isInPlace = ts.isPropertyAssignment(property.node) && unwrapped(property.expression) === at;
      const binding = ts.isVariableDeclaration(at.parent) ? profile.bindingOf(at.parent.name) : undefined;
      const isOnlyUse = binding !== undefined && profile.helpers.usesOf(binding).length === 1;
      const call = insertAfter(profile.span(at), value.name === 'Type.Object' ? '({})' : '()');
      const edits = (isInPlace || isOnlyUse) && !NEEDS_ARGUMENT.test(value.name) ? [call] : [];
      report({
        ...profile.at(at),
        message: 'uncalled',
        values: { found: value.name },
        fixes: [unsafe(t(`Call ${value.name}`, `调用 ${value.name}`), ...edits)],
      });
    }
  },
});

function renameField(profile: Profile, node: TS.Node, name: string): FileEdit[] {
  if (!ts.isIdentifier(node)) return [setString(profile, node, name)];
  return isIdentifierText(name) ? [replace(profile.span(node), name)] : [];
}

/** Whether any profile that imports a helper may have this field. A shared helper may read it for just those. */
function isDeclaredByImporter(files: Files, helper: string, input: Input, name: string): boolean {
  return importersOf(files, helper).some(({ path }) => {
    const importer = profileAt(files, path);
    if (!importer || importer.lacks(input.member)) return false;
    const shape = objectShapeOf(shapeOfInput(importer, input));
    return !shape || !excludes(shape, name);
  });
}

const MAX_LISTED = 8;

export const unknownField = defineRule({
  id: 'profile/unknown-field',
  severity: 'warning',
  summary: t('The prompt reads a field that its schema does not have.', '提示词读取了 schema 中不存在的字段。'),
  explanation: t(
    'Such a field of `ctx.initial`, `ctx.invocation.payload` or `ctx.settings` is `undefined`, and leaves a gap in the prompt. `ctx` is followed from `context` or `prepare` into each of your functions that is only ever given it. In a helper file, a field that any of its importers has is no mistake. Silent for the contracts of the SDK, through a cast, and when `additionalProperties` allows more.',
    '`ctx.initial`、`ctx.invocation.payload` 或 `ctx.settings` 中这样的字段是 `undefined`，会在提示词中留下空白。检查会从 `context` 或 `prepare` 跟踪 `ctx`，进入只接收它的函数。在辅助文件中，只要任一导入它的 Profile 有该字段就不报告。对 SDK 契约、经过类型断言的读取，以及 `additionalProperties` 允许额外字段时不报告。',
  ),
  messages: {
    field: t(
      '{input} has no field "{name}"; {member} declares {fields}. Correct the name, or declare it.{hint}',
      '{input} 没有字段“{name}”；{member} 声明的字段：{fields}。请更正名称或声明该字段。{hint}',
    ),
    helper: t(
      '{input} has no field "{name}" in any profile that imports this file. Correct the name, or declare it.',
      '导入此文件的 Profile 中，{input} 都没有字段“{name}”。请更正名称或声明该字段。',
    ),
    undeclared: t(
      '"{name}" is read from {input}, but the definition has no {member}, so it is always undefined. Add that member.',
      '此处从 {input} 读取“{name}”，但定义中没有 {member}，它永远是 undefined。请添加该成员。',
    ),
  },
  fix: NEAREST_NAME_FIX,
  example: example(
    { initial: 'chapter: Type.String()', prompt: '<System>Review {ctx.initial.chaptr}.</System>' },
    { initial: 'chapter: Type.String()', prompt: '<System>Review {ctx.initial.chapter}.</System>' },
  ),
  on: soundProfile,
  check({ files, profile }, report) {
    const parameters = [...contextParametersOf(profile).certain];
    for (const input of INPUTS) {
      const { member, path } = input;
      const shape = objectShapeOf(shapeOfInput(profile, input));
      const isUndeclared = member !== 'initialSchema' && profile.lacks(member);
      const objects = parameters.flatMap((parameter) => readsOf(parameter, path));
      if ((!isUndeclared && (!shape || shape.contract !== undefined)) || objects.some(isWritten)) continue;
      const accesses = objects.flatMap((object) => memberAccessOn(object) ?? []);
      const assigned = new Set(accesses.filter(isWritten).map((access) => accessedName(access)?.text));
      const names = [...(shape?.fields.keys() ?? [])];
      const listed = names.length > MAX_LISTED ? [...names.slice(0, MAX_LISTED), '…'] : names;
      const fields = names.length > 0 ? listOf(listed) : t('none', '无');
      for (const node of accesses.flatMap((access) => accessedName(access) ?? [])) {
        const name = node.text;
        if (assigned.has(name) || name in Object.prototype || (shape && !excludes(shape, name))) continue;
        const isInHelper = !profile.holds(node);
        if (isInHelper && isDeclaredByImporter(files, sourceOf(node).path, input, name)) continue;
        const meant = nearest(name, names);
        const values = { input: `ctx.${path.join('.')}`, name, member, fields, hint: didYouMean(meant) };
        report({
          ...profile.at(node),
          // In a helper, the message lists no fields, so that it is the same for every importer and is shown once.
          message: isInHelper ? 'helper' : shape ? 'field' : 'undeclared',
          values,
          fixes: [changeTo(name, meant, (to) => renameField(profile, node, to))],
        });
      }
    }
  },
});

const SCORED = { top: 'export const OutputSchema = Type.Object({score: Type.Number()});' };

export const outputUnreachable = defineRule({
  id: 'profile/output-unreachable',
  severity: 'info',
  summary: t('The profile has an output, but no tool to report it.', 'Profile 声明了输出，却没有提交输出的工具。'),
  explanation: t(
    '`outputSchema` describes the `data` of the tool `report_result`. Without `builtin.result.main()` in `tools`, the model cannot deliver it.',
    '`outputSchema` 描述的是工具 `report_result` 的 `data`。`tools` 中没有 `builtin.result.main()` 时，模型无法提交它。',
  ),
  messages: {
    found: t(
      'outputSchema has fields, but report_result is not bound, so the model cannot deliver them. Add builtin.result.main() to tools.',
      'outputSchema 含有字段，但未绑定 report_result，模型无法提交它们。请在 tools 中添加 builtin.result.main()。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Bind `report_result`.', '绑定 `report_result`。') },
  example: example(
    { ...SCORED, members: { outputSchema: 'OutputSchema' } },
    {
      ...SCORED,
      members: { outputSchema: 'OutputSchema', tools: 'toolset(builtin.file.read, builtin.result.main())' },
    },
  ),
  on: soundProfile,
  check({ profile }, report) {
    const output = profile.member('outputSchema');
    const { tools, open } = toolsetOf(profile);
    if (!output || open || tools.has(REPORT_RESULT) || !objectShapeOf(shapeOf(output.value))?.fields.size) return;
    const fix = unsafe(t('Bind report_result', '绑定 report_result'), ...bindTool(profile, REPORT_RESULT));
    report({ ...profile.at(output.key), message: 'found', fixes: [fix] });
  },
});
