/** The edits that fixes, commands and merges share. Each leaves every other byte alone. */
import { append, insert, remove, removeLines, replace, type TextEdit } from '../../../core/text/edits';
import type { TextFile } from '../../../core/text/textFile';
import { linesOf, type ContextFile } from './contextFile';
import { spanInLine } from './decoration';
import type { Entry } from './entry';
import { isBlank, isDivider, isNamedLine, type MessageLine, type ScannedLine } from './lines';
import type { Pair } from './pairing';
import { INBOX_HEADING } from './sections';
import { sentinelText } from './sentinels';

/** The lines from `opener` to `closer`, such as an entry. */
interface Block {
  readonly opener: ScannedLine;
  readonly closer: ScannedLine;
}

export function wrapped(number: number, lines: readonly string[]): string {
  return [sentinelText('opener', number), ...lines, sentinelText('closer', number)].join('\n');
}

function spaced(blocks: readonly string[]): string {
  return blocks.map((block) => `\n\n${block}`).join('');
}

export function addInbox(file: TextFile, blocks: readonly string[] = []): TextEdit {
  return append(file, `${file.text === '' ? '' : '\n'}${INBOX_HEADING}${spaced(blocks)}\n`);
}

function isTrailer(line: ScannedLine): boolean {
  if (isBlank(line) || isDivider(line) || line.sentinel?.kind === 'counter') return true;
  return !line.inert && isNamedLine(line) && line.sentinel.closes;
}

/** Returns a function whose edit adds blocks at the end of the inbox, as it will be once `leaving` are removed. */
export function placerIn(
  context: ContextFile,
  leaving: readonly Entry[] = [],
): (blocks: readonly string[]) => TextEdit {
  const inbox = context.inboxes.at(-1);
  if (!inbox) return (blocks) => addInbox(context.file, blocks);
  const gone = new Set(leaving.flatMap(({ opener, lines, closer }) => [opener, ...lines, closer]));
  const last =
    context.entries.findLast(({ opener }) => opener.at > inbox.first.at && !gone.has(opener))?.closer ??
    linesOf(context, inbox).findLast((line) => !gone.has(line) && !isTrailer(line));
  return (blocks) => insert((last ?? inbox.first).end, spaced(blocks));
}

export function place(context: ContextFile, blocks: readonly string[], leaving: readonly Entry[] = []): TextEdit {
  return placerIn(context, leaving)(blocks);
}

/** The words that stood beside a sentinel's number, as a comment of their own. */
export function noteOf({ sentinel: { note } }: MessageLine): string[] {
  return note === undefined ? [] : [`<!-- ${note} -->`];
}

export function removeSentinel(file: TextFile, line: MessageLine): TextEdit {
  const [note] = noteOf(line);
  if (note !== undefined) return replace(line, note);
  return line.isShared ? remove(line) : removeLines(file, line.index);
}

/** Removes blocks, each with the blank lines directly above it. */
export function removeBlocks(file: TextFile, blocks: readonly Block[]): TextEdit[] {
  const ranges: { first: number; last: number }[] = [];
  for (const { opener, closer } of blocks.toSorted((a, b) => a.opener.at - b.opener.at)) {
    let first = opener.index;
    while (first > 0 && isBlank(file.line(first - 1))) first--;
    const previous = ranges.at(-1);
    if (previous && first <= previous.last + 1) previous.last = Math.max(previous.last, closer.index);
    else ranges.push({ first, last: closer.index });
  }
  return ranges.map(({ first, last }) => removeLines(file, first, last));
}

export function setCounters({ counters }: Pick<ContextFile, 'counters'>, next: number): TextEdit[] {
  return counters
    .filter(({ sentinel }) => sentinel.number !== next)
    .map(({ sentinel }) => replace(sentinel.digits, `${next}`));
}

/** Gives entries the numbers from `first` on. */
export function renumber(context: ContextFile, pairs: readonly Pair[], first: number): TextEdit[] {
  const own = pairs.flatMap(({ opener, closer }, index) =>
    [opener, closer].map(({ sentinel }) => replace(sentinel.digits, `${first + index}`)),
  );
  return [...own, ...setCounters(context, first + pairs.length)];
}

/** The edit that adds or removes `hold-`. Undefined when the entry already is as wanted, or has no valid header. */
export function setHold({ header, headerLine }: Entry, isHeld: boolean): TextEdit | undefined {
  if (!header || !headerLine || isHeld === (header.hold !== undefined)) return undefined;
  if (header.hold) return replace(spanInLine(headerLine, header.hold), header.typeWord ? '' : 'assign-');
  return insert(spanInLine(headerLine, { start: 0, end: 0 }).start, 'hold-');
}
