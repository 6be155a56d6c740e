/** What follows an entry's header: its body, then replies and marks in the order written. */
import type { Span } from '../../../core/text/textFile';
import type { CsfVerdict } from '../../api';
import type { Cast, Party } from '../../upstream/roles';
import type { Heading } from './header';
import type { ScannedLine } from './lines';

export const VERDICT_SIGNS: Readonly<Record<CsfVerdict, string>> = { ok: '✅', changed: '⚠️', rejected: '❌' };
export const VERDICTS = ['ok', 'changed', 'rejected'] as const satisfies readonly CsfVerdict[];
export const CLOSED_MARK = '「closed」';

export interface Reply {
  readonly kind: 'reply';
  /** The line of its tag. */
  readonly line: ScannedLine;
  readonly author: Party;
  readonly isSigned: boolean;
  readonly verdict: CsfVerdict | undefined;
  /** Its lines of text without the tag, each with where it starts in the line's undecorated text. Never empty. */
  readonly texts: readonly ReplyText[];
}

interface ReplyText {
  readonly line: ScannedLine;
  readonly text: string;
  readonly from: number;
}

export interface Mark {
  readonly kind: 'mark';
  readonly line: ScannedLine;
  readonly signer: Party | undefined;
  /** False at the end of a reply's line. */
  readonly isOnMarkLine: boolean;
}

export interface Thread {
  readonly hasBody: boolean;
  readonly events: readonly (Reply | Mark)[];
  /** Tags with no text: they only show where a reply is to go. */
  readonly stubs: readonly ScannedLine[];
}

const TAG = /^[[【]\s*(?:回馈|回复|再回复)[^\]】]*[\]】](?:\s*[(（][^)）]*[)）])?\s*(?:[:：]\s*)?/;
const MARK = /「\s*closed(?![a-z])[^「」]*」/gi;
const BETWEEN_MARKS = /^\s*(?:[(（][^)）]*[)）]\s*)?$/;
/** Words that make a mark at the end of a sentence a request for one: "please add 「closed」". */
const ASKS_FOR_MARK = /请|追加|等|未/;
const EMPTY_BODY = /^内容\s*[:：]\s*(?:\.{3}|…+|\[具体要求或信息\])?$/;
const UNCUT_CHOICE = /✅\uFE0F?\s*[/／]\s*⚠\uFE0F?\s*[/／]\s*❌\uFE0F?/;

/** The bare label, or the label with only the template's filler. */
export function isEmptyBody(plain: string): boolean {
  return EMPTY_BODY.test(plain);
}

/** The tag that begins an undecorated line, with its note. */
export function tagOf(plain: string): string | undefined {
  return TAG.exec(plain)?.[0];
}

function marksIn(plain: string): Span[] {
  if (!plain.includes('「')) return [];
  return [...plain.matchAll(MARK)].map(({ 0: mark, index }) => ({ start: index, end: index + mark.length }));
}

/** The signer of each mark that counts on a mark line. Empty for any other line. */
export function signersOnMarkLine(plain: string, cast: Cast): (Party | undefined)[] {
  const marks = marksIn(plain);
  const before = plain.slice(0, marks[0]?.start ?? 0).trim();
  const leader = cast.read(before.replace(/[:：]$/, '').trim());
  if (before !== '' && !leader) return [];
  const signers: (Party | undefined)[] = [];
  for (const [index, { start, end }] of marks.entries()) {
    const next = marks[index + 1]?.start;
    signers.push((index === 0 ? leader : undefined) ?? cast.firstIn(plain.slice(start, next)));
    if (!BETWEEN_MARKS.test(plain.slice(end, next))) break;
  }
  return signers;
}

/** `✅ / ⚠️ / ❌`, left as the template has it. */
export function uncutChoiceIn(text: string): Span | undefined {
  const found = UNCUT_CHOICE.exec(text);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

function verdictIn({ line, text }: ReplyText): CsfVerdict | undefined {
  const [sign] = (line.inert ? undefined : /[✅⚠❌]/.exec(text.replace(UNCUT_CHOICE, ''))) ?? [];
  return sign === undefined ? undefined : VERDICTS.find((verdict) => VERDICT_SIGNS[verdict].startsWith(sign));
}

function endsInMark({ plain, inert }: ScannedLine): boolean {
  return !inert && marksIn(plain).at(-1)?.end === plain.length && !ASKS_FOR_MARK.test(plain);
}

export function otherParty({ from, to }: Heading, party: Party | undefined): Party {
  return party === to ? from : to;
}

/** `lines` are the lines of text after the header. */
export function readThread(lines: readonly ScannedLine[], heading: Heading, cast: Cast): Thread {
  const events: (Reply | Mark)[] = [];
  const stubs: ScannedLine[] = [];
  let hasBody = false;
  let isInBody = true;
  let lastAuthor: Party | undefined;
  let open: { line: ScannedLine; tag: string; texts: ReplyText[] } | undefined;

  // An extra role is known by the header's spelling of it.
  const asParty = (name: Party | undefined): Party | undefined =>
    [heading.from, heading.to].find((party) => party.toLowerCase() === name?.toLowerCase()) ?? name;

  const endReply = (): void => {
    if (!open) return;
    const { line, tag, texts } = open;
    open = undefined;
    if (!texts[0]) return void stubs.push(line);
    const signer = asParty(cast.firstIn(tag));
    const author = (lastAuthor = signer ?? otherParty(heading, lastAuthor));
    events.push({ kind: 'reply', line, author, isSigned: signer !== undefined, verdict: verdictIn(texts[0]), texts });
    for (const text of texts) {
      if (endsInMark(text.line)) events.push({ kind: 'mark', line: text.line, signer: author, isOnMarkLine: false });
    }
  };

  for (const line of lines) {
    const tag = line.inert ? undefined : tagOf(line.plain);
    const signers = line.inert || tag ? [] : signersOnMarkLine(line.plain, cast);
    if (tag || signers.length > 0) {
      endReply();
      isInBody = false;
    }
    for (const signer of signers) events.push({ kind: 'mark', line, signer: asParty(signer), isOnMarkLine: true });
    if (tag) open = { line, tag, texts: [] };
    const from = tag?.length ?? 0;
    if (line.inert || from < line.plain.length) open?.texts.push({ line, text: line.plain.slice(from), from });
    if (isInBody && !isEmptyBody(line.plain)) hasBody = true;
  }
  endReply();
  return { hasBody, events, stubs };
}
