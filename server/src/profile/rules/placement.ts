/** Which tags exist, and where each node may stand. */
import type * as TS from 'typescript';
import { alternatives, t } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, safe, unsafe, type Repair } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { rowOf } from '../../core/values';
import { appendImports, exportsValue, Importer, valueImportsOf } from '../edits/importer';
import { wrap, wrapperFor } from '../edits/wrap';
import type { Profile } from '../model/profile';
import {
  ancestorOf,
  elementsOf,
  holderOf,
  holdersOf,
  isMisplaced,
  nodesNamed,
  type Content,
  type Element,
  type PromptText,
} from '../model/prompt';
import { isHostModule } from '../model/syntax/modules';
import { sourceOf, type FileSpan } from '../model/syntax/source';
import { given, stringOf } from '../model/values';
import { MODULES } from '../upstream/modules';
import { isNodeName, NODES, standsIn, type NodeName } from '../upstream/nodes';
import { soundProfile } from './checkers';
import { example } from './examples';

function importNode(profile: Profile, tag: TS.Node, name: NodeName): Repair | undefined {
  const title = t(`Import ${name}`, `导入 ${name}`);
  const isNode = ({ name: local }: TS.ImportSpecifier): boolean => {
    const value = profile.resolve(local);
    return value.kind === 'sdk' && isNodeName(value.name);
  };
  const first = valueImportsOf(sourceOf(tag)).find(
    ({ module, braces }) => isHostModule(module) && braces.elements.some(isNode),
  );
  if (first) {
    const lacksIt = rowOf(MODULES, first.module) && !exportsValue(first.module, name);
    return lacksIt ? undefined : safe(title, appendImports(first.braces, [name]));
  }
  const importer = new Importer(profile, tag);
  return importer.name(name) === name ? unsafe(title, ...importer.edits()) : undefined;
}

export const unknownNode = defineRule({
  id: 'profile/unknown-node',
  severity: 'error',
  summary: t('A tag is no node and no component.', '标签既不是节点也不是组件。'),
  explanation: t(
    'JSX in a profile is code. Markup that the model should read, such as `<rules>`, belongs in a string, and a node must be imported.',
    'Profile 中的 JSX 是代码。给模型看的标记（如 `<rules>`）应写在字符串里，节点则必须先导入。',
  ),
  messages: {
    markup: t(
      '<{name}> is no node. If the model should read it, put it in a string or a profileText template.{hint}',
      '<{name}> 不是节点。若是给模型看的标记，请写进字符串或 profileText 模板。{hint}',
    ),
    unimported: t('The node {name} is not imported. Import it.', '节点 {name} 尚未导入。请导入它。'),
    undeclared: t(
      '{name} is neither imported nor declared. If the model should read this tag, put it in a string.{hint}',
      '{name} 既未导入也未声明。若是给模型看的标记，请写进字符串。{hint}',
    ),
  },
  fix: {
    safety: 'safe',
    description: t('Add the node to the import that brings in the others.', '把该节点加入导入其他节点的那条 import。'),
  },
  example: example(
    { prompt: '<System><rules>Be brief.</rules></System>' },
    { prompt: '<System>{"<rules>Be brief.</rules>"}</System>' },
  ),
  on: soundProfile,
  check({ profile }, report) {
    for (const { kind, node, tag } of elementsOf(profile).values()) {
      if (kind !== 'markup' && kind !== 'undeclared') continue;
      const name = sourceOf(node).file.slice(tag);
      if (isNodeName(name))
        report({
          ...profile.at(tag),
          message: 'unimported',
          values: { name },
          fixes: [importNode(profile, node, name)],
        });
      else
        report({
          ...profile.at(tag),
          message: kind,
          values: { name, hint: didYouMean(nearest(name, Object.keys(NODES))) },
        });
    }
  },
});

/** An element's content, with the pieces of text on one line joined, since JSX splits a sentence at each `{}`. */
function sentencesOf({ node, content }: Element): Content[] {
  const sentences: Content[] = [];
  const lineOf = (offset: number): number => sourceOf(node).file.positionAt(offset).line;
  for (const each of content) {
    const last = sentences.at(-1);
    const joins = last?.kind === 'text' && each.kind === 'text' && ts.isJsxText(last.node) && ts.isJsxText(each.node);
    if (joins && lineOf(last.span.end) === lineOf(each.span.start)) {
      sentences[sentences.length - 1] = { ...last, span: { ...last.span, end: each.span.end } };
    } else sentences.push(each);
  }
  return sentences;
}

