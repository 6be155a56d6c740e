/** Keys and values of a configuration as messages and hovers show them: short, and with no secret. */
import { shortened } from '../../../core/text/shorten';
import { DEVCODEX, startsWith, type KeyPath } from '../../upstream/configSchema';
import { masked, maskedText } from './secrets';

export function showKey(name: string): string {
  return shortened(maskedText(name));
}

/** A key path for display, without the `extensions.devcodex` that most paths begin with. */
export function showPath(path: KeyPath): string {
  const keys = path.length > DEVCODEX.length && startsWith(path, DEVCODEX) ? path.slice(DEVCODEX.length) : path;
  return keys
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : (index > 0 ? '.' : '') + showKey(key)))
    .join('');
}

/** A value as short JSON, with secrets masked. `key` is the key that the value stands under. */
export function showValue(value: unknown, key?: string, length?: number): string {
  return shortened(JSON.stringify(masked(value, key)), length);
}
