/** A cache that outlives one call, for work that a server repeats. It forgets what was used least recently. */
export class RecentValues<Value> {
  readonly #values = new Map<string, Value>();

  constructor(readonly capacity: number) {}

  get(key: string): Value | undefined {
    const value = this.#values.get(key);
    return value === undefined ? undefined : this.set(key, value);
  }

  set(key: string, value: Value): Value {
    this.#values.delete(key);
    this.#values.set(key, value);
    for (const oldest of this.#values.keys()) {
      if (this.#values.size <= this.capacity) break;
      this.#values.delete(oldest);
    }
    return value;
  }

  getOrMake(key: string, make: () => Value): Value {
    return this.get(key) ?? this.set(key, make());
  }
}
