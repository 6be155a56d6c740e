/** Puts text or a node into the nodes that may hold it. */
import type * as TS from 'typescript';
import type { Profile } from '../model/profile';
import type { FileSpan } from '../model/syntax/source';
import { NODES, standsIn, type NodeName, type Zone } from '../upstream/nodes';
import { insertAfter, insertBefore, type FileEdit } from './fileEdit';
import { Importer } from './importer';

const WRAPPERS: readonly NodeName[] = ['System', 'Message', 'AppendingSet'];

/** The node that stands in a zone and takes this node, or without a name text. */
export function wrapperFor(name: NodeName | undefined, zone: Zone): NodeName | undefined {
  return WRAPPERS.find((wrapper) => {
    const inner = NODES[wrapper].zone as Zone;
    return standsIn(NODES[wrapper], zone) && (name ? standsIn(NODES[name], inner) : inner === 'text');
  });
}

/** `span` is in the file of `near`. `wrappers` come outermost first. What is no JSX itself needs braces inside them. */
export function wrap(
  profile: Profile,
  near: TS.Node,
  span: FileSpan,
  wrappers: readonly NodeName[],
  inBraces: boolean,
): FileEdit[] {
  const importer = new Importer(profile, near);
  const tags = wrappers.map((name) => importer.name(name));
  const opening = tags.map((tag) => `<${tag}>`).join('') + (inBraces ? '{' : '');
  const closing =
    (inBraces ? '}' : '') +
    tags
      .toReversed()
      .map((tag) => `</${tag}>`)
      .join('');
  return [insertBefore(span, opening), insertAfter(span, closing), ...importer.edits()];
}
