/** When reminders and watches fire. Their state is carried from turn to turn. */
import { compareStrings } from '../../../../core/paths';
import { isRecord } from '../../../../core/values';

/** The old and new value of what is watched: the `change` that `render` gets, without its session. */
export interface Sighting {
  readonly previousValue: unknown;
  readonly currentValue: unknown;
  readonly hasPreviousValue: boolean;
  readonly hasCurrentValue: boolean;
}

interface Seen {
  /** The value as JSON. Undefined when the value is `undefined`. */
  readonly json: string | undefined;
}

interface ReminderState {
  readonly seen?: Seen;
  readonly firedAt?: number;
}

/** Records a value for comparison. Keys are sorted, since a new order is no change. */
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

  /** The change that a reminder fires with, if it fires. `watched` is absent when it watches nothing. */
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

  /** Notes that a reminder gave a message in this turn, from which its interval then counts. */
  gaveMessage(id: string): void {
    this.#reminders.set(id, { ...this.#reminders.get(id), firedAt: this.#turn });
  }

  /** The change that a watch fires with. Undefined when its value is the same as before. */
  watch(key: string, value: unknown): Sighting | undefined {
    const before = this.#watches.get(key);
    const seen = see(value);
    this.#watches.set(key, seen);
    return before?.json === seen.json ? undefined : sighting(before, value);
  }
}
