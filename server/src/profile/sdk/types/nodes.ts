import type { MODE_SLOT_KINDS } from '../../upstream/nodes';
import type { ProfilePrepareContext, RuntimeSessionContext } from './context';
import type { Awaitable, ProfileJsonValue } from './messages';

export interface ProfileDslNode {
  readonly kind: string;
  readonly props: Readonly<Record<string, unknown>>;
}

/** `null`, `undefined` and booleans vanish, and arrays are flattened. */
export type ProfileDslChild =
  ProfileDslNode | string | number | boolean | null | undefined | readonly ProfileDslChild[];

export type ModeSlotKind = (typeof MODE_SLOT_KINDS)[number];

interface Change {
  previousValue: ProfileJsonValue | undefined;
  currentValue: ProfileJsonValue | undefined;
  hasPreviousValue: boolean;
  hasCurrentValue: boolean;
  session: RuntimeSessionContext;
}

export interface ReminderChange extends Change {
  /** False when the reminder only repeats. */
  didChange: boolean;
}

export interface WatchChange extends Change {
  /** The watch's `id`, or else its `path`. */
  path: string;
}

export interface ParentProps {
  children?: ProfileDslChild;
}

export interface ReminderProps extends ParentProps {
  /** The name under which its state is kept between turns. */
  id: string;
  /** When false, it gives nothing. */
  when?: boolean;
  /** Fires again after this many turns. */
  repeatEveryTurns?: number;
  /** Fires when this variable changes. */
  watchPath?: string;
  /** Fires when this value changes. */
  watchValue?: ProfileJsonValue;
  /** Fires when this function's result changes. */
  watch?: (ctx: ProfilePrepareContext) => Awaitable<ProfileJsonValue | undefined>;
  /** Gives the messages, in place of children. */
  render?: (change: ReminderChange) => Awaitable<ProfileDslChild>;
}

export interface WatchProps extends ParentProps {
  /** The name under which its state is kept between turns. */
  id?: string;
  /** The variable to watch. */
  path?: string;
  /** The value to watch. It needs an `id`, and excludes `path`. */
  value?: ProfileJsonValue;
  /** Gives the messages, in place of children. */
  render?: (change: WatchChange) => Awaitable<ProfileDslChild>;
}

export interface HostReminderProps {
  /** The name under which its state is kept between turns. */
  id?: string;
  /** Fires again after this many turns. */
  repeatEveryTurns?: number;
}

export interface HostTextProps {
  /** Replaces the host's text. */
  text?: string | ((ctx: ProfilePrepareContext) => Awaitable<string>);
}

export interface ProfileImportProps {
  /** `AGENTS.md`, or a file under `reference/`, `docs/`, `workspace/` or the system skills. */
  path: string;
  /** Keeps only the section with this heading. */
  heading?: string;
  /** Cuts the text after this many bytes. */
  maxBytes?: number;
  /** A missing file fails only when this is true, and a missing heading unless it is false. */
  required?: boolean;
  label?: string;
  as?: 'text';
}
