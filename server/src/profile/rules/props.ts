/** The props of a node. */
import type * as TS from 'typescript';
import { listOf, t, type Text } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, safe } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { rowOf } from '../../core/values';
import { removeWithSpace, renameKey } from '../edits/code';
import { elementsOf } from '../model/prompt';
import { isWithin } from '../model/syntax/nodes';
import { given, isNot, lacks, stringOf, type Value } from '../model/values';
import { COMMON_PROPS, NODES, propAccepts, type PropInfo, type PropType } from '../upstream/nodes';
import { IMPORT_FOLDERS, VARIABLE_NAMESPACES } from '../upstream/paths';
import { soundProfile } from './checkers';
import { example, type Sample } from './examples';
import { changeTo, excerpt, isVouched } from './rule';

/** What a prop must be, if the host itself refuses other values. Other wrong types are left to TypeScript. */
function expectationOf({ type, values }: PropInfo): Text | undefined {
  if (values) {
    const { en, zh } = listOf(values.map((value) => `"${value}"`));
    return values.length === 1 ? t(en, ` ${zh}`) : t(`one of ${en}`, ` ${zh} 之一`);
  }
  const namespaces = listOf(VARIABLE_NAMESPACES);
  const folders = listOf(IMPORT_FOLDERS.map((folder) => `${folder}/`));
  const expectations: Partial<Record<PropType, Text>> = {
    'positive-integer': t('an integer above 0', '大于 0 的整数'),
    'variable-path': t(
      `a variable path that begins with one of ${namespaces.en}`,
      `以 ${namespaces.zh} 之一开头的变量路径`,
    ),
    'import-path': t(
      `AGENTS.md, or a relative path without ".." under one of ${folders.en}`,
      ` AGENTS.md，或 ${folders.zh} 之下且不含“..”的相对路径`,
    ),
  };
  return expectations[type];
}

function breaks(value: Value, info: PropInfo): boolean {
  if (value.kind === 'primitive') return !propAccepts(info, value.value);
  return isNot(value, info.type === 'positive-integer' ? 'number' : 'string');
}

const NODE_FOR_ROLE = { system: 'System', assistant: 'AIMessage', tool: 'ToolResult' };

const appended = (node: string): Sample => ({ prompt: `<AppendingSet>\n  ${node}\n</AppendingSet>` });

export const nodeProp = defineRule({
  id: 'profile/node-prop',
  severity: 'error',
  summary: t('A prop of a node is missing or not valid.', '节点的属性缺失或无效。'),
  explanation: t(
    'NeuroBook fails the run when a required prop is absent, two props exclude each other, or a value is outside its list or range. Nothing is called absent from an element that spreads something we cannot see.',
    '缺少必需属性、属性互斥或取值超出范围时，NeuroBook 会运行失败。元素展开了无法解析的值时，不报告属性缺失。',
  ),
  messages: {
    absent: t('<{node}> needs {names}. Add what is missing.', '<{node}> 缺少 {names}。请添加。'),
    unwatched: t(
      '<Watch> needs a path, or a value with an id. Add one.',
      '<Watch> 需要 path，或带 id 的 value。请添加。',
    ),
    exclusive: t(
      '{name} and {other} exclude each other on <{node}>. Keep one.',
      '<{node}> 的 {name} 与 {other} 互斥。请只保留一个。',
    ),
    value: t('{name} is {found}, but must be {expected}.{hint}', '{name} 是 {found}，但必须是{expected}。{hint}'),
    role: t(
      'A <Message> cannot have the role "{role}". Put this text in <{other}>, or remove the role.',
      '<Message> 的 role 不能是 "{role}"。请把这段文本放进 <{other}>，或删除 role。',
    ),
  },
  example: example(
    appended('<Reminder><Message>Stay kind.</Message></Reminder>'),
    appended('<Reminder id="tone"><Message>Stay kind.</Message></Reminder>'),
  ),
  on: soundProfile,
  check({ profile }, report) {
    for (const { name: node, props, tag } of elementsOf(profile).values()) {
      if (!node) continue;
      const { props: known, exclusive = [] } = NODES[node];
      const absent = Object.entries(known)
        .filter(
          ([name, { required, type }]) =>
            required && lacks(props, name) && !(type === 'any' && props.properties.has(name)),
        )
        .map(([name]) => name);
      if (absent.length > 0) report({ ...profile.at(tag), message: 'absent', values: { node, names: listOf(absent) } });
      if (node === 'Watch' && lacks(props, 'path') && lacks(props, 'id'))
        report({ ...profile.at(tag), message: 'unwatched' });
      const written = [...props.properties.keys()].flatMap((name) => given(props, name) ?? []);
      const [first, second] = written.filter(({ name }) => exclusive.includes(name));
      if (first && second)
        report({
          ...profile.at(second.node),
          message: 'exclusive',
          values: { node, name: second.name, other: first.name },
        });
      for (const property of written) {
        const { name, value } = property;
        const info = rowOf(known, name);
        const expected = info && property !== second && breaks(value, info) ? expectationOf(info) : undefined;
        if (!expected) continue;
        const text = stringOf(value) ?? '';
        const other = node === 'Message' ? rowOf(NODE_FOR_ROLE, text) : undefined;
        if (other) report({ ...profile.at(property.node), message: 'role', values: { role: text, other } });
        else {
          const found = value.node === property.key ? 'true' : excerpt(profile, value.node);
          const isInPlace = isWithin(value.node, property.node);
          const hint = didYouMean(nearest(text, info?.values ?? []));
          report({
            ...profile.at(isInPlace ? property.node : value.node),
            message: 'value',
            values: { name, found, expected, hint },
          });
        }
      }
    }
  },
});

