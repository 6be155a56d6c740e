/** Which tools exist, and which keys are bound. */
import type * as TS from 'typescript';
import { listOf, t } from '../../core/language';
import { didYouMean, isSlipFor, nearest } from '../../core/nearest';
import { defineRule, unsafe, type Repair } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { rowOf } from '../../core/values';
import { removeEntry, setString } from '../edits/code';
import { replace, type FileEdit } from '../edits/fileEdit';
import { bindTool, toolWithKey } from '../edits/tools';
import type { Profile } from '../model/profile';
import { accessOn, isAccess } from '../model/syntax/nodes';
import { boundBy, BUILTIN, builtinPathOf, toolsetOf } from '../model/toolset';
import { itemsOf, stringOf, type Item } from '../model/values';
import { allTools, TOOL_GROUPS, toolAt } from '../upstream/tools';
import { soundProfile } from './checkers';
import { example } from './examples';
import { changeTo, correctTo, isVouched, NEAREST_NAME_FIX } from './rule';

/** Each `builtin.` path in a profile and its helpers, up to the tool's own name. */
function builtinPathsIn(profile: Profile): Map<TS.Node, string[]> {
  const paths = new Map<TS.Node, string[]>();
  for (const use of profile.sources.flatMap(({ uses }) => uses)) {
    const binding = profile.bindingOf(use);
    if (!binding || ts.isParameter(binding.declaration)) continue;
    let value = profile.resolve(use);
    for (let access = accessOn(use); access && value.kind === 'sdk'; access = accessOn(access)) {
      const path = builtinPathOf(value);
      // If an alias already names a wrong path, the fault is reported where the alias is made.
      if (path && (path.length === 2 || (access === accessOn(use) && firstUnknown(path) !== undefined))) break;
      const next = profile.resolve(access);
      if (next.kind !== 'sdk') break;
      value = next;
    }
    const path = value.kind === 'sdk' ? builtinPathOf(value) : undefined;
    if (path) paths.set(value.node, path);
  }
  return paths;
}

function firstUnknown([group, member]: readonly string[]): string | undefined {
  if (group === undefined || !rowOf(TOOL_GROUPS, group)) return group;
  return member === undefined || toolAt(group, member) ? undefined : member;
}

/** The tool path that was likely meant: a near spelling, the tool with that key, or that name in another group. */
function nearestPath(path: readonly string[]): string | undefined {
  const tools = allTools();
  const last = path.at(-1) ?? '';
  const [group = '', member] = path;
  const inGroup = member === undefined ? undefined : nearest(member, Object.keys(rowOf(TOOL_GROUPS, group) ?? {}));
  if (inGroup !== undefined) return `${group}.${inGroup}`;
  const near = nearest(
    path.join('.'),
    member === undefined ? Object.keys(TOOL_GROUPS) : tools.map((tool) => tool.path),
  );
  return toolWithKey(last)?.path ?? near ?? tools.find((tool) => tool.path.endsWith(`.${last}`))?.path;
}

function setPath(profile: Profile, node: TS.Node, length: number, path: string): FileEdit[] {
  let root = node;
  for (let step = 0; step < length && isAccess(root); step++) root = root.expression;
  if (builtinPathOf(profile.resolve(root))?.length === 0)
    return [replace({ ...profile.span(node), start: root.end }, `.${path}`)];
  const [group, member] = path.split('.');
  if (!ts.isPropertyAccessExpression(node) || member === undefined) return [];
  return builtinPathOf(profile.resolve(node.expression))?.[0] === group
    ? [replace(profile.span(node.name), member)]
    : [];
}

export const unknownTool = defineRule({
  id: 'profile/unknown-tool',
  severity: 'warning',
  summary: t('A `builtin.` path names no tool.', '`builtin.` 路径不对应任何工具。'),
  explanation: t(
    'Its value is `undefined`, and the profile fails to load. Silent when the source of the installed host holds the unknown name, as that of a fork with its own tools does.',
    '它的值是 `undefined`，Profile 会加载失败。已安装宿主的源码中含有该名称时（如自带工具的分支版本）不报告。',
  ),
  messages: {
    found: t(
      '{path} is no tool of NeuroBook. {holder} has {choices}.{hint}',
      '{path} 不是 NeuroBook 的工具。{holder} 包含 {choices}。{hint}',
    ),
  },
  fix: NEAREST_NAME_FIX,
  example: example({ members: { tools: 'toolset(builtin.file.raed)' } }),
  on: soundProfile,
  check(subject, report) {
    const { profile } = subject;
    for (const [node, path] of builtinPathsIn(profile)) {
      const unknown = firstUnknown(path);
      if (unknown === undefined || isVouched(subject, unknown)) continue;
      const meant = nearestPath(path);
      const group = rowOf(TOOL_GROUPS, path[0] ?? '');
      const edits = (to: string): FileEdit[] => setPath(profile, node, path.length, to);
      const last = path.at(-1) ?? '';
      const isNamed = meant !== undefined && (toolWithKey(last)?.path === meant || meant.endsWith(`.${last}`));
      // Each segment is judged by itself, or the shared `agent.` would make `attach` a slip for `detach`.
      const isSlip = meant?.split('.').every((segment, index) => isSlipFor(path[index] ?? '', segment));
      const fix = isNamed || isSlip ? correctTo(meant, edits) : changeTo('', meant, edits);
      const values = {
        path: [BUILTIN, ...path].join('.'),
        holder: group ? `${BUILTIN}.${path[0]}` : BUILTIN,
        choices: listOf(Object.keys(group ?? TOOL_GROUPS)),
        hint: didYouMean(meant && `${BUILTIN}.${meant}`),
      };
      report({
        ...profile.at(node),
        message: 'found',
        values,
        fixes: [fix],
      });
    }
  },
});

