/** What a family contributes to agents' hooks and instructions. */
import type { Text } from '../language';
import type { OperationContext } from '../operation';

/** `cwd` is the agent's working directory, at or below the project. */
export interface AgentContext extends OperationContext {
  readonly project: string;
  /** The files of the project that the family claims. */
  readonly paths: readonly string[];
}

export type Access = 'read' | 'write';

/** The role of a conversation. `root` is the folder that it works in, if the project has several and one was named. */
export interface Role {
  readonly name: string;
  readonly root?: string;
}

export interface WrapUpItem {
  readonly item: string;
  readonly done: boolean;
  readonly message: Text | string;
}

export interface RoleSupport {
  /** The role that a prompt gives. */
  namedIn(prompt: string, context: AgentContext): Role | undefined;
  /** What the role must know to begin. It quotes users' text. */
  brief(role: Role, context: AgentContext): Promise<string>;
  /** Makes the judge of a role's paths. For a path that is wholly closed to it, that names the rule and the right way. */
  guard(role: Role, context: AgentContext): (access: Access, path: string) => Text | undefined;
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

export interface AgentSupport {
  /** One line of Markdown: which files are the family's, and the commands to use on them. `program` starts us. */
  advice(program: string): Text;
  /** The rules that find a false statement in what an agent is told to believe. They are told at any severity. */
  readonly claimRules?: readonly string[];
  /** What a prompt asks of the family, if anything. It quotes users' text. */
  answer?(prompt: string, context: AgentContext): Promise<string | undefined>;
  readonly roles?: RoleSupport;
}
