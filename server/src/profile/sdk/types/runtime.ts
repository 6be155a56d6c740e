import type { TSchema } from '@sinclair/typebox';
import type { HookStage } from '../../upstream/definition';
import type { AgentInvokeCaller, RuntimeSessionFacade } from './context';
import type {
  Awaitable,
  ProfileAssistantMessage,
  ProfileJsonObject,
  ProfileJsonValue,
  ProfileStoredMessage,
  ProfileToolResultMessage,
  ProfileUserMessage,
} from './messages';

export type AgentRuntimeHookStage = HookStage;

interface RunFacts<Initial> {
  sessionId: number;
  invocationId: string;
  profileKey: string;
  initial: Initial;
  session: RuntimeSessionFacade;
  /** How the run ended. It is given only at the stage `settleRun`. */
  runResult?: {
    status: 'completed' | 'waiting';
    finalAssistant?: ProfileAssistantMessage;
    finalMessage?: string;
    reportResult?: { result: string; success?: boolean; data?: unknown };
    waiting?: { toolCallId: string; toolName: string };
  };
}

interface RunChanges {
  runtimeState?: ProfileJsonValue;
  /** Sent to the model, and not stored. */
  runtimeMessages?: ProfileStoredMessage[];
  /** Entries for the host to write into sessions. */
  writePlans?: { target: { sessionId: number }; cause: string; durability?: string; ops: readonly object[] }[];
}

export interface AgentRuntimeHookContext<Initial = ProfileJsonValue> extends RunFacts<Initial> {
  stage: AgentRuntimeHookStage;
  invocation: { caller: AgentInvokeCaller; payload?: ProfileJsonValue; message?: string };
  payload?: ProfileJsonValue;
  runtimeState: ProfileJsonValue | undefined;
  turnIndex?: number;
  pendingUserMessage?: ProfileUserMessage;
  modelMessages?: ProfileStoredMessage[];
  turn?: {
    assistant: ProfileAssistantMessage;
    toolResults: ProfileToolResultMessage[];
    waiting?: { toolCallId: string; toolName: string };
    messageStatus?: string;
  };
}

export interface AgentRuntimeHookResult extends RunChanges {
  transcript?: 'persist' | 'runtime_only';
  builtinBehavior?: Record<string, boolean>;
  turnSnapshotPatch?: { requestOptions?: ProfileJsonObject; toolKeys?: string[] };
}

export interface AgentRuntimeHook<Initial = ProfileJsonValue> {
  /** The hook's name, which must be unique within its stage. */
  name: string;
  stage: AgentRuntimeHookStage;
  builtin?: true;
  run(ctx: AgentRuntimeHookContext<Initial>): Awaitable<AgentRuntimeHookResult>;
}

/** Several hooks as one item. */
export interface AgentRuntimeBuiltin<Initial = ProfileJsonValue> {
  kind: 'builtin';
  name: string;
  hooks: readonly AgentRuntimeHook<Initial>[];
}

export type AgentRuntimeItem<Initial = ProfileJsonValue> = AgentRuntimeHook<Initial> | AgentRuntimeBuiltin<Initial>;

export interface AgentRuntimeDefinition<Initial = ProfileJsonValue> {
  hooks: readonly AgentRuntimeItem<Initial>[];
}

export interface NormalizedAgentRuntimeDefinition<Initial = ProfileJsonValue> {
  hooks: readonly AgentRuntimeHook<Initial>[];
}

export interface SidecarContext<Initial = ProfileJsonValue> extends RunFacts<Initial> {
  name: string;
  stage: 'prepareRun' | 'settleRun';
  caller: AgentInvokeCaller;
}

/** A side pass before or after a run. Only the legacy host has them. */
export interface SidecarProfilePass<Initial = ProfileJsonValue, Data = ProfileJsonValue> {
  name: string;
  stage: SidecarContext['stage'];
  enterPrompt: string | ((ctx: SidecarContext<Initial>) => string);
  toolKeys?: readonly string[];
  sidecarDataSchema?: TSchema;
  outputFallback?: 'final_message_as_result' | 'parse_final_message_json';
  merge(
    ctx: SidecarContext<Initial>,
    result: { result: string; sidecarData: Data },
  ): Awaitable<RunChanges & { persistedMessages?: ProfileStoredMessage[] }>;
}
