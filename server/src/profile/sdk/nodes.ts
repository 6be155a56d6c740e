/** The nodes that both generations of the SDK export. */
import { nodeConstructor } from './element';
import type { ProfileJsonObject } from './types/messages';
import type {
  HostReminderProps,
  HostTextProps,
  ModeSlotKind,
  ParentProps,
  ProfileDslNode,
  ProfileImportProps,
  ReminderProps,
  WatchProps,
} from './types/nodes';

type Node<Props> = (props: Props) => ProfileDslNode;
type BareNode<Props> = (props?: Props) => ProfileDslNode;

/** The root: what `context` returns. */
export const ProfilePrompt: Node<ParentProps> = nodeConstructor('ProfilePrompt');
/** The provider's system prompt. Several are joined with a blank line. */
export const System: Node<ParentProps> = nodeConstructor('System');
/** A stable history prefix, written once into an empty session. */
export const HistorySet: Node<ParentProps> = nodeConstructor('HistorySet');
/** Messages for this turn only. They are not stored, except those of a reminder. */
export const ModelContext: Node<ParentProps> = nodeConstructor('ModelContext');
/** Messages stored with this turn, before the user's input. */
export const AppendingSet: Node<ParentProps> = nodeConstructor('AppendingSet');
/** A user message. Dropped when its text is blank. */
export const Message: Node<ParentProps & { role?: 'user' }> = nodeConstructor('Message');
/** An assistant message: text, then `ToolCall`s. */
export const AIMessage: Node<ParentProps> = nodeConstructor('AIMessage');
/** A tool call in an `AIMessage`. */
export const ToolCall: Node<{ id: string; name: string; args?: ProfileJsonObject }> = nodeConstructor('ToolCall');
/** The result of an earlier `ToolCall`. */
export const ToolResult: Node<ParentProps & { toolCallId: string; toolName: string; isError?: boolean }> =
  nodeConstructor('ToolResult');
/** Messages that fire on every turn, on a change, or every few turns. */
export const Reminder: Node<ReminderProps> = nodeConstructor('Reminder');
/** Messages that fire when a variable or a value changes. */
export const Watch: Node<WatchProps> = nodeConstructor('Watch');
/** Tells the model when its linked agents change. */
export const LinkedAgentsReminder: BareNode<HostReminderProps> = nodeConstructor('LinkedAgentsReminder');
/** Tells the model which project and file the user has open. */
export const WorkspaceFocusReminder: BareNode<HostReminderProps> = nodeConstructor('WorkspaceFocusReminder');
/** In normal mode, tells the model which modes it may switch to. */
export const ModeAvailabilityReminder: BareNode<HostReminderProps> = nodeConstructor('ModeAvailabilityReminder');
/** Reminds the model of its unfinished tasks. */
export const TaskReminder: BareNode<HostReminderProps & { stateKey?: string }> = nodeConstructor('TaskReminder');
/** Reminds the model of plan or discuss mode. Its children are `ModeSlot`s. */
export const ModeReminder: BareNode<HostReminderProps & ParentProps & { stateKey?: string }> =
  nodeConstructor('ModeReminder');
/** Your own text for one moment of a mode. It stands directly in `ModeReminder`. */
export const ModeSlot: Node<ParentProps & { kind: ModeSlotKind }> = nodeConstructor('ModeSlot');
/** Tells the model about changed files. It stands directly in `AppendingSet`. */
export const FileChangeNotice: Node<{ mode: 'off' | 'minimal' | 'full' }> = nodeConstructor('FileChangeNotice');
/** Wraps its text in `<system-reminder>` tags. */
export const SystemReminder: Node<ParentProps> = nodeConstructor('SystemReminder');
/** The text of a shared file, in a code fence. */
export const Import: Node<ProfileImportProps> = nodeConstructor('Import');
/** The skills that the agent may read. */
export const SkillCatalog: BareNode<HostTextProps & { mode?: 'workspace' | 'userAssets' }> =
  nodeConstructor('SkillCatalog');
/** The profiles that the agent may create. */
export const AgentCatalog: BareNode<HostTextProps> = nodeConstructor('AgentCatalog');
/** The workflows that the agent may run. */
export const WorkflowCatalog: BareNode<HostTextProps> = nodeConstructor('WorkflowCatalog');
/** The skills that the user named with `$`. */
export const ActivatedSkills: BareNode<HostTextProps> = nodeConstructor('ActivatedSkills');
/** A summary of the project's database. */
export const SqlSchemaSummary: BareNode<HostTextProps> = nodeConstructor('SqlSchemaSummary');
/** The agents linked to this session. */
export const LinkedAgentsSummary: BareNode<{ children?: never }> = nodeConstructor('LinkedAgentsSummary');
/** Asks the model to read the skills that the user named with `$`. */
export const MentionedSkillsReminder: BareNode<{ children?: never }> = nodeConstructor('MentionedSkillsReminder');
/** Renders its children when the condition is truthy. JavaScript evaluates them either way. */
export const If: Node<ParentProps & { condition: unknown }> = nodeConstructor('If');
/** Groups nodes, like `<>…</>`. */
export const Fragment: Node<ParentProps> = nodeConstructor('Fragment');
