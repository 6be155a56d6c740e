/** A Markdown file as a reader sees it: without its comments, and without what is struck through. */
import { fenceCloserIn } from '../../../core/markdown/blocks';
import { codeSpans } from '../../../core/markdown/inline';
import type { Line, TextFile } from '../../../core/text/textFile';

const OPENER = /<!--|(?<![~\\])~~(?![~\s])|<(?:del|s|strike)>/gi;
const MAY_HIDE = /<!--|~~|<(?:del|s|strike)>/i;

export interface VisibleText {
  /** Every line of the file. What is hidden has become spaces, so offsets still hold. */
  readonly lines: readonly Line[];
  readonly hidesSome: boolean;
  /** By the index of each line that opens a fence, the index of the line that closes it. */
  readonly fences: ReadonlyMap<number, number>;
}

/** Gives the end of what an opener hides, or undefined if it never closes. Ask in rising order. */
function closerFinder(text: string): (opener: string, from: number) => number | undefined {
  /** The next place of each closer. Remembering it keeps a text of many openers linear. */
  const next = new Map<string, number>();
  const find = (closer: string, from: number): number => {
    const known = next.get(closer) ?? -1;
    const found = known >= from ? known : text.indexOf(closer, from);
    next.set(closer, found === -1 ? Infinity : found);
    return found === -1 ? Infinity : found;
  };
  return (opener, from) => {
    const isComment = opener === '<!--';
    const closer = isComment ? '-->' : opener.replace('<', '</');
    const found = find(closer, from);
    // Only a comment goes on past the end of its paragraph.
    return found < (isComment ? Infinity : find('\n\n', from)) ? found + closer.length : undefined;
  };
}

export function visibleText(file: TextFile): VisibleText {
  const lines = [...file.lines()];
  const fenceCloserOf = fenceCloserIn(lines);
  const endOf = closerFinder(file.text);
  const fences = new Map<number, number>();
  let hiddenUntil = 0;

  const withoutHidden = (line: Line): Line => {
    let text = '';
    const hideRest = (): void => {
      text = text.padEnd(Math.min(hiddenUntil, line.end) - line.start);
    };
    hideRest();
    const quoted = codeSpans({ text: line.text.slice(text.length), start: text.length }).reverse();
    for (const { 0: opener, index } of line.text.matchAll(OPENER)) {
      while ((quoted.at(-1)?.end ?? Infinity) < index) quoted.pop();
      if (index < text.length || (quoted.at(-1)?.start ?? Infinity) <= index) continue;
      // As in CommonMark, a comment that begins its line and never closes takes the rest of the file.
      const unclosed = opener === '<!--' && line.text.search(/\S/) === index ? file.text.length : undefined;
      const end = endOf(opener, line.start + index + opener.length) ?? unclosed;
      if (end === undefined) continue;
      text += line.text.slice(text.length, index);
      hiddenUntil = end;
      hideRest();
    }
    return { ...line, text: text + line.text.slice(text.length) };
  };

  for (let index = 0, line = lines[0]; line; line = lines[++index]) {
    const isHidden = line.start < hiddenUntil;
    const closer = isHidden ? undefined : fenceCloserOf(index);
    if (closer !== undefined) {
      fences.set(index, closer);
      index = closer;
    } else if (isHidden || MAY_HIDE.test(line.text)) {
      lines[index] = withoutHidden(line);
    }
  }
  return { lines, hidesSome: hiddenUntil > 0, fences };
}
