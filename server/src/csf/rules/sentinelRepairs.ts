/** Putting broken sentinels right, without making one entry of two or parting an entry from its text. */
import { t } from '../../core/language';
import { safe, unsafe, type Repair } from '../../core/rules/rule';
import { insert, remove, replace, type TextEdit } from '../../core/text/edits';
import type { ContextFile } from '../model/syntax/contextFile';
import { quoteDepth } from '../model/syntax/decoration';
import { removeSentinel } from '../model/syntax/editing';
import { isHeader, readHeader } from '../model/syntax/header';
import { isText, type MessageLine, type ScannedLine } from '../model/syntax/lines';
import type { Nesting, Pair } from '../model/syntax/pairing';
import { sentinelText } from '../model/syntax/sentinels';
import { furtherHeaders, hiddenSentinel, isHeaderLine, lastFilledBefore, uncover } from './looseText';

function closerAfter(line: ScannedLine, number: number): TextEdit {
  return insert(line.end, `\n${sentinelText('closer', number)}`);
}

function openerBefore(line: ScannedLine, number: number): TextEdit {
  return insert(line.start, `${sentinelText('opener', number)}\n`);
}

/** The lines above `line`, back to the previous sentinel or the start of the section. */
function looseLinesAbove({ lines, sections }: ContextFile, line: ScannedLine): ScannedLine[] {
  const top = sections.findLast(({ first }) => first.at < line.at)?.first.at ?? -1;
  let first = line.at;
  while (first - 1 > top && !lines[first - 1]?.sentinel) first--;
  return lines.slice(first, line.at);
}

/** The repair of an entry that has no closer. `last` is the last line that the entry can have. */
export function closeEntry(context: ContextFile, opener: MessageLine, last: ScannedLine): Repair {
  const { number } = opener.sentinel;
  const lines = context.lines.slice(opener.at + 1, last.at + 1);
  const hidden = hiddenSentinel(lines, 'closer', number);
  if (hidden) {
    return unsafe(
      t('End the code or comment that hides its closer', '结束遮住结束哨兵的代码块或注释'),
      ...uncover(context, hidden),
    );
  }
  const [nextHeader] = furtherHeaders(lines, context);
  const closer = sentinelText('closer', number);
  const edit = closerAfter(nextHeader ? lastFilledBefore(context, nextHeader) : last, number);
  return unsafe(t(`Add ${closer}`, `补上 ${closer}`), edit);
}

export function mendOrphan(context: ContextFile, closer: MessageLine): Repair {
  const { number } = closer.sentinel;
  const headers = looseLinesAbove(context, closer).filter((line) => isHeaderLine(line, context));
  // Prefers an unquoted header, because a message may quote another's.
  const header = headers.findLast(({ text }) => quoteDepth(text) === 0) ?? headers.at(-1);
  const opener = sentinelText('opener', number);
  return header
    ? unsafe(t(`Add ${opener}`, `补上 ${opener}`), openerBefore(header, number))
    : unsafe(t('Delete the closer', '删除结束哨兵'), removeSentinel(context.file, closer));
}

/** The edits that part two entries which have run together. Undefined when the pair holds only one. */
function parting(
  context: ContextFile,
  { number, closer }: Pair,
  lines: readonly ScannedLine[],
): TextEdit[] | undefined {
  const hiddenOpener = hiddenSentinel(lines, 'opener', closer.sentinel.number);
  if (hiddenOpener) {
    const hiddenCloser = hiddenSentinel(
      lines.filter(({ at }) => at < hiddenOpener.at),
      'closer',
      number,
    );
    if (hiddenCloser) return uncover(context, hiddenCloser);
    return uncover(context, hiddenOpener).flatMap((edit) => [
      edit,
      closerAfter(lastFilledBefore(context, hiddenOpener), number),
    ]);
  }
  const headers = furtherHeaders(lines, context);
  const second = headers[0];
  const last = headers.at(-1);
  if (!second || !last) return undefined;
  return [closerAfter(lastFilledBefore(context, second), number), openerBefore(last, closer.sentinel.number)];
}

/** Whether a line is a faulty header that has the arrow and the slash, and so may begin a second entry. */
function resemblesHeader(line: ScannedLine, { cast }: ContextFile): boolean {
  const read = readHeader(line, cast);
  const named = line.plain.split(/[/／]/, 1)[0] ?? '';
  const hasShape = !isHeader(read) && read.fault !== 'shape' && named !== line.plain;
  return hasShape && !line.inert && named.length < 40 && cast.firstIn(named) !== undefined;
}

export function mendMismatch(context: ContextFile, pair: Pair): { isFused: boolean; repair: Repair } {
  const { number, opener, closer } = pair;
  const lines = context.lines.slice(opener.at + 1, closer.at);
  const edits = parting(context, pair, lines);
  if (edits) return { isFused: true, repair: unsafe(t('Part the two entries', '把两个条目分开'), ...edits) };
  const title = t(`Change the closer to MSG:${number}`, `把结束哨兵改为 MSG:${number}`);
  const repair = safe(title, replace(closer.sentinel.digits, `${number}`));
  const mayBeFused = lines.filter(isText).some((line, index) => index > 0 && resemblesHeader(line, context));
  return { isFused: false, repair: mayBeFused ? { ...repair, safety: 'choice' } : repair };
}

/** Moves the outer closer above the inner entry, with the outer entry's text that stands between the two closers. */
export function unnest(context: ContextFile, { inner, closer }: Nesting): Repair {
  const { file, lines } = context;
  const { number } = closer.sentinel;
  const above = looseLinesAbove(context, closer);
  const previous = lines[closer.at - above.length - 1];
  const isRest =
    previous?.sentinel?.kind === 'closer' && above.some(isText) && !above.some((line) => isHeaderLine(line, context));
  const rest = isRest ? above : [];
  const moved = [...rest.map(({ text }) => text), sentinelText('closer', number)].join('\n');
  const removals = rest[0] ? [remove({ start: rest[0].start - 1, end: closer.start - 1 })] : [];
  return unsafe(
    t(`Close MSG:${number} here`, `在此处结束 MSG:${number}`),
    insert(inner.start, `${moved}\n`),
    ...removals,
    removeSentinel(file, closer),
  );
}
