import type { Static, TObject } from '@sinclair/typebox';
import type { Diagnostic } from './rules/diagnostic';
import type { Files } from './files/files';
import type { Writer } from './files/writer';
import type { Language, Text } from './language';

export interface OperationContext {
  /** The working directory. Paths in input and output are relative to it. */
  readonly cwd: string;
  /** The workspace's files. They are read afresh for each call, and updated after each write. */
  readonly files: Files;
  readonly writer: Writer;
  readonly language: Language;
  readonly signal: AbortSignal;
  /** The files at or below a folder that this operation's family claims, sorted. */
  discover(folder: string): Promise<string[]>;
  /** What `check` says of these files or folders. */
  check(paths: readonly string[]): Promise<Diagnostic[]>;
  /** Tells `files` that a program which the operation ran may have changed these files or folders. */
  changed(paths: readonly string[]): void;
  /** Reads all of standard input. Only the CLI offers this: in other doors that stream carries a protocol. */
  readonly standardInput?: () => Promise<string>;
  /** Writes to stderr, or to the editor's output channel. The text is never part of the result. */
  log(text: string): void;
  progress(message: Text, done: number, total: number): void;
}

/** How the doors present one property of the input. */
export interface Parameter {
  readonly description: Text;
  /** The flag without its dashes, if it is not the property's name in kebab case. */
  readonly flag?: string;
  /** The name of its value in `--help`. */
  readonly value?: string;
  /** True for a positional argument. Such arguments come in the order of `parameters`. */
  readonly positional?: boolean;
  /** A boolean that also has `--no-NAME`. */
  readonly negatable?: boolean;
  /** Another flag with the same meaning. */
  readonly alias?: string;
  /**
   * Reads one occurrence on the command line, where the type alone does not say how, and may throw `WrongCall`.
   * An array's flag may be repeated, and the results are joined.
   */
  readonly parse?: (text: string, context: { readonly cwd: string; readonly files: Files }) => unknown;
  /** Offers the parameter only on the command line, or only over MCP. The editor may pass either kind. */
  readonly only?: 'cli' | 'mcp';
  /** True if the value is a path or a list of paths. MCP refuses paths outside the served folders. */
  readonly isPath?: boolean;
  /** True if the value is the acting role, which `mcp --as` pins. */
  readonly isRole?: boolean;
  /** The JSON type that an MCP tool declares for a value that the schema leaves free. */
  readonly toolType?: string | readonly string[];
  /** True if MCP marks it as required. The schema cannot, because omitting it has a refusal code of its own. */
  readonly toolRequires?: boolean;
}

/** The name of a parameter's flag, without the leading dashes. */
export function flagOf(key: string, { flag }: Parameter): string {
  return flag ?? key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/**
 * One command, from which the CLI command, the MCP tool and the editor's request are derived. Input that breaks the
 * schema is a wrong call, so a value that has a refusal code of its own needs a wider type here.
 */
export interface Operation<
  Input extends TObject = TObject,
  Result extends object = object,
  Name extends string = string,
> {
  /** The words of the command, such as `inbox send`. */
  readonly name: Name;
  /** The MCP tool's name. If absent, agents are not offered the operation. */
  readonly tool?: string;
  /** Only the editor offers it. */
  readonly editorOnly?: boolean;
  /** A short and exact description, for `--help` and the MCP tool. */
  readonly summary: Text;
  /** `removes` may take a user's text away. `runs` executes workspace code, which needs trust or `--allow-run`. */
  readonly effect: 'reads' | 'writes' | 'removes' | 'runs';
  readonly input: Input;
  readonly parameters: Readonly<Record<keyof Static<Input>, Parameter>>;
  /** Properties of which an MCP call must give at least one. */
  readonly toolRequiresOneOf?: readonly string[];
  /** Does the work, and returns what `--json` prints. To decline, it throws a `Refusal`. */
  run(input: Static<Input>, context: OperationContext): Promise<Result>;
  /** The plain output, without a final line break. The door makes control characters harmless. */
  format(result: Result, language: Language): string;
  /** Whether the command exits with status 1 even though it prints this result. */
  failed?(result: Result, input: Static<Input>): boolean;
}

/** Keeps the types of the name, the input and the result, from which the client's calls are typed. */
export function defineOperation<Input extends TObject, Result extends object, Name extends string>(
  operation: Operation<Input, Result, Name>,
): Operation<Input, Result, Name> {
  return operation;
}
