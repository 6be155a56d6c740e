import type { Completion } from '../../../core/features';
import type { Text } from '../../../core/language';
import { prose } from '../descriptions';

/** A completion before it is given the span that it replaces. */
export type Suggestion = Omit<Completion, 'span'>;

export function valuesFrom(values: Iterable<string>): Suggestion[] {
  return [...values].map((label) => ({ label, kind: 'value' }));
}

export function rowsOf(
  table: Readonly<Record<string, { readonly description: Text }>>,
  kind: Suggestion['kind'],
): Suggestion[] {
  return Object.entries(table).map(([label, { description }]) => ({ label, kind, documentation: prose(description) }));
}
