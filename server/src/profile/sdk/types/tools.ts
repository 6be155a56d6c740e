import type { TSchema } from '@sinclair/typebox';
import type { ProfileVariableAccessor, ReadyProjectSessionRef } from './context';
import type { ProfileAttachmentContent, ProfileJsonValue, ProfileTextContent } from './messages';

/** Gives the model one tool. */
export interface ToolBinding<Key extends string = string> {
  key: Key;
  definition?: { key: Key };
  description?: string;
  parameters?: TSchema;
  validationSchema?: TSchema;
}

export interface ReportResultOptions {
  /** The schema of `data`, in place of the profile's `outputSchema`. */
  dataSchema?: TSchema;
  /** Works out the schema of `data` for each session from its initial input. */
  dataSchemaFromInitial?: (initial: ProfileJsonValue) => TSchema | undefined;
}

export type ReportResultToolBinding = ToolBinding<'report_result'> & ReportResultOptions;

export interface ProfileToolResult {
  content: (ProfileTextContent | ProfileAttachmentContent)[];
  details?: ProfileJsonValue;
  terminate?: boolean;
}

export interface ProfileToolExecutionContext {
  sessionId: number;
  parentSessionId?: number;
  invocationId?: string;
  profileKey: string;
  workspaceRoot: string;
  currentProject: ReadyProjectSessionRef | null;
  vars?: ProfileVariableAccessor;
}

type Execution = [signal?: AbortSignal, onUpdate?: (partial: ProfileToolResult) => void];

export interface AgentToolDefinitionInput<Key extends string = string> extends ToolBinding<Key> {
  description: string;
  parameters: TSchema;
  name?: string;
  label?: string;
  approvalRequired?: boolean;
  mutatesWorkspace?: boolean;
  executionMode?: 'sequential' | 'parallel';
  prepareArguments?(args: unknown): unknown;
  execute?(toolCallId: string, params: unknown, ...rest: Execution): Promise<ProfileToolResult>;
  executeWithContext?(
    context: ProfileToolExecutionContext,
    toolCallId: string,
    params: unknown,
    userInput?: unknown,
    ...rest: Execution
  ): Promise<ProfileToolResult>;
}

export interface AgentToolDefinition<Key extends string = string> extends AgentToolDefinitionInput<Key> {
  /** A binding of this tool with another description or other parameters. */
  bind(options?: Omit<ToolBinding<Key>, 'key' | 'definition'>): ToolBinding<Key>;
}

export type ProfileToolBinding<Key extends string = string> =
  ToolBinding<Key> | AgentToolDefinition<Key> | ReportResultToolBinding;

/** Each binding under its own key. */
export type ProfileTools = Record<string, ProfileToolBinding>;
