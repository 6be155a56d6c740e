import { t, type Text } from '../../core/language';
import type { DevcodexOrigin, DevcodexOwnStatus, DevcodexSourceStanding, DevcodexVerdict } from './api';

export const ORIGIN_NAMES: Readonly<Record<DevcodexOrigin, string>> = { devcodex: 'DevCodex', own: 'Agent Contracts' };

/** The verdicts, and the statuses of our own receipts. */
export const STANDING_NAMES: Readonly<Record<DevcodexVerdict | DevcodexOwnStatus, Text>> = {
  contradicted: t('contradicted', '自相矛盾'),
  blocked: t('blocked', '已阻塞'),
  stale: t('stale', '已失效'),
  unverified: t('unverified', '未验证'),
  complete: t('complete', '已完成'),
  delivered: t('delivered', '已交付'),
  incomplete: t('incomplete', '未完成'),
  planned: t('planned', '尚未加载'),
  partial: t('partial', '部分完成'),
};

export const BASELINE_CHANGED = t(
  'changed since the plan: README.md, config.json or the list of files',
  '计划之后已有变化：README.md、config.json 或文件列表',
);

export function sourceCount(sources: readonly DevcodexSourceStanding[]): Text {
  const read = sources.filter(({ satisfied }) => satisfied).length;
  const all = sources.length;
  return t(`${read} of ${all} ${all === 1 ? 'source' : 'sources'}`, `${read}/${all} 个来源`);
}
