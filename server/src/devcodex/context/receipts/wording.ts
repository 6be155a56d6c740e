import { t, type Text } from '../../../core/language';
import type { DevcodexOrigin, DevcodexSourceStanding } from '../api';

export const ORIGIN_NAMES: Readonly<Record<DevcodexOrigin, string>> = { devcodex: 'DevCodex', own: 'Agent Contracts' };

export function sourceCount(sources: readonly DevcodexSourceStanding[]): Text {
  const [read, all] = [sources.filter(({ satisfied }) => satisfied).length, sources.length];
  return t(`${read} of ${all} ${all === 1 ? 'source' : 'sources'}`, `${read}/${all} 个来源`);
}
