/** Checks a profile's real default export against the same tables that the rules use on its source. */
import { listOf, t, type Text } from '../../../core/language';
import { isNonBlank, isOneOf, isRecord } from '../../../core/values';
import { describe, host } from '../../sdk/host';
import { defineAgentRuntime } from '../../sdk/modules/defineAgentRuntime';
import { standInText } from '../../sdk/standIn';
import type { AgentProfileDefinition } from '../../sdk/types/definition';
import type { LowCodeFormDefinition } from '../../sdk/types/form';
import {
  CREATION_MODES,
  HOME_KEY,
  HOOK_STAGES,
  MEMBERS,
  OLDER_CONTRACT,
  REMOVED_MEMBERS,
} from '../../upstream/definition';
import { COMPONENTS, FIELD_PATH } from '../../upstream/form';
import { policyFaults } from '../../upstream/policy';
import { DefinitionError } from './site';

export type Definition = Omit<AgentProfileDefinition, 'settingsForm'> & {
  readonly settingsForm?: LowCodeFormDefinition;
};

type Fields = Readonly<Record<string, unknown>>;

const NON_BLANK = t('a string that is not blank', '非空字符串');
const FUNCTION = t('a function', '函数');

function fail(en: string, zh: string): never {
  throw new DefinitionError(t(en, zh));
}

function wrong(name: string, value: unknown, { en, zh }: Text): never {
  return fail(`${name} is ${describe(value)}, but must be ${en}.`, `${name} 的值是 ${describe(value)}，但应为${zh}。`);
}

function objectAt(name: string, value: unknown): Fields {
  return isRecord(value) ? value : wrong(name, value, t('an object', '对象'));
}

function arrayAt(name: string, value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : wrong(name, value, t('an array', '数组'));
}

function checkChoice(name: string, value: unknown, choices: readonly string[]): void {
  const { en, zh } = listOf(choices);
  if (!isOneOf(choices, value)) wrong(name, value, t(`one of ${en}`, ` ${zh} 之一`));
}

function checkDistinct(name: string, values: readonly unknown[]): void {
  const seen = new Set<unknown>();
  for (const value of values) {
    if (seen.has(value))
      fail(
        `${name} has ${describe(value)} twice. Remove one.`,
        `${name} 中的 ${describe(value)} 重复，请删除其中一个。`,
      );
    seen.add(value);
  }
}

function checkMembers(definition: Fields): void {
  if (definition.inputSchema && !definition.initialSchema) fail(OLDER_CONTRACT.en, OLDER_CONTRACT.zh);
  for (const [name, successor] of Object.entries(REMOVED_MEMBERS)) {
    if (!(name in definition) || host().vouches(name)) continue;
    fail(`${name} was removed. Use ${successor}.`, `${name} 已移除，请改用 ${successor}。`);
  }
  for (const [name, { required }] of Object.entries(MEMBERS)) {
    if (required && !definition[name]) fail(`The definition has no ${name}. Add it.`, `定义中缺少 ${name}，请补上。`);
  }
  const { context, prepare } = definition;
  if (!context === !prepare) {
    fail('The definition must have exactly one of context and prepare.', '定义中必须有且只有 context、prepare 之一。');
  }
  if (typeof (context || prepare) !== 'function') wrong(context ? 'context' : 'prepare', context || prepare, FUNCTION);
}

function checkManifest({ manifest, home }: Fields): void {
  const { key, name, version = 1 } = objectAt('manifest', manifest);
  if (!isNonBlank(key)) wrong('manifest.key', key, NON_BLANK);
  if (!isNonBlank(name)) wrong('manifest.name', name, NON_BLANK);
  if (!Number.isInteger(version) || Number(version) < 1) {
    wrong('manifest.version', version, t('an integer of 1 or more', '不小于 1 的整数'));
  }
  if (home) checkHomeKey(key);
}

export function checkHomeKey(key: string): void {
  if (HOME_KEY.test(key) && !/^\.\.?$/.test(key)) return;
  wrong(
    'manifest.key',
    key,
    t(
      "letters, digits, '.', '_' and '-', because it names the home folder",
      '字母、数字、“.”、“_”或“-”，因为它是 home 目录名',
    ),
  );
}

