import { isMessageLine, isNamedLine, type MessageLine, type NamedLine, type ScannedLine } from './lines';

export interface Pair {
  /** The number in the opener. */
  readonly number: number;
  readonly opener: MessageLine;
  readonly closer: MessageLine;
}

/** An opener whose closer comes only after another opener. */
export interface Nesting {
  readonly outer: MessageLine;
  readonly inner: MessageLine;
  readonly closer: MessageLine;
}

export interface Pairing {
  readonly pairs: readonly Pair[];
  readonly nestings: readonly Nesting[];
  /** The openers that have no closer, apart from those in `nestings`. */
  readonly unclosed: readonly MessageLine[];
  readonly orphans: readonly MessageLine[];
}

export function pairMessages(lines: readonly ScannedLine[]): Pairing {
  const pairs: Pair[] = [];
  const nestings: Nesting[] = [];
  const orphans: MessageLine[] = [];
  const unclosed = new Set<MessageLine>();
  const unclosedByNumber = new Map<number, MessageLine>();
  const nextOpener = new Map<MessageLine, MessageLine>();
  let open: MessageLine | undefined;
  let lastOpener: MessageLine | undefined;

  const abandon = (): void => {
    if (!open) return;
    unclosed.add(open);
    unclosedByNumber.set(open.sentinel.number, open);
    open = undefined;
  };
  const addOrphan = (closer: MessageLine): void => {
    const outer = unclosedByNumber.get(closer.sentinel.number);
    const inner = outer && nextOpener.get(outer);
    if (outer && inner && unclosed.delete(outer)) nestings.push({ outer, inner, closer });
    else orphans.push(closer);
  };

  for (const line of lines) {
    if (line.sentinel?.kind === 'section') abandon();
    if (!isMessageLine(line) || line.sentinel.kind === 'counter') continue;
    if (line.sentinel.kind === 'opener') {
      abandon();
      if (lastOpener) nextOpener.set(lastOpener, line);
      open = lastOpener = line;
    } else if (open) {
      pairs.push({ number: open.sentinel.number, opener: open, closer: line });
      open = undefined;
    } else addOrphan(line);
  }
  abandon();
  return { pairs, nestings, unclosed: [...unclosed], orphans };
}

/** Pairs the sentinels of one family by id. A closer takes the nearest open one. */
export function pairNamed(
  lines: readonly ScannedLine[],
  kind: 'template' | 'other',
): { pairs: [NamedLine, NamedLine][]; unpaired: NamedLine[] } {
  const open = new Map<string, NamedLine[]>();
  const pairs: [NamedLine, NamedLine][] = [];
  const orphans: NamedLine[] = [];
  for (const line of lines.filter(isNamedLine)) {
    if (line.sentinel.kind !== kind) continue;
    // Clarity closes `@ANCHOR X` with `@/X`.
    const id = line.sentinel.id.replace(/^ANCHOR\s+/, '');
    const stack = open.get(id) ?? [];
    open.set(id, stack);
    const opener = line.sentinel.closes ? stack.pop() : undefined;
    if (opener) pairs.push([opener, line]);
    else (line.sentinel.closes ? orphans : stack).push(line);
  }
  return { pairs, unpaired: [...orphans, ...[...open.values()].flat()] };
}
