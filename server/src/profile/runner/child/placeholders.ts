/** Placeholders, which stand in the prompt for text that only the host can supply. Each one is also listed. */
import { placeholderText } from '../../sdk/standIn';
import type { Rendering, Site } from '../childMessages';

/** Where each placeholder was first used, in order of first use. */
const used = new Map<string, Site>();

export function placeholder(name: string, site: Site): string {
  if (!used.has(name)) used.set(name, site);
  return placeholderText(name);
}

/** A placeholder that the author's code calls for. Its place is taken from the stack. */
export function callPlaceholder(name: string): string {
  return placeholder(name, { stack: new Error().stack });
}

export function usedPlaceholders(): Rendering['placeholders'] {
  return [...used].map(([name, site]) => ({ name, site }));
}

/** Returns a function that forgets the uses from now on, for output that is not shown after all. */
export function placeholderCheckpoint(): () => void {
  const { size } = used;
  return () => [...used.keys()].slice(size).forEach((name) => used.delete(name));
}
