/** Plain words for DevCodex's terms. A row shows the plain word, and its tooltip DevCodex's term. */
import type { Label } from '../../core/features';
import { t, type Text } from '../../core/language';
import type { Feature } from '../plans/state/optimization';
import type { ChangeType, Intent } from '../upstream/planning';
import type { Tier } from '../upstream/standardFiles';

type Words<Key extends string = string> = Readonly<Record<Key, Text>>;

/** The plain word for a term. A term of a later release has none yet, and is shown as it is. */
export function plainWord(words: Words, word: string | undefined): Label | undefined {
  return word !== undefined && Object.hasOwn(words, word) ? words[word] : word;
}

export const TIER_WORDS: Words<Tier> = {
  'profile-lite': t('lite tier', '精简档'),
  'profile-standard': t('standard tier', '标准档'),
  'profile-closed-loop': t('closed-loop tier', '闭环档'),
};

export const INTENT_WORDS: Words<Intent> = {
  dev: t('build', '开发'),
  fix: t('fix', '修复'),
  analyze: t('analyze', '分析'),
  audit: t('audit', '审查'),
  'self-fix': t('fix own rules', '修复自身规范'),
  chat: t('chat', '对话'),
  resume: t('resume', '继续任务'),
  other: t('other', '其他'),
};

export const CHANGE_WORDS: Words<ChangeType> = {
  'project-info': t('project facts', '项目信息'),
  architecture: t('architecture', '架构'),
  'source-code': t('source code', '源代码'),
  'code-style': t('code style', '代码风格'),
  config: t('configuration', '配置'),
  testing: t('tests', '测试'),
  'feature-state': t('feature state', '功能状态'),
  docs: t('docs', '文档'),
  'public-contract': t('public contract', '公开契约'),
  release: t('release', '发布'),
  security: t('security', '安全'),
  destructive: t('destructive', '破坏性操作'),
};

export const EXIT_WORDS: Words = {
  'relevant-complete': t('ready', '就绪'),
  'escalated-full': t('full read', '全量读取'),
  blocked: t('blocked', '已阻塞'),
};

export const MODE_WORDS: Words = { dev: t('development', '开发环境'), prod: t('production', '生产环境') };

export const RISK_WORDS: Words = {
  normal: t('normal', '普通'),
  high: t('high', '高'),
  critical: t('critical', '极高'),
};

/** Why everything is read, or why a receipt no longer holds. */
export const CAUSE_WORDS: Words = {
  'audit-intent': t('it is an audit', '这是一次审查'),
  'low-confidence': t('the intent is unsure', '意图不够确定'),
  'cross-service': t('it spans services', '任务跨服务'),
  destructive: t('it is destructive', '涉及破坏性操作'),
  release: t('it is a release', '涉及发布'),
  security: t('it concerns security', '涉及安全'),
  'public-contract': t('it changes a public contract', '涉及公开契约'),
  'explicit-full': t('a full read was asked for', '明确要求全量读取'),
  'missing-reference': t('a needed source is missing', '缺少所需的来源'),
  'profile-catalog-drift': t('the catalog is out of date', '文件目录已过时'),
  compact: t('the conversation was compacted', '对话已被压缩'),
  'scope-drift': t('the scope changed', '范围已变化'),
  'source-digest': t('a source changed', '来源已变化'),
  'profile-drift': t('the profile changed', 'Profile 已变化'),
  'replan-required': t('plan again', '需重新生成计划'),
  CONTEXT_BASELINE_STALE: t('the README, configuration or file list changed', 'README、配置或文件列表已变化'),
  PROFILE_SOURCE_CHANGED: t('a selected file changed', '已选文件已变化'),
};

export const OPTIMIZATION_WORDS: Words = {
  'safe-auto': t('allowed', '已允许'),
  'full-only': t('off', '已关闭'),
  defaulted: t('by default', '默认'),
  configured: t('as configured', '按配置'),
  'fail-closed': t('the setting is faulty', '配置有误'),
};

export const FEATURE_WORDS: Words<Feature> = {
  'context-computation-reuse': t('Cached plans', '缓存计划'),
  'profile-section-load': t('Loading by section', '按章节加载'),
  'skill-bundle': t('Bundled skills', '打包技能'),
  'task-index-acceleration': t('Task index', '任务索引'),
  'validation-changed-scope': t('Validating only changes', '只验证改动'),
  'project-knowledge-reuse': t('Reused project knowledge', '复用项目知识'),
};

export const CACHE_WORDS: Words = {
  hit: t('used', '已命中'),
  miss: t('not found', '未命中'),
  bypassed: t('skipped', '已跳过'),
  error: t('failed', '出错'),
  disabled: t('off', '已关闭'),
};

export const QUERY_WORDS: Words = {
  memory_status: t('State of the memory', '记忆状态'),
  memory_session_query: t('Earlier sessions', '以往的会话'),
  memory_summary_query: t('Summaries', '摘要'),
};

export const OUTCOME_WORDS: Words = {
  attempted: t('tried', '已尝试'),
  'baseline-ready': t('came with the plan', '随计划交付'),
  'observed-success': t('read', '已读取'),
  missing: t('missing', '不存在'),
  failed: t('failed', '失败'),
  invalid: t('invalid', '无效'),
  unobservable: t('could not be seen', '无法观测'),
  'wrong-root': t('from another project', '来自其他项目'),
};

export const LAYER_WORDS = {
  project: t('project', '项目'),
  base: t('base', 'base'),
  both: t('project over base', '项目叠加于 base'),
};

/** The plain word for a source's layer: `workspace`, `project:NAME`, or both joined by `+`. */
export function plainLayer(layer: string | undefined): Text | undefined {
  if (layer === undefined) return undefined;
  return layer.includes('+') ? LAYER_WORDS.both : layer === 'workspace' ? LAYER_WORDS.base : LAYER_WORDS.project;
}
