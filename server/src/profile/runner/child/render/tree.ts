/** Walks what `context` returned, in document order. */
import { isNode, sourceOf, STAND_IN } from '../../../sdk/element';
import { describe } from '../../../sdk/host';
import { standInName } from '../../../sdk/standIn';
import type { ProfileDslNode } from '../../../sdk/types/nodes';
import { isNodeName, isTextZone, NODES, type NodeName } from '../../../upstream/nodes';
import type { Prompt } from '../../childMessages';
import { callPlaceholder, placeholder } from '../placeholders';
import { blameTag } from '../site';
import { checkPlace, checkProps, checkText, fail, failOnChild } from './faults';
import { HOST_TEXTS } from './hostTexts';
import { REMINDERS } from './reminders';
import { STRUCTURE } from './structure';
import {
  LISTS,
  messageIn,
  sectionOf,
  type Content,
  type Nesting,
  type Renderer,
  type Turn,
  type TurnInput,
  type Visit,
} from './visit';

const RENDERERS: Readonly<Record<NodeName, Renderer>> = { ...STRUCTURE, ...REMINDERS, ...HOST_TEXTS };

type Entry = Turn['nodes'][number];

const renderStandIn: Renderer = (visit) => {
  const text = placeholder(String(visit.props.name), visit.site);
  return isTextZone(visit.nesting.zone) ? visit.addText(text) : visit.addMessage({ role: 'user', text });
};

/** A count that grows with every message, text and call. If it stays the same, a node gave no output. */
function outputSize({ lists, systemParts }: Turn, { content }: Nesting): number {
  return LISTS.reduce(
    (sum, list) => sum + lists[list].length,
    systemParts.length + content.pieces.length + content.calls.length,
  );
}

function addText(text: string, nesting: Nesting): void {
  checkText(text, nesting);
  if (text !== '' && isTextZone(nesting.zone)) nesting.content.pieces.push(text);
}

function visitOf(kind: NodeName, node: ProfileDslNode, entry: Entry, turn: Turn, nesting: Nesting): Visit {
  const { zone } = NODES[kind];
  const inner: Nesting = {
    ...nesting,
    depth: nesting.depth + 1,
    isDirect: zone !== 'parent',
    zone: zone === 'parent' ? nesting.zone : zone,
  };
  const enter = (changes: Partial<Nesting> = {}): Nesting => {
    const { into } = changes;
    if (into) entry.section = into === 'system' ? into : sectionOf(into);
    return { ...inner, ...changes };
  };
  return {
    kind,
    props: node.props,
    site: entry.site,
    turn,
    nesting,
    render: (children, changes) => walk(children, turn, enter(changes)),
    async gather(changes) {
      const content: Content = { pieces: [], calls: [] };
      const firstInner = turn.nodes.length;
      await walk(node.props.children, turn, enter({ ...changes, content }));
      const text = content.pieces.join('').trim();
      entry.text = text;
      const onlyImport = turn.nodes.slice(firstInner).find((inner) => inner.node === 'Import' && inner.text === text);
      return { text, calls: content.calls, label: onlyImport?.label ?? undefined };
    },
    addText: (text) => addText(text, nesting),
    addMessage(content, into = nesting.into === null || nesting.into === 'system' ? 'appending' : nesting.into) {
      Object.assign(entry, { text: content.text, section: sectionOf(into) });
      turn.lists[into].push(messageIn(into, content, entry.site));
    },
  };
}

function labelOf({ kind, props }: ProfileDslNode): string | null {
  const { id, path, heading } = props;
  if (kind === 'Import' && typeof path === 'string')
    return typeof heading === 'string' && heading !== '' ? `${path}#${heading}` : path;
  return [id, path, props.kind, props.toolCallId].find((value) => typeof value === 'string') ?? null;
}

function entryOf(node: ProfileDslNode, site: Entry['site'], { depth, into }: Nesting): Entry {
  const { kind, props } = node;
  const section = into === null || into === 'system' ? into : sectionOf(into);
  return {
    node: kind === STAND_IN ? String(props.name) : kind,
    depth,
    section,
    label: labelOf(node),
    skipped: null,
    site,
  };
}

async function renderNode(node: ProfileDslNode, turn: Turn, nesting: Nesting): Promise<void> {
  const entry = entryOf(node, { tag: sourceOf(node) }, nesting);
  turn.nodes.push(entry);
  const kind = isNodeName(node.kind) ? node.kind : undefined;
  if (kind) {
    // The host lets a text node stand straight in a reminder, and drops it without a word.
    if (nesting.zone === 'reminder' && NODES[kind].places.includes('text')) return void (entry.skipped = 'dropped');
    if (nesting.depth > 0) checkPlace(kind, nesting);
    if (kind === 'Reminder' && !(node.props.when ?? true)) return void (entry.skipped = 'condition');
    checkProps(kind, node.props);
  }
  const visit = visitOf(kind ?? 'Fragment', node, entry, turn, nesting);
  if (kind && NODES[kind].zone === 'none') await visit.render(node.props.children);
  const size = outputSize(turn, nesting);
  const firstPiece = nesting.content.pieces.length;
  const reason = await (kind ? RENDERERS[kind] : renderStandIn)(visit);
  if (isTextZone(nesting.zone)) entry.text = nesting.content.pieces.slice(firstPiece).join('');
  entry.skipped = reason ?? (outputSize(turn, nesting) === size ? 'empty' : null);
}

async function walk(child: unknown, turn: Turn, nesting: Nesting): Promise<void> {
  if (child === null || child === undefined || typeof child === 'boolean') return;
  if (typeof child === 'string' || typeof child === 'number') return addText(String(child), nesting);
  if (Array.isArray(child)) {
    for (const item of child) await walk(item, turn, nesting);
    return;
  }
  const standIn = standInName(child);
  if (standIn !== undefined) return addText(callPlaceholder(standIn), nesting);
  if (!isNode(child)) failOnChild(child);
  try {
    await renderNode(child, turn, nesting);
  } catch (error) {
    blameTag(error, sourceOf(child));
    throw error;
  }
}

export async function promptOfTree(root: unknown, input: TurnInput): Promise<Prompt> {
  if (!isNode(root) || root.kind !== 'ProfilePrompt') {
    const found = isNode(root) ? `<${root.kind}>` : describe(root);
    fail(
      `context returned ${found}, but must return <ProfilePrompt>.`,
      `context 返回了 ${found}，但必须返回 <ProfilePrompt>。`,
    );
  }
  const lists = { history: [], modelContext: [], hoisted: [], appending: [] };
  const turn: Turn = {
    ...input,
    lists,
    systemParts: [],
    nodes: [],
    notes: [],
    openCalls: new Set(),
    hasFileNotice: false,
  };
  await walk(root, turn, { zone: 'root', isDirect: true, depth: 0, into: null, content: { pieces: [], calls: [] } });
  const { systemParts, nodes, notes } = turn;
  return { systemParts, messages: LISTS.flatMap((list) => turn.lists[list]), nodes, notes };
}
