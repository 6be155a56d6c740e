/** Sorts what breaks a configuration's schema, so that each fault gets only its most specific rule. */
import type { JsonNode } from '../../../core/json/document';
import { schemaFaults, type SchemaFault } from '../../../core/json/faults';
import {
  AUTHORIZATION,
  CONCURRENCY,
  CONFIG_SCHEMA,
  isGitPolicy,
  isPath,
  LOCKS,
  startsWith,
} from '../../upstream/configSchema';
import { LOCAL_SCHEMA, RESERVED_LOCAL_KEYS } from '../../upstream/localSchema';

export type FaultKind = SchemaFault['kind'] | 'authorization' | 'git-policy' | 'weakening' | 'reserved-key';

export interface ConfigFault extends Omit<SchemaFault, 'kind'> {
  readonly kind: FaultKind;
}

function sharedKind({ kind, path }: SchemaFault): FaultKind {
  if (kind === 'value' && isPath(path, AUTHORIZATION)) return 'authorization';
  if (kind === 'value' && isGitPolicy(path)) return 'git-policy';
  if (kind !== 'unknown-key' || !startsWith(path, CONCURRENCY)) return kind;
  return startsWith(path, LOCKS) || /mutat|write/i.test(String(path.at(-1))) ? 'weakening' : kind;
}

function localKind({ kind, path }: SchemaFault): FaultKind {
  return RESERVED_LOCAL_KEYS.some((key) => isPath(path, [key])) ? 'reserved-key' : kind;
}

export function configFaults(root: JsonNode, isLocal: boolean): ConfigFault[] {
  const schema = isLocal ? LOCAL_SCHEMA : CONFIG_SCHEMA;
  const kindOf = isLocal ? localKind : sharedKind;
  return schemaFaults(root, schema).map((fault) => ({ ...fault, kind: kindOf(fault) }));
}
