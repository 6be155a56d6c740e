import type * as TS from 'typescript';

/** In a path of names, any item of an array. */
export const ITEM = '*';

export type Path = readonly string[];

/** One answer to "where does the value at this path below a node come from?". */
export type Lead =
  /** Ask the same of another expression, declaration or type. */
  | { readonly kind: 'node'; readonly node: TS.Node; readonly below: Path }
  /** This path from `ctx`. `isTyped` when the author's type says so. */
  | { readonly kind: 'context'; readonly path: Path; readonly isTyped?: true }
  /** A member that is written out in an object, a type or a tag. */
  | { readonly kind: 'key'; readonly key: TS.Node }
  | { readonly kind: 'unknown' };

export const UNKNOWN: Lead = { kind: 'unknown' };

export function leadsTo(nodes: readonly (TS.Node | undefined)[], below: Path): Lead[] {
  return nodes.flatMap((node) => (node ? { kind: 'node', node, below } : []));
}

/** For a member that has the first name of `below`: its key, or for a longer path its value. */
export function leadsInto(key: TS.Node, value: TS.Node | undefined, below: Path): Lead[] {
  return below.length === 1 ? [{ kind: 'key', key }] : leadsTo([value], below.slice(1));
}
