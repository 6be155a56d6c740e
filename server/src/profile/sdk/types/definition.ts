import type { Static, TSchema } from '@sinclair/typebox';
import type { AgentProfileCreationMode, ProfilePrepareContext, VariableDefinition } from './context';
import type { LowCodeFormDefinition } from './form';
import type { ProfileHomeDefinition } from './home';
import type { Awaitable, ProfileJsonObject, ProfileTurnPlan } from './messages';
import type { ProfileDslNode } from './nodes';
import type { AgentRuntimeDefinition } from './runtime';
import type { ProfileTools } from './tools';

export interface AgentProfileManifest<Key extends string = string> {
  /** The profile's key. By convention it is the file's name without `.profile.tsx`. */
  key: Key;
  name: string;
  description?: string;
  /** The profile's version, 1 by default. Raising it runs `home.upgrade`. */
  version?: number;
}

/** An amount of the context. A percentage is written as a fraction: 0.8, not 80. */
type Amount = { kind: 'percent' | 'tokens'; value: number };

/** The profile's layer of the runtime policy. The global and the project config lie above it. */
export interface ProfileRuntimeDefaults {
  summarizer?: {
    enabled?: boolean;
    profileKey?: string;
    trigger?: 'afterInvocation';
    interval?: { kind: 'sourceInvocation' | 'dialogueContentTokens'; value: number };
    maxDialogueContentTokens?: number;
  };
  compaction?: {
    enabled?: boolean;
    trigger?: { kind: 'autoReserve' } | Amount;
    reserveTokens?: number;
    keepRecent?: Amount;
    prompt?: string;
    summaryPrefix?: string;
  };
  fileChangeNotice?: { diffMaxChars?: number };
}

type ContextOf<Initial extends TSchema, Payload extends TSchema, Settings> = ProfilePrepareContext<
  Static<Initial>,
  Static<Payload>,
  Settings extends TSchema ? Static<Settings> : ProfileJsonObject
>;

export interface AgentProfileDefinition<
  Initial extends TSchema = TSchema,
  Payload extends TSchema = TSchema,
  Output extends TSchema = TSchema,
  Settings extends TSchema | undefined = TSchema | undefined,
  Tools extends ProfileTools = ProfileTools,
> {
  manifest: AgentProfileManifest;
  /** The input when a session is created: `ctx.initial`. `Type.Object({})` for none. */
  initialSchema: Initial;
  /** The input of one invocation: `ctx.invocation.payload`. */
  payloadSchema?: Payload;
  /** The `data` of `report_result`. */
  outputSchema?: Output;
  /** The tools that the model sees, and the most that it may do. */
  tools: Tools;
  /** The keys of `tools` that the main run may execute. All by default. */
  toolKeys?: readonly NoInfer<keyof Tools & string>[];
  /** Returns `<ProfilePrompt>`. A profile has this or `prepare`. */
  context?(ctx: ContextOf<Initial, Payload, Settings>): Awaitable<ProfileDslNode>;
  /** Returns the prompt as a plain plan. A profile has this or `context`. */
  prepare?(ctx: ContextOf<Initial, Payload, Settings>): Awaitable<ProfileTurnPlan>;
  /** With `creation: "system_only"`, other agents cannot create this one. */
  capabilities?: { creation?: AgentProfileCreationMode };
  /** Limits `ctx.skills` and `SkillCatalog`. It is no file permission. */
  skills?: { include: readonly string[] };
  home?: ProfileHomeDefinition;
  runtime?: AgentRuntimeDefinition<NoInfer<Static<Initial>>>;
  /** The settings form, whose values become `ctx.settings`. */
  settingsForm?: Settings extends TSchema ? LowCodeFormDefinition<Settings> : never;
  runtimeDefaults?: ProfileRuntimeDefaults;
  variableDefinitions?: readonly VariableDefinition[];
  /** Side passes before or after a run. Only the legacy host has them. */
  sidecars?: readonly object[];
  /** @deprecated Hosts read only `runtimeDefaults.summarizer`. */
  summarizer?: object;
  /** @deprecated Hosts read only `runtimeDefaults.compaction`. */
  compaction?: object;
}
