import * as vscode from 'vscode';
import { t } from '../../../server/src/protocol';
import { cliPath } from '../connection';
import type { Host } from '../host';

/** The API of VS Code 1.101, which our oldest supported version and many forks lack. */
interface McpApi {
  readonly lm?: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: { onDidChangeMcpServerDefinitions: vscode.Event<unknown>; provideMcpServerDefinitions(): unknown[] },
    ): vscode.Disposable;
  };
  readonly McpStdioServerDefinition?: new (
    label: string,
    command: string,
    args: string[],
    env: object,
    version: string,
  ) => unknown;
}

interface Launch {
  readonly command: string;
  readonly args: string[];
  readonly env: Record<string, string>;
}

const json = (value: object): string => JSON.stringify(value, undefined, 2);

const CLIENTS = [
  {
    label: 'Cursor, Trae, Claude',
    detail: 'mcpServers',
    write: (launch: Launch) => json({ mcpServers: { 'agent-contracts': launch } }),
  },
  {
    label: 'VS Code',
    detail: '.vscode/mcp.json',
    write: (launch: Launch) => json({ servers: { 'agent-contracts': { type: 'stdio', ...launch } } }),
  },
  {
    label: 'Codex',
    detail: 'config.toml',
    write: ({ command, args }: Launch) =>
      `[mcp_servers.agent-contracts]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\nenv = { ELECTRON_RUN_AS_NODE = "1" }\n`,
  },
];

function folders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
}

/** The command that starts the MCP server. It uses the editor's own Node, so none has to be installed. */
function launchOf(host: Host, flags: string[] = []): Launch {
  const args = [cliPath(host.context), 'mcp', '--lang', host.language, ...flags, ...folders()];
  return { command: process.execPath, args, env: { ELECTRON_RUN_AS_NODE: '1' } };
}

async function copyConfiguration(host: Host): Promise<void> {
  const client = await vscode.window.showQuickPick(CLIENTS, {
    title: host.say(t('For which client?', '用于哪个客户端？')),
  });
  const roles = [
    { label: host.say(t('Any role', '不限角色')), flags: [] },
    ...['CoS', 'Dev'].map((role) => ({
      label: role,
      description: host.say(t(`The agent can act only as ${role}`, `Agent 只能以 ${role} 的身份操作`)),
      flags: ['--as', role.toLowerCase()],
    })),
  ];
  const role =
    client &&
    (await vscode.window.showQuickPick(roles, { title: host.say(t('Pin a CSF role?', '是否固定 CSF 角色？')) }));
  if (!role) return;
  await vscode.env.clipboard.writeText(client.write(launchOf(host, role.flags)));
  void host.notify(
    'info',
    t(
      'The configuration is on the clipboard. It names this version of the extension, so copy it again after an update.',
      '配置已复制到剪贴板。其中的路径对应当前版本的扩展，升级后请重新复制。',
    ),
  );
}

export function registerMcp(host: Host): void {
  host.command('agentContracts.copyMcpConfiguration', () => copyConfiguration(host));
  const { lm, McpStdioServerDefinition } = vscode as McpApi;
  if (!lm?.registerMcpServerDefinitionProvider || !McpStdioServerDefinition) return;
  const { version } = host.context.extension.packageJSON as { version: string };
  host.context.subscriptions.push(
    lm.registerMcpServerDefinitionProvider('agentContracts', {
      onDidChangeMcpServerDefinitions: vscode.workspace.onDidChangeWorkspaceFolders,
      provideMcpServerDefinitions: () => {
        const { command, args, env } = launchOf(host);
        return folders().length > 0
          ? [new McpStdioServerDefinition('Agent Contracts', command, args, env, version)]
          : [];
      },
    }),
  );
}
