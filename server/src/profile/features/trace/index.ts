/**
 * Where a value comes from, for completion, hover, References and Rename. It follows more than the rules do: types,
 * the author's functions and components, and the items of arrays.
 */
import type * as TS from 'typescript';
import type { Profile } from '../../model/profile';
import { leadsTo, type Path } from './lead';
import { leadsOfType } from './types';
import { leadsOfValue } from './values';

/** Ends a trace that would never finish, as for a function that calls itself on a part of its argument. */
const MAX_STEPS = 1000;

export interface Trace {
  /** The paths from `ctx` that the value may come from. */
  readonly paths: Path[];
  /** The keys that the value may come from, in objects, types and tags that the author wrote. */
  readonly keys: TS.Node[];
  /** Whether the value may also come from something unseen, with no type saying that it is a part of `ctx`. */
  readonly isOpen: boolean;
}

/** Turns `payload` into `invocation.payload`, since a hook has the payload in both places. */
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
