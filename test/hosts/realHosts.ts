/** The real hosts, and how each runs offline against a scripted model. */
import { chatCompletions, generateContent, messages, responses, type ModelApi, type Reply } from './modelApis';

export interface RealHost {
  /** An npm package at its pinned version. */
  readonly spec: string;
  /** Below its `node_modules`. */
  readonly program: string;
  readonly api: ModelApi;
  args(prompt: string): string[];
  env(modelUrl: string): Record<string, string>;
  /** What a user has in their home after logging in and trusting the project. */
  home(modelUrl: string, project: string): Record<string, string>;
  shell(command: string): Reply;
  write(path: string, content: string): Reply;
}

const PLATFORM = `${process.platform}-${process.arch}`;

export const REAL_HOSTS: Record<string, RealHost> = {
  claude: {
    spec: '@anthropic-ai/claude-code@2.1.328',
    program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
    api: messages,
    args: (prompt) => ['-p', prompt, '--allowedTools', 'Bash', 'Write'],
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'none',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    }),
    home: () => ({}),
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    write: (path, content) => ({ tool: 'Write', input: { file_path: path, content } }),
  },
  codex: {
    spec: '@openai/codex@0.177.3',
    program: '.bin/codex',
    api: responses,
    args: (prompt) => ['exec', '--dangerously-bypass-hook-trust', '--sandbox', 'workspace-write', prompt],
    env: () => ({}),
    home: (url, project) => ({
      '.codex/config.toml': [
        'model = "gpt-5.5"',
        'model_provider = "scripted"',
        '[model_providers.scripted]',
        'name = "scripted"',
        `base_url = "${url}/v1"`,
        `[projects.${JSON.stringify(project)}]`,
        'trust_level = "trusted"',
      ].join('\n'),
    }),
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd, login: false } }),
    write: (path, content) => ({
      tool: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch\n`,
    }),
  },
  gemini: {
    spec: '@google/gemini-cli@0.72.0',
    program: '.bin/gemini',
    api: generateContent,
    args: (prompt) => ['--yolo', '--model', 'gemini-2.5-pro', '-p', prompt],
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'none', GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
    home: () => ({
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      }),
    }),
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    write: (path, content) => ({ tool: 'write_file', input: { file_path: path, content } }),
  },
  copilot: {
    spec: '@github/copilot@1.0.102',
    program: `@github/copilot-${PLATFORM}/copilot`,
    api: chatCompletions,
    args: (prompt) => ['-p', prompt, '--allow-all'],
    env: (url) => ({
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: 'scripted',
      COPILOT_ALLOW_ALL: 'true',
    }),
    home: () => ({}),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
    write: (path, content) => ({ tool: 'create', input: { path, file_text: content } }),
  },
};
