import { Console } from 'node:console';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { diskWriter, FileStore, observeWriter, type Environment } from '../service';
import { canonical, fill, listOf, localize, Refusal, relative, t, VERSION, WrongCall } from '../service/basics';
import type { Tool } from './checkTools';
import { clientRoots } from './clientRoots';
import { instructionsFor } from './instructions';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  Server,
  StdioServerTransport,
} from './mcpSdk';
import { notesOn } from './notes';
import { outsideServedFolders, ServedFolders } from './servedFolders';
import { describeTool, errorFor, inputFor, loadTools, parametersOf, rolesOf, type ToolOptions } from './tools';

interface McpOptions extends ToolOptions {
  readonly cwd: string;
  readonly folders: readonly string[];
}

function resultOf(value: object, isError: boolean): CallToolResult {
  const text = JSON.stringify(value);
  return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text) as Record<string, unknown>, isError };
}

async function call(
  tool: Tool,
  { cwd: writtenCwd, ...given }: Record<string, unknown>,
  served: ServedFolders,
  options: ToolOptions & Pick<Environment, 'signal' | 'progress'>,
): Promise<object> {
  const cwd = served.workingDirectory(writtenCwd ?? undefined);
  const input = inputFor(tool, given, options);
  for (const [key, { isPath }] of parametersOf(tool)) {
    for (const path of isPath ? [input[key]].flat() : [])
      if (typeof path === 'string') served.require(canonical(path, cwd), path);
  }
  const disk = served.disk();
  try {
    const result = await tool.run(input, {
      ...options,
      cwd,
      files: new FileStore({ folders: [cwd], disk }),
      writer: observeWriter(diskWriter, { before: (path) => served.require(path) }),
      log: (text) => console.error(text),
    });
    const notes = notesOn(result, cwd, served, disk).map((note) => localize(note, options.language));
    return notes.length > 0 ? { ...result, notice: notes.join(' ') } : result;
  } catch (error) {
    // What was withheld is the likely cause, and the operation could not know of it.
    const [withheld] = [...disk.withheld.files, ...disk.withheld.folders];
    const isCause = error instanceof Refusal && /^(unreadable|root-not-found|PROFILE_MISSING)$/.test(error.code);
    throw isCause && withheld !== undefined ? outsideServedFolders(relative(cwd, withheld)) : error;
  }
}

export async function serveStdio(options: McpOptions): Promise<void> {
  const { language } = options;
  const atStart = new ServedFolders(options.folders, options.cwd);
  const tools = await loadTools(options);
  const role = options.role?.toLowerCase();
  const roles = rolesOf(tools);
  if (role !== undefined && !roles.includes(role)) {
    throw new WrongCall(fill(t('--as must be one of {roles}.', '--as 应为 {roles} 之一。'), { roles: listOf(roles) }));
  }
  // Nothing but the protocol may reach stdout.
  globalThis.console = new Console(process.stderr);
  const server = new Server(
    { name: 'agent-contracts', title: 'Agent Contracts', version: VERSION },
    {
      capabilities: { tools: {} },
      instructions: instructionsFor(
        tools.map(({ operation }) => operation.tool),
        language,
      ),
    },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map((tool) => describeTool(tool, { ...options, role })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const tool = tools.find(({ operation }) => operation.tool === params.name);
    if (!tool)
      throw new McpError(
        ErrorCode.InvalidParams,
        `There is no tool "${params.name}". Those that run profiles need --allow-run.`,
      );
    const progressToken = params._meta?.progressToken;
    let reported = -1;
    const progress: Environment['progress'] = (message, done, total) => {
      // The protocol wants each report to be further along than the last.
      if (progressToken === undefined || done <= reported) return;
      reported = done;
      void sendNotification({
        method: 'notifications/progress',
        params: { progressToken, progress: done, total, message: localize(message, language) },
      });
    };
    try {
      const served = (options.folders.length === 0 && (await clientRoots(server, options.cwd))) || atStart;
      return resultOf(await call(tool, params.arguments ?? {}, served, { ...options, role, signal, progress }), false);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return resultOf({ error: errorFor(tool, error, language) }, true);
    }
  });
  await server.connect(new StdioServerTransport());
  // Closing aborts the calls that are still running, and with them any profile's process. Quick ones still answer.
  process.stdin.once('end', () => setTimeout(() => void server.close(), 2000).unref());
}
