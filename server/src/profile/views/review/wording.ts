/** The text in a profile that a model may come to read. Without running the file, that is any prose in it. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';
import { trimmedSpan } from '../../model/prompt';
import type { Source } from '../../model/syntax/source';
import type { Fact } from './facts';

interface Passage {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Matches prose: a text with a space or a non-ASCII character in it, unlike a key, a path or an option. */
const PROSE = /\S\s+\S|[^\0-\x7F]/;

function dedented(text: string): string {
  const lines = text.split('\n');
  const indent = lines
    .slice(1)
    .reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines
    .map((line, index) => (index === 0 ? line : line.slice(indent)))
    .join('\n')
    .trim();
}

/** The prose in a literal, if any. Strings are decoded, so escapes hide nothing. A template keeps its `${}`. */
function passageOf(source: Source, literal: TS.LiteralLikeNode): Passage | undefined {
  if (ts.isJsxText(literal)) return literal.text.trim() ? { ...trimmedSpan(literal), text: literal.text } : undefined;
  const { parent } = literal;
  if (ts.isTemplateHead(literal) && ts.isTemplateExpression(parent)) {
    const rest = parent.templateSpans.map((each) => `\${${source.text(each.expression)}}${each.literal.text}`);
    const isProse = PROSE.test(literal.text + parent.templateSpans.map((each) => each.literal.text).join('x'));
    return isProse ? { ...source.span(parent), text: literal.text + rest.join('') } : undefined;
  }
  const isChild = ts.isJsxExpression(parent) && !ts.isJsxAttribute(parent.parent);
  const isShown = ts.isStringLiteralLike(literal) && (isChild ? literal.text.trim() !== '' : PROSE.test(literal.text));
  return isShown ? { ...source.span(literal), text: literal.text } : undefined;
}

/** The prose of a file, in order. Passages on neighbouring lines share a block. */
export function wordingBlocks(source: Source): Fact[] {
  const blocks: { start: number; end: number; texts: string[] }[] = [];
  const lineAt = (offset: number): number => source.file.positionAt(offset).line;
  for (const literal of source.literals) {
    const last = blocks.at(-1);
    // A literal inside a template that is already shown is not shown again.
    const passage = last && literal.end <= last.end ? undefined : passageOf(source, literal);
    if (!passage) continue;
    if (last && lineAt(passage.start) - lineAt(last.end) <= 1) {
      last.texts.push(dedented(passage.text));
      last.end = passage.end;
    } else blocks.push({ start: passage.start, end: passage.end, texts: [dedented(passage.text)] });
  }
  return blocks.map(({ start, texts }) => ({ span: { path: source.path, start }, subject: texts.join('\n') }));
}
