/** Links as CSF's files have them: Markdown's own, and the `[[name]]` of CSF 3.2. */
import { firstLink } from '../../core/markdown/inline';

export interface Link {
  readonly start: number;
  readonly end: number;
  readonly target: string;
  readonly label: string;
  /** A `[[name]]`, which may leave out its folder and `.md`. */
  readonly isByName: boolean;
}

/** Matches `[[name]]` and `[[name|label]]`. In a table, the bar before the label is escaped. */
const BY_NAME = /\[\[([^[\]|]+?)(?:\\?\|([^[\]]*))?\]\]/;

function firstOf(text: string, from: number): Link | undefined {
  const rest = text.slice(from);
  const named = BY_NAME.exec(rest);
  const inline = firstLink({ text: rest, start: from });
  if (inline && (!named || inline.start <= from + named.index)) {
    const written = text.slice(inline.start, inline.end);
    return { ...inline, label: written.slice(1, written.lastIndexOf('](')), isByName: false };
  }
  if (!named) return undefined;
  const [whole, target = '', label = target] = named;
  const start = from + named.index;
  return { start, end: start + whole.length, target: target.trim(), label, isByName: true };
}

export function linksIn(text: string): Link[] {
  const links: Link[] = [];
  for (let link = firstOf(text, 0); link; link = firstOf(text, link.end)) links.push(link);
  return links;
}

/** The text as it reads, with each link's label in its place. */
export function withoutLinks(text: string): string {
  if (!text.includes('[')) return text;
  return linksIn(text).reduceRight(
    (rest, { start, end, label }) => rest.slice(0, start) + label + rest.slice(end),
    text,
  );
}
