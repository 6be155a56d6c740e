import type * as TS from 'typescript';
import { listOf, t } from '../../core/language';
import { defineRule, safe, unsafe, type Repair } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { renameKey } from '../edits/code';
import { insertAfter, insertBefore, remove, replace, type FileEdit } from '../edits/fileEdit';
import { Importer } from '../edits/importer';
import { bindingText, toolWithKey } from '../edits/tools';
import type { Profile } from '../model/profile';
import { unwrapped } from '../model/syntax/nodes';
import { boundBy, BUILTIN, bundleOf, WORLD_TOOL, type BindingFault } from '../model/toolset';
import { isNot, stringOf, type Property, type Value } from '../model/values';
import { WORLD_MODES } from '../upstream/tools';
import { soundProfile } from './checkers';
import { example } from './examples';
import { correctTo, excerpt, writtenValue } from './rule';

/** The fix for a faulty binding. `place` is the argument, array element or property value that holds it. */
function repairOf(profile: Profile, fault: BindingFault, value: Value, place: TS.Node): Repair | undefined {
  const isInList = ts.isCallExpression(place.parent) || ts.isArrayLiteralExpression(place.parent);
  if (fault === 'unspread') {
    return isInList ? safe(t('Spread it', '展开它'), insertBefore(profile.span(place), '...')) : undefined;
  }
  if (fault === 'called' && value.kind === 'call') {
    const edit = remove({ ...profile.span(value.node), start: value.node.expression.end });
    return (value.items.length === 0 ? safe : unsafe)(t('Remove the call', '去掉调用'), edit);
  }
  // A value in a `const` may have other uses, which a change there would break.
  if (ts.isShorthandPropertyAssignment(place.parent) || unwrapped(place) !== value.node) return undefined;
  if (fault === 'uncalled' && value.kind === 'sdk' && value.name !== WORLD_TOOL) {
    // Calling the other factory, `result.sidecar`, is unsafe, because only the legacy host has it.
    return (value.name === `${BUILTIN}.result.main` ? safe : unsafe)(
      t('Call it', '调用它'),
      insertAfter(profile.span(value.node), '()'),
    );
  }
  const key = stringOf(value);
  if (key === undefined || !toolWithKey(key)) return undefined;
  const importer = new Importer(profile, value.node);
  const binding = bindingText(profile, importer, key);
  return unsafe(
    t(`Use ${binding}`, `改用 ${binding}`),
    replace(profile.span(value.node), binding),
    ...importer.edits(),
  );
}

function intoToolset(profile: Profile, { node, expression }: Property): FileEdit[] {
  const importer = new Importer(profile, node);
  const toolset = importer.name('toolset');
  const span = profile.span(expression);
  const edits = ts.isArrayLiteralExpression(expression)
    ? [replace({ ...span, end: span.start + 1 }, `${toolset}(`), replace({ ...span, start: span.end - 1 }, ')')]
    : [replace(profile.span(node), `tools: ${toolset}(...${profile.text(expression)})`)];
  return [...edits, ...importer.edits()];
}

export const toolBinding = defineRule({
  id: 'profile/tool-binding',
  severity: 'error',
  summary: t('Something in `tools` is no tool binding.', '`tools` 中有一项不是工具绑定。'),
  explanation: t(
    '`toolset` takes bindings, such as `builtin.file.read`. The members of `builtin.world` and `builtin.result` must be called, the others must not, and bundles must be spread. In an object, each key is the key of its binding.',
    '`toolset` 接收的是绑定，例如 `builtin.file.read`。`builtin.world` 和 `builtin.result` 的成员必须调用，其余不能调用，工具包必须展开。写成对象时，每个键必须是其绑定的 key。',
  ),
  messages: {
    string: t(
      '{found} is a string, not a binding. Use a member of builtin, or pluginTool(key).',
      '{found} 是字符串而不是绑定。请使用 builtin 的成员或 pluginTool(key)。',
    ),
    group: t(
      '{found} is a group of tools, not a binding. Name each member that you want.',
      '{found} 是一组工具而不是绑定。请逐个写出需要的成员。',
    ),
    uncalled: t('{found} gives a binding only when it is called. Call it.', '{found} 要调用之后才是绑定。请调用它。'),
    called: t(
      '{found} calls a binding that is no function. Remove the parentheses.',
      '{found} 调用了一个不是函数的绑定。请去掉括号。',
    ),
    unspread: t(
      '{found} is a list of bindings. Spread it into toolset(...), with three dots before it.',
      '{found} 是绑定的列表。请在它前面加三个点，展开到 toolset(...) 中。',
    ),
    mode: t('{found} needs a mode. Call it with one of {modes}.', '{found} 需要指定模式。请以 {modes} 之一调用它。'),
    notObject: t(
      'tools must map each key to its binding, and this is an array or a plain value. Write toolset(...).',
      'tools 必须是从 key 到绑定的映射，此处却是数组或普通值。请写成 toolset(...)。',
    ),
    key: t(
      'This binding has the key "{key}", but stands under "{name}". Use its own key, or toolset(...).',
      '此绑定的 key 是“{key}”，却写在“{name}”之下。请使用它自己的 key，或改用 toolset(...)。',
    ),
  },
  fix: {
    safety: 'safe',
    description: t(
      'Spread the bundle, call `result.main`, or uncall the constant. Replacing a string, an array or a key is unsafe.',
      '展开工具包、调用 `result.main`，或去掉对常量的调用。替换字符串、数组或键属于不安全修复。',
    ),
  },
  example: example(
    { members: { tools: 'toolset(builtin.file.read, plotReadBindings)' } },
    { members: { tools: 'toolset(builtin.file.read, ...plotReadBindings)' } },
  ),
  on: soundProfile,
  check({ profile }, report) {
    const checkBinding = (value: Value, place: TS.Node): void => {
      const { fault } = boundBy(value);
      if (!fault) return;
      const at = fault === 'unspread' ? place : value.node;
      const values = { found: excerpt(profile, at), modes: listOf(WORLD_MODES.map((mode) => `"${mode}"`)) };
      const lacksMode = value.kind === 'sdk' && value.name === WORLD_TOOL;
      report({
        ...profile.at(at),
        message: lacksMode ? 'mode' : fault,
        values,
        fixes: [repairOf(profile, fault, value, place)],
      });
    };
    for (const { items } of profile.callsOf('toolset'))
      for (const { value, element } of items) checkBinding(value, element);
    const tools = profile.member('tools');
    if (!tools) return;
    if (tools.value.kind === 'array' || bundleOf(tools.value)) {
      const fix = unsafe(t('Turn it into a toolset', '改为 toolset'), ...intoToolset(profile, tools));
      report({ ...profile.at(tools.key), message: 'notObject', fixes: [fix] });
    } else if (isNot(tools.value, 'object')) report({ ...profile.at(writtenValue(tools)), message: 'notObject' });
    if (tools.value.kind !== 'object') return;
    const { properties } = tools.value;
    for (const property of properties.values()) {
      checkBinding(property.value, property.expression);
      const [key] = boundBy(property.value).keys;
      if (key === undefined || key === property.name) continue;
      const fix = properties.has(key) ? undefined : correctTo(key, () => renameKey(profile, property, key));
      report({ ...profile.at(property.node), message: 'key', values: { key, name: property.name }, fixes: [fix] });
    }
  },
});
