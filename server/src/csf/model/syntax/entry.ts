/** An entry, and where its replies and marks leave it. */
import type { Span } from '../../../core/text/textFile';
import type { CsfBox, CsfState, CsfVerdict } from '../../api';
import { otherBox, type Cast, type Party } from '../../upstream/roles';
import { writtenText } from './decoration';
import { isHeader, readHeader, type Header, type HeaderFault, type Heading } from './header';
import { isText, type ScannedLine } from './lines';
import type { Pair } from './pairing';
import { otherParty, readThread, speaks, type Mark, type Reply, type Thread } from './thread';

/** The states of an entry, in the order in which work moves through them. */
export const STATES = ['open', 'answered', 'closing', 'held', 'closed'] as const satisfies readonly CsfState[];

/** Matches a reply whose first word is `noted`, perhaps after a verdict's sign or an opening parenthesis. */
const BEGINS_NOTED = /^(?:[✅⚠(（\s]|\uFE0F)*noted(?![\w-])/i;

interface Closure {
  readonly isClosed: boolean;
  readonly standing: readonly Mark[];
  /** Marks by a role that already had one standing. */
  readonly ignored: readonly Mark[];
  /** The last reply that cleared two marks. */
  readonly reopenedBy: Reply | undefined;
  /** Who gave the last standing mark, or is taken to have. */
  readonly lastMarker: Party | undefined;
}

/** An inbox entry. With an invalid header, it is an assign from the other AI role whose subject is that line. */
export interface Entry extends Pair, Heading, Thread, Omit<Closure, 'isClosed' | 'lastMarker'> {
  /** Such as `dev:7`. */
  readonly id: string;
  readonly span: Span;
  /** `lines` is all that stands between the sentinels, and `textLines` are those of them that are text. */
  readonly lines: readonly ScannedLine[];
  readonly textLines: readonly ScannedLine[];
  readonly headerLine: ScannedLine | undefined;
  readonly header: Header | undefined;
  readonly headerFault: HeaderFault | undefined;
  readonly replies: readonly Reply[];
  readonly verdict: CsfVerdict | undefined;
  readonly state: CsfState;
  readonly turn: Party | undefined;
}

/** Whether `noted` stands alone on a line, or begins a reply. Neither counts in a reply that rejects. */
function isNoted({ events }: Thread, [headerLine, ...afterHeader]: readonly ScannedLine[]): boolean {
  const replies = events.filter((event) => event.kind === 'reply');
  const rejecting = new Set(
    replies.filter(({ verdict }) => verdict === 'rejected').flatMap(({ texts }) => texts.map(({ line }) => line)),
  );
  const counts = (line: ScannedLine): boolean => speaks(line, headerLine) && !rejecting.has(line);
  return (
    afterHeader.some((line) => /^noted$/i.test(line.plain) && counts(line)) ||
    replies.some(({ texts: [first] }) => first && BEGINS_NOTED.test(first.text) && counts(first.line))
  );
}

function closureOf(thread: Thread, { type, to }: Heading, textLines: readonly ScannedLine[]): Closure {
  const ignored: Mark[] = [];
  const signers = new Set<Party>();
  let standing: Mark[] = [];
  let reopenedBy: Reply | undefined;
  let lastAuthor: Party | undefined;
  let lastMarker: Party | undefined;
  let isAcknowledged = false;
  for (const event of thread.events) {
    if (event.kind === 'reply') {
      lastAuthor = event.author;
      if (standing.length >= 2) reopenedBy = event;
      else if (event.verdict !== 'rejected' && !(type === 'heads-up' && isAcknowledged)) continue;
      standing = [];
      signers.clear();
    } else if (event.signer !== undefined && signers.has(event.signer)) ignored.push(event);
    else {
      standing.push(event);
      if (event.signer !== undefined) signers.add(event.signer);
      lastMarker = event.signer ?? lastAuthor ?? to;
      isAcknowledged ||= event.signer === to;
    }
  }
  const isClosed = standing.length >= 2 || (type === 'heads-up' && (isAcknowledged || isNoted(thread, textLines)));
  return { isClosed, standing, ignored, reopenedBy, lastMarker };
}

export function readEntry(pair: Pair, lines: readonly ScannedLine[], box: CsfBox, cast: Cast): Entry {
  const textLines = lines.filter(isText);
  const [headerLine] = textLines;
  const read: Header | HeaderFault =
    headerLine && !headerLine.inert ? readHeader(headerLine, cast) : { fault: 'shape' };
  const header = isHeader(read) ? read : undefined;
  const heading: Heading = header ?? {
    type: 'assign',
    from: otherBox(box),
    to: box,
    subject: headerLine ? writtenText(headerLine) : '',
  };
  const thread = readThread(textLines, heading, cast);
  const replies = thread.events.filter((event) => event.kind === 'reply');
  const { isClosed, lastMarker, standing, ignored, reopenedBy } = closureOf(thread, heading, textLines);

  const progress = (): [CsfState, Party | undefined] => {
    if (isClosed) return ['closed', box];
    if (header?.hold) return ['held', undefined];
    if (standing.length > 0) return ['closing', otherParty(heading, lastMarker)];
    return replies.length > 0 ? ['answered', otherParty(heading, replies.at(-1)?.author)] : ['open', heading.to];
  };
  const [state, turn] = progress();
  const { type, from, to, subject } = heading;
  // With a spread in first place, V8 would give each entry a shape of its own, which is many times slower.
  return {
    id: `${box}:${pair.number}`,
    span: { start: pair.opener.start, end: pair.closer.end },
    type,
    from,
    to,
    subject,
    lines,
    textLines,
    headerLine,
    header,
    headerFault: isHeader(read) ? undefined : read,
    replies,
    standing,
    ignored,
    reopenedBy,
    verdict: replies.findLast(({ author, verdict }) => author === to && verdict)?.verdict,
    state,
    turn,
    ...pair,
    ...thread,
  };
}

/** Whether an entry counts towards its box's limit. */
export function isActive({ type, state }: Entry): boolean {
  return type !== 'heads-up' && state !== 'held' && state !== 'closed';
}
