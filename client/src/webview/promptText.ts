import type { ProfileMessage, ProfilePreview } from '../../../server/src/protocol';

/** A message's text, then each of its tool calls. */
export function messageText({ text, toolCalls = [] }: ProfileMessage): string {
  const calls = toolCalls.map(({ id, name, args }) => `→ ${name}(${JSON.stringify(args)}) #${id}`);
  return [text, ...calls].filter((line) => line !== '').join('\n');
}

/** The prompt as plain text. It has no counts or line numbers, so two prompts differ only where their text does. */
export function promptText({ systemPrompt, messages, userInput }: ProfilePreview): string {
  const system = systemPrompt === '' ? [] : [`── system ──\n${systemPrompt}\n`];
  const rest = messages.map((message) => {
    const facts = [message.section, message.role, message.toolName, message.isError ? 'error' : undefined];
    return `── ${facts.filter(Boolean).join(' · ')} ──\n${messageText(message)}\n`;
  });
  const input = userInput ? [`── input · user ──\n${userInput}\n`] : [];
  return [...system, ...rest, ...input].join('\n');
}
