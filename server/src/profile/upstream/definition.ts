/** The members of a definition, and the values that they take. */
import { t, type Text } from '../../core/language';

export interface MemberInfo {
  readonly description: Text;
  readonly required?: boolean;
  /** The name under which its value is exported by convention. */
  readonly exportedAs?: string;
  /** Still accepted, but no longer the way to say it. */
  readonly legacy?: boolean;
}

const member = (en: string, zh: string, rest: Omit<MemberInfo, 'description'> = {}): MemberInfo => ({
  description: t(en, zh),
  ...rest,
});

export const MEMBERS: Readonly<Record<string, MemberInfo>> = {
  manifest: member('Its key, name, description and version.', 'Profile 的 key、名称、描述和版本。', {
    required: true,
    exportedAs: 'profileManifest',
  }),
  initialSchema: member('The input when a session is created: ctx.initial.', '创建会话时的输入，即 ctx.initial。', {
    required: true,
    exportedAs: 'InitialSchema',
  }),
  payloadSchema: member(
    'The input of one invocation: ctx.invocation.payload.',
    '单次调用的输入，即 ctx.invocation.payload。',
    {
      exportedAs: 'PayloadSchema',
    },
  ),
  outputSchema: member('The data of report_result.', 'report_result 的 data。', { exportedAs: 'OutputSchema' }),
  tools: member('The tools that the model sees, and the most that it may do.', '模型可见的工具，也是其权限上限。', {
    required: true,
  }),
  toolKeys: member(
    'The keys of tools that the main run may execute. All by default.',
    '主运行可执行的工具 key，默认为全部。',
  ),
  context: member('Returns the prompt as <ProfilePrompt>.', '以 <ProfilePrompt> 返回提示词。'),
  prepare: member('Returns the prompt as a plain plan, in place of context.', '以普通对象返回本轮计划，取代 context。'),
  capabilities: member('Whether other agents may create it.', '其他 Agent 能否创建它。'),
  skills: member(
    'Limits ctx.skills and SkillCatalog. It is no file permission.',
    '筛选 ctx.skills 和 SkillCatalog，不是文件权限。',
  ),
  home: member('Its resource folder, and how to set that up.', 'Profile 的资源目录及其初始化方式。'),
  runtime: member('The hooks that run at each stage of a run.', '在运行各阶段执行的 hook。'),
  settingsForm: member('The form whose values become ctx.settings.', '设置表单，其值即 ctx.settings。'),
  runtimeDefaults: member(
    'Its defaults for summarizer, compaction and fileChangeNotice.',
    'summarizer、compaction 和 fileChangeNotice 的默认策略。',
  ),
  variableDefinitions: member('Its session variables.', 'Profile 定义的会话变量。'),
  sidecars: member(
    'Side passes around a run. Only the legacy host has them.',
    '主运行前后的旁路流程，仅旧版宿主支持。',
  ),
  summarizer: member('An older place for runtimeDefaults.summarizer.', 'runtimeDefaults.summarizer 的旧写法。', {
    legacy: true,
  }),
  compaction: member('An older place for runtimeDefaults.compaction.', 'runtimeDefaults.compaction 的旧写法。', {
    legacy: true,
  }),
};

export const SCHEMA_MEMBERS = ['initialSchema', 'payloadSchema', 'outputSchema'] as const;

/** The members that the host refuses, each with the member that took its place. */
export const REMOVED_MEMBERS: Readonly<Record<string, string>> = {
  allowedToolKeys: 'tools',
  mainRunAllowedToolKeys: 'toolKeys',
  mainRunToolKeys: 'toolKeys',
};

/** Why a definition with `inputSchema` and no `initialSchema` is not run. */
export const OLDER_CONTRACT = t(
  "This profile uses NeuroBook's older contract, with inputSchema, which cannot be loaded or previewed. The fix of profile/older-contract migrates it.",
  '此 Profile 使用 NeuroBook 带 inputSchema 的旧契约，无法加载或预览。可用 profile/older-contract 的修复进行迁移。',
);

/** Matches the keys that we give a new profile. Each can name a file and a home on every system. */
export const NEW_KEY = /^[A-Za-z0-9][A-Za-z0-9._-]*$/;

/** Matches the keys that a profile with a `home` may have, since its key then names a folder. */
export const HOME_KEY = /^[A-Za-z0-9._-]+$/;

export const CREATION_MODES = ['public', 'system_only'] as const;

/** The keys of the plan that `prepare` returns. */
export const PLAN_KEYS = [
  'systemPrompt',
  'historyInitMessages',
  'modelContextMessages',
  'modelContextAppendingMessages',
  'appendingMessages',
  'turnContexts',
  'promptSourceLabels',
  'stateWrites',
] as const;

export const HOOK_STAGES = ['prepareRun', 'prepareTurn', 'ingestTurn', 'prepareNextTurn', 'settleRun'] as const;
export type HookStage = (typeof HOOK_STAGES)[number];

/** `agentRuntimeBuiltins.X()` gives the hook `builtin.X` at this stage. */
export const BUILTIN_HOOKS = {
  profilePrompt: 'prepareRun',
  sessionContext: 'prepareRun',
  reportResult: 'prepareRun',
  transcriptPersistence: 'ingestTurn',
  runtimeOnlyTranscript: 'ingestTurn',
} as const satisfies Record<string, HookStage>;

/** The hooks of `sessionRuntime()`, and so of `defaultSessionRuntime()`. */
export const SESSION_HOOKS = ['profilePrompt', 'sessionContext', 'transcriptPersistence', 'reportResult'] as const;