/** The span of a sentence, extended over the `{values}` before and after it on the same line. */
function wholeSentence({ node, span, parent }: PromptText): FileSpan {
  const { file } = sourceOf(node);
  const siblings = parent && !ts.isJsxSelfClosingElement(parent.node) && ts.isJsxText(node) ? parent.node.children : [];
  const first = file.lineAt(span.start);
  const last = file.lineAt(span.end);
  const isInline = parent?.content.every(({ kind }) => kind === 'text');
  const values = siblings
    .filter(({ pos, end }) => isInline && pos >= first.start && end <= last.end)
    .filter(ts.isJsxExpression);
  return {
    path: file.path,
    start: Math.min(span.start, values[0]?.pos ?? Infinity),
    end: Math.max(span.end, values.at(-1)?.end ?? 0),
  };
}

/** Text is not wrapped past this many children. Such a file is generated or badly broken, and fixes would be slow. */
const MAX_WRAPPED_CHILDREN = 500;

export const nodePlacement = defineRule({
  id: 'profile/node-placement',
  severity: 'error',
  summary: t('A node or text stands where it may not.', '节点或文本的位置不对。'),
  explanation: t(
    'Sections stand in `<ProfilePrompt>`, messages in sections, and text in messages and `<System>`. Anything else fails the run or is silently dropped. A place that is reached through a function, a variable or your own component is not judged.',
    '分区位于 `<ProfilePrompt>` 中，消息位于分区中，文本位于消息和 `<System>` 中。放在别处会导致运行失败或被悄悄丢弃。经由函数、变量或自定义组件到达的位置不作判断。',
  ),
  messages: {
    node: t(
      '<{name}> cannot stand in <{holder}>. Put it in {places}.',
      '<{name}> 不能放在 <{holder}> 中。请放入 {places}。',
    ),
    root: t(
      '<ProfilePrompt> is the root, and cannot stand in <{holder}>. Remove the inner one.',
      '<ProfilePrompt> 是根节点，不能放在 <{holder}> 中。请去掉内层的这个。',
    ),
    indirect: t(
      '<{name}> must stand directly in <{holder}>, with no <If> or fragment between. For a condition, write {flag && <{name} … />}.',
      '<{name}> 必须直接位于 <{holder}> 中，中间不能有 <If> 或 Fragment。需要条件时请写 {flag && <{name} … />}。',
    ),
    text: t(
      'Text cannot stand in <{holder}>. Put it in <{wrapper}>.',
      '文本不能直接放在 <{holder}> 中。请放入 <{wrapper}>。',
    ),
    comment: t(
      'In JSX this is text, which cannot stand in <{holder}>. Write a comment as {/* … */}.',
      '这在 JSX 中是文本，不能直接放在 <{holder}> 中。注释请写作 {/* … */}。',
    ),
    childless: t('<{holder}> takes no text. Move it out.', '<{holder}> 不接受文本。请将其移出。'),
  },
  fix: {
    safety: 'unsafe',
    description: t('Wrap it in `<Message>`, or in the section that takes it.', '用 `<Message>` 或能容纳它的分区包裹。'),
  },
  example: example(
    { prompt: '<HistorySet>Read this first.</HistorySet>' },
    { prompt: '<HistorySet><Message>Read this first.</Message></HistorySet>' },
  ),
  on: soundProfile,
  check({ profile }, report) {
    for (const parent of elementsOf(profile).values()) {
      for (const content of sentencesOf(parent).filter(isMisplaced)) {
        const { zone = 'none', node } = content;
        const holder = holderOf(content)?.name ?? '';
        const wrapper = wrapperFor(content.kind === 'text' ? undefined : content.name, zone);
        const wrapped = (span: FileSpan, inBraces = false): Repair | undefined =>
          wrapper &&
          unsafe(t(`Wrap in <${wrapper}>`, `用 <${wrapper}> 包裹`), ...wrap(profile, node, span, [wrapper], inBraces));
        if (content.kind === 'text') {
          const { path, start, end } = content.span;
          const { file } = sourceOf(node);
          // A note that the author meant as a comment is not wrapped, because that would send it to the model.
          const isComment = ts.isJsxText(node) && /^\/[/*]/.test(file.slice(content.span));
          const mayWrap = !isComment && parent.content.length <= MAX_WRAPPED_CHILDREN;
          const fix = mayWrap ? wrapped(wholeSentence(content), !ts.isJsxText(node)) : undefined;
          const span = { path, start, end: Math.min(end, file.lineAt(start).end) };
          const message = isComment ? 'comment' : wrapper ? 'text' : 'childless';
          report({ ...profile.at(span), message, values: { holder, wrapper: wrapper ?? '' }, fixes: [fix] });
          continue;
        }
        const { name = 'Fragment', tag } = content;
        if (name === 'ProfilePrompt') report({ ...profile.at(tag), message: 'root', values: { holder } });
        else if (standsIn(NODES[name], zone))
          report({ ...profile.at(tag), message: 'indirect', values: { name, holder } });
        else {
          const places = alternatives(holdersOf(name).map((each) => `<${each}>`));
          report({
            ...profile.at(tag),
            message: 'node',
            values: { name, holder, places },
            fixes: [wrapped(profile.span(node))],
          });
        }
      }
    }
  },
});

export const duplicateNode = defineRule({
  id: 'profile/duplicate-node',
  severity: 'error',
  summary: t('A node that may stand only once is repeated.', '只能出现一次的节点重复了。'),
  explanation: t(
    'A prompt has at most one `<FileChangeNotice>` that is not `off`, and a `<ModeReminder>` at most one `<ModeSlot>` of each kind. Nodes under a condition do not count.',
    '一份提示词最多有一个非 `off` 的 `<FileChangeNotice>`；一个 `<ModeReminder>` 中每种 kind 的 `<ModeSlot>` 最多一个。受条件控制的节点不计入。',
  ),
  messages: {
    notice: t(
      'This prompt already has a <FileChangeNotice>, and a second one fails the run. Keep one.',
      '此提示词已有一个 <FileChangeNotice>，再加一个会导致运行失败。请只保留一个。',
    ),
    slot: t(
      'This <ModeReminder> already has a slot of the kind "{kind}". Merge the two.',
      '此 <ModeReminder> 已有 kind 为“{kind}”的 slot。请合并两者。',
    ),
  },
  example: example(
    {
      prompt:
        '<AppendingSet>\n  <FileChangeNotice mode="minimal" />\n  <FileChangeNotice mode="full" />\n</AppendingSet>',
    },
    { prompt: '<AppendingSet>\n  <FileChangeNotice mode="full" />\n</AppendingSet>' },
  ),
  on: soundProfile,
  check({ profile }, report) {
    const seen = new Set<string>();
    /** Whether the nearest `scope` node always renders this element, and an earlier one with the same identity. */
    const repeats = (element: Element, scope: NodeName, identity: string): boolean => {
      const holder = ancestorOf(element, ({ name }) => name === scope);
      if (!holder || holder.guard !== element.guard || isMisplaced(element)) return false;
      if (ancestorOf(element, (each) => each === holder || each.kind !== 'node') !== holder) return false;
      const key = `${holder.tag.path} ${holder.tag.start} ${identity}`;
      return seen.has(key) || !seen.add(key);
    };
    for (const notice of nodesNamed(profile, 'FileChangeNotice')) {
      const mode = stringOf(given(notice.props, 'mode')?.value);
      if ((mode === 'minimal' || mode === 'full') && repeats(notice, 'ProfilePrompt', ''))
        report({ ...profile.at(notice.tag), message: 'notice' });
    }
    for (const slot of nodesNamed(profile, 'ModeSlot')) {
      const kind = stringOf(given(slot.props, 'kind')?.value);
      if (kind !== undefined && repeats(slot, 'ModeReminder', kind))
        report({ ...profile.at(slot.tag), message: 'slot', values: { kind } });
    }
  },
});
