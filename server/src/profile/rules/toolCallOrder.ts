import { t } from '../../core/language';
import { defineRule } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import type { Profile } from '../model/profile';
import { ancestorOf, flatContentOf, isMisplaced, nodesNamed, type Content, type Element } from '../model/prompt';
import { isRelative } from '../model/syntax/modules';
import { accessOn } from '../model/syntax/nodes';
import { sourceOf } from '../model/syntax/source';
import { given, stringOf } from '../model/values';
import { soundProfile } from './checkers';
import { example, type Sample } from './examples';

/** The first text after each tool call, unless the two have different conditions and may never render together. */
function textsAfterCalls(message: Element): Content[] {
  const texts: Content[] = [];
  const guards = new Set<Content['guard']>();
  for (const content of flatContentOf(message)) {
    if (content.kind === 'node' && content.name === 'ToolCall') guards.add(content.guard);
    else if ((content.kind === 'text' || content.kind === 'node') && guards.size > 0 && !isMisplaced(content)) {
      if (content.guard !== message.guard && !guards.has(message.guard) && !guards.has(content.guard)) continue;
      texts.push(content);
      guards.clear();
    }
  }
  return texts;
}

/** Whether a call may have no `<ToolCall>` tag: a file is not followed, or `ToolCall` is used as a function. */
function mayCallUnseen(profile: Profile): boolean {
  const isCalledDirectly = profile.sources
    .flatMap(({ uses }) => uses)
    .some((use) => {
      const node = accessOn(use) ?? use;
      const value = profile.resolve(node);
      const isTag = ts.isJsxOpeningLikeElement(node.parent) || ts.isJsxClosingElement(node.parent);
      return value.kind === 'sdk' && value.name === 'ToolCall' && !isTag;
    });
  return (
    isCalledDirectly ||
    profile.everyImport.some(({ specifier }) => isRelative(specifier.text) && !profile.helpers.isFollowed(specifier))
  );
}

function treeOf(element: Element): Element {
  return ancestorOf(element, ({ parent }) => !parent) ?? element;
}

const exchange = (id: string): Sample => ({
  prompt: `<HistorySet>\n  <AIMessage><ToolCall id="c1" name="read" /></AIMessage>\n  <ToolResult toolCallId="${id}" toolName="read">Chapter one.</ToolResult>\n</HistorySet>`,
});

export const toolCallOrder = defineRule({
  id: 'profile/tool-call-order',
  severity: 'error',
  summary: t('A tool call or its result is out of order.', '工具调用或其结果的顺序不对。'),
  explanation: t(
    'In an `<AIMessage>`, text comes before the calls. A `<ToolResult>` answers an earlier `<ToolCall>` with the same id. A call is not said to be missing when an id is computed, or the profile imports a file of yours that cannot be followed.',
    '`<AIMessage>` 中文本必须位于调用之前。`<ToolResult>` 必须回应前面 id 相同的 `<ToolCall>`。存在动态计算的 id，或 Profile 导入了无法跟踪的文件时，不报告调用缺失。',
  ),
  messages: {
    text: t(
      'Text cannot follow a <ToolCall> in an <AIMessage>. Move it before the calls.',
      '在 <AIMessage> 中，文本不能位于 <ToolCall> 之后。请移到调用之前。',
    ),
    early: t(
      'This result comes before its <ToolCall id="{id}">. Move it after that call.',
      '此结果出现在对应的 <ToolCall id="{id}"> 之前。请移到该调用之后。',
    ),
    unpaired: t(
      'No <ToolCall> has the id "{id}", so this result answers nothing. Add the call, or correct the id.',
      '没有 id 为“{id}”的 <ToolCall>，此结果无从对应。请添加该调用或更正 id。',
    ),
  },
  example: example(exchange('c2'), exchange('c1')),
  on: soundProfile,
  check({ profile }, report) {
    for (const content of nodesNamed(profile, 'AIMessage').flatMap(textsAfterCalls)) {
      const { path, start, end } = content.kind === 'text' ? content.span : content.tag;
      report({
        ...profile.at({ path, start, end: Math.min(end, sourceOf(content.node).file.lineAt(start).end) }),
        message: 'text',
      });
    }
    const results = nodesNamed(profile, 'ToolResult');
    if (results.length === 0) return;
    const callsById = new Map<string | undefined, Element[]>();
    for (const call of nodesNamed(profile, 'ToolCall')) {
      const id = stringOf(given(call.props, 'id')?.value);
      if (!callsById.has(id)) callsById.set(id, []);
      callsById.get(id)?.push(call);
    }
    const hasUnknownCalls = callsById.has(undefined) || mayCallUnseen(profile);
    for (const result of results) {
      const property = given(result.props, 'toolCallId');
      const id = stringOf(property?.value);
      if (!property || id === undefined) continue;
      const [call, another] = callsById.get(id) ?? [];
      if (!call && !hasUnknownCalls) report({ ...profile.at(property.node), message: 'unpaired', values: { id } });
      const isEarly = call && !another && call.tag.start > result.tag.start && treeOf(call) === treeOf(result);
      if (isEarly && !callsById.has(undefined))
        report({ ...profile.at(property.node), message: 'early', values: { id } });
    }
  },
});
