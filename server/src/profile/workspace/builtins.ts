/** The profiles that come with NeuroBook. */
import { t, type Text } from '../../core/language';
import type { SCHEMA_MEMBERS } from '../upstream/definition';

/** What each builtin is for, by key. `adhoc` has no file. */
export const BUILTIN_ROLES: ReadonlyMap<string, Text> = new Map([
  ['leader.default', t('Coordinates the writing agents.', '协调各写作 Agent。')],
  ['writer', t('Writes prose. Plot and world are read-only to it.', '撰写正文。对剧情和世界状态只读。')],
  ['retrieval', t('Finds content nodes.', '检索内容节点。')],
  ['researcher', t('Researches on the web.', '联网查资料。')],
  ['world.engine', t('Reads and writes the world state.', '读写世界状态。')],
  ['director', t('Works on the plot, when started by hand.', '编排剧情，需手动启动。')],
  ['inline.editor', t('Edits selected text, in the background.', '在后台修改选中的文本。')],
  ['summarizer', t('Titles sessions, in the background.', '在后台为会话生成标题。')],
  ['memory.curator', t('Makes memory patches, in the background.', '在后台生成记忆补丁。')],
  ['leader.assets', t('Helps with profiles and skills.', '协助编写 Profile 和 Skill。')],
  ['rp.leader', t('Leads role play, whose entry is offline.', '主持角色扮演（入口已下线）。')],
  ['rp.writer', t('Writes for role play, whose entry is offline.', '为角色扮演撰写正文（入口已下线）。')],
  ['simulator.leader', t('Leads the role-play simulation, whose entry is offline.', '主持角色模拟（入口已下线）。')],
  ['simulator.actor', t('Plays one character in role play, whose entry is offline.', '扮演单个角色（入口已下线）。')],
  ['adhoc', t('Made by a workflow for one use.', '由工作流临时创建，用完即弃。')],
]);

export type SchemaMember = (typeof SCHEMA_MEMBERS)[number];

/** The contract that each schema must agree with. A member that is not named must be absent. */
export type Lock = Readonly<Partial<Record<SchemaMember, string>>>;

/** Stands for the input of `adhoc`, which the SDK has no contract for. */
export const ADHOC_INITIAL = '{name?, systemPrompt, outputSchema?}';

const contractsOf = (stem: string): Lock => ({
  initialSchema: `${stem}InitialSchema`,
  outputSchema: `${stem}OutputSchema`,
});

/** The locked builtins. The host calls them itself, so an override may change neither their key nor their schemas. */
export const LOCKS: ReadonlyMap<string, Lock> = new Map([
  ['leader.default', contractsOf('LeaderDefault')],
  ['leader.assets', contractsOf('LeaderDefault')],
  ['writer', { ...contractsOf('Writer'), payloadSchema: 'WriterPayloadSchema' }],
  ['retrieval', contractsOf('Retrieval')],
  ['summarizer', contractsOf('SessionSummarizer')],
  ['adhoc', { initialSchema: ADHOC_INITIAL }],
]);
