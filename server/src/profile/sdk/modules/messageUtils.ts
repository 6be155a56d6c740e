import type { ProfileUserMessage } from '../types/messages';

export function createUserMessage({ text }: { text: string }): ProfileUserMessage {
  return { role: 'user', content: [{ type: 'text', text }], timestamp: Date.now() };
}
