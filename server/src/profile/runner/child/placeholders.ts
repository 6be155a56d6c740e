/** What only the host can supply is named in the text and listed, never left blank. */
import { placeholderText } from '../../sdk/standIn';
import type { Rendering, Site } from '../childMessages';

/** In order of first use. */
const used = new Map<string, Site>();

export function placeholder(name: string, site: Site): string {
  if (!used.has(name)) used.set(name, site);
  return placeholderText(name);
}

/** For one that the author's code calls for. */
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
