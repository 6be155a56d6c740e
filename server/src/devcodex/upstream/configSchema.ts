/** `config.json`. Validation, defaults, completion and hovers all come from this. */
import { Type, type SchemaOptions, type TProperties, type TSchema } from '@sinclair/typebox';
import { asSchema, described, oneOf, schemaOfKey, type Schema } from '../../core/json/schema';
import { lastReleaseWithout } from './releases';

export const DEVCODEX = ['extensions', 'devcodex'] as const;
export const ALIASES = [...DEVCODEX, 'autoAliases'] as const;
export const CONCURRENCY = [...DEVCODEX, 'concurrency'] as const;
export const LOCKS = [...CONCURRENCY, 'locks'] as const;
export const SCOPES = [...LOCKS, 'additionalSingleWriterScopes'] as const;
export const GIT = [...DEVCODEX, 'git'] as const;
export const AUTHORIZATION = [...GIT, 'sharedActionsRequireExplicitAuthorization'] as const;
export const LANGUAGE = [...DEVCODEX, 'language'] as const;
export const OPTIMIZATION_MODE = [...DEVCODEX, 'executionOptimization', 'mode'] as const;

export type KeyPath = readonly (string | number)[];

export function isPath(path: KeyPath, wanted: KeyPath): boolean {
  return path.length === wanted.length && startsWith(path, wanted);
}

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => path[index] === key);
}

/** Whether a key is a git policy. A later release may list more values for these, so any string stays in effect. */
export function isGitPolicy(path: KeyPath): boolean {
  return ['branchPolicy', 'worktreePolicy', 'crossBranchIntegration'].some((key) => isPath(path, [...GIT, key]));
}

/** The schema of the key at a path. Undefined for a key that the schema does not describe. */
export function schemaAt(root: Schema, path: KeyPath): Schema | undefined {
  return path.reduce<Schema | undefined>(
    (schema, key) => schema && (typeof key === 'number' ? schema.items : schemaOfKey(schema, key)),
    root,
  );
}

/** An object whose keys are all optional, and that takes no others. */
export function closed(properties: TProperties, options: SchemaOptions): TSchema {
  return open(properties, { ...options, additionalProperties: false });
}

function open(properties: TProperties, options: SchemaOptions = {}): TSchema {
  return Type.Object(
    Object.fromEntries(Object.entries(properties).map(([key, value]) => [key, Type.Optional(value)])),
    options,
  );
}

/** The description of a key of `extensions.devcodex`, with the releases that read it. */
function describedPolicy(key: string, en: string, zh: string): SchemaOptions {
  const version = lastReleaseWithout(key)?.version;
  if (version === undefined) return described(en, zh);
  return described(`${en} Releases after ${version} read it.`, `${zh}${version} 之后的版本才会读取。`);
}

/** The only `branchPolicy` that a `collaborationMode` allows. `team` allows any. */
export const BRANCH_POLICY_OF: ReadonlyMap<unknown, string> = new Map([
  ['solo', 'keep-current'],
  ['unverified', 'no-auto-branch'],
]);

function parallelLane(maximum: number): TProperties {
  return {
    enabled: Type.Boolean(described('Whether this kind of work may run in parallel.', '是否允许此类工作并行。')),
    maxParallel: Type.Integer({ minimum: 1, maximum, ...described('How many may run at once.', '最大并行数。') }),
  };
}

const concurrency = closed(
  {
    mode: oneOf(['auto', 'serial'], {
      default: 'auto',
      ...described(
        'With `auto`, reads and isolated validation may run in parallel. With `serial`, nothing does.',
        '`auto` 允许只读操作和隔离的验证并行；`serial` 全部串行。',
      ),
    }),
    readOnly: closed(
      {
        ...parallelLane(8),
        allowAgents: Type.Boolean(
          described('Whether sub-agents may do the reading.', '是否允许子 Agent 执行只读工作。'),
        ),
      },
      described('Parallel reads.', '只读操作的并行设置。'),
    ),
    validation: closed(parallelLane(4), described('Parallel, isolated validation.', '隔离验证的并行设置。')),
    locks: closed(
      {
        additionalSingleWriterScopes: Type.Array(Type.String(), {
          default: [],
          ...described(
            "Kebab-case scopes that only one writer may hold, besides the core ones. An overlay's list replaces the base's.",
            '核心单写者域之外追加的域，使用 kebab-case。overlay 的列表会整体替换 base 的列表。',
          ),
        }),
      },
      described('A project may add locks, and never remove a core one.', '项目可以追加锁，但不能移除核心锁。'),
    ),
  },
  described('What may run in parallel. Mutation never does.', '并发策略。写操作永远不会并行。'),
);

