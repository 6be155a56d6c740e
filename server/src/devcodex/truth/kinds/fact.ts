/** What the facts have in common: each is a value on a line, held against one field of the manifest. */
import type { Span } from '../../../core/text/textFile';
import type { Claim } from '../claim';
import type { Page, ProseLine } from '../page/page';
import type { Field, Manifest } from '../repository/manifests';
import { locationOf, type Repository } from '../repository/repository';
import { judgedByManifest } from '../repository/subject';

export interface Fact {
  readonly line: ProseLine;
  readonly span: Span;
  readonly valueSpan?: Span;
  readonly value: string;
  /** The manifest's key, for a claim that no manifest answers. */
  readonly subject: string;
  fieldOf(manifest: Manifest): Field | undefined;
  /** Undefined when the field's text cannot be compared. */
  holdsIn(actual: string): boolean | undefined;
  /** What a fix writes, if it is not the field's text. */
  corrected?(actual: string): string;
}

/** A bar would end the cell of a table. */
export function fittedTo({ row }: ProseLine, text: string): string {
  return row ? text.replaceAll('|', '\\|') : text;
}

export function factClaim(page: Page, repository: Repository, fact: Fact): Claim {
  const { line, span, valueSpan, value, subject } = fact;
  const verdict = judgedByManifest(page, line, repository, (manifest) => {
    const field = fact.fieldOf(manifest);
    const holds = field && fact.holdsIn(field.text);
    if (!field || holds === undefined) return undefined;
    return {
      status: holds ? 'aligned' : 'stale',
      sources: [locationOf(manifest, field)],
      subject: field.key,
      actual: field.text,
      correction: fittedTo(line, fact.corrected?.(field.text) ?? field.text),
    } as const;
  });
  return { kind: 'fact', path: page.path, span, valueSpan, value, subject, ...verdict };
}
