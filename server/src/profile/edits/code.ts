/** Small changes to a profile's code, made in the file's own layout and quotes. */
import type * as TS from 'typescript';
import { ts } from '../../core/runtime/libraries';
import { insert, remove, replace, type TextEdit } from '../../core/text/edits';
import type { Profile } from '../model/profile';
import type { Property } from '../model/values';

/** A string in the quotes of `model`, by default those of the file's first import. */
export function quoted(
  profile: Profile,
  text: string,
  model: TS.Node | undefined = profile.imports[0]?.specifier,
): string {
  const json = JSON.stringify(text);
  const isSingle = model !== undefined && profile.file.text[profile.span(model).start] === "'";
  return isSingle && !/['"]/.test(text) ? `'${json.slice(1, -1)}'` : json;
}

export function setString(profile: Profile, literal: TS.Node, text: string): TextEdit {
  return replace(profile.span(literal), quoted(profile, text, literal));
}

export function isIdentifierText(text: string): boolean {
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(text);
}

export function keyText(profile: Profile, name: string): string {
  return isIdentifierText(name) ? name : quoted(profile, name);
}

export function renameKey(profile: Profile, { key, node }: Pick<Property, 'key' | 'node'>, name: string): TextEdit {
  if (ts.isShorthandPropertyAssignment(node)) return insert(profile.span(key).start, `${keyText(profile, name)}: `);
  return ts.isStringLiteral(key) ? setString(profile, key, name) : replace(profile.span(key), keyText(profile, name));
}

/** The blank space before a node that begins its line. */
function indentBefore(profile: Profile, offset: number): string | undefined {
  const before = profile.file.text.slice(profile.file.lineAt(offset).start, offset);
  return before.trim() === '' ? before : undefined;
}

type List = TS.ObjectLiteralExpression | TS.ArrayLiteralExpression | TS.CallExpression | TS.NamedImports;

function entriesOf(list: List): TS.NodeArray<TS.Node> {
  if (ts.isObjectLiteralExpression(list)) return list.properties;
  return ts.isCallExpression(list) ? list.arguments : list.elements;
}

/** Adds an entry after another, by default the last. It gets a line of its own if that one has. */
export function addEntry(profile: Profile, list: List, text: string, after = entriesOf(list).at(-1)): TextEdit {
  if (!after) return insert(entriesOf(list).pos, text);
  const indent = indentBefore(profile, profile.span(after).start);
  if (indent === undefined) return insert(after.end, `, ${text}`);
  // A comment behind the comma is about the entry before it, and stays on that line.
  const lineEnd = profile.file.lineAt(after.end).end;
  const endsLine = /^,\s*(?:\/\/.*)?$/.test(profile.file.text.slice(after.end, lineEnd));
  return endsLine ? insert(lineEnd, `\n${indent}${text},`) : insert(after.end, `,\n${indent}${text}`);
}

/** Adds a member to the definition, before `context` or `prepare`, which by convention come last. */
export function addMember(profile: Profile, object: TS.ObjectLiteralExpression, text: string): TextEdit {
  const last = (profile.member('context') ?? profile.member('prepare'))?.node;
  if (last?.parent !== object) return addEntry(profile, object, text);
  const previous = object.properties[object.properties.indexOf(last as TS.ObjectLiteralElementLike) - 1];
  if (previous) return addEntry(profile, object, text, previous);
  const { start } = profile.span(last);
  const indent = indentBefore(profile, start);
  return insert(start, indent === undefined ? `${text}, ` : `${text},\n${indent}`);
}

/** Removes a node with the blank space before it. A comment there keeps its line break. */
export function removeWithSpace(profile: Profile, node: TS.Node, end = node.end): TextEdit {
  const { start } = profile.span(node);
  return remove({ start: profile.file.text.slice(node.pos, start).trim() === '' ? node.pos : start, end });
}

/** Removes an entry of an object, array, call or import, with its comma. */
export function removeEntry(profile: Profile, entry: TS.Node): TextEdit[] {
  const entries = entriesOf(entry.parent as List);
  const index = entries.indexOf(entry);
  const { text } = profile.file;
  const next = entries[index + 1];
  if (!next && !entries.hasTrailingComma) {
    const comma = index > 0 ? [remove({ start: entry.pos - 1, end: entry.pos })] : [];
    return [...comma, removeWithSpace(profile, entry)];
  }
  const afterComma = next?.pos ?? entries.end;
  const { start } = profile.span(entry);
  const sharesLine = next && /^ +$/.test(text.slice(afterComma, profile.span(next).start));
  return [sharesLine ? remove({ start, end: afterComma + 1 }) : removeWithSpace(profile, entry, afterComma)];
}
