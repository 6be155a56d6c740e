/** Small changes to a profile's code, made in the file's own layout and quotes. */
import type * as TS from 'typescript';
import { ts } from '../../core/runtime/libraries';
import type { Profile } from '../model/profile';
import { sourceOf, type Source } from '../model/syntax/source';
import type { Property } from '../model/values';
import { insertAfter, insertAt, insertBefore, remove, replace, type FileEdit } from './fileEdit';

/** Writes a string literal with the same quotes as `model`, which by default is the file's first import. */
export function quoted(
  source: Source,
  text: string,
  model: TS.Node | undefined = source.imports[0]?.specifier,
): string {
  const json = JSON.stringify(text);
  const isSingle = model !== undefined && source.text(model).startsWith("'");
  return isSingle && !/['"]/.test(text) ? `'${json.slice(1, -1)}'` : json;
}

export function setString(profile: Profile, literal: TS.Node, text: string): FileEdit {
  // A JSX attribute has no backslash escapes, so a text that needs them goes in braces.
  const needsBraces = ts.isJsxAttribute(literal.parent) && /["\\]|&#?\w+;/.test(text);
  const string = quoted(profile, text, literal);
  return replace(profile.span(literal), needsBraces ? `{${string}}` : string);
}

export function isIdentifierText(text: string): boolean {
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(text);
}

export function keyText(profile: Profile, name: string): string {
  return isIdentifierText(name) ? name : quoted(profile, name);
}

export function renameKey(profile: Profile, { key, node }: Pick<Property, 'key' | 'node'>, name: string): FileEdit {
  if (ts.isShorthandPropertyAssignment(node)) return insertBefore(profile.span(key), `${keyText(profile, name)}: `);
  return ts.isStringLiteral(key) ? setString(profile, key, name) : replace(profile.span(key), keyText(profile, name));
}

/** The indentation before a node. Undefined unless the node begins its line. */
function indentBefore(node: TS.Node): string | undefined {
  const source = sourceOf(node);
  const { start } = source.span(node);
  const before = source.file.text.slice(source.file.lineAt(start).start, start);
  return before.trim() === '' ? before : undefined;
}

type List = TS.ObjectLiteralExpression | TS.ArrayLiteralExpression | TS.CallExpression | TS.NamedImports;

function entriesOf(list: List): TS.NodeArray<TS.Node> {
  if (ts.isObjectLiteralExpression(list)) return list.properties;
  return ts.isCallExpression(list) ? list.arguments : list.elements;
}

/** Adds an entry after another, by default the last. It gets a line of its own if the other entry has one. */
export function addEntry(profile: Profile, list: List, text: string, after = entriesOf(list).at(-1)): FileEdit {
  const { file } = sourceOf(list);
  if (!after) return insertAt(file, entriesOf(list).pos, text);
  const indent = indentBefore(after);
  if (indent === undefined) return insertAfter(profile.span(after), `, ${text}`);
  // A comment behind the comma is about the entry before it, and stays on that line.
  const lineEnd = file.lineAt(after.end).end;
  const endsLine = /^,\s*(?:\/\/.*)?$/.test(file.text.slice(after.end, lineEnd));
  return endsLine
    ? insertAt(file, lineEnd, `\n${indent}${text},`)
    : insertAfter(profile.span(after), `,\n${indent}${text}`);
}

/** Adds a member to the definition, before `context` or `prepare`, which by convention come last. */
export function addMember(profile: Profile, object: TS.ObjectLiteralExpression, text: string): FileEdit {
  const last = (profile.member('context') ?? profile.member('prepare'))?.node;
  if (last?.parent !== object) return addEntry(profile, object, text);
  const previous = object.properties[object.properties.indexOf(last as TS.ObjectLiteralElementLike) - 1];
  if (previous) return addEntry(profile, object, text, previous);
  const indent = indentBefore(last);
  return insertBefore(profile.span(last), indent === undefined ? `${text}, ` : `${text},\n${indent}`);
}

/** Removes a node with the blank space before it. If a comment stands before the node, the space stays. */
export function removeWithSpace(profile: Profile, node: TS.Node, end = node.end): FileEdit {
  const { path, start } = profile.span(node);
  return remove({ path, start: sourceOf(node).file.text.slice(node.pos, start).trim() === '' ? node.pos : start, end });
}

/** Removes an entry of an object, array, call or import, with its comma. */
export function removeEntry(profile: Profile, entry: TS.Node): FileEdit[] {
  const entries = entriesOf(entry.parent as List);
  const index = entries.indexOf(entry);
  const { path, text } = sourceOf(entry).file;
  const next = entries[index + 1];
  if (!next && !entries.hasTrailingComma) {
    const comma = index > 0 ? [remove({ path, start: entry.pos - 1, end: entry.pos })] : [];
    return [...comma, removeWithSpace(profile, entry)];
  }
  const afterComma = next?.pos ?? entries.end;
  const { start } = profile.span(entry);
  const sharesLine = next && /^ +$/.test(text.slice(afterComma, profile.span(next).start));
  return [sharesLine ? remove({ path, start, end: afterComma + 1 }) : removeWithSpace(profile, entry, afterComma)];
}
