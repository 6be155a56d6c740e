/** The two arrays of `config.json`, whose items have rules beyond their type. */
import type { JsonNode } from '../../../core/json/document';

export const CORE_SCOPES = [
  ...['active-root', 'memory', 'report', 'ledger', 'audit-session', 'cp-state', 'source-mutation'],
  ...['package-boundary', 'dangerous-operation'],
];
const RESERVED_ALIASES = ['@devcodex', '@devcodex-auto', '@auto'];
export const MAX_ALIAS_LENGTH = 65;

export interface Item<Flaw extends string> {
  readonly node: JsonNode;
  readonly text: string;
  readonly flaw: Flaw | 'repeated' | undefined;
}

/** The string items of an array, each with its flaw. Only items with no other flaw are checked for repeats. */
function itemsOf<Flaw extends string>(
  array: JsonNode | undefined,
  flawOf: (text: string) => Flaw | undefined,
): Item<Flaw>[] {
  const seen = new Set<string>();
  const strings = array?.type === 'array' ? (array.children ?? []).filter(({ type }) => type === 'string') : [];
  return strings.map((node) => {
    const text = String(node.value);
    const flaw = flawOf(text) ?? (seen.has(text.toLowerCase()) ? 'repeated' : undefined);
    if (!flaw) seen.add(text.toLowerCase());
    return { node, text, flaw };
  });
}

export function aliasFlaw(text: string): 'padded' | 'malformed' | 'reserved' | undefined {
  if (text !== text.trim()) return 'padded';
  if (text.length > MAX_ALIAS_LENGTH || !/^@[A-Za-z][\w-]*$/.test(text)) return 'malformed';
  return RESERVED_ALIASES.includes(text.toLowerCase()) ? 'reserved' : undefined;
}

export function aliasesIn(array: JsonNode | undefined): Item<'padded' | 'malformed' | 'reserved'>[] {
  return itemsOf(array, aliasFlaw);
}

export function scopesIn(array: JsonNode | undefined): Item<'malformed' | 'core'>[] {
  return itemsOf(array, (text) => {
    if (!/^[a-z][a-z0-9-]*$/.test(text) || /--|-$/.test(text)) return 'malformed';
    return CORE_SCOPES.includes(text) ? 'core' : undefined;
  });
}

export function soundItems(items: readonly Item<string>[]): string[] {
  return items.filter(({ flaw }) => !flaw).map(({ text }) => text);
}
