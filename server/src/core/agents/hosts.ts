/** All that differs between the agents' hosts. */
import { t, type Text } from '../language';

export const HOST_NAMES = ['claude', 'codex', 'gemini', 'copilot', 'cursor'] as const;
export type HostName = (typeof HOST_NAMES)[number];

export const EVENTS = ['start', 'prompt', 'before', 'after', 'stop'] as const;
export type HookEvent = (typeof EVENTS)[number];

/** How a host names its events, and the JSON that it takes for an answer. */
export interface Dialect {
  readonly events: Readonly<Record<HookEvent, string>>;
  /** Text for the model. `event` is the host's name for it. */
  tell(text: string, event: string): object;
  deny(reason: string): object;
  block(reason: string): object;
  /** It shows the model nothing of the answer to a prompt. */
  readonly dropsPromptAnswers?: boolean;
}

/** One command line, for each kind of shell. `native` is for a host that has one field, on this machine. */
export interface ShellCommand {
  readonly posix: string;
  readonly powershell: string;
  readonly native: string;
}

/** Paths are relative to the project. */
export interface Host {
  readonly title: string;
  readonly dialect: Dialect;
  readonly hookFile: string;
  /** What that file must hold beside `hooks`. */
  readonly preamble?: Readonly<Record<string, unknown>>;
  /** An item of an event's list in that file. */
  hookEntry(command: ShellCommand): object;
  /** It blocks the work when a hook's program is missing. The others block only on the exit status 2. */
  readonly blocksOnFailure?: boolean;
  readonly mcpFile: string;
  /** Stands for the project in the MCP file of a host that may start servers in another folder. */
  readonly projectVariable?: string;
  readonly instructionFile: string;
  /** A project that has one of these uses the host. */
  readonly signs: readonly string[];
  /** What the user must do before the hooks run. */
  readonly nextStep: Text;
}

/** The host ends a hook after this long. A hook gives up sooner by itself. */
const TIMEOUT_SECONDS = 15;

const CLAUDE: Dialect = {
  events: {
    start: 'SessionStart',
    prompt: 'UserPromptSubmit',
    before: 'PreToolUse',
    after: 'PostToolUse',
    stop: 'Stop',
  },
  tell: (additionalContext, hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext } }),
  deny: (permissionDecisionReason) => ({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason },
  }),
  block: (reason) => ({ decision: 'block', reason }),
};

const GEMINI: Dialect = {
  ...CLAUDE,
  events: {
    start: 'SessionStart',
    prompt: 'BeforeAgent',
    before: 'BeforeTool',
    after: 'AfterTool',
    stop: 'AfterAgent',
  },
  deny: (reason) => ({ decision: 'deny', reason }),
};

const COPILOT: Dialect = {
  events: {
    start: 'sessionStart',
    prompt: 'userPromptSubmitted',
    before: 'preToolUse',
    after: 'postToolUse',
    stop: 'agentStop',
  },
  tell: (additionalContext) => ({ additionalContext }),
  deny: (permissionDecisionReason) => ({ permissionDecision: 'deny', permissionDecisionReason }),
  block: CLAUDE.block,
};

const VS_CODE: Dialect = {
  ...CLAUDE,
  block: (reason) => ({
    ...CLAUDE.block(reason),
    hookSpecificOutput: { hookEventName: 'Stop', ...CLAUDE.block(reason) },
  }),
};

const CURSOR: Dialect = {
  events: {
    start: 'sessionStart',
    prompt: 'beforeSubmitPrompt',
    before: 'preToolUse',
    after: 'postToolUse',
    stop: 'stop',
  },
  tell: (text) => ({ additional_context: text }),
  deny: (reason) => ({ permission: 'deny', user_message: reason, agent_message: reason }),
  block: (reason) => ({ followup_message: reason }),
  dropsPromptAnswers: true,
};

function group(hook: object): object {
  return { hooks: [{ type: 'command', ...hook }] };
}

export const HOSTS: Readonly<Record<HostName, Host>> = {
  claude: {
    title: 'Claude Code',
    dialect: CLAUDE,
    hookFile: '.claude/settings.json',
    // On Windows it takes Git Bash if there is one, and only PowerShell reads a leading `&`.
    hookEntry: ({ native }) =>
      group({ command: native, ...(native.startsWith('&') && { shell: 'powershell' }), timeout: TIMEOUT_SECONDS }),
    mcpFile: '.mcp.json',
    instructionFile: 'CLAUDE.md',
    signs: ['.claude', 'CLAUDE.md'],
    nextStep: t(
      'start a new conversation, and approve the MCP server when it asks.',
      '请开始新对话，并在询问时批准 MCP 服务。',
    ),
  },
  codex: {
    title: 'Codex',
    dialect: CLAUDE,
    hookFile: '.codex/hooks.json',
    hookEntry: ({ native }) => group({ command: native, timeout: TIMEOUT_SECONDS }),
    mcpFile: '.codex/config.toml',
    instructionFile: 'AGENTS.md',
    signs: ['.codex', 'AGENTS.md'],
    nextStep: t(
      'trust the project, then trust the five hooks under /hooks. Until then it runs none of them.',
      '请先信任此项目，再在 /hooks 中信任这五个 hook；在此之前它们不会运行。',
    ),
  },
  gemini: {
    title: 'Gemini CLI',
    dialect: GEMINI,
    hookFile: '.gemini/settings.json',
    hookEntry: ({ native }) => group({ name: 'agent-contracts', command: native, timeout: TIMEOUT_SECONDS * 1000 }),
    blocksOnFailure: true,
    mcpFile: '.gemini/settings.json',
    instructionFile: 'GEMINI.md',
    signs: ['.gemini', 'GEMINI.md'],
    nextStep: t('trust the folder, and start a new conversation.', '请信任此文件夹，并开始新对话。'),
  },
  copilot: {
    title: 'GitHub Copilot',
    dialect: COPILOT,
    // Any `agent-contracts.json` would be read as our settings.
    hookFile: '.github/hooks/agent-contracts-hooks.json',
    preamble: { version: 1 },
    hookEntry: ({ posix, powershell }) => ({ type: 'command', bash: posix, powershell, timeoutSec: TIMEOUT_SECONDS }),
    blocksOnFailure: true,
    mcpFile: '.github/mcp.json',
    instructionFile: 'AGENTS.md',
    signs: ['.github/hooks', '.github/copilot-instructions.md'],
    nextStep: t('trust the folder, and start a new conversation.', '请信任此文件夹，并开始新对话。'),
  },
  cursor: {
    title: 'Cursor',
    dialect: CURSOR,
    hookFile: '.cursor/hooks.json',
    preamble: { version: 1 },
    hookEntry: ({ native }) => ({ command: native, timeout: TIMEOUT_SECONDS }),
    mcpFile: '.cursor/mcp.json',
    projectVariable: '${workspaceFolder}',
    instructionFile: 'AGENTS.md',
    signs: ['.cursor', '.cursorrules'],
    nextStep: t(
      'trust the workspace, and turn the MCP server on in its settings.',
      '请信任此工作区，并在设置中启用 MCP 服务。',
    ),
  },
};

/** VS Code's agent runs Copilot's hooks and Cursor runs Claude's, each in its own dialect. The input shows who asks. */
export function dialectOf(host: HostName, input: Readonly<Record<string, unknown>>): Dialect {
  if ('cursor_version' in input) return CURSOR;
  const eventName = input.hook_event_name ?? input.hookEventName;
  const isVsCode = host === 'copilot' && Object.values(VS_CODE.events).some((name) => name === eventName);
  return isVsCode ? VS_CODE : HOSTS[host].dialect;
}
