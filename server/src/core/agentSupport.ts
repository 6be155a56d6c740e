/** What a family contributes to agents' hooks and instructions. */
import type { Files } from './files/files';
import type { Text } from './language';
import type { OperationContext } from './operation';

/** `cwd` is the agent's working directory, at or below the project. */
export interface AgentContext extends OperationContext {
  readonly project: string;
  /** The files of the project that the family claims. */
  readonly paths: readonly string[];
}

export type Access = 'read' | 'write';

export type GuardedParts = Readonly<Record<Access, readonly string[]>>;

/** The role of a conversation. `root` is the folder that it works in, if the project has several and one was named. */
export interface Role {
  readonly name: string;
  readonly root?: string;
}

export interface WrapUpItem {
  readonly item: string;
  readonly done: boolean;
  readonly message: Text | string;
  /** The arguments of the command that settles it, if it is open and has one. */
  readonly command?: string;
}

export interface RoleSupport {
  /** The role that a prompt gives. */
  namedIn(prompt: string, context: AgentContext): Role | undefined;
  /** What the role must know to begin. It quotes users' text. */
  brief(role: Role, context: AgentContext): Promise<string>;
  /** Makes the judge of a role's paths. For a path that is wholly closed to it, that names the rule and the right way. */
  guard(role: Role, context: AgentContext): (access: Access, path: string) => Text | undefined;
  /** A path that holds none of these, in lower case, is open to the role. Most are, and so need no engine. */
  guardedParts(role: Role, context: AgentContext): GuardedParts;
  asksForWrapUp(prompt: string): boolean;
  /** What a later `wrapUp` compares with. It is stored, so it is JSON and holds no text of a file. */
  snapshot(context: AgentContext): unknown;
  /** `errors` counts those that the conversation brought. */
  wrapUp(
    role: Role,
    snapshot: unknown,
    errors: number,
    context: AgentContext,
  ): Promise<readonly WrapUpItem[]> | readonly WrapUpItem[];
}

/** Spares a hook from reading a family's unchanged files again. An outline is what others need to know of a file. */
export interface Shortcut<Outline = unknown> {
  /** It is stored, so it is JSON and holds no text of the file. */
  outline(files: Files, path: string): Outline | undefined;
  /**
   * The claimed files to check again, so as to get every finding in the `changed` and `reported` paths. Undefined for
   * all of them. It may prepare `files` with the outlines that still hold.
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
  /** One line of Markdown: which files are the family's, and the commands to use on them. `program` starts us. */
  advice(program: string): Text;
  /** The rules that find a false statement in what an agent is told to believe. They are told at any severity. */
  readonly claimRules?: readonly string[];
  /** A prompt with none of these means nothing to the family or its roles, and does not load the engine. Lower case. */
  readonly promptWords?: readonly string[];
  /** What a prompt asks of the family, if anything. It quotes users' text. */
  answer?(prompt: string, context: AgentContext): Promise<string | undefined>;
  readonly roles?: RoleSupport;
  readonly shortcut?: Shortcut;
}

export function mayBeGuarded(parts: GuardedParts, access: Access, path: string): boolean {
  const lower = path.toLowerCase();
  return parts[access].some((part) => lower.includes(part));
}
