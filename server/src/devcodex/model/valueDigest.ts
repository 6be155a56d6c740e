import { sha256 } from '../../core/digest';
import { compareStrings } from '../../core/paths';
import { isRecord } from '../../core/values';

function withSortedKeys(_: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareStrings(a, b))) : value;
}

/** DevCodex's digest of a value: over compact JSON, with the keys sorted at every depth. */
export function valueDigest(value: unknown): string {
  return sha256(JSON.stringify(value, withSortedKeys));
}
