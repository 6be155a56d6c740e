import type * as TS from 'typescript';

/** In a path of names, any item of an array. */
export const ITEM = '*';

export type Path = readonly string[];

/** One answer to "where does the value at this path below a node come from?". */
export type Lead =
  /** The answer is to ask the same question of another expression, declaration or type. */
  | { readonly kind: 'node'; readonly node: TS.Node; readonly below: Path }
  /** The value is at this path from `ctx`. `isTyped` is set when the author's type says so. */
  | { readonly kind: 'context'; readonly path: Path; readonly isTyped?: true }
  /** The value is a member that is written out in an object, a type or a tag. */
  | { readonly kind: 'key'; readonly key: TS.Node }
  | { readonly kind: 'unknown' };

export const UNKNOWN: Lead = { kind: 'unknown' };

export function leadsTo(nodes: readonly (TS.Node | undefined)[], below: Path): Lead[] {
  return nodes.flatMap((node) => (node ? { kind: 'node', node, below } : []));
}

/** The leads into a member named `below[0]`: its key if the path ends there, else its value. */
export function leadsInto(key: TS.Node, value: TS.Node | undefined, below: Path): Lead[] {
  return below.length === 1 ? [{ kind: 'key', key }] : leadsTo([value], below.slice(1));
}
