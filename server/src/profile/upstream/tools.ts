/** The host's tools, as `builtin.GROUP.MEMBER`. */
import { t, type Text } from '../../core/language';
import { rowOf } from '../../core/values';

export interface ToolInfo {
  /** The tool's name as the model sees it. */
  readonly key: string;
  /** Whether the member must be called to give a binding. */
  readonly factory?: boolean;
  /** What it can do beyond reading: change the user's data, run commands or other agents, or reach the web. */
  readonly effect?: 'writes' | 'runs' | 'network';
  readonly description: Text;
}

export const WORLD_MODES = ['readonly', 'readwrite'] as const;
export const REPORT_RESULT = 'report_result';

const TABLE = {
  file: {
    read: { key: 'read', description: t('Reads a file.', '读取文件。') },
    write: { key: 'write', effect: 'writes', description: t('Creates or replaces a file.', '创建或覆盖文件。') },
    edit: { key: 'edit', effect: 'writes', description: t('Replaces text in a file.', '替换文件中的文本。') },
    bash: { key: 'bash', effect: 'runs', description: t('Runs a shell command.', '运行 shell 命令。') },
    applyPatch: {
      key: 'apply_patch',
      effect: 'writes',
      description: t('Applies a patch to files.', '对文件应用补丁。'),
    },
  },
  agent: {
    create: {
      key: 'create_agent',
      description: t('Creates a linked agent from a profile.', '根据 Profile 创建关联 Agent。'),
    },
    invoke: {
      key: 'invoke_agent',
      effect: 'runs',
      description: t("Runs a linked agent, with that agent's tools.", '调用关联 Agent，对方使用它自己的工具。'),
    },
    get: { key: 'get_agent', description: t('Looks up linked agents.', '查询关联 Agent。') },
    getProfile: { key: 'get_agent_profile', description: t("Reads a profile's contract.", '读取 Profile 的契约。') },
    getSession: { key: 'get_session', description: t('Reads a session.', '读取会话。') },
    detach: { key: 'detach_agent', description: t('Unlinks an agent.', '解除与 Agent 的关联。') },
  },
  control: {
    requestUserInput: {
      key: 'request_user_input',
      description: t('Asks the user and waits.', '向用户提问并等待回答。'),
    },
    switchMode: { key: 'switch_mode', description: t("Asks to switch the session's mode.", '请求切换会话模式。') },
  },
  task: {
    create: { key: 'task_create', description: t("Creates the session's task list.", '创建会话的任务清单。') },
    setStatus: { key: 'task_set_status', description: t("Sets a task's status.", '设置任务状态。') },
  },
  plot: {
    getTree: { key: 'get_story_tree', description: t("Reads the story's outline.", '读取剧情树。') },
    getThread: { key: 'get_story_thread', description: t('Reads a thread.', '读取剧情线。') },
    getSceneContext: {
      key: 'get_story_scene_context',
      description: t('Reads a scene with its context.', '读取场景及其上下文。'),
    },
    getSceneWorldContext: {
      key: 'get_scene_world_context',
      description: t('Reads the world state of a scene.', '读取场景的世界状态。'),
    },
    getChapter: { key: 'get_story_chapter', description: t("Reads a chapter's plot.", '读取章节剧情。') },
    getChapterWriterBrief: {
      key: 'get_chapter_writer_brief',
      description: t("Reads a chapter's brief for the writer.", '读取章节的写作简报。'),
    },
    getPromise: { key: 'get_story_promise', description: t('Reads a promise to the reader.', '读取对读者的承诺。') },
    getDecision: { key: 'get_story_decision', description: t('Reads a story decision.', '读取剧情决策。') },
    saveAct: { key: 'save_story_act', effect: 'writes', description: t('Saves an act.', '保存卷。') },
    saveChapter: { key: 'save_story_chapter', effect: 'writes', description: t('Saves a chapter.', '保存章节。') },
    saveThread: { key: 'save_story_thread', effect: 'writes', description: t('Saves a thread.', '保存剧情线。') },
    saveScene: { key: 'save_story_scene', effect: 'writes', description: t('Saves a scene.', '保存场景。') },
    savePromise: {
      key: 'save_story_promise',
      effect: 'writes',
      description: t('Saves a promise to the reader.', '保存对读者的承诺。'),
    },
    savePromiseBeat: {
      key: 'save_promise_beat',
      effect: 'writes',
      description: t('Saves a beat of a promise.', '保存承诺的节拍。'),
    },
    saveDecision: {
      key: 'save_story_decision',
      effect: 'writes',
      description: t('Saves a story decision.', '保存剧情决策。'),
    },
  },
  sql: {
    execute: {
      key: 'execute_sql',
      effect: 'writes',
      description: t("Runs SQL on the project's database.", '在项目数据库上执行 SQL。'),
    },
  },
  subject: {
    ragSearch: {
      key: 'subject_rag_search',
      description: t("Searches a subject's events and memories.", '检索主体的事件与记忆。'),
    },
    eventAppend: {
      key: 'subject_event_append',
      effect: 'writes',
      description: t("Appends to a subject's events.", '追加主体的事件。'),
    },
    memoryUpdate: {
      key: 'subject_memory_update',
      effect: 'writes',
      description: t("Updates a subject's memories.", '更新主体的记忆。'),
    },
  },
  web: {
    search: { key: 'web_search', effect: 'network', description: t('Searches the web.', '联网搜索。') },
    fetch: { key: 'web_fetch', effect: 'network', description: t('Fetches a web page.', '抓取网页。') },
  },
  workflow: {
    run: { key: 'run_workflow', effect: 'runs', description: t('Runs a workflow.', '运行 Workflow。') },
    list: { key: 'list_workflows', description: t('Lists the workflows.', '列出 Workflow。') },
  },
  jobs: {
    list: { key: 'list_jobs', description: t('Lists background jobs.', '列出后台任务。') },
    get: { key: 'get_job', description: t('Reads a background job.', '查看后台任务。') },
    cancel: { key: 'cancel_job', description: t('Cancels a background job.', '取消后台任务。') },
  },
  world: {
    execute: {
      key: 'execute_world',
      effect: 'writes',
      factory: true,
      description: t(
        'Runs a script on the world state. It writes only in mode "readwrite".',
        '对世界状态执行脚本；只有 "readwrite" 模式会写入。',
      ),
    },
  },
  result: {
    main: {
      key: 'report_result',
      factory: true,
      description: t('Ends the run with its result.', '提交结果并结束本次运行。'),
    },
    sidecar: {
      key: 'report_sidecar_result',
      factory: true,
      description: t('Ends a sidecar with its result.', '提交 sidecar 的结果。'),
    },
  },
} as const satisfies Record<string, Record<string, ToolInfo>>;

export type ToolTable = typeof TABLE;

export const TOOL_GROUPS: Readonly<Record<string, Readonly<Record<string, ToolInfo>>>> = TABLE;

export function toolAt(group: string, member: string): ToolInfo | undefined {
  return rowOf(rowOf(TOOL_GROUPS, group) ?? {}, member);
}

/** Each tool with its path, such as `file.read`. */
export function allTools(): (ToolInfo & { readonly path: string })[] {
  return Object.entries(TOOL_GROUPS).flatMap(([group, members]) =>
    Object.entries(members).map(([member, tool]) => ({ ...tool, path: `${group}.${member}` })),
  );
}

const PLOT: readonly ToolInfo[] = Object.values(TABLE.plot);

/** Arrays of bindings, which must be spread. */
export const BUNDLES: Readonly<Record<'plotReadBindings' | 'plotWriteBindings', readonly ToolInfo[]>> = {
  plotReadBindings: PLOT.filter(({ effect }) => !effect),
  plotWriteBindings: PLOT.filter(({ effect }) => effect),
};
