import { PLAIN_UTF8, type Storage } from './encoding';

/** Offsets into `TextFile.text`, in UTF-16 units. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Both count from 0, and `character` in UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** A line of a file. Its span leaves out the line break. */
export interface Line extends Span {
  /** From 0. */
  readonly index: number;
  readonly text: string;
}

export function contains(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

/** One version of a file. The only home of line ends and positions. */
export class TextFile {
  /** The text with LF line ends and no byte-order mark, however it is stored. Every span refers to this. */
  readonly text: string;
  #lineStarts: number[] | undefined;

  constructor(
    readonly path: string,
    /** The text with its own line ends, and no byte-order mark. */
    readonly raw: string,
    readonly storage: Storage = PLAIN_UTF8,
  ) {
    this.text = raw.includes('\r') ? raw.replace(/\r\n?/g, '\n') : raw;
  }

  /** A text that ends in a line break has a last, empty line. */
  get lineCount(): number {
    return this.#starts().length;
  }

  line(index: number): Line {
    const starts = this.#starts();
    const start = starts[index] ?? this.text.length;
    const end = (starts[index + 1] ?? this.text.length + 1) - 1;
    return { index, start, end, text: this.text.slice(start, end) };
  }

  /** Every line, in a new array on each call. */
  lines(): Line[] {
    return this.#starts().map((_, index) => this.line(index));
  }

  lineAt(offset: number): Line {
    return this.line(this.positionAt(offset).line);
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  positionAt(offset: number): Position {
    const starts = this.#starts();
    const target = Math.max(0, Math.min(offset, this.text.length));
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= target) low = middle;
      else high = middle - 1;
    }
    return { line: low, character: target - (starts[low] ?? 0) };
  }

  offsetAt(position: Position): number {
    const { start, end } = this.line(position.line);
    return Math.min(start + position.character, end);
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  #starts(): number[] {
    if (this.#lineStarts) return this.#lineStarts;
    const starts = [0];
    for (let at = this.text.indexOf('\n'); at !== -1; at = this.text.indexOf('\n', at + 1)) starts.push(at + 1);
    return (this.#lineStarts = starts);
  }
}
