/** Keys and values of a configuration as messages and hovers show them: short, and with no secret. */
import { DEVCODEX, startsWith, type KeyPath } from '../../upstream/configSchema';
import { masked, maskedText } from './secrets';

const MAX_LENGTH = 80;

export function shortened(text: string, length = MAX_LENGTH): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}

export function showKey(name: string): string {
  return shortened(maskedText(name));
}

/** Without the `extensions.devcodex` that most paths begin with. */
export function showPath(path: KeyPath): string {
  const keys = path.length > DEVCODEX.length && startsWith(path, DEVCODEX) ? path.slice(DEVCODEX.length) : path;
  return keys
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : (index > 0 ? '.' : '') + showKey(key)))
    .join('');
}

/** `key` is the one that the value stands under. */
export function showValue(value: unknown, key?: string, length?: number): string {
  return shortened(JSON.stringify(masked(value, key)), length);
}
