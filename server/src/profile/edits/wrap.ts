/** Puts text or a node into the nodes that may hold it. */
import { insert, type TextEdit } from '../../core/text/edits';
import type { Span } from '../../core/text/textFile';
import type { Profile } from '../model/profile';
import { NODES, standsIn, type NodeName, type Zone } from '../upstream/nodes';
import { Importer } from './importer';

const WRAPPERS: readonly NodeName[] = ['System', 'Message', 'AppendingSet'];

/** The node that stands in a zone and takes this node, or without a name text. */
export function wrapperFor(name: NodeName | undefined, zone: Zone): NodeName | undefined {
  return WRAPPERS.find((wrapper) => {
    const inner = NODES[wrapper].zone as Zone;
    return standsIn(NODES[wrapper], zone) && (name ? standsIn(NODES[name], inner) : inner === 'text');
  });
}

/** `wrappers` come outermost first. What is no JSX itself needs braces inside them. */
export function wrap(profile: Profile, span: Span, wrappers: readonly NodeName[], inBraces: boolean): TextEdit[] {
  const importer = new Importer(profile);
  const tags = wrappers.map((name) => importer.name(name));
  const opening = tags.map((tag) => `<${tag}>`).join('') + (inBraces ? '{' : '');
  const closing =
    (inBraces ? '}' : '') +
    tags
      .toReversed()
      .map((tag) => `</${tag}>`)
      .join('');
  return [insert(span.start, opening), insert(span.end, closing), ...importer.edits()];
}
