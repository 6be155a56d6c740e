import { t, type Text } from '../../../core/language';

/** Why a source is selected or excluded, by `reasonCode`. A selector gives a reason of its own. */
export const REASONS = {
  'baseline-readme': t('the index of the profile', 'Profile 的索引'),
  'baseline-config': t('the configuration in force', '当前生效的配置'),
  'full-read': t('part of a full read', '属于全量读取'),
  'intent-change-type': t('the intent and change types need it', '意图和变更类型需要它'),
  'excluded-local-policy': t('private, and not asked for with this change', '私有配置，本次变更未要求读取'),
  'excluded-no-match': t('no change type or selector needs it', '没有变更类型或选择器需要它'),
} satisfies Record<string, Text>;

/** The wording of a `reasonCode`. Undefined for a code that has no fixed wording. */
export function reasonText(code: string | undefined): Text | undefined {
  return Object.entries(REASONS).find(([known]) => known === code)?.[1];
}