/** Removes the later binding, or the earlier single one if the later is a list that also binds other tools. */
function removeDuplicate(profile: Profile, later: TS.Node, earlier: TS.Node | undefined, isRedundant: boolean): Repair {
  const surplus = isRedundant ? later : earlier && !ts.isSpreadElement(earlier) ? earlier : undefined;
  const fix = unsafe(t('Remove the duplicate', '删除重复项'), ...(surplus ? removeEntry(profile, surplus) : []));
  // Two calls may differ in their mode or schema, and only the author knows which was meant.
  const isCall = (node: TS.Node): boolean => profile.resolve(node).kind === 'call';
  const differs = earlier && isCall(earlier) && isCall(later) && profile.text(earlier) !== profile.text(later);
  return differs ? { ...fix, safety: 'choice' } : fix;
}

function byArgument(items: readonly Item[]): Map<TS.Node, Item[]> {
  const groups = new Map<TS.Node, Item[]>();
  for (const item of items) {
    if (!groups.has(item.written)) groups.set(item.written, []);
    groups.get(item.written)?.push(item);
  }
  return groups;
}

export const toolDuplicate = defineRule({
  id: 'profile/tool-duplicate',
  severity: 'error',
  summary: t('A tool is bound twice.', '工具被重复绑定。'),
  explanation: t(
    '`toolset` throws on a repeated key, also when one of the two comes from a bundle such as `plotReadBindings`.',
    '`toolset` 遇到重复的 key 会抛出异常，其中之一来自 `plotReadBindings` 这类工具包时也一样。',
  ),
  messages: {
    found: t(
      'Already bound: {keys}. toolset throws on a repeated key, so bind each tool once.',
      '已绑定过：{keys}。toolset 遇到重复的 key 会抛出异常，每个工具只能绑定一次。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Remove the duplicate.', '删除重复项。') },
  example: example(
    { members: { tools: 'toolset(...plotReadBindings, builtin.plot.getTree)' } },
    { members: { tools: 'toolset(...plotReadBindings)' } },
  ),
  on: soundProfile,
  check({ profile }, report) {
    for (const { items } of profile.callsOf('toolset')) {
      const boundAt = new Map<string, TS.Node>();
      for (const [argument, own] of byArgument(items)) {
        const keysOf = own.map(({ value }) => boundBy(value).keys);
        const repeated = [...new Set(keysOf.flat())].filter((key) => boundAt.has(key));
        const isRedundant = keysOf.every((keys) => keys.length > 0 && keys.every((key) => boundAt.has(key)));
        if (repeated.length > 0) {
          const fix = removeDuplicate(profile, argument, boundAt.get(repeated[0] ?? ''), isRedundant);
          report({ ...profile.at(argument), message: 'found', values: { keys: listOf(repeated) }, fixes: [fix] });
        }
        own.forEach(({ element }, index) => {
          const keys = keysOf[index] ?? [];
          const inList = keys.filter((key) => boundAt.get(key) === argument);
          if (inList.length > 0) {
            const fix = removeDuplicate(profile, element, undefined, inList.length === keys.length);
            report({ ...profile.at(element), message: 'found', values: { keys: listOf(inList) }, fixes: [fix] });
          }
          for (const key of keys) if (!boundAt.has(key)) boundAt.set(key, argument);
        });
      }
    }
  },
});

export const toolKeyUnbound = defineRule({
  id: 'profile/tool-key-unbound',
  severity: 'error',
  summary: t('`toolKeys` names a tool that is not bound.', '`toolKeys` 中的工具未绑定。'),
  explanation: t(
    '`toolKeys` is a subset of the keys of `tools`. A key is what the model sees, such as `apply_patch`, and not the name of the member, `applyPatch`. Silent when `tools` holds something that we cannot see.',
    '`toolKeys` 必须是 `tools` 各 key 的子集。key 是模型看到的名称（如 `apply_patch`），不是成员名（`applyPatch`）。`tools` 含有无法解析的内容时不报告。',
  ),
  messages: {
    found: t(
      '"{key}" is not a key of tools, so NeuroBook refuses the profile. Bind the tool, or remove the key.{hint}',
      '“{key}”不是 tools 的 key，NeuroBook 会拒绝此 Profile。请绑定该工具或删除此 key。{hint}',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Bind the tool, or use the bound key that was likely meant.',
      '绑定该工具，或改为最可能的已绑定 key。',
    ),
  },
  example: example({ members: { toolKeys: '["read", "edit"]' } }, { members: { toolKeys: '["read"]' } }),
  on: soundProfile,
  check({ profile }, report) {
    const { tools, open } = toolsetOf(profile);
    for (const { value } of open ? [] : itemsOf(profile.member('toolKeys')?.value)) {
      const key = stringOf(value);
      if (key === undefined || tools.has(key)) continue;
      const byMember = allTools().find((tool) => tools.has(tool.key) && `.${tool.path}`.endsWith(`.${key}`));
      const meant = toolWithKey(key) ? undefined : (byMember?.key ?? nearest(key, tools.keys()));
      const bind = unsafe(t(`Bind ${key}`, `绑定 ${key}`), ...(key.trim() === '' ? [] : bindTool(profile, key)));
      const fix = changeTo(byMember?.key ?? key, meant, (to) => setString(profile, value.node, to)) ?? bind;
      report({ ...profile.at(value.node), message: 'found', values: { key, hint: didYouMean(meant) }, fixes: [fix] });
    }
  },
});
