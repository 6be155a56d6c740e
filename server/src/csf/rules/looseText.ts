/** Finding a message's bounds when its sentinels do not give them. */
import { applyEdits, insert, type TextEdit } from '../../core/text/edits';
import { TextFile } from '../../core/text/textFile';
import type { ContextFile } from '../model/syntax/contextFile';
import { quoteDepth } from '../model/syntax/decoration';
import { isHeader, readHeader } from '../model/syntax/header';
import { isBlank, isText, scanLines, type ScannedLine } from '../model/syntax/lines';
import { isNumbered, readSentinel, type MessageSentinel } from '../model/syntax/sentinels';

export function isHeaderLine(line: ScannedLine, { cast }: ContextFile): boolean {
  return !line.inert && isHeader(readHeader(line, cast));
}

/** The headers below a message's first line of text. A header in a quote does not count. */
export function furtherHeaders(lines: readonly ScannedLine[], context: ContextFile): ScannedLine[] {
  const [first, ...rest] = lines.filter(isText);
  const depth = quoteDepth(first?.text ?? '');
  return rest.filter((line) => quoteDepth(line.text) <= depth && isHeaderLine(line, context));
}

export function lastFilledBefore({ lines }: ContextFile, line: ScannedLine): ScannedLine {
  let at = line.at - 1;
  while (at > 0 && isBlank(lines[at] ?? line)) at--;
  return lines[at] ?? line;
}

/** Returns a finder of a block's last non-blank line, before the next sentinel, section bound or `stops` line. */
export function blockEndFinder(
  { lines, sections }: ContextFile,
  stops: (line: ScannedLine) => boolean = () => false,
): (from: ScannedLine) => ScannedLine {
  const bounds = new Set(sections.flatMap(({ first, last }) => [first.at, last.at + 1]));
  return (from) => {
    let last = from;
    for (let line = lines[from.at + 1]; line; line = lines[line.at + 1]) {
      if (line.sentinel || bounds.has(line.at) || stops(line)) break;
      if (!isBlank(line)) last = line;
    }
    return last;
  };
}

/** The line that would be this sentinel, if a fence or a comment did not hide it. */
export function hiddenSentinel(
  lines: readonly ScannedLine[],
  kind: MessageSentinel['kind'],
  number: number,
): ScannedLine | undefined {
  return lines.find((line) => {
    const sentinel = line.inert === 'fence' || line.inert === 'comment' ? readSentinel(line) : undefined;
    return isNumbered(sentinel) && sentinel.kind === kind && sentinel.number === number;
  });
}

/** The edit that ends the fence or comment that hides a line, above that line. None if one added line is not enough. */
export function uncover(context: ContextFile, hidden: ScannedLine): TextEdit[] {
  const marksOf = (line: ScannedLine | undefined): string | undefined =>
    /^[\s>]*(?:`{3,}|~{3,})/.exec(line?.text ?? '')?.[0];
  const fence = context.lines.findLast((line) => line.at < hidden.at && marksOf(line));
  const ending = hidden.inert === 'comment' ? '-->' : (marksOf(fence) ?? '```');
  const edit = insert(lastFilledBefore(context, hidden).end, `\n${ending}`);
  const after = scanLines(new TextFile('', applyEdits(context.file, [edit])));
  return after.some(({ index, inert }) => index === hidden.index + 1 && !inert) ? [edit] : [];
}
