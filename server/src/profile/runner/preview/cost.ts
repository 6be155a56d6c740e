/** What a prompt costs, and where. */
import type { ProfileCost, ProfileLeaf, ProfileNode, ProfilePreview } from '../api';

const MAX_LEAVES = 10;

type Leaf = Omit<ProfileLeaf, 'share'>;
type Parts = Pick<ProfilePreview, 'nodes' | 'systemParts' | 'messages' | 'tokens'>;

/** Each node with only the tokens of its own text, so that a node with both text and children is listed too. */
function leavesOfTree(nodes: readonly ProfileNode[]): Leaf[] {
  const enclosing: { tokens: number }[] = [];
  return nodes.map(({ node, label, section, tokens, file, line, depth }) => {
    const leaf = { node, label, section, tokens, file, line };
    const parent = enclosing[depth - 1];
    if (parent) parent.tokens -= tokens;
    enclosing[depth] = leaf;
    return leaf;
  });
}

function leavesOfPlan({ systemParts, messages }: Parts): Leaf[] {
  return [
    ...systemParts.map(({ tokens, file, line }): Leaf => ({
      node: 'systemPrompt',
      label: null,
      section: 'system',
      tokens,
      file,
      line,
    })),
    ...messages.map(({ role, section, tokens, file, line }) => ({
      node: role,
      label: null,
      section,
      tokens,
      file,
      line,
    })),
  ];
}

export function dearestLeaves(parts: Parts): ProfileLeaf[] {
  return (parts.nodes.length > 0 ? leavesOfTree(parts.nodes) : leavesOfPlan(parts))
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, MAX_LEAVES)
    .map((leaf) => ({
      ...leaf,
      share: Math.min(1, Math.round((1000 * leaf.tokens) / Math.max(1, parts.tokens)) / 1000),
    }));
}

export function costOf(preview: ProfilePreview): ProfileCost {
  const { key, name, file, source, shadowedBy, turn, project, notes } = preview;
  const { sections, tokens, earlierHistoryTokens, dearest, tokenizer, hostOnlyLeftOut } = preview;
  return {
    key,
    name,
    file,
    source,
    shadowedBy,
    turn,
    project,
    sections,
    tokens,
    earlierHistoryTokens,
    dearest,
    tokenizer,
    hostOnlyLeftOut,
    notes,
  };
}
