import type { TreeNode } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { staleClaimsIn, staleClaimText } from '../truth/staleClaims';
import { joined, WARNING_COLOR } from './nodes';

/** Marks a file's node when the repository contradicts some of its lines, and adds a child that opens each of them. */
export function withStaleClaims(files: Files, node: TreeNode): TreeNode {
  const file = node.location && files.read(node.location.path);
  const claims = file ? staleClaimsIn(files, file.path) : [];
  if (!file || claims.length === 0) return node;
  const count = t(`${claims.length} stale`, `${claims.length} 处过时`);
  const children = claims.map((claim, index): TreeNode => {
    const { start } = file.line(claim.line - 1);
    return {
      id: String(index),
      label: staleClaimText(claim),
      location: { path: file.path, span: { start, end: start } },
    };
  });
  return { ...node, icon: 'warning', color: WARNING_COLOR, description: joined(count, node.description), children };
}
