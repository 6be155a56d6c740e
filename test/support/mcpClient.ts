import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import { CLI } from './workspace';

/** The official SDK's client, on `agent-contracts mcp` in a folder. */
export function mcpClient(cwd: string, ...flags: string[]) {
  return mcpClientWith({}, cwd, ...flags);
}

export async function mcpClientWith(capabilities: object, cwd: string, ...flags: string[]) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...flags], cwd }));
  onTestFinished(() => client.close());
  return {
    client,
    tools: async () => (await client.listTools()).tools,
    /** The structured result, with `isError` beside it. */
    call: async (name: string, input: Record<string, unknown> = {}) => {
      const { structuredContent, isError } = await client.callTool({ name, arguments: input });
      return JSON.parse(JSON.stringify({ ...(structuredContent as object), isError }));
    },
  };
}
