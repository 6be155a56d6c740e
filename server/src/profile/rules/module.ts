/** What the module exports. */
import { t } from '../../core/language';
import { defineRule, safe, unsafe, type Repair } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { append } from '../../core/text/edits';
import { addMember } from '../edits/code';
import { insertBefore } from '../edits/fileEdit';
import { DEFINE_PROFILE, type Profile } from '../model/profile';
import { wrapped } from '../model/syntax/nodes';
import { isConstant } from '../model/syntax/scopes';
import { isNot, type Property } from '../model/values';
import { MEMBERS } from '../upstream/definition';
import { soundProfile } from './checkers';
import { edited, example, USER_ROOT } from './examples';

function exportOnlyCall(profile: Profile): Repair | undefined {
  const [only, another] = profile.callsOf(DEFINE_PROFILE).filter(({ node }) => profile.holds(node));
  if (!only || another) return undefined;
  const title = t('Export the definition as default', '将定义设为默认导出');
  const { parent } = wrapped(only.node);
  if (ts.isExpressionStatement(parent) && ts.isSourceFile(parent.parent)) {
    return unsafe(title, insertBefore(profile.span(parent), 'export default '));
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
    'NeuroBook reads only the default export, which must be the result of `defineAgentProfile({...})` or a bare object. One that comes from a function that we do not know is `profile/not-checked`.',
    'NeuroBook 只读取默认导出，它必须是 `defineAgentProfile({...})` 的结果或普通对象。来自未知函数的默认导出由 `profile/not-checked` 提示。',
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
      report({ path: profile.path, span: profile.file.line(0), message: 'absent', fixes: [exportOnlyCall(profile)] });
    }
    const value = profile.defaultExport;
    if (exported && value && isNot(value, 'object', 'array'))
      report({ ...profile.at(exported.statement), message: 'wrong' });
  },
});

export const notChecked = defineRule({
  id: 'profile/not-checked',
  severity: 'info',
  summary: t('The definition cannot be read without running it.', '不运行代码就无法读取该定义。'),
  explanation: t(
    'The default export is made by a function that we do not know, such as `defineProfile` of a later dialect, or of values that only a run gives. No rule about the definition was applied, so their silence is no pass.',
    '默认导出由未知函数（例如后续方言的 `defineProfile`）生成，或由运行时才能得到的值构成。所有关于定义的规则都没有执行，因此没有报告并不代表通过。',
  ),
  messages: {
    found: t(
      'Not checked: this definition cannot be read without running it. Only defineAgentProfile({...}) and a bare object are checked.',
      '未检查：不运行代码就无法读取此定义。只有 defineAgentProfile({...}) 和普通对象会被检查。',
    ),
  },
  example: example(() => ({
    [`${USER_ROOT}/critic.profile.tsx`]:
      'import {defineProfile} from "@example/harness";\n\nexport default defineProfile({key: "critic"});\n',
  })),
  silencesOthers: true,
  on: soundProfile,
  check({ profile }, report) {
    const { definition, defaultExport: value, exports } = profile;
    const statement = exports.byName.get('default')?.statement;
    if (definition || (value && isNot(value, 'object', 'array')) || (!statement && !exports.isCommonJs)) return;
    report({ ...profile.at(statement ?? profile.call), message: 'found' });
  },
});

function isFromHelper(profile: Profile, { key, expression }: Property): boolean {
  const origin = profile.helpers.originOf(expression)?.declaration ?? key;
  return !profile.holds(key) || !profile.holds(origin);
}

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
    : safe(t(`Export ${name}`, `导出 ${name}`), insertBefore(profile.span(statement), 'export '));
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
    const { byName, stars, isCommonJs } = profile.exports;
    if (stars.length > 0 || isCommonJs) return;
    for (const [member, { exportedAs: name }] of Object.entries(MEMBERS)) {
      const property = profile.member(member);
      // A value that a helper holds is exported there, where other profiles can find it as well.
      if (!property || name === undefined || byName.has(name) || isFromHelper(profile, property)) continue;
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
      const exported = profile.exports.byName.has(name) ? profile.helpers.exported(profile, name) : undefined;
      const local = exported?.kind === 'local' ? exported.node : undefined;
      const binding = local && profile.helpers.originOf(local);
      const { definition } = profile;
      if (!definition || !local || !binding || profile.helpers.usesOf(binding).length > 0 || !profile.lacks(member))
        continue;
      // A `const` below the definition is not yet initialised when the definition is evaluated.
      const isInScope = profile.holds(local) && local.end < definition.node.pos;
      const edits = isInScope ? [addMember(profile, definition.node, `${member}: ${profile.text(local)}`)] : [];
      report({
        ...profile.at(profile.holds(local) ? local : (profile.exports.byName.get(name)?.statement ?? local)),
        message: 'found',
        values: { name, member },
        fixes: [unsafe(t(`Add ${member}`, `添加 ${member}`), ...edits)],
      });
    }
  },
});
