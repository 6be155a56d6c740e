/** When reminders and watches fire. Their state is carried from turn to turn. */
import { compareStrings } from '../../../../core/paths';
import { isRecord } from '../../../../core/values';

/** The part of `change` that does not come from the session. */
export interface Sighting {
  readonly previousValue: unknown;
  readonly currentValue: unknown;
  readonly hasPreviousValue: boolean;
  readonly hasCurrentValue: boolean;
}

interface Seen {
  /** Undefined for the value undefined. */
  readonly json: string | undefined;
}

interface ReminderState {
  readonly seen?: Seen;
  readonly firedAt?: number;
}

/** Keys are sorted, as their order is no change. */
function see(value: unknown): Seen {
  const sorted = (_: string, inner: unknown): unknown =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => compareStrings(a, b))) : inner;
  return { json: JSON.stringify(value, sorted) };
}

function sighting(before: Seen | undefined, currentValue: unknown): Sighting {
  const previousValue: unknown = before?.json === undefined ? undefined : JSON.parse(before.json);
  return {
    previousValue,
    currentValue,
    hasPreviousValue: previousValue !== undefined,
    hasCurrentValue: currentValue !== undefined,
  };
}

export class Triggers {
  #turn = 0;
  /** As on the host, a reminder is judged by its state at the start of the turn, and a watch by its latest. */
  #remindersAtStart: ReadonlyMap<string, ReminderState> = new Map();
  readonly #reminders = new Map<string, ReminderState>();
  readonly #watches = new Map<string, Seen>();

  nextTurn(): void {
    this.#turn++;
    this.#remindersAtStart = new Map(this.#reminders);
  }

  /** Undefined when it rests. `watched` is absent for a reminder that watches nothing. */
  reminder(
    id: string,
    watched: { value: unknown } | undefined,
    repeatEveryTurns?: number,
  ): (Sighting & { didChange: boolean }) | undefined {
    const { seen: before, firedAt = -Infinity } = this.#remindersAtStart.get(id) ?? {};
    const seen = watched && see(watched.value);
    const didChange = seen !== undefined && (!before || before.json !== seen.json);
    if (didChange) this.#reminders.set(id, { ...this.#reminders.get(id), seen });
    const isDue = repeatEveryTurns === undefined ? !watched : this.#turn - firedAt >= repeatEveryTurns;
    return didChange || isDue ? { ...sighting(before, watched?.value), didChange } : undefined;
  }

  /** The interval counts from the last turn in which the reminder gave a message. */
  gaveMessage(id: string): void {
    this.#reminders.set(id, { ...this.#reminders.get(id), firedAt: this.#turn });
  }

  /** Undefined when it rests. */
  watch(key: string, value: unknown): Sighting | undefined {
    const before = this.#watches.get(key);
    const seen = see(value);
    this.#watches.set(key, seen);
    return before?.json === seen.json ? undefined : sighting(before, value);
  }
}
