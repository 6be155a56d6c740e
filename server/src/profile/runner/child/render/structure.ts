/** Sections, messages and the nodes that only group others. */
import { placeholder, placeholderCheckpoint } from '../placeholders';
import { fail } from './faults';
import type { Renderer } from './visit';

const group: Renderer = ({ props, render }) => render(props.children);

/** Renders the history. After the first turn the host still renders it, but throws it away. */
const HistorySet: Renderer = async ({ props, render, turn }) => {
  const firstNode = turn.nodes.length;
  const firstNote = turn.notes.length;
  const forget = placeholderCheckpoint();
  await render(props.children, { into: 'history' });
  if (turn.isFirst) return undefined;
  forget();
  turn.lists.history.length = 0;
  turn.notes.length = firstNote;
  for (const node of turn.nodes.slice(firstNode))
    Object.assign(node, { text: '', skipped: node.skipped ?? 'unchanged' });
  return 'unchanged';
};

export const STRUCTURE = {
  ProfilePrompt: group,
  Fragment: group,
  If: (visit) => (visit.props.condition ? group(visit) : 'condition'),
  async System({ gather, site, turn }) {
    const { text, label } = await gather({ into: 'system' });
    if (text) turn.systemParts.push({ text, label, site });
  },
  HistorySet,
  ModelContext: ({ props, render }) => render(props.children, { into: 'modelContext' }),
  AppendingSet: ({ props, render }) => render(props.children, { into: 'appending' }),
  async Message({ gather, addMessage }) {
    const { text, label } = await gather();
    if (text) addMessage({ role: 'user', text, label });
  },
  async AIMessage({ gather, addMessage, turn }) {
    const { text, calls, label } = await gather();
    for (const { id } of calls) turn.openCalls.add(id);
    if (text || calls.length > 0) addMessage({ role: 'assistant', text, label, toolCalls: calls });
  },
  ToolCall({ props, nesting }) {
    nesting.content.calls.push({ id: String(props.id), name: String(props.name), args: props.args ?? {} });
  },
  async ToolResult({ props, gather, addMessage, turn }) {
    const toolCallId = String(props.toolCallId);
    if (!turn.openCalls.delete(toolCallId)) {
      fail(
        `<ToolResult> answers "${toolCallId}", but no earlier <ToolCall> with that id is waiting for a result.`,
        `<ToolResult> 回应的是 "${toolCallId}"，但前面没有尚未得到结果的同 id <ToolCall>。`,
      );
    }
    const { text, label } = await gather();
    addMessage({
      role: 'toolResult',
      text,
      label,
      toolCallId,
      toolName: String(props.toolName),
      isError: Boolean(props.isError),
    });
  },
  async SystemReminder({ gather, addText }) {
    const { text } = await gather();
    if (text) addText(`<system-reminder>\n${text}\n</system-reminder>`);
  },
  FileChangeNotice({ kind, props, site, turn, addMessage }) {
    if (props.mode === 'off') return 'condition';
    if (turn.hasFileNotice)
      fail('A prompt may have only one <FileChangeNotice>.', '一个提示词中只能有一个 <FileChangeNotice>。');
    turn.hasFileNotice = true;
    return addMessage({ role: 'user', text: placeholder(kind, site) });
  },
} satisfies Record<string, Renderer>;
