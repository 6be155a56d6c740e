import { Option, type Command } from 'commander';
import { EVENTS, HOST_NAMES } from '../service';
import { t } from '../service/basics';
import type { Terminal } from './terminal';

export function addServerCommands(program: Command, terminal: Terminal): void {
  const say = (en: string, zh: string): string => terminal.say(t(en, zh));
  program
    .command('lsp')
    .description(say('Serve an editor with the Language Server Protocol.', '以语言服务器协议（LSP）为编辑器提供服务。'))
    .option(
      '--stdio',
      say('over standard input and output, which is the only way', '通过标准输入输出通信（唯一的方式）'),
    )
    // Editors append this flag. It is only accepted here: the protocol library reads it from `process.argv`.
    .addOption(new Option('--clientProcessId <PID>').hideHelp())
    .action(async (_, command: Command) => {
      const hasLanguageFlag = command.optsWithGlobals().lang !== undefined;
      (await import('../lsp/server')).serveStdio({ language: terminal.language, isFixed: hasLanguageFlag });
    });
  program
    .command('mcp')
    .description(
      say('Serve an agent with the Model Context Protocol, over stdio.', '通过 stdio 以 MCP 协议为 Agent 提供服务。'),
    )
    .argument(
      '[FOLDER...]',
      say(
        "the folders to serve; by default the client's roots, else the working directory",
        '提供服务的目录；默认为客户端的 roots，没有则为当前目录',
      ),
    )
    .option(
      '--as <ROLE>',
      say('pin the CSF role, so that the agent cannot act for another', '固定 CSF 角色，使 Agent 无法代替其他角色操作'),
    )
    .option('--allow-run', say('also offer the tools that run profiles', '同时提供会运行 Profile 代码的工具'))
    .action(async (folders: string[], options: { as?: string; allowRun?: boolean }) => {
      const { serveStdio } = await import('../mcp/server');
      const { io, language } = terminal;
      await serveStdio({ cwd: io.cwd, folders, language, role: options.as, allowRun: options.allowRun === true });
    });
  // `hook` is declared only for `--help`. `launch.ts` sends every other call of it to the hook's own bundle.
  program
    .command('hook')
    .description(
      say(
        "Answer a hook of an agent's host: its JSON on standard input, and ours on standard output.",
        '响应 Agent 宿主的 hook：从标准输入读取其 JSON，向标准输出写出回答。',
      ),
    )
    .argument('<EVENT>', EVENTS.join(', '))
    .option('--host <HOST>', HOST_NAMES.join(', '))
    .option('--as <ROLE>', say('fix the CSF role: cos or dev', '固定 CSF 角色：cos 或 dev'));
}
