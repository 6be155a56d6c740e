/** `runtimeDefaults` in the form that the policy table checks and merges. */
import { UNKNOWN_VALUE } from '../upstream/policy';
import { typeOf, type Value } from './values';

/** The levels of a policy: groups, their fields, and the `kind` and `value` of a field. */
const POLICY_DEPTH = 3;

export function plainPolicy(value: Value | undefined, depth = 0): unknown {
  if (value === undefined || value.kind === 'primitive') return value?.value;
  if (value.kind === 'object' && depth < POLICY_DEPTH) {
    return Object.fromEntries(
      [...value.properties].map(([name, inner]) => [name, plainPolicy(inner.value, depth + 1)]),
    );
  }
  // No part of a policy may be an array, so `[]` stands for any value that is known to be wrong.
  return value.kind === 'text' || typeOf(value) === undefined ? UNKNOWN_VALUE : [];
}
