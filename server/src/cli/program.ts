import { Command, Option, type CommanderError } from 'commander';
import { t, VERSION, WrongCall } from '../service/basics';
import { addCheckCommand } from './checkCommand';
import { addRuleCommands } from './ruleCommands';
import { addServerCommands } from './serverCommands';
import type { Terminal } from './terminal';

/** Translations of Commander's own messages, which it has only in English. */
const CHINESE: readonly [RegExp, string][] = [
  [/^Usage:$/, '用法：'],
  [/^Options:$/, '选项：'],
  [/^Commands:$/, '命令：'],
  [/^Arguments:$/, '参数：'],
  [/^unknown option (.*)/, '未知选项 $1'],
  [/^unknown command (.*)/, '未知命令 $1'],
  [/^option (.*) argument missing/, '选项 $1 缺少取值'],
  [/^option (.*) argument (.*) is invalid\. Allowed choices are (.*)\./, '选项 $1 的取值 $2 无效，可选值为 $3。'],
  [/^option (.*) cannot be used with option (.*)/, '选项 $1 不能与 $2 同时使用'],
  [/^missing required argument (.*)/, '缺少必需的参数 $1'],
  [/^too many arguments.*Expected (\d+) arguments? but got (\d+).*/, '参数过多：最多 $1 个，实际为 $2 个。'],
  [/\(Did you mean (?:one of )?(.*)\?\)/, '（是否想写 $1？）'],
];

function inChinese(english: string): string {
  return CHINESE.reduce((text, [pattern, chinese]) => text.replace(pattern, chinese), english);
}

export function wrongCallOf(error: CommanderError): WrongCall {
  const english = error.message.replace(/^error: /, '');
  return new WrongCall(t(english, inChinese(english)));
}

function addLanguageFlag(command: Command, description: string): void {
  command.addOption(new Option('--lang <LANGUAGE>', description).choices(['en', 'zh-CN']));
  for (const inner of command.commands) addLanguageFlag(inner, description);
}

export async function createProgram(args: readonly string[], terminal: Terminal): Promise<Command> {
  const say = (en: string, zh: string): string => terminal.say(t(en, zh));
  const program = new Command('agent-contracts')
    .description(
      say(
        'Checks and edits the files that steer AI agents: NeuroBook profiles, DevCodex and CSF.',
        '检查和编辑指挥 AI Agent 的文件：NeuroBook Profile、DevCodex 和 CSF。',
      ),
    )
    .version(VERSION, '-V, --version', say('print the version', '显示版本'))
    .helpOption('-h, --help', say('show this help', '显示帮助'))
    .helpCommand(false)
    // Without positional options, `--subject --version` would print the version and send nothing.
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp({
      styleTitle: (title) => say(title, inChinese(title)),
      optionDescription: (option) => option.description,
    })
    .configureOutput({
      writeOut: (text) => terminal.io.out(text),
      writeErr: (text) => terminal.io.err(text),
      outputError: () => undefined,
    });
  addCheckCommand(program, terminal);
  addRuleCommands(program, terminal);
  addServerCommands(program, terminal);
  // The operations of the families are loaded only when the command may be one of them.
  if (!program.commands.some((command) => command.name() === args[0])) {
    await (await import('./operationCommands')).addOperationCommands(program, terminal);
  }
  addLanguageFlag(program, say('en or zh-CN, in place of the locale', 'en 或 zh-CN，优先于系统语言'));
  return program;
}
