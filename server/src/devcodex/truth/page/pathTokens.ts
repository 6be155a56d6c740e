import type { Span } from '../../../core/text/textFile';
import { hasPlaceholder } from './hedges';
import { spanIn, type Piece } from './labels';

export interface PathToken {
  readonly value: string;
  /** With any `#anchor` or `:line` after the path. */
  readonly span: Span;
  readonly valueSpan: Span;
}

export function hasExtension(name: string): boolean {
  return /\.[A-Za-z][A-Za-z0-9]*$/.test(name);
}

export function segmentsOf(written: string): string[] {
  return written.replace(/^\.\//, '').split('/');
}

/** A piece that is all one relative name, such as `src/a.ts:3`, `lib/model` or `Makefile`. */
export function nameIn(piece: Piece): PathToken | undefined {
  const [, value] = /^([\w.-][\w./-]{0,500})(?::\d{1,9}(?:[-:]\d{1,9})?)?(?:#\S*)?$/.exec(piece.text) ?? [];
  if (value === undefined || hasPlaceholder(value)) return undefined;
  return { value, span: spanIn(piece, 0, piece.text), valueSpan: spanIn(piece, 0, value) };
}

/** A name that can only be a path: it holds a slash, and ends in one or in an extension. */
export function isPath(name: string): boolean {
  return name.endsWith('/') || (name.includes('/') && hasExtension(name));
}

export function pathIn(piece: Piece): PathToken | undefined {
  const name = piece.text.includes('/') ? nameIn(piece) : undefined;
  return name && isPath(name.value) ? name : undefined;
}

/** The paths among the words of a text. */
export function pathTokens({ text, start }: Piece): PathToken[] {
  if (!text.includes('/')) return [];
  // A placeholder's brackets stay in its word, so that no half of it is taken for a path.
  return [...text.matchAll(/(?:[^\s`()[\]{}<>（）【】,;，；、]|(?<=[\w./-])[<{][^\s<>{}]*[>}])+/g)].flatMap(
    ({ 0: word, index }) => pathIn({ text: word, start: start + index }) ?? [],
  );
}
