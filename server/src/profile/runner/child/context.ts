/** The `ctx` of a preview: a new session, with the inputs that the user gave. */
import { rowOf } from '../../../core/values';
import { createUserMessage } from '../../sdk/modules/messageUtils';
import type {
  AgentCatalogSnapshot,
  ClientStateSnapshot,
  ProfilePrepareContext,
  ProfileSkill,
  ProfileVariableAccessor,
  RuntimeSessionContext,
  RuntimeSessionFacade,
} from '../../sdk/types/context';
import type { ProfileHomeFacade } from '../../sdk/types/home';
import type { ProfileJsonObject, ProfileJsonValue } from '../../sdk/types/messages';
import type { RenderJob } from '../childMessages';
import { ask } from './channel';
import { projectWorkspace } from './home/dryRun';
import { callPlaceholder } from './placeholders';
import type { Definition } from './validation';

function sessionOf(profileKey: string, job: RenderJob, initial: ProfileJsonValue): RuntimeSessionFacade {
  const name = job.project?.name;
  const context: RuntimeSessionContext = {
    profileKey,
    systemPrompt: '',
    messages: [],
    linkedAgents: [],
    customState: {},
    model: null,
    thinkingLevel: null,
    archived: false,
    agentMode: job.mode,
    ...(name !== undefined && { currentProjectRoot: name, projectPath: `workspace/${name}` }),
  };
  const metadata = { sessionId: 1, profileKey, initial, currentProjectRoot: name, createdAt: Date.now() };
  return {
    ...context,
    workspaceRoot: job.workspace,
    workspaceFsRoot: job.workspace,
    currentProject: name === undefined ? null : { workspace: projectWorkspace(job, name), generation: 1 },
    read: () => Promise.resolve({ snapshot: { metadata, entries: [], leafId: null }, context }),
    agentDialogueContent: () =>
      Promise.resolve({ text: callPlaceholder('agentDialogueContent'), tokens: 0, fingerprint: '', entryIds: [] }),
  };
}

function variablesOf(values: ProfileJsonObject): ProfileVariableAccessor {
  const read: ProfileVariableAccessor['read'] = (path) => Promise.resolve({ path, value: rowOf(values, path) });
  return {
    dryRun: true,
    read,
    get: (path) => Promise.resolve(rowOf(values, path)),
    patch: (namespace, path) => read(`${namespace}.${path}`),
  };
}

/** The `ctx` of a turn, counted from 0. Each turn gets its own copy of the inputs, as a profile may change them. */
export function contextOf(
  definition: Definition,
  original: RenderJob,
  turn: number,
  home?: ProfileHomeFacade,
): ProfilePrepareContext {
  const job = JSON.parse(JSON.stringify(original)) as RenderJob;
  const { payload, message } = job;
  const initial = job.initial as ProfileJsonValue;
  const session = sessionOf(definition.manifest.key, job, initial);
  // These are read on first use, since that parses every skill or every profile, and most profiles need neither.
  let skills: ProfileSkill[] | undefined;
  let catalog: AgentCatalogSnapshot | undefined;
  return {
    initial,
    invocation: {
      caller: { kind: 'user' },
      payload,
      message,
      clientState: job.clientState as ClientStateSnapshot | undefined,
    },
    settings: job.settings as ProfileJsonObject,
    session,
    vars: variablesOf((job.vars[turn] ?? job.vars.at(-1) ?? {}) as ProfileJsonObject),
    get skills() {
      return (skills ??= ask('skills').filter(({ key }) => definition.skills?.include.includes(key) ?? true));
    },
    get catalog() {
      return (catalog ??= { profiles: ask('catalog'), issues: [] });
    },
    workflows: [],
    agentVisibleModels: [],
    runtime: {
      now: new Date().toISOString(),
      promptUserTurnCount: turn,
      currentProject: session.currentProject,
      pendingUserMessage: message === undefined ? undefined : createUserMessage({ text: message }),
      sqlSchemaSummary: () => Promise.resolve(callPlaceholder('sqlSchemaSummary')),
    },
    home,
  };
}
