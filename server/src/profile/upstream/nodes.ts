/** The nodes of a prompt: where each may stand, what it may hold, and its props. */
import { t, type Text } from '../../core/language';
import { importSegments, isVariablePath } from './paths';

/**
 * What a node's children are. `appending` is the turn zone of `AppendingSet`, `assistant` the text zone of `AIMessage`,
 * and `slots` the zone of `ModeReminder`.
 */
export type Zone = 'root' | 'history' | 'turn' | 'appending' | 'reminder' | 'text' | 'assistant' | 'slots' | 'none';

export type PropType =
  | 'string'
  | 'boolean'
  | 'positive-integer'
  | 'function'
  /** A string, or a function of `ctx`. */
  | 'text'
  | 'variable-path'
  | 'import-path'
  | 'any';

export interface PropInfo {
  readonly type: PropType;
  readonly required?: boolean;
  /** The only values that it takes. */
  readonly values?: readonly string[];
  readonly description: Text;
}

export interface NodeInfo {
  readonly description: Text;
  readonly props: Readonly<Record<string, PropInfo>>;
  /** The zones that the node may stand in. The root has none. */
  readonly places: readonly Zone[] | 'any';
  /** No `If` or fragment may stand between it and its parent. */
  readonly direct?: boolean;
  /** The zone of its children. */
  readonly zone: Zone | 'parent';
  /** Whether its messages are stored in the session. Absent where the enclosing section decides. */
  readonly stored?: boolean;
  /** At most one of these props may be given. */
  readonly exclusive?: readonly string[];
}

export const MODE_SLOT_KINDS = [
  'plan_enter',
  'plan_reentry',
  'plan_steady',
  'discuss_enter',
  'discuss_steady',
  'exit_from_plan',
  'exit_plain',
] as const;

/** Allowed on every node. */
export const COMMON_PROPS: readonly string[] = ['key', 'children'];

const TURN: readonly Zone[] = ['turn', 'appending'];
const MESSAGE: readonly Zone[] = ['history', ...TURN, 'reminder'];
const TEXT: readonly Zone[] = ['text', 'assistant'];

/** Whether a zone may hold text that is not blank. */
export function isTextZone(zone: Zone): boolean {
  return TEXT.includes(zone);
}

export function standsIn({ places }: NodeInfo, zone: Zone): boolean {
  return places === 'any' || places.includes(zone);
}

/** Whether a prop takes a value that is not undefined. */
export function propAccepts({ type, values }: PropInfo, value: unknown): boolean {
  if (values) return (values as readonly unknown[]).includes(value);
  switch (type) {
    case 'positive-integer':
      return Number.isInteger(value) && (value as number) > 0;
    case 'text':
      return typeof value === 'string' || typeof value === 'function';
    case 'variable-path':
      return typeof value === 'string' && isVariablePath(value);
    case 'import-path':
      return typeof value === 'string' && importSegments(value) !== undefined;
    case 'any':
      return true;
    default:
      return typeof value === type;
  }
}

const prop = (type: PropType, en: string, zh: string): PropInfo => ({ type, description: t(en, zh) });
const required = (info: PropInfo): PropInfo => ({ ...info, required: true });
const choice = (values: readonly string[], en: string, zh: string): PropInfo => ({ ...prop('string', en, zh), values });

const id = prop('string', 'The name under which its state is kept between turns.', '在各轮之间保存状态所用的名称。');
const repeatEveryTurns = prop('positive-integer', 'Fires again after this many turns.', '每隔这么多轮再次触发。');
const stateKey = prop('string', 'The key of the session state that it reads.', '它读取的会话状态键。');
const render = prop(
  'function',
  'Gives the messages for a change, in place of children.',
  '根据变化生成消息，取代子节点。',
);
const text = prop(
  'text',
  "Replaces the host's text: a string, or a function of ctx.",
  '取代宿主文本：字符串或 ctx 的函数。',
);
const mode = choice(['workspace', 'userAssets'], 'Which folder the agent works in.', 'Agent 在哪个目录中工作。');

function hostReminder(description: Text, props: NodeInfo['props'] = {}): NodeInfo {
  return { description, props: { id, repeatEveryTurns, ...props }, places: TURN, zone: 'none', stored: true };
}

