/** What the walk hands to the renderer of each kind of node. */
import type { ProfilePrepareContext } from '../../../sdk/types/context';
import type { NodeName, Zone } from '../../../upstream/nodes';
import type { ProfileMessageSection, ProfileSkipReason } from '../../api';
import type { Note, Prompt, RenderedMessage, RenderedNode, Site } from '../../childMessages';
import type { Triggers } from './triggers';

export interface TurnInput {
  readonly ctx: ProfilePrepareContext;
  readonly triggers: Triggers;
  readonly isFirst: boolean;
  readonly includedSkills: readonly string[] | undefined;
}

/** The lists of messages in the order sent. `hoisted` holds the reminders of `ModelContext`, which are stored. */
export const LISTS = ['history', 'modelContext', 'hoisted', 'appending'] as const;
export type List = (typeof LISTS)[number];

export function sectionOf(list: List): ProfileMessageSection {
  return list === 'hoisted' ? 'appending' : list;
}

export type MessageContent = Omit<RenderedMessage, 'section' | 'stored' | 'site'>;
export type ToolCall = NonNullable<RenderedMessage['toolCalls']>[number];

export function messageIn(list: List, content: MessageContent, site: Site): RenderedMessage {
  return { section: sectionOf(list), ...content, stored: list !== 'modelContext', site };
}

/** The output of a turn, as it grows. */
export interface Turn extends TurnInput {
  readonly systemParts: Prompt['systemParts'][number][];
  readonly lists: Record<List, RenderedMessage[]>;
  readonly nodes: { -readonly [Key in keyof RenderedNode]: RenderedNode[Key] }[];
  readonly notes: Note[];
  /** The ids of tool calls that have no result yet. */
  readonly openCalls: Set<string>;
  hasFileNotice: boolean;
}

/** What a text zone has gathered. */
export interface Content {
  readonly pieces: string[];
  readonly calls: ToolCall[];
}

export interface Nesting {
  readonly zone: Zone;
  /** Whether the node stands directly in its zone's node, with no `If` or fragment between. */
  readonly isDirect: boolean;
  readonly depth: number;
  /** Where output goes. Null outside any section. */
  readonly into: List | 'system' | null;
  readonly content: Content;
  /** In a `ModeReminder`: the kind of slot that this turn shows, and the kinds so far. */
  readonly slots?: { readonly wanted: string | undefined; readonly seen: Set<unknown> };
}

export interface Visit {
  readonly kind: NodeName;
  readonly props: Readonly<Record<string, unknown>>;
  readonly site: Site;
  readonly turn: Turn;
  readonly nesting: Nesting;
  /** Renders children, or what stands in their place, in the node's own zone. */
  render(children: unknown, changes?: Partial<Nesting>): Promise<void>;
  /** Renders the children as trimmed text. `label` is an `Import`'s, if the whole text comes from it. */
  gather(changes?: Partial<Nesting>): Promise<{ text: string; calls: ToolCall[]; label?: string }>;
  /** Adds to the text zone that the node stands in. */
  addText(text: string): void;
  addMessage(content: MessageContent, into?: List): void;
}

/** Renders one kind of node. If it gives no output, it may return a better reason than "empty". */
export type Renderer = (visit: Visit) => Promise<ProfileSkipReason | void> | ProfileSkipReason | void;
