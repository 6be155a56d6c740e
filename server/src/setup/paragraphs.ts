/** Adds a paragraph to a text so that removing it gives back the same bytes. */
import type { Span } from '../core/text/textFile';

export function withParagraph(text: string, paragraph: string): string {
  if (text === '') return `${paragraph}\n`;
  return text.endsWith('\n') ? `${text}\n${paragraph}\n` : `${text}\n\n${paragraph}`;
}

/** The span runs from the start of a line to the end of one. */
export function withoutParagraph(text: string, { start, end }: Span): string {
  const before = text.slice(0, start);
  const after = text.slice(end);
  const standsApart = before.endsWith('\n\n') && /^(?:\n?$|\n\n)/.test(after);
  return standsApart ? before.slice(0, -2) + after : before + after.slice(1);
}
