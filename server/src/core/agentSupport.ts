/** What a family contributes to agents' hooks and instructions. */
import type { Files } from './files/files';
import type { Text } from './language';
import type { OperationContext } from './operation';

/** What a family may use during a hook. `cwd` is the agent's working directory, at or below the project. */
export interface AgentContext extends OperationContext {
  readonly project: string;
  /** The files of the project that the family claims. */
  readonly paths: readonly string[];
}

export type Access = 'read' | 'write';

export type GuardedParts = Readonly<Record<Access, readonly string[]>>;

/** The role of a conversation. `root` is the folder that it works in, if the user named one of several. */
export interface Role {
  readonly name: string;
  readonly root?: string;
}

export interface WrapUpItem {
  readonly item: string;
  readonly done: boolean;
  readonly message: Text | string;
  /** The arguments of the command that completes this item, if the item is open and such a command exists. */
  readonly command?: string;
}

export interface RoleSupport {
  /** The role that a user's prompt assigns to the agent, if any. */
  namedIn(prompt: string, context: AgentContext): Role | undefined;
  /** The briefing that the role needs to start work. It quotes users' text. */
  brief(role: Role, context: AgentContext): Promise<string>;
  /** Returns a check of paths. For one that is wholly closed to the role, it gives the rule and what to do instead. */
  guard(role: Role, context: AgentContext): (access: Access, path: string) => Text | undefined;
  /** Lower-case path fragments. A path with none is open to the role, so most paths are judged without the engine. */
  guardedParts(role: Role, context: AgentContext): GuardedParts;
  asksForWrapUp(prompt: string): boolean;
  /** Records the state that a later `wrapUp` compares with. It is stored, so it is JSON with no text of a file. */
  snapshot(context: AgentContext): unknown;
  /** The checklist for ending a conversation. `errors` is the number of errors that the conversation introduced. */
  wrapUp(
    role: Role,
    snapshot: unknown,
    errors: number,
    context: AgentContext,
  ): Promise<readonly WrapUpItem[]> | readonly WrapUpItem[];
}

/** Spares a hook from reading a family's unchanged files again. An outline is what others need to know of a file. */
export interface Shortcut<Outline = unknown> {
  /** Returns a file's outline. It is stored, so it must be JSON and hold no text of the file. */
  outline(files: Files, path: string): Outline | undefined;
  /**
   * Returns the claimed files that must be checked again to get every finding in the `changed` and `reported` paths, or
   * undefined if all must be. It may prepare `files` with the outlines that still hold.
   */
  narrow(
    files: Files,
    since: {
      readonly paths: readonly string[];
      readonly outlines: Readonly<Record<string, Outline>>;
      readonly changed: readonly string[];
      readonly reported: readonly string[];
    },
  ): readonly string[] | undefined;
}

export interface AgentSupport {
  /** One Markdown line that names the family's files and the commands for them. `program` is how to run our CLI. */
  advice(program: string): Text;
  /** The rules that find false statements in an agent's instructions. Hooks report them at any severity. */
  readonly claimRules?: readonly string[];
  /** Lower-case words that make a prompt matter to the family or its roles. Other prompts do not load the engine. */
  readonly promptWords?: readonly string[];
  /** Answers a prompt that asks something of the family. The answer quotes users' text. */
  answer?(prompt: string, context: AgentContext): Promise<string | undefined>;
  readonly roles?: RoleSupport;
  readonly shortcut?: Shortcut;
}

export function mayBeGuarded(parts: GuardedParts, access: Access, path: string): boolean {
  const lower = path.toLowerCase();
  return parts[access].some((part) => lower.includes(part));
}
