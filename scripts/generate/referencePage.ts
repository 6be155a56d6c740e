import type { Command } from 'commander';
import { processIo } from '../../server/src/cli/processIo';
import { createProgram } from '../../server/src/cli/program';
import { Terminal } from '../../server/src/cli/terminal';
import { describeTool, loadTools } from '../../server/src/mcp/tools';
import { markdownFile, table } from './text';

const EFFECTS = { reads: 'read-only', writes: 'adds', removes: 'destructive', runs: 'runs code' };

function commandSections(command: Command, words: readonly string[]): string[] {
  if (command.commands.length > 0)
    return command.commands.flatMap((inner) => commandSections(inner, [...words, inner.name()]));
  const rows = [
    ...command.registeredArguments.map((each) => [`\`${each.name()}${each.variadic ? '...' : ''}\``, each.description]),
    ...command.options
      .filter(({ hidden, long }) => !hidden && long !== '--json' && long !== '--lang')
      .map((each) => [`\`${each.flags}\``, each.description]),
  ];
  return [
    `### ${words.join(' ')}`,
    command.description(),
    ...(rows.length > 0 ? [table([['Argument', 'Meaning'], ...rows])] : []),
  ];
}

export async function referencePage(): Promise<Record<string, string>> {
  const program = await createProgram([], new Terminal(processIo(), 'en'));
  const tools = (await loadTools({ allowRun: true })).map((tool) => {
    const { name, description = '', inputSchema } = describeTool(tool, { language: 'en', allowRun: true });
    const names = Object.keys(inputSchema.properties ?? {}).filter((key) => key !== 'cwd');
    const listed = names.map((key) => (inputSchema.required?.includes(key) ? `**${key}**` : key));
    return [`\`${name}\``, EFFECTS[tool.operation.effect], listed.join(', '), description];
  });
  const page = markdownFile([
    '# Commands and MCP tools',
    '[Command line and CI](cli.md) explains exit codes and output formats, [Agents](agents.md) the hooks and the MCP server, and [Other editors](integrations.md) the language server.',
    '## Commands',
    'All take `--lang en|zh-CN` and `--help`, and all but `lsp` and `mcp` take `--json`.',
    ...commandSections(program, []),
    '## MCP tools',
    'Each returns the JSON of its command, and also takes `cwd`. Required arguments are bold.',
    table([['Tool', 'Effect', 'Arguments', 'Does'], ...tools]),
  ]);
  return { 'docs/reference.md': page };
}