function checkTools({ tools, toolKeys }: Fields): void {
  if (!isRecord(tools))
    wrong('tools', tools, t('toolset(…), or an object of bindings', ' toolset(…) 或由工具绑定组成的对象'));
  for (const [key, binding] of Object.entries(tools)) {
    if (isNonBlank(key) && (binding as { key?: unknown } | undefined)?.key === key) continue;
    wrong(`tools.${key}`, binding, t(`a binding whose key is "${key}"`, ` key 为 "${key}" 的工具绑定`));
  }
  const isOpen = Object.keys(tools).some((key) => standInText(key) !== undefined);
  for (const key of arrayAt('toolKeys', toolKeys ?? [])) {
    if (typeof key === 'string' && (isOpen || Object.hasOwn(tools, key))) continue;
    fail(
      `toolKeys has ${describe(key)}, which is not bound in tools. Bind it, or remove it.`,
      `toolKeys 中的 ${describe(key)} 没有在 tools 中绑定。请绑定或删除它。`,
    );
  }
}

function checkPolicy({ runtimeDefaults }: Fields): void {
  const [fault] = policyFaults(runtimeDefaults, (name) => host().vouchesForPolicy(name));
  if (!fault) return;
  const name = ['runtimeDefaults', ...fault.path].join('.');
  if (fault.kind !== 'unknown-key') {
    wrong(
      name,
      fault.path.reduce((value, key) => (value as Fields)[key], runtimeDefaults),
      fault.expected,
    );
  }
  const { en, zh } = fault.expected;
  fail(`${name} is no policy field. Use ${en}.`, `${name} 不是策略字段，应为 ${zh}。`);
}

function checkOptions({ capabilities, skills }: Fields): void {
  const { creation = 'public' } = objectAt('capabilities', capabilities ?? {});
  checkChoice('capabilities.creation', creation, CREATION_MODES);
  const include = arrayAt('skills.include', objectAt('skills', skills ?? { include: [] }).include);
  include.forEach((key, index) => isNonBlank(key) || wrong(`skills.include[${index}]`, key, NON_BLANK));
  checkDistinct('skills.include', include);
}

function checkHooks({ runtime }: Fields): void {
  const items = arrayAt('runtime.hooks', objectAt('runtime', runtime ?? { hooks: [] }).hooks);
  const names = defineAgentRuntime({ hooks: items as [] }).hooks.map((hook, index) => {
    const at = `runtime.hooks[${index}]`;
    const { name, stage, run } = objectAt(at, hook);
    if (!isNonBlank(name)) wrong(`${at}.name`, name, NON_BLANK);
    checkChoice(`${at}.stage`, stage, HOOK_STAGES);
    if (typeof run !== 'function') wrong(`${at}.run`, run, FUNCTION);
    return `${hook.stage}: ${name}`;
  });
  checkDistinct('runtime.hooks', names);
}

function checkField(field: unknown, index: number): string {
  const at = `settingsForm.fields[${index}]`;
  const { path, component, label, resource, options } = objectAt(at, field);
  if (typeof path !== 'string' || !FIELD_PATH.test(path)) {
    wrong(
      `${at}.path`,
      path,
      t("a top-level name of letters, digits, '_' and '-'", '由字母、数字、“_”或“-”组成的顶层属性名'),
    );
  }
  checkChoice(`${at}.component`, component, Object.keys(COMPONENTS));
  if (typeof label !== 'string') wrong(`${at}.label`, label, t('a string', '字符串'));
  if (component === 'resource-preset' && !resource) {
    wrong(
      `${at}.resource`,
      resource,
      t('a resource, such as profileHomeResource(…)', '资源定义，例如 profileHomeResource(…)'),
    );
  }
  for (const option of component === 'checkbox' && Array.isArray(options) ? options : []) {
    const { value } = objectAt(`${at}.options[]`, option);
    if (typeof value === 'boolean') wrong(`${at}.options[].value`, value, t('a string or a number', '字符串或数字'));
  }
  return path;
}

function checkForm({ settingsForm }: Fields): void {
  if (!settingsForm) return;
  const fields = arrayAt('settingsForm.fields', objectAt('settingsForm', settingsForm).fields);
  checkDistinct('settingsForm.fields', fields.map(checkField));
}

/** Returns the default export as a definition, or throws at its first fault. */
export function validDefinition(exported: unknown): Definition {
  if (!isRecord(exported)) {
    fail(
      `The default export is ${describe(exported)}. Write export default defineAgentProfile({…}).`,
      `默认导出是 ${describe(exported)}。请写成 export default defineAgentProfile({…})。`,
    );
  }
  for (const check of [checkMembers, checkManifest, checkTools, checkPolicy, checkOptions, checkHooks, checkForm])
    check(exported);
  return exported as unknown as Definition;
}
