import { isRecord } from '../../../core/values';
import { BUILTIN_HOOKS, SESSION_HOOKS } from '../../upstream/definition';
import type { ProfileJsonValue } from '../types/messages';
import type {
  AgentRuntimeBuiltin,
  AgentRuntimeDefinition,
  AgentRuntimeHook,
  NormalizedAgentRuntimeDefinition,
} from '../types/runtime';

export type * from '../types/runtime';

/** Lists a profile's hooks, with groups flattened. */
export function defineAgentRuntime<Initial = ProfileJsonValue>({
  hooks,
}: AgentRuntimeDefinition<Initial>): NormalizedAgentRuntimeDefinition<Initial> {
  return {
    hooks: hooks.flatMap(
      (item) => (isRecord(item) && 'hooks' in item ? item.hooks : item) as AgentRuntimeHook<Initial>,
    ),
  };
}

/** Makes one of the host's own hooks. It does nothing, because no hook runs here. */
function builtinHook(name: keyof typeof BUILTIN_HOOKS): <Initial = ProfileJsonValue>() => AgentRuntimeHook<Initial> {
  return () => ({ name: `builtin.${name}`, stage: BUILTIN_HOOKS[name], builtin: true, run: () => ({}) });
}

function sessionRuntime<Initial = ProfileJsonValue>(): AgentRuntimeBuiltin<Initial> {
  return { kind: 'builtin', name: 'sessionRuntime', hooks: SESSION_HOOKS.map((name) => builtinHook(name)()) };
}

/** The host's own hooks. */
export const agentRuntimeBuiltins = {
  /** Sends the profile's prompt. */
  profilePrompt: builtinHook('profilePrompt'),
  /** Sends the session's history. */
  sessionContext: builtinHook('sessionContext'),
  /** Reminds a called agent to report its result. */
  reportResult: builtinHook('reportResult'),
  /** Stores each turn in the session. */
  transcriptPersistence: builtinHook('transcriptPersistence'),
  /** Keeps each turn for this run only. */
  runtimeOnlyTranscript: builtinHook('runtimeOnlyTranscript'),
  /** The group `profilePrompt`, `sessionContext`, `transcriptPersistence` and `reportResult`. */
  sessionRuntime,
  /** What a profile without `runtime` gets. */
  defaultSessionRuntime: <Initial = ProfileJsonValue>(): NormalizedAgentRuntimeDefinition<Initial> =>
    defineAgentRuntime({ hooks: [sessionRuntime<Initial>()] }),
};
