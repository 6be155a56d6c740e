export type ProfileJsonValue = null | boolean | number | string | ProfileJsonValue[] | ProfileJsonObject;
export type ProfileJsonObject = { [key: string]: ProfileJsonValue };

export type Awaitable<Value> = Value | Promise<Value>;

export type ProfileTextContent = { type: 'text'; text: string };
export type ProfileThinkingContent = { type: 'thinking'; thinking: string };
export type ProfileToolCallContent = { type: 'toolCall'; id: string; name: string; arguments: ProfileJsonObject };
export type ProfileAttachmentContent = {
  type: 'attachment';
  attachment: { id: string; mimeType: string; bytes: number };
  name?: string;
};

export type ProfileUserMessage = {
  role: 'user';
  content: (ProfileTextContent | ProfileAttachmentContent)[];
  timestamp: number;
};

export type ProfileAssistantMessage = {
  role: 'assistant';
  content: (ProfileTextContent | ProfileThinkingContent | ProfileToolCallContent)[];
  timestamp: number;
  /** The provider's own account of the answer, such as `model`, `usage` and `stopReason`. */
  [detail: string]: unknown;
};

export type ProfileToolResultMessage = {
  role: 'toolResult';
  toolCallId: string;
  toolName: string;
  content: (ProfileTextContent | ProfileAttachmentContent)[];
  details?: ProfileJsonValue;
  isError: boolean;
  timestamp: number;
};

/** A message as a session stores it. */
export type ProfileStoredMessage = ProfileUserMessage | ProfileAssistantMessage | ProfileToolResultMessage;

/** What `prepare` returns. The model gets the system prompt, then the lists in this order, then the user's input. */
export interface ProfileTurnPlan {
  systemPrompt?: string;
  /** Written once, into an empty session. */
  historyInitMessages?: ProfileStoredMessage[];
  /** For this turn only. */
  modelContextMessages?: ProfileStoredMessage[];
  /** Stored with this turn, before `appendingMessages`. */
  modelContextAppendingMessages?: ProfileStoredMessage[];
  /** Stored with this turn. */
  appendingMessages?: ProfileStoredMessage[];
  /** Where in `appendingMessages` the host puts its notice of changed files. */
  turnContexts?: { kind: 'file-change-notice'; mode: 'minimal' | 'full'; appendingIndex: number }[];
  promptSourceLabels?: Record<string, (readonly string[] | null)[]>;
  stateWrites?: { type: 'custom'; key: string; value: ProfileJsonValue }[];
}
