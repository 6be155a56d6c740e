import type * as TS from 'typescript';
import type { Completion, Cursor } from '../../../core/features';
import { ts } from '../../../core/runtime/libraries';
import type { TextEdit } from '../../../core/text/edits';
import type { Span } from '../../../core/text/textFile';
import { isAccess } from '../../model/syntax/nodes';
import { elementNamedBy, expressionAt, objectOfKey, profileAround, propAt, siteAt, type Site } from '../cursor';
import { definitionStrings, objectKeys } from './definition';
import { draftAt, type Draft } from './draft';
import { nodeNames, propNames, propValues } from './elements';
import { membersOf } from './members';
import type { Suggestion } from './suggestion';

function forName(site: Site, { ending }: Draft): Suggestion[] {
  const { node } = site;
  const { parent } = node;
  const element = elementNamedBy(site);
  if (element && ts.isJsxOpeningLikeElement(parent)) return nodeNames(site, element, ending.endsWith('>'));
  const prop = propAt(site);
  if (prop && !prop.isValue) return propNames(site, prop.element);
  const isDestructured = ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === node;
  return isDestructured && ts.isObjectBindingPattern(parent.parent) ? membersOf(site, parent.parent.parent) : [];
}

function suggestionsAt(site: Site, draft: Draft, typed: string): Suggestion[] {
  const { node } = site;
  const object = objectOfKey(node);
  const expression = expressionAt(site);
  if (object) return objectKeys(site, object);
  if (expression !== node && isAccess(expression)) return membersOf(site, expression.expression);
  if (ts.isIdentifier(node)) return forName(site, draft);
  const prop = propAt(site);
  return prop ? propValues(site, prop.element, prop.name, typed) : definitionStrings(site);
}

/** The span inside a string's quotes, in the real file. Undefined if the cursor is outside it, or it spans lines. */
function contentOf(
  { file, offset }: Cursor,
  { profile, word, ending, added }: Draft,
  literal: TS.StringLiteralLike,
): Span | undefined {
  const start = profile.span(literal).start + 1;
  const end = literal.isUnterminated || /^["'`]/.test(ending) ? word.end : literal.end - 1 - added;
  return start <= offset && offset <= end && !file.slice({ start, end }).includes('\n') ? { start, end } : undefined;
}

/** Escapes a text, such as a heading, for the quotes around it. A JSX attribute has no backslash escapes. */
function escapedFor(literal: TS.Node, quote: string, text: string): string {
  if (ts.isJsxAttribute(literal.parent)) return text.replaceAll(quote, quote === '"' ? '&quot;' : '&apos;');
  return text
    .replaceAll('\\', '\\\\')
    .replaceAll(quote, `\\${quote}`)
    .replaceAll('${', quote === '`' ? '\\${' : '${');
}

export function completion(cursor: Cursor): Completion[] {
  const current = profileAround(cursor);
  const draft = current && draftAt(cursor, current);
  const site = draft && siteAt(cursor, Math.max(cursor.offset, draft.word.start + 1), draft.profile);
  if (!draft || !site) return [];
  const { file, offset } = cursor;
  const { node } = site;
  const span = ts.isStringLiteralLike(node)
    ? contentOf(cursor, draft, node)
    : ts.isIdentifier(node)
      ? draft.word
      : undefined;
  if (!span) return [];
  const inRealFile = (edit: TextEdit): TextEdit =>
    edit.start > draft.word.end ? { ...edit, start: edit.start - draft.added, end: edit.end - draft.added } : edit;
  return suggestionsAt(site, draft, file.text.slice(span.start, offset)).map((each) => {
    if (ts.isIdentifier(node)) return { ...each, span, otherEdits: each.otherEdits?.map(inRealFile) };
    return { ...each, span, text: escapedFor(node, file.text.charAt(span.start - 1), each.text ?? each.label) };
  });
}
