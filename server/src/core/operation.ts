import type { Static, TObject } from '@sinclair/typebox';
import type { Diagnostic } from './rules/diagnostic';
import type { Files } from './files/files';
import type { Writer } from './files/writer';
import type { Language, Text } from './language';

export interface OperationContext {
  /** The working directory. Paths in input and output are relative to it. */
  readonly cwd: string;
  /** Fresh for each call, and kept true after each write. */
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
  /** Only the command line has it. Elsewhere, standard input carries a protocol. */
  readonly standardInput?: () => Promise<string>;
  /** Goes to stderr, or to the editor's output channel. Never part of the result. */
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
  /** An argument, not a flag. They follow the order of `parameters`. */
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
  /** Only the command line has it, or only MCP does. The editor may pass both. */
  readonly only?: 'cli' | 'mcp';
  /** A path, or paths. MCP refuses those outside the served folders. */
  readonly isPath?: boolean;
  /** The acting role. `mcp --as` pins it. */
  readonly isRole?: boolean;
  /** The JSON type that an MCP tool declares for a value that the schema leaves free. */
  readonly toolType?: string | readonly string[];
  /** An MCP tool marks it as required. The schema cannot, because its absence has a refusal code of its own. */
  readonly toolRequires?: boolean;
}

/** Without the dashes. */
export function flagOf(key: string, { flag }: Parameter): string {
  return flag ?? key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/**
 * Declared once; the CLI command, the MCP tool and the editor's request are derived from it. Input that breaks the
 * schema is a wrong call, so a value that has a refusal code of its own needs a wider type here.
 */
export interface Operation<
  Input extends TObject = TObject,
  Result extends object = object,
  Name extends string = string,
> {
  /** The words of the command, such as `inbox send`. */
  readonly name: Name;
  /** The MCP tool's name. Without one, agents are not offered it. */
  readonly tool?: string;
  /** Only the editor offers it. */
  readonly editorOnly?: boolean;
  /** Short and exact. */
  readonly summary: Text;
  /** `removes` may take a user's text away. `runs` executes workspace code, which needs trust or `--allow-run`. */
  readonly effect: 'reads' | 'writes' | 'removes' | 'runs';
  readonly input: Input;
  readonly parameters: Readonly<Record<keyof Static<Input>, Parameter>>;
  /** Properties of which an MCP call must give at least one. */
  readonly toolRequiresOneOf?: readonly string[];
  /** The result is what `--json` prints. Declining is throwing a `Refusal`. */
  run(input: Static<Input>, context: OperationContext): Promise<Result>;
  /** The plain output, without a final line break. The door makes control characters harmless. */
  format(result: Result, language: Language): string;
  /** True when the result is printed and the exit status is still 1. */
  failed?(result: Result, input: Static<Input>): boolean;
}

/** Keeps the types of the name, the input and the result, from which the client's calls are typed. */
export function defineOperation<Input extends TObject, Result extends object, Name extends string>(
  operation: Operation<Input, Result, Name>,
): Operation<Input, Result, Name> {
  return operation;
}
