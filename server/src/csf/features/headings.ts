/**
 * The outline for VS Code's sticky scroll. Markdown's own outline takes an entry's header and body above `---` for an
 * underlined heading, and pins it above unrelated text. Sticky scroll uses the outline that covers most lines, so ours
 * has every `#` heading, as Markdown's does, and the entries besides.
 */
import type { DocumentSymbol } from '../../core/features';
import { headingOf } from '../../core/markdown/blocks';
import type { ContextFile } from '../model/syntax/contextFile';
import { writtenText } from '../model/syntax/decoration';
import type { Entry } from '../model/syntax/entry';
import type { ScannedLine } from '../model/syntax/lines';
import { clipped } from './describe';

interface OpenHeading {
  readonly level: number;
  readonly span: { start: number; end: number };
  readonly children: DocumentSymbol[];
}

export function headingTree(context: ContextFile, symbolOf: (entry: Entry) => DocumentSymbol): DocumentSymbol[] {
  const { file, lines, sections, entries } = context;
  const top: DocumentSymbol[] = [];
  const open: OpenHeading[] = [];
  const openers = new Map<ScannedLine, Entry>(entries.map((entry) => [entry.opener, entry]));
  const untitled = new Map(sections.filter(({ heading }) => !heading).map(({ first, id }) => [first, `§${id}`]));
  let entryEnd = -1;
  for (const line of lines) {
    const entry = openers.get(line);
    if (entry) (open.at(-1)?.children ?? top).push(symbolOf(entry));
    entryEnd = entry?.closer.at ?? entryEnd;
    const heading = line.inert || line.at <= entryEnd ? undefined : headingOf(line.text);
    const name = heading?.title ? writtenText(line) : untitled.get(line);
    if (!name) continue;
    const level = heading?.level ?? 2;
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.span.end = line.start - 1;
      open.pop();
    }
    const span = { start: line.start, end: file.text.length };
    const children: DocumentSymbol[] = [];
    const selection = { start: line.start, end: line.end };
    (open.at(-1)?.children ?? top).push({ name: clipped(name), kind: 'namespace', span, selection, children });
    open.push({ level, span, children });
  }
  return top;
}
