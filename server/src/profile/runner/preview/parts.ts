import type { ProfileMessage, ProfilePreview } from '../api';

export interface PromptPart {
  /** A title such as `history · user`. It has no line or count, which one edit would change throughout a diff. */
  readonly title: string;
  readonly text: string;
}

export function callLines({ toolCalls = [] }: ProfileMessage): string[] {
  return toolCalls.map(({ id, name, args }) => `→ ${name}(${JSON.stringify(args)}) (${id})`);
}

/** The system prompt and each message with its tool calls, in the order sent. */
export function partsOf({ systemPrompt, messages }: ProfilePreview): PromptPart[] {
  return [
    { title: 'system', text: systemPrompt },
    ...messages.map((message) => {
      const { section, role, toolName, toolCallId, isError, text } = message;
      const answers = toolName !== undefined && `${toolName} (${toolCallId})`;
      return {
        title: [section, role, answers, isError && 'error'].filter(Boolean).join(' · '),
        text: [text, ...callLines(message)].filter(Boolean).join('\n'),
      };
    }),
  ];
}
