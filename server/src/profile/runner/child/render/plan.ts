/** Turns the plan that `prepare` returned into the same `Prompt` that a JSX tree gives. */
import { listOf } from '../../../../core/language';
import { isOneOf, isRecord } from '../../../../core/values';
import { isNode } from '../../../sdk/element';
import { describe } from '../../../sdk/host';
import { PLAN_KEYS } from '../../../upstream/definition';
import type { Prompt } from '../../childMessages';
import { placeholder } from '../placeholders';
import { fail } from './faults';
import { LISTS, messageIn, type List, type MessageContent } from './visit';

type Fields = Readonly<Record<string, unknown>>;

const KEY_OF_LIST: Readonly<Record<List, (typeof PLAN_KEYS)[number]>> = {
  history: 'historyInitMessages',
  modelContext: 'modelContextMessages',
  hoisted: 'modelContextAppendingMessages',
  appending: 'appendingMessages',
};

function recordsAt(plan: Fields, key: string): Fields[] {
  const list = plan[key] ?? [];
  if (Array.isArray(list) && list.every(isRecord)) return list;
  return fail(`${key} of the plan must be an array of objects.`, `计划中的 ${key} 必须是对象数组。`);
}

function contentOf({ role, content, toolCallId, toolName, isError }: Fields): MessageContent {
  const blocks = (type: string): Fields[] =>
    (Array.isArray(content) ? content.filter(isRecord) : []).filter((block) => block.type === type);
  const text =
    typeof content === 'string'
      ? content
      : blocks('text')
          .map((block) => block.text)
          .join('\n');
  switch (role) {
    case 'user':
      return { role, text };
    case 'assistant':
      return {
        role,
        text,
        toolCalls: blocks('toolCall').map((call) => ({
          id: String(call.id),
          name: String(call.name),
          args: call.arguments ?? {},
        })),
      };
    case 'toolResult':
      return { role, text, toolCallId: String(toolCallId), toolName: String(toolName), isError: Boolean(isError) };
    default:
      return fail(
        `A message of the plan has the role ${describe(role)}, but must have "user", "assistant" or "toolResult".`,
        `计划中某条消息的 role 是 ${describe(role)}，但应为 "user"、"assistant" 或 "toolResult"。`,
      );
  }
}

function checkPlan(plan: unknown): asserts plan is Fields & { systemPrompt?: string } {
  if (!isRecord(plan) || isNode(plan)) {
    fail(
      'prepare must return a plan object. To return JSX, name it context.',
      'prepare 必须返回计划对象；如需返回 JSX，请改用 context。',
    );
  }
  const unknown = Object.keys(plan).find((key) => !isOneOf(PLAN_KEYS, key));
  const { en, zh } = listOf(PLAN_KEYS);
  if (unknown !== undefined)
    fail(`A plan cannot have ${unknown}. Its keys are ${en}.`, `计划中不能有 ${unknown}。允许的键为 ${zh}。`);
  if (typeof (plan.systemPrompt ?? '') !== 'string')
    fail('systemPrompt of the plan must be a string.', '计划中的 systemPrompt 必须是字符串。');
}

export function promptOfPlan(plan: unknown, isFirst: boolean): Prompt {
  checkPlan(plan);
  const messages = LISTS.flatMap((list) => {
    const contents = recordsAt(plan, KEY_OF_LIST[list]).map(contentOf);
    for (const { kind, appendingIndex } of list === 'appending' ? recordsAt(plan, 'turnContexts') : []) {
      if (kind === 'file-change-notice')
        contents.splice(Number(appendingIndex), 0, { role: 'user', text: placeholder('FileChangeNotice', {}) });
    }
    return list === 'history' && !isFirst ? [] : contents.map((content) => messageIn(list, content, {}));
  });
  return {
    systemParts: plan.systemPrompt ? [{ text: plan.systemPrompt, site: {} }] : [],
    messages,
    nodes: [],
    notes: [],
  };
}
