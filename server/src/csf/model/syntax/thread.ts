/** What follows an entry's header: its body, then replies and marks in the order written. */
import type { Span } from '../../../core/text/textFile';
import type { CsfVerdict } from '../../api';
import type { Cast, Party } from '../../upstream/roles';
import { quoteDepth, writtenText } from './decoration';
import type { Heading } from './header';
import type { ScannedLine } from './lines';
import { markAtEnd, signersOnMarkLine } from './marks';
import { readTag, type Tag } from './tags';

export const VERDICT_SIGNS: Readonly<Record<CsfVerdict, string>> = { ok: '✅', changed: '⚠️', rejected: '❌' };
export const VERDICTS = ['ok', 'changed', 'rejected'] as const satisfies readonly CsfVerdict[];

export interface Reply {
  readonly kind: 'reply';
  /** The line of its tag. */
  readonly line: ScannedLine;
  readonly author: Party;
  readonly isSigned: boolean;
  readonly verdict: CsfVerdict | undefined;
  /** Its text without the tag, line by line. The words inside a tag are a part of their own. */
  readonly texts: readonly ReplyText[];
}

interface ReplyText {
  readonly line: ScannedLine;
  readonly text: string;
  /** Where it starts in the line's undecorated text. */
  readonly from: number;
}

export interface Mark {
  readonly kind: 'mark';
  readonly line: ScannedLine;
  readonly signer: Party | undefined;
  /** True on a line of marks, and false for a mark that ends a line of a reply. */
  readonly isOnMarkLine: boolean;
}

export interface Thread {
  /** The lines of text before the first reply, stub or mark. */
  readonly body: readonly ScannedLine[];
  readonly hasBody: boolean;
  readonly events: readonly (Reply | Mark)[];
  /** Bare tags that only show where a reply is to go. No other line is ever replaced. */
  readonly stubs: readonly ScannedLine[];
}

/** A tag, and the lines of text below it. */
interface Passage {
  readonly line: ScannedLine;
  readonly tag: Tag;
  readonly below: ScannedLine[];
}

const EMPTY_BODY = /^内容\s*[:：]\s*(?:\.{3}|…+|\[具体要求或信息\])?$/;
const UNCUT_CHOICE = /✅\uFE0F?\s*[/／]\s*⚠\uFE0F?\s*[/／]\s*❌\uFE0F?/;

/** Whether a line is the label `内容：` alone, or with only the template's filler. */
export function isEmptyBody(plain: string): boolean {
  return EMPTY_BODY.test(plain);
}

/** Whether a line can be a reply or a mark. Code cannot, and neither can what is quoted more deeply than the header. */
export function speaks({ inert, text }: ScannedLine, headerLine: ScannedLine | undefined): boolean {
  return !inert && quoteDepth(text) <= quoteDepth(headerLine?.text ?? '');
}

/** The span of `✅ / ⚠️ / ❌`, if it was left as the template has it. */
export function uncutChoiceIn(text: string): Span | undefined {
  const found = UNCUT_CHOICE.exec(text);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

function verdictIn(texts: readonly ReplyText[]): CsfVerdict | undefined {
  const firstLine = texts.filter(({ line }) => line === texts[0]?.line && !line.inert).map(({ text }) => text);
  const [sign] = /[✅⚠❌]/.exec(firstLine.join(' ').replace(UNCUT_CHOICE, '')) ?? [];
  return sign === undefined ? undefined : VERDICTS.find((verdict) => VERDICT_SIGNS[verdict].startsWith(sign));
}

export function otherParty({ from, to }: Heading, party: Party | undefined): Party {
  return party === to ? from : to;
}

/** A reply's text, with the author's own characters. */
export function replyAsWritten({ line: tagLine, texts }: Reply): string {
  const shown = ({ line, text, from }: ReplyText): string => {
    if (line !== tagLine) return line.text;
    const reachesEnd = from + text.length === line.plain.length;
    return reachesEnd ? writtenText(line, line.plain.slice(0, from).trimEnd().length) : text;
  };
  return texts.map(shown).join('\n');
}

/** A reply's text and signer. A note that stands alone is the text; any other is left out, and may name the signer. */
function readPassage({ line, tag, below }: Passage, cast: Cast): { texts: ReplyText[]; signer: Party | undefined } {
  const part = ({ start, end }: Span): ReplyText => ({ line, text: line.plain.slice(start, end), from: start });
  const texts = [
    ...(tag.words ? [part(tag.words)] : []),
    ...(tag.end < line.plain.length ? [part({ start: tag.end, end: line.plain.length })] : []),
    ...below.map((each) => ({ line: each, text: each.plain, from: 0 })),
  ];
  if (!tag.note || tag.isGuided) return { texts, signer: tag.signer };
  const note = part(tag.note);
  return texts.length > 0
    ? { texts, signer: tag.signer ?? cast.firstIn(note.text) }
    : { texts: [note], signer: tag.signer ?? cast.read(note.text.slice(1, -1).trim()) };
}

/** Reads the body, replies and marks from an entry's lines of text, the header first. */
export function readThread([headerLine, ...lines]: readonly ScannedLine[], heading: Heading, cast: Cast): Thread {
  const events: (Reply | Mark)[] = [];
  const stubs: ScannedLine[] = [];
  const body: ScannedLine[] = [];
  let isInBody = true;
  let lastAuthor: Party | undefined;
  let open: Passage | undefined;

  // An extra role is known by the header's spelling of it.
  const partyNamed = (name: Party | undefined): Party | undefined =>
    [heading.from, heading.to].find((party) => party.toLowerCase() === name?.toLowerCase());
  const asSigner = (name: Party | undefined): Party | undefined => partyNamed(name) ?? name;

  const addPassage = (passage: Passage): void => {
    const { line, tag, below } = passage;
    const { texts, signer } = readPassage(passage, cast);
    if (texts.length === 0 && tag.isBare) stubs.push(line);
    if (texts.length === 0 && (tag.isBare || tag.isGuided)) return;
    const author = asSigner(signer) ?? otherParty(heading, partyNamed(tag.answered) ?? lastAuthor);
    lastAuthor = author;
    events.push({ kind: 'reply', line, author, isSigned: signer !== undefined, verdict: verdictIn(texts), texts });
    for (const each of [line, ...below]) {
      if (markAtEnd(each.plain) && speaks(each, headerLine)) {
        events.push({ kind: 'mark', line: each, signer: author, isOnMarkLine: false });
      }
    }
  };

  for (const line of lines) {
    const canSpeak = speaks(line, headerLine);
    const tag = canSpeak ? readTag(line.plain, cast) : undefined;
    const signers = canSpeak && !tag ? signersOnMarkLine(line.plain, cast) : [];
    if (!tag && signers.length === 0) {
      (isInBody ? body : open?.below)?.push(line);
      continue;
    }
    if (open) addPassage(open);
    isInBody = false;
    open = tag && { line, tag, below: [] };
    for (const signer of signers) events.push({ kind: 'mark', line, signer: asSigner(signer), isOnMarkLine: true });
  }
  if (open) addPassage(open);
  return { body, hasBody: body.some(({ plain }) => !isEmptyBody(plain)), events, stubs };
}
