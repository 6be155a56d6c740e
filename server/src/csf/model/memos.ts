/** What a context carries from one session to the next: its memos and its status bar. */
import { headingOf } from '../../core/markdown/blocks';
import { listItems } from './listItems';
import { linesOfSections, type ContextFile } from './syntax/contextFile';
import type { ScannedLine } from './syntax/lines';

export interface Memo {
  readonly line: ScannedLine;
  /** The heading that holds `备忘`. */
  readonly heading: ScannedLine;
  readonly text: string;
  readonly isOpen: boolean;
}

const NONE = /^[(（]?暂?无[)）]?[。.]?$/;

/** Each heading of §B that holds `备忘`, with the lines up to the next heading of its level or above. */
export function memoAreas(context: ContextFile): { heading: ScannedLine; lines: ScannedLine[] }[] {
  const areas: { heading: ScannedLine; level: number; lines: ScannedLine[] }[] = [];
  let current: (typeof areas)[number] | undefined;
  const lines = linesOfSections(context, 'B');
  // §B's own heading may only list its parts, as in `## §B 进度表与备忘`.
  const [first, second] = lines.filter(({ inert, text }) => !inert && headingOf(text)?.title.includes('备忘'));
  const isOnlyTitle = second !== undefined && context.sections.some(({ heading }) => heading === first);
  for (const line of isOnlyTitle ? lines.filter((each) => each !== first) : lines) {
    const heading = line.inert ? undefined : headingOf(line.text);
    if (heading && current && heading.level <= current.level) current = undefined;
    if (current) current.lines.push(line);
    else if (heading?.title.includes('备忘')) {
      current = { heading: line, level: heading.level, lines: [] };
      areas.push(current);
    }
  }
  return areas;
}

/** The memos of a context. An item inside another is only a detail of it, unless it has a checkbox of its own. */
export function memosIn(context: ContextFile | undefined): Memo[] {
  return (context ? memoAreas(context) : []).flatMap(({ heading, lines }) => {
    const items = listItems(lines);
    const nested = new Set(items.flatMap(({ further }) => further));
    return items
      .filter(({ line, hasBox, text }) => (hasBox || !nested.has(line)) && !NONE.test(text))
      .map(({ line, text, isTicked }) => ({ line, heading, text, isOpen: !isTicked && !text.includes('✅') }));
  });
}

/** The lines of the quote that holds `【当前状态速查】`. Empty when the context has none. */
export function statusBarIn({ lines }: ContextFile): ScannedLine[] {
  const isQuoted = (line: ScannedLine | undefined): boolean => !line?.inert && /^\s*>/.test(line?.text ?? '');
  const title = lines.find((line) => isQuoted(line) && line.text.includes('【当前状态速查】'));
  if (!title) return [];
  let first = title.at;
  let last = title.at;
  while (isQuoted(lines[first - 1])) first--;
  while (isQuoted(lines[last + 1])) last++;
  return lines.slice(first, last + 1);
}
