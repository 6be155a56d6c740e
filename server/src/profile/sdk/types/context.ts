import type { TSchema } from '@sinclair/typebox';
import type { ProfileHomeFacade, ProfileProjectWorkspace } from './home';
import type { ProfileJsonObject, ProfileJsonValue, ProfileStoredMessage, ProfileUserMessage } from './messages';

/** The project that a session is bound to. */
export interface ReadyProjectSessionRef {
  readonly workspace: ProfileProjectWorkspace;
  readonly generation: number;
}

export interface RuntimeSessionContext {
  profileKey: string;
  systemPrompt: string;
  messages: ProfileStoredMessage[];
  linkedAgents: { sessionId: number; profileKey: string; detached: boolean }[];
  customState: ProfileJsonObject;
  model: { providerConfigId: string; modelId: string } | null;
  thinkingLevel: string | null;
  archived: boolean;
  agentMode: 'normal' | 'plan' | 'discuss';
  title?: string;
  summary?: string;
  /** The name of the project's folder. */
  currentProjectRoot?: string;
  /** `workspace/NAME`. Only the legacy host has it. */
  projectPath?: string;
}

export interface RuntimeSessionSnapshot {
  metadata: {
    sessionId: number;
    profileKey: string;
    initial: ProfileJsonValue;
    currentProjectRoot?: string;
    createdAt: number;
  };
  entries: { type: string }[];
  leafId: string | null;
}

export interface RuntimeSessionReadResult {
  snapshot: RuntimeSessionSnapshot;
  context: RuntimeSessionContext;
}

export interface RuntimeAgentDialogueContentInput {
  sessionId?: number;
  profileKey?: string;
  initial?: ProfileJsonValue;
}

export interface RuntimeSessionFacade extends RuntimeSessionContext {
  /** The folder that holds `.nbook` and the projects. */
  workspaceRoot: string;
  /** The same folder as `workspaceRoot`. Only the legacy host has it. */
  workspaceFsRoot: string;
  currentProject: ReadyProjectSessionRef | null;
  read(sessionId?: number): Promise<RuntimeSessionReadResult>;
  /** What was said in a session, as one text. */
  agentDialogueContent(
    input?: RuntimeAgentDialogueContentInput,
  ): Promise<{ text: string; tokens: number; fingerprint: string; entryIds: string[] }>;
}

export interface AgentInvokeCaller {
  kind: 'user' | 'agent' | 'system';
  sessionId?: number;
  profileKey?: string;
  toolCallId?: string;
}

/** What the user's browser shows. */
export interface ClientStateSnapshot {
  ide?: ProfileJsonObject;
  studio?: ProfileJsonObject;
  [key: string]: ProfileJsonValue | undefined;
}

export type VariableNamespace = 'client' | 'global' | 'project' | 'session';

export interface VariableDefinition<Schema extends TSchema = TSchema> {
  namespace: VariableNamespace;
  key: string;
  schema: Schema;
  title?: string;
  summary?: string;
  default?: ProfileJsonValue;
  readable?: boolean;
  writableBy?: readonly ('frontend' | 'agent' | 'user')[];
  writeMode?: 'patch' | 'replace';
}

export interface VariableReadResult {
  path: string;
  value?: ProfileJsonValue;
  truncated?: boolean;
  fingerprint?: string;
  issue?: { code: string; path: string; message: string };
}

/** Variables by path, such as `session.mood`. */
export interface ProfileVariableAccessor {
  /** True in a preview, where `patch` changes nothing. */
  readonly dryRun: boolean;
  get(path: string): Promise<ProfileJsonValue | undefined>;
  read(path: string, options?: { maxBytes?: number }): Promise<VariableReadResult>;
  patch(
    namespace: VariableNamespace,
    path: string,
    operations: readonly { op: 'add' | 'replace' | 'test' | 'remove'; path: string; value?: ProfileJsonValue }[],
    source?: string,
    toolCallId?: string,
  ): Promise<VariableReadResult>;
}

export type AgentProfileCreationMode = 'public' | 'system_only';

export interface AgentCatalogItem {
  key: string;
  name: string;
  description?: string;
  source: string;
  loadStatus: string;
  creationMode: AgentProfileCreationMode;
  builtin?: boolean;
  toolKeys?: readonly string[];
  initialSchema?: TSchema;
  payloadSchema?: TSchema;
  outputSchema?: TSchema;
}

export interface AgentCatalogSnapshot {
  profiles: AgentCatalogItem[];
  issues: { code: string; message: string; profileKey?: string }[];
}

export interface ProfileSkill {
  /** The name of its folder. */
  key: string;
  name: string;
  description?: string;
  whenToUse?: string;
  source: 'system' | 'user';
  rootPath: string;
  skillPath: string;
}

/** The argument of `context` and `prepare`. */
export interface ProfilePrepareContext<Initial = ProfileJsonValue, Payload = unknown, Settings = ProfileJsonObject> {
  /** The input with which the session was created. */
  initial: Initial;
  /** The input of this invocation. */
  invocation?: { caller: AgentInvokeCaller; payload?: Payload; message?: string; clientState?: ClientStateSnapshot };
  /** The form's defaults, then the global values, then the project's. */
  settings: Settings;
  session: RuntimeSessionFacade;
  vars: ProfileVariableAccessor;
  /** The profiles in effect. */
  catalog: AgentCatalogSnapshot;
  /** The installed skills, filtered by `skills.include`. */
  skills: ProfileSkill[];
  workflows?: { key: string; title: string; description: string; whenToUse?: string; source: string }[];
  agentVisibleModels?: { modelKey: string; note: string }[];
  runtime?: {
    now: string;
    /** The number of the current turn, from 0. */
    promptUserTurnCount: number;
    currentProject?: ReadyProjectSessionRef | null;
    pendingUserMessage?: ProfileUserMessage;
    sqlSchemaSummary?: () => Promise<string>;
  };
  /** Reads the project's home, then the global one. Only with `home` or a `resource-preset` field. */
  home?: ProfileHomeFacade;
}
