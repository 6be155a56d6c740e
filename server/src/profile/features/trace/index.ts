/**
 * Where a value comes from, for completion, hover, References and Rename. It follows more than the rules do: types,
 * the author's functions and components, and the items of arrays.
 */
import type * as TS from 'typescript';
import type { Profile } from '../../model/profile';
import { leadsTo, type Path } from './lead';
import { leadsOfType } from './types';
import { leadsOfValue } from './values';

/** A function that calls itself on a part of its argument makes ever longer paths. */
const MAX_STEPS = 1000;

export interface Trace {
  /** From `ctx`. */
  readonly paths: Path[];
  /** The members that it may be, of objects, types and tags that the author wrote. */
  readonly keys: TS.Node[];
  /** It may also come from something that cannot be seen, and no type says that this is a part of `ctx`. */
  readonly isOpen: boolean;
}

/** A hook has the payload in two places. */
function usualPath(path: Path): Path {
  return path[0] === 'payload' ? ['invocation', ...path] : path;
}

/** Follows the value at a path of names below these expressions, declarations or types. */
export function trace(profile: Profile, starts: readonly (TS.Node | undefined)[], below: Path = []): Trace {
  const leads = leadsTo(starts, below);
  const seen = new Map<TS.Node, string[]>();
  for (const lead of leads) {
    if (lead.kind !== 'node' || leads.length > MAX_STEPS) continue;
    const asked = seen.get(lead.node) ?? [];
    if (asked.includes(lead.below.join('\n'))) continue;
    seen.set(lead.node, [...asked, lead.below.join('\n')]);
    leads.push(...(leadsOfType(profile, lead.node, lead.below) ?? leadsOfValue(profile, lead.node, lead.below)));
  }
  const inContext = leads.filter((lead) => lead.kind === 'context');
  const hasGap = leads.length > MAX_STEPS || leads.some(({ kind }) => kind === 'unknown');
  return {
    paths: inContext.map(({ path }) => usualPath(path)),
    keys: leads.flatMap((lead) => (lead.kind === 'key' ? lead.key : [])),
    isOpen: hasGap && !inContext.some(({ isTyped }) => isTyped),
  };
}
