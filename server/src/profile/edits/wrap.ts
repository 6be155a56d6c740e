/** Puts text or a node into the nodes that may hold it. */
import type * as TS from 'typescript';
import type { Profile } from '../model/profile';
import type { FileSpan } from '../model/syntax/source';
import { NODES, standsIn, type NodeName, type Zone } from '../upstream/nodes';
import { insertAfter, insertBefore, type FileEdit } from './fileEdit';
import { Importer } from './importer';

const WRAPPERS: readonly NodeName[] = ['System', 'Message', 'AppendingSet'];

/** The wrapper that may stand in `zone` and may hold the node `name`, or text when there is no name. */
export function wrapperFor(name: NodeName | undefined, zone: Zone): NodeName | undefined {
  return WRAPPERS.find((wrapper) => {
    const inner = NODES[wrapper].zone as Zone;
    return standsIn(NODES[wrapper], zone) && (name ? standsIn(NODES[name], inner) : inner === 'text');
  });
}

/** Wraps `span`, in the file of `near`, in tags, outermost first. Set `inBraces` for code that is not JSX. */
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