function hostText(description: Text, props: NodeInfo['props'] = {}): NodeInfo {
  return { description, props, places: TEXT, zone: 'none' };
}

const TABLE = {
  ProfilePrompt: {
    description: t('The root: what context returns.', '根节点，即 context 的返回值。'),
    props: {},
    places: [],
    zone: 'root',
  },
  System: {
    description: t("The provider's system prompt.", '发给模型提供方的系统提示词。'),
    props: {},
    places: ['root'],
    zone: 'text',
    stored: false,
  },
  HistorySet: {
    description: t(
      'A stable history prefix, written once into an empty session.',
      '稳定的历史前缀，只写入空会话一次。',
    ),
    props: {},
    places: ['root'],
    zone: 'history',
    stored: true,
  },
  ModelContext: {
    description: t('Messages for this turn only. They are not stored.', '只用于本轮的消息，不写入会话。'),
    props: {},
    places: ['root'],
    zone: 'turn',
    stored: false,
  },
  AppendingSet: {
    description: t(
      "Messages stored with this turn, before the user's input.",
      '随本轮写入会话的消息，位于用户输入之前。',
    ),
    props: {},
    places: ['root'],
    zone: 'appending',
    stored: true,
  },
  Message: {
    description: t('A user message. Dropped when its text is blank.', '一条 user 消息；文本为空时会被丢弃。'),
    props: {
      role: choice(
        ['user'],
        'Only "user". System text belongs in <System>.',
        '只能是 "user"；系统文本请放在 <System> 中。',
      ),
    },
    places: MESSAGE,
    zone: 'text',
  },
  AIMessage: {
    description: t('An assistant message: text, then tool calls.', '一条 assistant 消息：先文本，后工具调用。'),
    props: {},
    places: MESSAGE,
    zone: 'assistant',
  },
  ToolResult: {
    description: t('The result of an earlier ToolCall.', '前面某个 ToolCall 的结果。'),
    props: {
      toolCallId: required(prop('string', 'The id of the call that it answers.', '它所回应的调用的 id。')),
      toolName: required(prop('string', 'The key of the tool.', '工具的 key。')),
      isError: prop('boolean', 'Whether the call failed.', '调用是否失败。'),
    },
    places: MESSAGE,
    zone: 'text',
  },
  ToolCall: {
    description: t('A tool call in an assistant message.', 'assistant 消息中的一次工具调用。'),
    props: {
      id: required(prop('string', 'What its ToolResult refers to.', '供对应的 ToolResult 引用。')),
      name: required(prop('string', 'The key of the tool.', '工具的 key。')),
      args: prop('any', 'The arguments. {} by default.', '调用参数，默认为 {}。'),
    },
    places: ['assistant'],
    zone: 'none',
  },
  Reminder: {
    description: t(
      'Messages that fire on every turn, on a change, or every few turns.',
      '每轮、在值变化时或每隔几轮触发的消息。',
    ),
    props: {
      id: required(id),
      when: prop('boolean', 'When false, it gives nothing.', '为 false 时不产生任何内容。'),
      render,
      repeatEveryTurns,
      watchPath: prop('variable-path', 'Fires when this variable changes.', '该变量变化时触发。'),
      watchValue: prop('any', 'Fires when this value changes.', '该值变化时触发。'),
      watch: prop(
        'function',
        'Fires when the result of this function of ctx changes.',
        '该 ctx 函数的结果变化时触发。',
      ),
    },
    exclusive: ['watchPath', 'watchValue', 'watch'],
    places: TURN,
    zone: 'reminder',
    stored: true,
  },
  Watch: {
    description: t('Messages that fire when a variable or a value changes.', '变量或值变化时触发的消息。'),
    props: {
      id,
      path: prop('variable-path', 'The variable to watch.', '要观察的变量。'),
      value: prop('any', 'The value to watch. It needs an id.', '要观察的值，需要同时提供 id。'),
      render,
    },
    exclusive: ['path', 'value'],
    places: TURN,
    zone: 'reminder',
  },
  LinkedAgentsReminder: hostReminder(
    t('Tells the model when its linked agents change.', '关联 Agent 变化时提醒模型。'),
  ),
  WorkspaceFocusReminder: hostReminder(
    t('Tells the model which project and file the user has open.', '告知模型用户当前打开的项目和文件。'),
  ),
  ModeAvailabilityReminder: hostReminder(
    t('In normal mode, tells the model which modes it may switch to.', '在 normal 模式下告知模型可切换到哪些模式。'),
  ),
  RuntimeLocationReminder: hostReminder(t('Tells the model where its tools work.', '告知模型工具的工作目录。'), {
    mode,
  }),
  TaskReminder: hostReminder(t('Reminds the model of its unfinished tasks.', '提醒模型尚未完成的任务。'), { stateKey }),
  ModeReminder: {
    ...hostReminder(t('Reminds the model of plan or discuss mode.', '提醒模型当前处于 plan 或 discuss 模式。'), {
      stateKey,
    }),
    zone: 'slots',
  },
  ModeSlot: {
    description: t('Your own text for one moment of a mode.', '为模式的某个阶段自定义文本。'),
    props: { kind: required(choice(MODE_SLOT_KINDS, 'The moment that the text is for.', '该文本对应的阶段。')) },
    places: ['slots'],
    direct: true,
    zone: 'text',
  },
  FileChangeNotice: {
    description: t('Tells the model about files that changed since its last turn.', '告知模型自上一轮以来变更的文件。'),
    props: { mode: required(choice(['off', 'minimal', 'full'], 'How much it tells.', '通知的详细程度。')) },
    places: ['appending'],
    direct: true,
    zone: 'none',
    stored: true,
  },
  SystemReminder: {
    description: t('Wraps its text in <system-reminder> tags.', '用 <system-reminder> 标签包裹其文本。'),
    props: {},
    places: TEXT,
    zone: 'text',
  },
  Import: hostText(t('The text of a shared file, in a code fence.', '以代码块形式引入共享文件的文本。'), {
    path: required(
      prop(
        'import-path',
        'AGENTS.md, or a file under reference/, docs/, workspace/ or the system skills.',
        'AGENTS.md，或 reference/、docs/、workspace/、系统 skills 目录下的文件。',
      ),
    ),
    heading: prop('string', 'Keeps only the section with this heading.', '只保留该标题下的章节。'),
    maxBytes: prop('positive-integer', 'Cuts the text after this many bytes.', '超过这么多字节后截断。'),
    required: prop('boolean', 'Whether a missing file or heading is a failure.', '文件或标题缺失时是否报错。'),
    label: prop('string', 'A name for the imported text.', '引入文本的名称。'),
    as: choice(['text'], 'Only "text".', '只能是 "text"。'),
  }),
  SkillCatalog: hostText(t('The skills that the agent may read.', 'Agent 可读取的 Skill 目录。'), { text, mode }),
  AgentCatalog: hostText(t('The profiles that the agent may create.', 'Agent 可创建的 Profile 目录。'), { text }),
  ActivatedSkills: hostText(t('The skills that the user named with $.', '用户用 $ 点名的 Skill。'), { text }),
  SqlSchemaSummary: hostText(t("A summary of the project's database.", '项目数据库结构的摘要。'), { text }),
  WorkflowCatalog: hostText(t('The workflows that the agent may run.', 'Agent 可运行的 Workflow 目录。'), { text }),
  LinkedAgentsSummary: hostText(t('The agents linked to this session.', '与本会话关联的 Agent。')),
  MentionedSkillsReminder: hostText(
    t('Asks the model to read the skills that the user named with $.', '提醒模型阅读用户用 $ 点名的 Skill。'),
  ),
  If: {
    description: t('Renders its children when the condition is truthy.', '条件为真时渲染其子节点。'),
    props: {
      condition: required(
        prop('any', 'JavaScript evaluates the children either way.', '无论真假，JavaScript 都会先对子节点求值。'),
      ),
    },
    places: 'any',
    zone: 'parent',
  },
  Fragment: {
    description: t('Groups nodes, like <>…</>.', '把多个节点归为一组，同 <>…</>。'),
    props: {},
    places: 'any',
    zone: 'parent',
  },
} satisfies Record<string, NodeInfo>;

export type NodeName = keyof typeof TABLE;

export const NODES: Readonly<Record<NodeName, NodeInfo>> = TABLE;

export function isNodeName(name: string): name is NodeName {
  return Object.hasOwn(NODES, name);
}
