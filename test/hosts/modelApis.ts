/** The least of each model API that its host accepts: a stream that holds one tool call, or one text. */
export type Reply = { readonly tool: string; readonly input: object | string } | { readonly text: string };

/** `id` is new for each reply. The result is the events of the stream. */
export type ModelApi = (reply: Reply, id: string) => object[];

export const messages: ModelApi = (reply, id) => {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const isCall = 'tool' in reply;
  return [
    {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage },
    },
    {
      type: 'content_block_start',
      index: 0,
      content_block: isCall ? { type: 'tool_use', id, name: reply.tool, input: {} } : { type: 'text', text: '' },
    },
    {
      type: 'content_block_delta',
      index: 0,
      delta: isCall
        ? { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) }
        : { type: 'text_delta', text: reply.text },
    },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: isCall ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
};

function responseItem(reply: Reply, id: string) {
  if ('text' in reply)
    return { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: reply.text }] };
  if (typeof reply.input === 'string')
    return { type: 'custom_tool_call', call_id: id, name: reply.tool, input: reply.input };
  return { type: 'function_call', call_id: id, name: reply.tool, arguments: JSON.stringify(reply.input) };
}

export const responses: ModelApi = (reply, id) => [
  { type: 'response.created', response: { id } },
  { type: 'response.output_item.done', item: responseItem(reply, id) },
  { type: 'response.completed', response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
];

export const generateContent: ModelApi = (reply) => {
  const part = 'tool' in reply ? { functionCall: { name: reply.tool, args: reply.input } } : reply;
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
};

export const chatCompletions: ModelApi = (reply, id) => {
  const chunk = (delta: object, reason: string | null) => ({
    id,
    object: 'chat.completion.chunk',
    model: 'scripted',
    choices: [{ index: 0, delta, finish_reason: reason }],
  });
  if ('text' in reply) return [chunk({ role: 'assistant', content: reply.text }, null), chunk({}, 'stop')];
  const call = {
    index: 0,
    id,
    type: 'function',
    function: { name: reply.tool, arguments: JSON.stringify(reply.input) },
  };
  return [chunk({ role: 'assistant', tool_calls: [call] }, null), chunk({}, 'tool_calls')];
};
