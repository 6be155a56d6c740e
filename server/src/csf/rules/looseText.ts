/** Finding a message's bounds when its sentinels do not give them. */
import type { Context } from '../model/syntax/context';
import { isHeader, readHeader } from '../model/syntax/header';
import { isBlank, type ScannedLine } from '../model/syntax/lines';

export function isHeaderLine({ inert, plain }: ScannedLine, { cast }: Context): boolean {
  return !inert && isHeader(readHeader(plain, cast));
}

/** Gives the last non-blank line from a line on, before the next sentinel, section bound or line that `stops` it. */
export function blockEndFinder(
  { lines, sections }: Context,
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
