/** Completion in a JSON file that has a schema. */
import { findNodeAtLocation, getLocation } from 'jsonc-parser';
import { snippetText, type Completion, type Cursor } from './features';
import { contains, type Span } from './text/textFile';
import { spanOf, type JsonNode } from './json/document';
import { descriptionOf, listedValues, type Schema } from './json/schema';

/** A string, even one that is not closed yet, or a bare word. */
const TOKEN = /"(?:[^"\\]|\\.){0,500}"|"[\w@$.-]*|[\w@$.-]+/g;

export interface JsonPlace {
  /** The half-typed token, which a completion replaces. */
  readonly span: Span;
  /** The path of the value that is being typed. While a key is typed, it is the path of the enclosing object. */
  readonly path: readonly (string | number)[];
  readonly isKey: boolean;
}

function tokenAt({ file, offset }: Cursor): Span {
  const line = file.lineAt(offset);
  for (const { index, 0: token } of line.text.matchAll(TOKEN)) {
    const span = { start: line.start + index, end: line.start + index + token.length };
    if (span.start > offset) break;
    if (contains(span, offset)) return span;
  }
  return { start: offset, end: offset };
}

export function jsonPlaceAt(cursor: Cursor): JsonPlace {
  const span = tokenAt(cursor);
  // Parse with `""` in place of the half-typed token, so that the parser sees a whole key or value there.
  const { path, isAtPropertyKey } = getLocation(`${cursor.file.text.slice(0, span.start)}""`, span.start + 1);
  return { span, path: isAtPropertyKey ? path.slice(0, -1) : path, isKey: isAtPropertyKey };
}

export function valuesOf(schema: Schema): unknown[] {
  return listedValues(schema) ?? (schema.type === 'boolean' ? [true, false] : []);
}

function valueSnippet(schema: Schema): string {
  const values = valuesOf(schema);
  if (values.length > 0) {
    const choice = `\${1|${values.join(',')}|}`;
    return typeof values[0] === 'string' ? `"${choice}"` : choice;
  }
  const number = `\${1:${schema.minimum ?? ''}}`;
  return { object: '{$1}', array: '[$1]', string: '"$1"', integer: number }[schema.type ?? ''] ?? '$1';
}

function filterText({ file }: Cursor, { span }: JsonPlace, word: string): string {
  return file.text[span.start] === '"' ? `"${word}"` : word;
}

export function valueCompletion(cursor: Cursor, place: JsonPlace, value: unknown): Completion {
  const label = JSON.stringify(value);
  return { label, kind: 'value', span: place.span, filterText: filterText(cursor, place, String(value)) };
}

/** The keys that the object at the cursor has already. */
export function presentKeys({ offset }: Cursor, { path }: JsonPlace, root: JsonNode): Set<string> {
  const keys = (findNodeAtLocation(root, [...path])?.children ?? []).flatMap(({ children: [key] = [] }) => key ?? []);
  return new Set(keys.filter((key) => !contains(spanOf(key), offset)).map((key) => String(key.value)));
}

/** The completion of a key. Unless a colon follows, it also inserts a snippet for the value, made from `schema`. */
export function keyCompletion(cursor: Cursor, place: JsonPlace, key: string, schema: Schema): Completion {
  const next = /^\s*(.?)/.exec(cursor.file.text.slice(place.span.end))?.[1];
  const value = next === ':' ? '' : `: ${valueSnippet(schema)}${next === '"' ? ',' : ''}`;
  return {
    label: key,
    kind: 'property',
    span: place.span,
    text: snippetText(JSON.stringify(key)) + value,
    isSnippet: true,
    filterText: filterText(cursor, place, key),
    documentation: descriptionOf(schema),
  };
}
