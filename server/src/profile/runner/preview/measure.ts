/** Gives each part of a rendering its place in the source and its tokens. */
import type { ProfileMessageSection, ProfileNode, ProfileOrigin, ProfilePreview, ProfileTokenizer } from '../api';
import type { RenderedNode, Rendering, Site } from '../childMessages';
import { dearestLeaves } from './cost';
import { tokenCounter, type CountTokens } from './tokens';

type Measured = Pick<
  ProfilePreview,
  | 'systemPrompt'
  | 'systemParts'
  | 'messages'
  | 'sections'
  | 'tokens'
  | 'earlierHistoryTokens'
  | 'dearest'
  | 'tokenizer'
  | 'hostOnlyLeftOut'
  | 'nodes'
  | 'placeholders'
>;

function total(items: readonly { readonly tokens: number }[]): number {
  return items.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** Counts each node's tokens. It goes backwards, so a node's children come first and `below` holds their sum. */
function measureNodes(
  nodes: readonly RenderedNode[],
  count: CountTokens,
  originOf: (site: Site) => ProfileOrigin,
): ProfileNode[] {
  const below: number[] = [];
  const measured = nodes.toReversed().map(({ node, site, text, ...rest }) => {
    const { depth } = rest;
    const tokens = text === undefined ? (below[depth + 1] ?? 0) : count(text);
    below[depth] = (below[depth] ?? 0) + tokens;
    below[depth + 1] = 0;
    return { node, ...originOf(site), tokens, ...rest };
  });
  return measured.reverse();
}

export function measure(
  rendering: Rendering,
  tokenizer: ProfileTokenizer,
  originOf: (site: Site) => ProfileOrigin,
): Measured {
  const count = tokenCounter(tokenizer);
  const placed = <Item extends { text: string; site: Site }>({
    site,
    ...item
  }: Item): Omit<Item, 'site'> & ProfileOrigin & { tokens: number } => ({
    ...item,
    ...originOf(site),
    tokens: count(item.text),
  });
  const systemPrompt = rendering.systemParts.map(({ text }) => text).join('\n\n');
  const messages = rendering.messages.map(placed);
  const section = (name: ProfileMessageSection): { messages: number; tokens: number } => {
    const own = messages.filter((message) => message.section === name);
    return { messages: own.length, tokens: total(own) };
  };
  const sections = {
    system: { tokens: count(systemPrompt) },
    history: section('history'),
    modelContext: section('modelContext'),
    appending: section('appending'),
  };
  const systemParts = rendering.systemParts.map(placed);
  const nodes = measureNodes(rendering.nodes, count, originOf);
  const tokens = total(Object.values(sections));
  return {
    systemPrompt,
    systemParts,
    messages,
    sections,
    tokens,
    earlierHistoryTokens: rendering.earlierHistory.reduce((sum, text) => sum + count(text), 0),
    dearest: dearestLeaves({ nodes, systemParts, messages, tokens }),
    tokenizer,
    hostOnlyLeftOut: rendering.placeholders.length > 0,
    nodes,
    placeholders: rendering.placeholders.map(({ name, site }) => ({ name, ...originOf(site) })),
  };
}
