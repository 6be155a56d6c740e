/** All that differs between the agents' hosts. */
import { t, type Text } from '../language';

export const HOST_NAMES = ['claude', 'codex', 'gemini', 'copilot', 'cursor'] as const;
export type HostName = (typeof HOST_NAMES)[number];

export const EVENTS = ['start', 'prompt', 'before', 'after', 'stop'] as const;
export type HookEvent = (typeof EVENTS)[number];

/** How a host names its events, and the JSON that it takes for an answer. */
export interface Dialect {
  readonly events: Readonly<Record<HookEvent, string>>;
  /** The answer that passes text to the model. `event` is the host's name for the current event. */
  tell(text: string, event: string): object;
  deny(reason: string): object;
  block(reason: string): object;
  /** True if the host never shows the model our answer to a `prompt` event. */
  readonly dropsPromptAnswers?: boolean;
}

/** One command line, written for each shell. `native` suits this machine, for a host with only one command field. */
export interface ShellCommand {
  readonly posix: string;
  readonly powershell: string;
  readonly native: string;
}

/** How to set up one host. Its paths are relative to the project. */
export interface Host {
  readonly title: string;
  readonly dialect: Dialect;
  readonly hookFile: string;
  /** The keys that `hookFile` must have besides `hooks`. */
  readonly preamble?: Readonly<Record<string, unknown>>;
  /** Builds the entry that runs `command`, for an event's list in `hookFile`. */
  hookEntry(command: ShellCommand): object;
  /** True if the host stops the agent when a hook's program is missing. Other hosts do so only on exit status 2. */
  readonly blocksOnFailure?: boolean;
  readonly mcpFile: string;
  /** The variable for the project's folder in `mcpFile`, for a host that may start servers in another folder. */
  readonly projectVariable?: string;
  readonly instructionFile: string;
  /** Files and folders whose presence shows that a project uses this host. */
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
    // On Windows, Claude Code prefers Git Bash, but only PowerShell understands a leading `&`.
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
    // The name has a suffix, because any `agent-contracts.json` would be read as our settings.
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

/** Picks the dialect by the input: VS Code runs Copilot's hooks and Cursor runs Claude's, each in its own dialect. */
export function dialectOf(host: HostName, input: Readonly<Record<string, unknown>>): Dialect {
  if ('cursor_version' in input) return CURSOR;
  const eventName = input.hook_event_name ?? input.hookEventName;
  const isVsCode = host === 'copilot' && Object.values(VS_CODE.events).some((name) => name === eventName);
  return isVsCode ? VS_CODE : HOSTS[host].dialect;
}
