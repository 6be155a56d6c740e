/** Derives a command from each operation. */
import { Option, type Command } from 'commander';
import {
  asSchema,
  flagOf,
  listedValues,
  loadOperations,
  type BoundOperation,
  type Environment,
  type Parameter,
  type Schema,
} from '../service';
import { harmless, t, withNamesOnOneLine, WrongCall, type Text } from '../service/basics';
import type { Terminal } from './terminal';

interface Field {
  readonly key: string;
  readonly parameter: Parameter;
  readonly schema: Schema;
  /** The field's name on the command line, such as `--body-file` or `TARGET`. */
  readonly name: string;
}

function fieldsOf({ operation }: BoundOperation): Field[] {
  const { properties = {} } = asSchema(operation.input);
  return Object.entries(operation.parameters).flatMap(([key, parameter]) => {
    const flag = flagOf(key, parameter);
    const name = parameter.positional ? (parameter.value ?? flag.toUpperCase()) : `--${flag}`;
    return parameter.only === 'mcp' ? [] : [{ key, parameter, schema: properties[key] ?? {}, name }];
  });
}

function readValue({ parameter, schema, name }: Field, text: string, environment: Environment): unknown {
  if (parameter.parse) return parameter.parse(text, environment);
  const { type } = schema.items ?? schema;
  if (type !== 'number' && type !== 'integer') return text;
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new WrongCall(t(`${name} needs a number, not "${text}".`, `${name} 需要数字，而不是“${text}”。`));
}

/** Declares a flag, and returns a function that gives its value once the command line is parsed. */
function addFlag(command: Command, { parameter, schema, name }: Field, terminal: Terminal): () => unknown {
  const description = terminal.say(parameter.description);
  const value = parameter.value ?? listedValues(schema)?.join('|') ?? 'VALUE';
  const names = parameter.alias ? [name, `--${parameter.alias}`] : [name];
  const written: (string | boolean)[] = [];
  const declare = (flags: string, text: string, meaning?: boolean): void => {
    const option = new Option(flags, text);
    command.addOption(option).on(`option:${option.name()}`, (given: string) => written.push(meaning ?? given));
  };
  for (const flag of names) {
    const text = flag === name ? description : terminal.say(t(`the same as ${name}`, `同 ${name}`));
    if (schema.type === 'boolean') declare(flag, text, true);
    else declare(`${flag} <${value}>`, text);
  }
  if (parameter.negatable)
    declare(`--no-${name.slice(2)}`, terminal.say(t(`the opposite of ${name}`, `与 ${name} 相反`)), false);
  return () => {
    if (written.includes(true) && written.includes(false)) {
      const opposite = `--no-${name.slice(2)}`;
      throw new WrongCall(t(`${name} and ${opposite} exclude each other.`, `${name} 与 ${opposite} 不能同时使用。`));
    }
    return schema.type === 'array' ? written : written.at(-1);
  };
}

function addOperation(command: Command, bound: BoundOperation, terminal: Terminal): void {
  const { operation } = bound;
  const fields = fieldsOf(bound);
  const readers = fields.map((field) => {
    if (!field.parameter.positional) return addFlag(command, field, terminal);
    const name = field.schema.type === 'array' ? `${field.name}...` : field.name;
    const isRequired = asSchema(operation.input).required?.includes(field.key);
    const index = command.registeredArguments.length;
    command.argument(isRequired ? `<${name}>` : `[${name}]`, terminal.say(field.parameter.description));
    return (): unknown => command.processedArgs[index];
  });
  command
    .description(terminal.say(operation.summary))
    .option('--json', terminal.say(t('print one JSON value', '输出一个 JSON 值')))
    .action(async () => {
      const environment = Object.assign(terminal.environment(), { standardInput: () => terminal.readInput() });
      const input: Record<string, unknown> = {};
      fields.forEach((field, index) => {
        const written = readers[index]?.();
        const read = (text: unknown): unknown => readValue(field, String(text), environment);
        if (typeof written === 'boolean') input[field.key] = written;
        else if (typeof written === 'string') input[field.key] = read(written);
        else if (Array.isArray(written) && written.length > 0) input[field.key] = written.flatMap(read);
      });
      const result = await bound.run(
        input,
        environment,
        (key) => fields.find((field) => field.key === key)?.name ?? key,
      );
      if (command.opts().json) terminal.printJson(result);
      else terminal.print(harmless(operation.format(withNamesOnOneLine(result), terminal.language)));
      terminal.exitCode = operation.failed?.(result, input) ? 1 : 0;
    });
}

export async function addOperationCommands(program: Command, terminal: Terminal): Promise<void> {
  for (const bound of await loadOperations()) {
    if (bound.operation.editorOnly) continue;
    const [first = '', second] = bound.operation.name.split(' ');
    const command = program.commands.find((each) => each.name() === first) ?? program.command(first);
    addOperation(second === undefined ? command : command.command(second), bound, terminal);
    if (second !== undefined) command.description(terminal.say(groupSummary(command)));
  }
}

function groupSummary(group: Command): Text {
  const names = group.commands.map((command) => command.name());
  return t(`Subcommands: ${names.join(', ')}.`, `子命令：${names.join('、')}。`);
}
