/** Turns tags into nodes, and remembers where each was written. */
import { t } from '../../core/language';
import { isRecord } from '../../core/values';
import { isNodeName, type NodeName } from '../upstream/nodes';
import { describe, ProfileError } from './host';
import { standInName } from './standIn';
import type { ProfileDslNode } from './types/nodes';

/** What the compiler passes for each tag. */
export interface TagSource {
  readonly fileName: string;
  readonly lineNumber: number;
}

/** The kind of a node whose tag is a stand-in. Its one prop is `name`. */
export const STAND_IN = 'StandIn';

// The sources are kept outside the nodes, so that a tag gives the same node as a call of its function.
const sources = new WeakMap<ProfileDslNode, TagSource>();
const constructors = new WeakSet<object>();

export function nodeConstructor<Props extends object>(kind: NodeName): (props?: Props) => ProfileDslNode {
  const construct = (props?: Props): ProfileDslNode => ({ kind, props: { ...props } });
  constructors.add(construct);
  return construct;
}

export function isNode(value: unknown): value is ProfileDslNode {
  if (!isRecord(value) || typeof value.kind !== 'string' || !isRecord(value.props)) return false;
  return value.kind === STAND_IN || isNodeName(value.kind);
}

export function sourceOf(node: ProfileDslNode): TagSource | undefined {
  return sources.get(node);
}

export function element(type: unknown, props: object, source?: TagSource): ProfileDslNode {
  if (typeof type !== 'function') {
    const tag = typeof type === 'string' ? type : describe(type);
    throw new ProfileError(
      t(
        `<${tag}> is no profile node. Import the node, or put prompt markup in a string.`,
        `<${tag}> 不是 Profile 节点。请导入该节点，或把提示词标记写在字符串中。`,
      ),
    );
  }
  const name = standInName(type);
  const node =
    name === undefined ? (type as (props: object) => ProfileDslNode)(props) : { kind: STAND_IN, props: { name } };
  if (source && (name !== undefined || constructors.has(type))) sources.set(node, source);
  return node;
}