const git = closed(
  {
    collaborationMode: oneOf(['unverified', 'solo', 'team'], {
      default: 'unverified',
      ...described(
        'Who works in the repository. An overlay may narrow `unverified` to `solo` or `team`.',
        '仓库的协作模式。overlay 可将 `unverified` 收窄为 `solo` 或 `team`。',
      ),
    }),
    branchPolicy: oneOf(['no-auto-branch', 'keep-current', 'explicit-exception'], {
      default: 'no-auto-branch',
      ...described(
        'When the agent may branch. `solo` goes with `keep-current`, and `unverified` with `no-auto-branch`.',
        '分支策略。`solo` 须搭配 `keep-current`，`unverified` 须搭配 `no-auto-branch`。',
      ),
    }),
    worktreePolicy: oneOf(['explicit-only', 'team-policy-unverified'], {
      default: 'explicit-only',
      ...described('When the agent may add a worktree.', '何时允许 Agent 创建 worktree。'),
    }),
    crossBranchIntegration: oneOf(['unverified', 'ordered-cherry-pick', 'ff-only-explicit'], {
      default: 'unverified',
      ...described('How commits move between branches.', '跨分支集成提交的方式。'),
    }),
    sharedActionsRequireExplicitAuthorization: Type.Literal(true, {
      default: true,
      ...described(
        "Branching, committing and pushing need the user's explicit word. No layer may switch this off.",
        '建分支、提交和推送须经用户明确授权。任何一层都不能关闭。',
      ),
    }),
  },
  describedPolicy('git', 'The git policy.', 'Git 策略。'),
);

const language = closed(
  {
    mode: oneOf(
      ['auto', 'fixed', 'inherit'],
      described(
        "`auto` follows the user's language, and `fixed` uses `locale`. Only a project may `inherit` the base's choice.",
        '`auto` 跟随用户的语言，`fixed` 使用 `locale`。只有项目可以用 `inherit` 继承 base 的选择。',
      ),
    ),
    locale: Type.Union(
      [Type.String(), Type.Null()],
      described(
        'A language tag such as `zh-CN`. `fixed` needs it, and no other mode takes it.',
        '语言标签，如 `zh-CN`。`fixed` 必须提供，其他模式不得提供。',
      ),
    ),
    schemaVersion: Type.Literal('LanguagePreferenceV1', described('The format of this object.', '此对象的格式版本。')),
  },
  describedPolicy('language', 'The language in which the agent answers.', 'Agent 回复所用的语言。'),
);

const devcodex = closed(
  {
    autoAliases: Type.Array(Type.String(), {
      default: ['@rocky'],
      ...described(
        'Mentions that switch on automatic mode. A list replaces `@rocky`, and `@devcodex-auto` always works.',
        '用于开启自动模式的 auto 别名。列表会替换 `@rocky`；`@devcodex-auto` 始终有效。',
      ),
    }),
    concurrency,
    executionOptimization: closed(
      {
        mode: oneOf(['safe-auto', 'full-only'], {
          default: 'safe-auto',
          ...described(
            '`full-only` switches off caches and section loading. A faulty value counts as `full-only`.',
            '`full-only` 关闭缓存和分节加载。取值有误时按 `full-only` 处理。',
          ),
        }),
      },
      described('Whether DevCodex may read and compute less than everything.', '是否允许 DevCodex 做执行优化。'),
    ),
    workflowCompletion: Type.Object(
      {
        mode: oneOf(['off', 'shadow', 'enforce', 'rolled-back'], {
          default: 'shadow',
          ...described('`shadow` only observes, and `enforce` blocks.', '`shadow` 仅观察，`enforce` 会阻断。'),
        }),
      },
      { additionalProperties: false, ...described('Evidence that a workflow is complete.', '工作流的完成证据。') },
    ),
    git,
    taskRecovery: closed(
      {
        hardLimitMiB: Type.Integer({
          minimum: 512,
          default: 512,
          ...described('The size limit of recovery data, in MiB.', '任务恢复数据的容量上限（MiB）。'),
        }),
      },
      describedPolicy('taskRecovery', 'Task recovery.', '任务恢复。'),
    ),
    workflowRouting: closed(
      {
        mode: oneOf(['adaptive', 'simple', 'standard'], {
          default: 'adaptive',
          ...described('Which workflow a task gets.', '为任务选择哪种工作流。'),
        }),
        showPlan: Type.Boolean(described('Whether the plan is shown.', '是否显示计划。')),
      },
      describedPolicy('workflowRouting', 'Workflow routing.', '工作流路由。'),
    ),
    language,
  },
  described("DevCodex's own policies.", 'DevCodex 自身的策略。'),
);

export const CONFIG_SCHEMA = asSchema(
  open({
    mode: oneOf(['dev', 'prod'], { default: 'prod', ...described("The session's ENV_MODE.", '会话的 ENV_MODE。') }),
    agent: oneOf(
      ['copilot', 'vscode-copilot', 'jetbrains-copilot', 'claude-code', 'codex', 'cursor', 'grok', 'unknown-agent'],
      described('The host to assume when it cannot be detected.', '无法识别宿主时使用的兜底值。'),
    ),
    pluginVersion: Type.String(
      described('The DevCodex release that the profile is written for.', '此 Profile 所针对的 DevCodex 版本。'),
    ),
    extensions: open({ devcodex }, described('Settings by vendor.', '按厂商命名空间划分的扩展配置。')),
  }),
);
