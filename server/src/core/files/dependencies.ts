/** A fact that was read or derived, with the facts that it came from and those that came from it. */
export class Cell {
  readonly dependants = new Set<Cell>();
  #sources: Cell[] = [];

  constructor(private readonly onStale?: () => void) {}

  dependOn(source: Cell): void {
    if (source.dependants.has(this)) return;
    source.dependants.add(this);
    this.#sources.push(source);
  }

  detach(): void {
    for (const source of this.#sources) source.dependants.delete(this);
    this.#sources = [];
  }

  /** Tells this cell and everything derived from it, once each. */
  invalidate(): void {
    this.detach();
    this.onStale?.();
    for (const dependant of this.dependants) dependant.invalidate();
  }
}

export interface Derivation<Source, T> {
  readonly compute: (source: Source, key: string) => T;
  /** Whether values are large. Only the most recently used of such values stay in memory; all dependencies do. */
  readonly heavy: boolean;
}

interface Memo {
  readonly cell: Cell;
  result: { readonly value: unknown } | undefined;
}

const MAX_HEAVY_VALUES = 48;

/** Records which computation read which cell, and remembers results until one of those changes. */
export class Dependencies<Source> {
  readonly #memos = new Map<Derivation<Source, unknown>, Map<string, Memo>>();
  readonly #heavy = new Set<Memo>();
  #running: Cell | undefined;

  constructor(private readonly source: Source) {}

  /** Notes that the running computation, if there is one, read the cell. */
  read(cell: Cell): void {
    this.#running?.dependOn(cell);
  }

  /** Computes with all reads recorded in `cell`. */
  record<T>(cell: Cell, compute: () => T): T {
    const outer = this.#running;
    cell.detach();
    this.#running = cell;
    try {
      return compute();
    } finally {
      this.#running = outer;
    }
  }

  derive<T>(derivation: Derivation<Source, T>, key: string): T {
    const memo = this.#memo(derivation, key);
    this.read(memo.cell);
    const result = (memo.result ??= { value: this.record(memo.cell, () => derivation.compute(this.source, key)) });
    if (derivation.heavy) this.#touch(memo);
    return result.value as T;
  }

  /** Forgets the results that nothing depends on. */
  collect(): void {
    for (const table of this.#memos.values()) {
      for (const { cell } of table.values()) if (cell.dependants.size === 0) cell.invalidate();
    }
  }

  #memo(derivation: Derivation<Source, unknown>, key: string): Memo {
    const table = this.#memos.get(derivation) ?? new Map<string, Memo>();
    const known = table.get(key);
    if (known) return known;
    const forget = (): void => {
      table.delete(key);
      this.#heavy.delete(memo);
    };
    const memo: Memo = { cell: new Cell(forget), result: undefined };
    this.#memos.set(derivation, table.set(key, memo));
    return memo;
  }

  #touch(memo: Memo): void {
    this.#heavy.delete(memo);
    this.#heavy.add(memo);
    for (const oldest of this.#heavy) {
      if (this.#heavy.size <= MAX_HEAVY_VALUES) break;
      oldest.result = undefined;
      this.#heavy.delete(oldest);
    }
  }
}