const DIFF_BUDGET = 'diffMaxChars';

/** An attribute, and every other attribute of the same name on its element. */
function repeatsOf(node: TS.Node): TS.Node[] {
  if (!ts.isJsxAttribute(node)) return [node];
  return node.parent.properties.filter((each) => each.name?.getText() === node.name.getText());
}

export const unknownProp = defineRule({
  id: 'profile/unknown-prop',
  severity: 'warning',
  summary: t('A node has a prop that it does not take.', '节点带有它不接受的属性。'),
  explanation: t(
    'NeuroBook ignores it. Silent when the source of the installed host holds the name, but for `diffMaxChars`, which is the runtime policy `fileChangeNotice.diffMaxChars` and never a prop.',
    'NeuroBook 会忽略它。已安装宿主的源码中含有该名称时不报告，但 `diffMaxChars` 除外：它是运行策略 `fileChangeNotice.diffMaxChars`，而不是属性。',
  ),
  messages: {
    found: t(
      '<{node}> has no prop "{name}", so NeuroBook ignores it. It takes: {props}.{hint}',
      '<{node}> 没有属性“{name}”，NeuroBook 会忽略它。可用属性：{props}。{hint}',
    ),
    policy: t(
      'diffMaxChars is runtime policy, not a prop. Set runtimeDefaults.fileChangeNotice.diffMaxChars instead.',
      'diffMaxChars 是运行策略而不是属性。请改为设置 runtimeDefaults.fileChangeNotice.diffMaxChars。',
    ),
  },
  fix: {
    safety: 'safe',
    description: t(
      'Remove `diffMaxChars`. Changing another prop to the nearest name is unsafe.',
      '删除 `diffMaxChars`。把其他属性改为最接近的名称属于不安全修复。',
    ),
  },
  example: example(
    appended('<FileChangeNotice mode="minimal" diffMaxChars={400} />'),
    appended('<FileChangeNotice mode="minimal" />'),
  ),
  on: soundProfile,
  check(subject, report) {
    const { profile } = subject;
    for (const { name: node, props } of elementsOf(profile).values()) {
      if (!node) continue;
      const known = Object.keys(NODES[node].props);
      for (const property of props.properties.values()) {
        const { name, key } = property;
        // A property of an object that is spread here may have other uses, so only an attribute is changed.
        const isAttribute = ts.isJsxAttribute(property.node);
        if (name === DIFF_BUDGET) {
          const removals = repeatsOf(property.node).map((each) => removeWithSpace(profile, each));
          const fix = safe(t('Remove diffMaxChars', '删除 diffMaxChars'), ...removals);
          report({ ...profile.at(key), message: 'policy', fixes: [isAttribute ? fix : undefined] });
        } else if (!known.includes(name) && !COMMON_PROPS.includes(name) && !isVouched(subject, name)) {
          const free = known.filter((each) => !props.properties.has(each));
          const meant = nearest(name, free) ?? free.find((each) => name.length > 3 && each.startsWith(name));
          const values = {
            node,
            name,
            props: known.length > 0 ? listOf(known) : t('none', '无'),
            hint: didYouMean(meant),
          };
          report({
            ...profile.at(key),
            message: 'found',
            values,
            fixes: [
              isAttribute
                ? changeTo(meant?.startsWith(name) ? meant : name, meant, (to) => renameKey(profile, property, to))
                : undefined,
            ],
          });
        }
      }
    }
  },
});
