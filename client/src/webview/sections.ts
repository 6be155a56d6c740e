import { t, type ProfileMessage, type ProfilePreview, type ProfileText, type Text } from '../../../server/src/protocol';

export interface Section {
  readonly id: keyof ProfilePreview['sections'];
  readonly title: Text;
  /** What NeuroBook does with this section's messages. */
  readonly note: Text;
  readonly tokens: number;
  readonly parts: readonly (ProfileText | ProfileMessage)[];
}

const SECTIONS = [
  ['system', t('System', '系统提示词'), t('sent with every turn', '每轮都会发送')],
  ['history', t('History', '历史前缀'), t('written once, into a new session', '只写入新会话一次')],
  ['modelContext', t('Model context', '本轮上下文'), t('this turn only, not stored', '仅用于本轮，不写入会话')],
  ['appending', t('Appending', '追加消息'), t('stored with this turn', '随本轮写入会话')],
] as const;

/** Why the history is empty after the first turn. */
export const SENT_EARLIER = t('sent in turn 1', '已在第 1 轮发送');

/** The sections of the prompt, in the order in which the model gets them. */
export function sectionsOf({ sections, systemParts, messages }: ProfilePreview): Section[] {
  return SECTIONS.map(([id, title, note]) => ({
    id,
    title,
    note,
    tokens: sections[id].tokens,
    parts: id === 'system' ? systemParts : messages.filter(({ section }) => section === id),
  }));
}

export function partId({ id }: Section, index: number): string {
  return `part-${id}-${index}`;
}
