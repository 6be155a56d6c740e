/** Checks the places, texts and props of rendered nodes, against the same table as the rules. */
import { listOf, t, type Text } from '../../../../core/language';
import { describe, ProfileError } from '../../../sdk/host';
import {
  isTextZone,
  NODES,
  propAccepts,
  standsIn,
  type NodeName,
  type PropInfo,
  type Zone,
} from '../../../upstream/nodes';
import { IMPORT_FOLDERS, VARIABLE_NAMESPACES } from '../../../upstream/paths';
import type { Nesting } from './visit';

export function fail(en: string, zh: string): never {
  throw new ProfileError(t(en, zh));
}

function parentsFor(zones: readonly Zone[] | 'any'): Text {
  const parents = Object.entries(NODES).filter(([, { zone }]) => zone !== 'parent' && zones.includes(zone));
  return listOf(parents.map(([name]) => `<${name}>`));
}

export function checkPlace(kind: NodeName, { zone, isDirect }: Nesting): void {
  const info = NODES[kind];
  if (standsIn(info, zone) && (isDirect || !info.direct)) return;
  if (kind === 'ProfilePrompt') fail('<ProfilePrompt> can only be the root.', '<ProfilePrompt> 只能作为根节点。');
  const { en, zh } = parentsFor(info.places);
  if (info.direct) {
    fail(
      `<${kind}> must stand directly in ${en}, with no <If> or fragment between.`,
      `<${kind}> 必须直接放在 ${zh} 中，中间不能有 <If> 或片段。`,
    );
  }
  fail(`<${kind}> cannot stand here. It belongs in ${en}.`, `<${kind}> 不能放在这里，应放在 ${zh} 中。`);
}

export function checkText(text: string, { zone, content }: Nesting): void {
  if (text.trim() === '') return;
  if (!isTextZone(zone)) {
    fail(
      `The text ${describe(text.trim())} stands outside any message. Put it in <Message> or <System>.`,
      `文本 ${describe(text.trim())} 不在任何消息中。请把它放进 <Message> 或 <System>。`,
    );
  }
  if (content.calls.length > 0) {
    fail(
      'Text follows a <ToolCall> in an <AIMessage>. Move it before the calls.',
      '<AIMessage> 中 <ToolCall> 之后还有文本，请把文本移到调用之前。',
    );
  }
}

export function failOnChild(child: unknown): never {
  if (child instanceof Promise) {
    // The promise's own rejection would otherwise be reported in place of this failure.
    child.catch(() => undefined);
    fail(
      'A child is a promise. Await it before the JSX; a component cannot be async.',
      '子节点是一个 Promise。请先 await 再放入 JSX；组件不能是 async 函数。',
    );
  }
  fail(
    `A child is ${describe(child)}, which is neither text nor a node. Turn it into a string first.`,
    `子节点是 ${describe(child)}，既不是文本也不是节点。请先把它转换成字符串。`,
  );
}

function expectation({ type, values }: PropInfo): Text | undefined {
  const listed = (names: readonly string[]): Text => listOf(names.map((name) => `"${name}"`));
  if (values)
    return values.length === 1 ? listed(values) : t(`one of ${listed(values).en}`, `${listed(values).zh} 之一`);
  const folders = listed(IMPORT_FOLDERS);
  const namespaces = listed(VARIABLE_NAMESPACES);
  // The host takes any value where a plain string or a boolean is meant.
  const byType: Partial<Record<PropInfo['type'], Text>> = {
    'positive-integer': t('an integer above 0', '大于 0 的整数'),
    function: t('a function', '函数'),
    text: t('a string or a function', '字符串或函数'),
    'variable-path': t(`a path that begins with one of ${namespaces.en}`, `以 ${namespaces.zh} 之一开头的路径`),
    'import-path': t(
      `"AGENTS.md", or a path with no ".." under one of ${folders.en}`,
      `"AGENTS.md"，或 ${folders.zh} 之下不含 ".." 的路径`,
    ),
  };
  return byType[type];
}

/** Fails on a prop that is missing or invalid. An unknown prop is ignored, and an absent condition is false. */
export function checkProps(kind: NodeName, props: Readonly<Record<string, unknown>>): void {
  const { props: known, exclusive = [] } = NODES[kind];
  for (const [name, info] of Object.entries(known)) {
    const value = props[name] ?? undefined;
    if (value === undefined) {
      if (info.required && kind !== 'If') fail(`<${kind}> needs the prop ${name}.`, `<${kind}> 缺少属性 ${name}。`);
      continue;
    }
    const expected = propAccepts(info, value) ? undefined : expectation(info);
    if (!expected) continue;
    const advice = name === 'role' ? t(' System text belongs in <System>.', '系统文本请放在 <System> 中。') : t('', '');
    fail(
      `${name} of <${kind}> is ${describe(value)}, but must be ${expected.en}.${advice.en}`,
      `<${kind}> 的 ${name} 是 ${describe(value)}，但应为 ${expected.zh}。${advice.zh}`,
    );
  }
  const given = exclusive.filter((name) => props[name] !== undefined);
  const { en, zh } = listOf(given);
  if (given.length > 1) fail(`<${kind}> takes only one of ${en}.`, `<${kind}> 的 ${zh} 只能提供一个。`);
}
