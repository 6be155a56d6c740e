import { headingOf } from '../../../core/markdown/blocks';
import { withoutEmphasis } from './decoration';
import type { ScannedLine } from './lines';
import type { Pair } from './pairing';

export const INBOX = 'INBOX';
export const INBOX_HEADING = '## §收件箱';

export interface Section {
  /** `A` to `D`, `INBOX`, or whatever a sentinel says. */
  readonly id: string;
  readonly first: ScannedLine;
  readonly last: ScannedLine;
  readonly heading: ScannedLine | undefined;
}

type OpenSection = { -readonly [Key in keyof Section]: Section[Key] } & { hasSentinel: boolean };

const TITLE = /^§\s?(?:([A-D])(?![a-z0-9])|收件箱|INBOX)/i;

/** Undefined for a line that is no `#` or `##` heading. `id` is absent when its title names no section. */
function topHeading({ text, inert }: ScannedLine): { id: string | undefined } | undefined {
  const heading = inert ? undefined : headingOf(text);
  if (!heading || heading.level > 2) return undefined;
  const title = TITLE.exec(withoutEmphasis(heading.title).trimStart());
  return { id: title ? (title[1]?.toUpperCase() ?? INBOX) : undefined };
}

/** Finds the sections by sentinels and by headings, since upstream's templates leave out either sentinel, or both. */
export function readSections(lines: readonly ScannedLine[], pairs: readonly Pair[]): Section[] {
  const sections: OpenSection[] = [];
  const closers = new Map<ScannedLine, number>(pairs.map(({ opener, closer }) => [opener, closer.at]));
  let current: OpenSection | undefined;
  let entryEnd = -1;
  const begin = (id: string, first: ScannedLine): OpenSection => {
    const section = { id, first, last: first, heading: undefined, hasSentinel: false };
    sections.push(section);
    return section;
  };
  for (const line of lines) {
    entryEnd = closers.get(line) ?? entryEnd;
    const sentinel = line.sentinel?.kind === 'section' ? line.sentinel : undefined;
    const heading = line.at > entryEnd ? topHeading(line) : undefined;
    if (sentinel && !sentinel.closes) {
      if (current?.id !== sentinel.id || current.hasSentinel) current = begin(sentinel.id, line);
      current.hasSentinel = true;
    } else if (heading?.id) {
      if (current?.id !== heading.id) current = begin(heading.id, line);
      current.heading ??= line;
    } else if (heading && !current?.hasSentinel) current = undefined;
    if (current) current.last = line;
    if (sentinel?.closes) current = undefined;
  }
  return sections;
}
