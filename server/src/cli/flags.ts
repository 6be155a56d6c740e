import type { Command } from 'commander';

export type Flags = ReadonlyMap<string, string | undefined>;

/**
 * Finds the flags of a command line, each with its last value. This runs before parsing, which needs the language and,
 * if it fails, the output format. A word after `--`, or the value of another flag, is not a flag.
 */
export function flagsIn(args: readonly string[], program: Command): Flags {
  const flags = new Map<string, string | undefined>();
  let command = program;
  for (let index = 0; index < args.length && args[index] !== '--'; index++) {
    const [, flag, attached] = /^(--[^=]+)(?:=(.*))?$/s.exec(args[index] ?? '') ?? [];
    if (flag === undefined) {
      command = command.commands.find((inner) => inner.name() === args[index]) ?? command;
    } else {
      const takesValue = command.options.some(({ long, required }) => long === flag && required);
      flags.set(flag, attached ?? (takesValue ? args[++index] : undefined));
    }
  }
  return flags;
}
