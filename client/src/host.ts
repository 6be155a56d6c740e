import type * as vscode from 'vscode';
import type {
  LookupArguments,
  LookupName,
  LookupResult,
  OperationInput,
  OperationName,
  OperationResult,
} from '../../server/src/calls';
import type { Language, RefusalJson, Text } from '../../server/src/protocol';

/** A refusal from the server. Left uncaught in a command, its message is shown as an error. */
export class Refused extends Error {
  constructor(readonly refusal: RefusalJson) {
    super(refusal.message);
  }
}

export interface RunOptions {
  /** The working directory, as a file-system path. Relative paths in the input and the result are taken from it. */
  readonly cwd: string;
  /** Shows a notification with this title, the operation's progress and a Cancel button. */
  readonly progress?: Text;
  readonly token?: vscode.CancellationToken;
}

export interface Outcome<Result> {
  /** `result` is what the command line prints with `--json`, and `text` what it prints without. */
  readonly result: Result;
  readonly text: string;
  readonly failed: boolean;
  /** The documents in which the operation's edits are not saved yet. The user has been told, and offered Save. */
  readonly unsaved: readonly string[];
}

/** What a command may use. Any method that needs the server starts it. */
export interface Host {
  readonly context: vscode.ExtensionContext;
  readonly output: vscode.OutputChannel;
  readonly language: Language;
  /** Fires after files changed and were checked, and after the server came back. */
  readonly onDidCheck: vscode.Event<void>;
  say(text: Text | string): string;
  /** Registers a command. From a tree's menu, the handler gets the node's `data`. */
  command<Arguments extends unknown[]>(id: string, handler: (...values: Arguments) => unknown): void;
  /** Runs an operation, such as `inbox send`. Throws `Refused`; with code `untrusted` if it would run workspace code. */
  run<Name extends OperationName>(
    name: Name,
    input: OperationInput<Name>,
    options: RunOptions,
  ): Promise<Outcome<OperationResult<Name>>>;
  /** Asks one of a family's `lookups`. Each `Text` in the answer is still in both languages. Throws `Refused`. */
  lookup<Name extends LookupName>(name: Name, ...argument: LookupArguments<Name>): Promise<LookupResult<Name>>;
  /** The URI of one of a family's read-only `documents`. The extension of `name` decides its language. */
  documentUri(kind: string, name: string, argument: string): vscode.Uri;
  /** Opens a file, at a line that counts from 1. */
  open(path: string, line?: number): Promise<void>;
  /** Shows a Markdown document beside the editor, rendered where the editor can do that. */
  showMarkdown(uri: vscode.Uri): Promise<void>;
  /** The workspace folder of a path, or of the active file; else the only one; else the user picks. */
  workingFolder(path?: string): Promise<string | undefined>;
  /** Shows a message. Unlike VS Code's own, it turns no `[text](command:…)` of a user's into a link. */
  notify(kind: 'info' | 'warning' | 'error', message: Text | string, ...buttons: Text[]): Promise<Text | undefined>;
}
