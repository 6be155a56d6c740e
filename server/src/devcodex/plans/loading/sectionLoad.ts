/** Which sections of one file a load gives, within a budget. No section is ever cut. */
import { sha256 } from '../../../core/digest';
import type { Span, TextFile } from '../../../core/text/textFile';
import type { DevcodexFallbackReason, DevcodexSectionReceipt } from '../api';
import { matchQuery, preambleOf, sectionsOf, type Match, type Section } from './headings';

const MIN_CONFIDENCE = 0.8;
/** What stands for the preamble where a query is expected. */
export const PREAMBLE = '$preamble';

export interface Query {
  readonly query: string;
  readonly required: boolean;
}

export interface SectionSelector {
  /** The headings to load, without repeats. */
  readonly queries: readonly Query[];
  readonly preamble: boolean;
  readonly descendants: boolean;
  readonly maxBytes: number;
  /** Never fall back to the whole file. */
  readonly bounded: boolean;
  readonly confidence: number;
}

/** A query that means exactly one span, or the preamble. */
export interface Piece extends Query, Span {
  readonly bytes: number;
}

export interface SectionLoad {
  readonly selector: SectionSelector;
  readonly receipt: DevcodexSectionReceipt;
  /** The text to give: the whole file after a fallback, and empty when nothing is given. */
  readonly body: string;
  readonly given: readonly Piece[];
  /** The pieces that did not fit. */
  readonly deferred: readonly Piece[];
  /** The pieces that were found but not tried, because confidence is low. */
  readonly withheld: readonly Piece[];
  /** The section after the preamble. */
  readonly firstSection: Piece | undefined;
}

export function covers(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The spans in source order, without repeats and those inside another. Sections nest, and never overlap in part. */
export function outermost<T extends Span>(spans: readonly T[]): T[] {
  const kept: T[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (span.end > (kept.at(-1)?.end ?? 0)) kept.push(span);
  }
  return kept;
}

const SEPARATOR = '\n\n';

/** The size of the body that these pieces make. */
export function bytesOf(pieces: readonly Piece[]): number {
  return outermost(pieces).reduce((sum, { bytes }) => sum + SEPARATOR.length + bytes, -SEPARATOR.length);
}

/** Fits pieces into the budget, required ones first. A piece inside a section that is given counts as given. */
function place(pieces: readonly Piece[], maxBytes: number): { given: Piece[]; deferred: Piece[] } {
  const placed: Piece[] = [];
  for (const piece of pieces.toSorted((a, b) => Number(b.required) - Number(a.required))) {
    if (bytesOf([...placed, piece]) <= maxBytes) placed.push(piece);
  }
  const isGiven = (piece: Piece): boolean => placed.some((each) => covers(each, piece));
  return { given: pieces.filter(isGiven), deferred: pieces.filter((piece) => !isGiven(piece)) };
}

function fallbackReasonFor(
  selector: SectionSelector,
  sections: readonly Section[],
  unresolved: readonly Query[],
  deferred: readonly Piece[],
): DevcodexFallbackReason | null {
  if (selector.confidence < MIN_CONFIDENCE) return 'low-confidence';
  if (sections.length === 0) return 'no-supported-heading';
  if (unresolved.some(({ required }) => required)) return 'required-query-missing-or-ambiguous';
  return deferred.some(({ required }) => required) ? 'required-section-over-budget' : null;
}

/** Picks the sections of one file. `file.path` is the source's name, and `budget` the bytes that the load has left. */
export function loadSections(file: TextFile, selector: SectionSelector, budget: number): SectionLoad {
  const sections = sectionsOf(file, selector);
  const matches = selector.queries.map((each): Query & Match => ({ ...each, ...matchQuery(sections, each.query) }));
  const unresolved = matches.filter((match) => match.sections.length !== 1);
  const resolved = matches.flatMap(({ sections: [section, ...others], ...match }) =>
    section && others.length === 0 ? [{ ...match, ...section }] : [],
  );
  const preamble = selector.preamble ? preambleOf(file, sections) : undefined;
  const pieceOf = ({ start, end }: Span, query: string, required = false): Piece => {
    return { query, required, start, end, bytes: Buffer.byteLength(file.slice({ start, end })) };
  };
  const pieces = [
    ...(preamble ? [pieceOf(preamble, PREAMBLE)] : []),
    ...resolved.map((match) => pieceOf(match, match.query, match.required)),
  ];
  const isUnsure = selector.confidence < MIN_CONFIDENCE;
  const { given, deferred } = place(isUnsure ? [] : pieces, Math.min(selector.maxBytes, budget));
  const fallbackReason = fallbackReasonFor(selector, sections, unresolved, deferred);
  const fallsBack = fallbackReason !== null && !selector.bounded;
  const isComplete = fallbackReason === null && unresolved.length === 0 && deferred.length === 0;
  const texts = outermost(given).map((piece) => file.slice(piece));
  const body = fallsBack ? file.text : texts.join(SEPARATOR);
  const receipt: DevcodexSectionReceipt = {
    schemaVersion: 'ProfileSectionLoadReceiptV1',
    file: file.path,
    sourceDigest: sha256(file.text),
    fullBytes: Buffer.byteLength(file.text),
    selectedBytes: Buffer.byteLength(body),
    matchedHeadings: resolved
      .toSorted((a, b) => a.start - b.start)
      .map(({ query, title, level, line, matchType }) => ({ query, title, level, line, matchType })),
    missing: unresolved.filter((match) => match.sections.length === 0).map(({ query }) => query),
    ambiguous: unresolved
      .filter((match) => match.sections.length > 0)
      .map((match) => ({ query: match.query, headings: match.sections.map(({ title }) => title) })),
    deferredSections: deferred.map(({ query, bytes, required }) => ({ query, bytes, required })),
    completion: fallsBack ? 'fallback-full' : isComplete ? 'complete' : 'partial',
    fallbackReason,
  };
  const firstSection = sections[0] && pieceOf(sections[0], sections[0].title);
  return { selector, receipt, body, given, deferred, withheld: isUnsure ? pieces : [], firstSection };
}
