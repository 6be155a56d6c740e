/** What the module exports. */
import { t } from '../../core/language';
import { defineRule, safe, unsafe, type Repair } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { append, insert } from '../../core/text/edits';
import { addMember } from '../edits/code';
import { DEFINE_PROFILE, type Profile } from '../model/profile';
import { wrapped } from '../model/syntax/nodes';
import { isConstant } from '../model/syntax/scopes';
import { isNot } from '../model/values';
import { MEMBERS } from '../upstream/definition';
import { soundProfile } from './checkers';
import { edited, example } from './examples';

function exportOnlyCall(profile: Profile): Repair | undefined {
  const [only, another] = profile.callsOf(DEFINE_PROFILE);
  if (!only || another) return undefined;
  const title = t('Export the definition as default', '将定义设为默认导出');
  const { parent } = wrapped(only.node);
  if (ts.isExpressionStatement(parent) && ts.isSourceFile(parent.parent)) {
    return unsafe(title, insert(profile.span(parent).start, 'export default '));
  }
  const binding = ts.isVariableDeclaration(parent) ? profile.bindingOf(parent.name) : undefined;
  if (!binding || binding.declaration !== parent || profile.topLevel.find(binding.name) !== binding) return undefined;
  return unsafe(title, append(profile.file, `\nexport default ${binding.name};\n`));
}

export const defaultExport = defineRule({
  id: 'profile/default-export',
  severity: 'error',
  summary: t('The default export is not a profile definition.', '默认导出不是 Profile 定义。'),
  explanation: t(
    'NeuroBook reads only the default export, which must be the result of `defineAgentProfile({...})` or a bare object. One that comes from another file, or from a function that we do not know, is not judged.',
    'NeuroBook 只读取默认导出，它必须是 `defineAgentProfile({...})` 的结果或普通对象。来自其他文件或未知函数的默认导出不作判断。',
  ),
  messages: {
    absent: t(
      'This file has no default export, and NeuroBook reads nothing else. Add export default defineAgentProfile({...}).',
      '此文件没有默认导出，而 NeuroBook 只读取默认导出。请添加 export default defineAgentProfile({...})。',
    ),
    wrong: t(
      'The default export is a function, class or plain value. Export the result of defineAgentProfile({...}).',
      '默认导出是函数、类或普通值。请导出 defineAgentProfile({...}) 的结果。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t('Export the only `defineAgentProfile` call.', '导出唯一的 `defineAgentProfile` 调用。'),
  },
  example: example(edited('export default', 'const profile =')),
  silencesOthers: true,
  on: soundProfile,
  check({ profile }, report) {
    const exported = profile.exports.byName.get('default');
    if (!exported && !profile.exports.isCommonJs) {
      const { start, end } = profile.file.line(0);
      report({ ...profile.at({ start, end }), message: 'absent', fixes: [exportOnlyCall(profile)] });
    }
    const value = profile.defaultExport;
    if (exported && value && isNot(value, 'object', 'array'))
      report({ ...profile.at(exported.statement), message: 'wrong' });
  },
});

function exportConstant(profile: Profile, name: string): Repair | undefined {
  const declaration = profile.topLevel.find(name)?.declaration;
  if (!declaration || !ts.isVariableDeclaration(declaration) || !isConstant(declaration)) return undefined;
  const statement = declaration.parent.parent;
  if (!ts.isVariableStatement(statement) || statement.modifiers) return undefined;
  const isExported = statement.declarationList.declarations.some((each) =>
    profile.exports.byName.has(profile.text(each.name)),
  );
  return isExported
    ? undefined
    : safe(t(`Export ${name}`, `导出 ${name}`), insert(profile.span(statement).start, 'export '));
}

export const missingExport = defineRule({
  id: 'profile/missing-export',
  severity: 'info',
  summary: t('The manifest or a schema is not exported under its usual name.', 'manifest 或 schema 未按约定名称导出。'),
  explanation: t(
    'By convention a profile exports `profileManifest`, `InitialSchema`, `PayloadSchema` and `OutputSchema`, so that tools and other profiles find them. It runs without.',
    '按照约定，Profile 导出 `profileManifest`、`InitialSchema`、`PayloadSchema` 和 `OutputSchema`，便于工具和其他 Profile 引用。不导出也能运行。',
  ),
  messages: {
    found: t(
      'By convention the value of {member} is exported as {name}. Declare it as export const {name}.',
      '按照约定，{member} 的值应以 {name} 导出。请声明为 export const {name}。',
    ),
  },
  fix: {
    safety: 'safe',
    description: t('Put `export` before a top-level `const` of that name.', '在同名的顶层 `const` 前加上 `export`。'),
  },
  example: example(edited('export const InitialSchema', 'const InitialSchema')),
  on: soundProfile,
  check({ profile }, report) {
    const { byName, hasStar, isCommonJs } = profile.exports;
    if (hasStar || isCommonJs) return;
    for (const [member, { exportedAs: name }] of Object.entries(MEMBERS)) {
      const property = profile.member(member);
      if (!property || name === undefined || byName.has(name)) continue;
      report({
        ...profile.at(property.key),
        message: 'found',
        values: { member, name },
        fixes: [exportConstant(profile, name)],
      });
    }
  },
});

const PAYLOAD = 'export const PayloadSchema = Type.Object({path: Type.String()});';

export const schemaNotWired = defineRule({
  id: 'profile/schema-not-wired',
  severity: 'warning',
  summary: t('An exported schema is not given to the definition.', '导出的 schema 未接入定义。'),
  explanation: t(
    'Exporting `PayloadSchema` or `OutputSchema` does nothing by itself: NeuroBook reads only the members of the definition. Silent when the file uses the schema in any other way.',
    '仅导出 `PayloadSchema` 或 `OutputSchema` 不起作用：NeuroBook 只读取定义中的成员。文件以其他方式用到该 schema 时不报告。',
  ),
  messages: {
    found: t(
      '{name} is exported but never used, so NeuroBook does not see it. Add {member} to the definition.',
      '{name} 已导出但从未使用，NeuroBook 看不到它。请在定义中添加 {member}。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Add the member.', '添加该成员。') },
  example: example({ top: PAYLOAD }, { top: PAYLOAD, members: { payloadSchema: 'PayloadSchema' } }),
  on: soundProfile,
  check({ profile }, report) {
    for (const member of ['payloadSchema', 'outputSchema']) {
      const name = MEMBERS[member]?.exportedAs ?? '';
      const local = profile.exports.byName.get(name)?.local;
      const binding = local && profile.bindingOf(local);
      const { definition } = profile;
      if (!definition || !local || !binding || binding.references.length > 0 || !profile.lacks(member)) continue;
      // A `const` below the definition does not exist yet when that is evaluated.
      const edits =
        local.end < definition.node.pos ? [addMember(profile, definition.node, `${member}: ${binding.name}`)] : [];
      report({
        ...profile.at(local),
        message: 'found',
        values: { name, member },
        fixes: [unsafe(t(`Add ${member}`, `添加 ${member}`), ...edits)],
      });
    }
  },
});
