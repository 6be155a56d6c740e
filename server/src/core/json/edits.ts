/** Edits of JSON that follow the file's own layout and leave every other byte alone, comments too. */
import { insert, remove, replace, type TextEdit } from '../text/edits';
import type { Span, TextFile } from '../text/textFile';
import { isRecord } from '../values';
import { jsonComments, propertyAt, spanOf, valueOf, type JsonNode, type JsonProperty } from './document';

type JsonObject = Readonly<Record<string, unknown>>;

function skipSpace(text: string, from: number, step: 1 | -1): number {
  let at = from;
  while (/\s/.test(text.charAt(step === 1 ? at : at - 1))) at += step;
  return at;
}

function indentAt(file: TextFile, offset: number): string {
  return /^[ \t]*/.exec(file.lineAt(offset).text)?.[0] ?? '';
}

function indentUnit(file: TextFile): string {
  return /\n([ \t]+)"/.exec(file.text)?.[1] ?? '  ';
}

/** Prints a value as JSON: on one line if `indent` is undefined, else over several lines at that indent. */
function printed(file: TextFile, value: unknown, indent: string | undefined): string {
  if (indent !== undefined) return JSON.stringify(value, null, indentUnit(file)).replaceAll('\n', `\n${indent}`);
  return JSON.stringify(value, null, '\t')
    .replace(/,\n\t*/g, ', ')
    .replace(/\n\t*/g, '');
}

/** The indentation of a member that has a line to itself. */
function ownIndent(file: TextFile, member: JsonNode): string | undefined {
  const before = file.text.slice(skipSpace(file.text, member.offset, -1), member.offset);
  return before.includes('\n') ? indentAt(file, member.offset) : undefined;
}

function printedProperties(file: TextFile, added: JsonObject, indent: string | undefined): string[] {
  return Object.entries(added).map(([name, value]) => `${JSON.stringify(name)}: ${printed(file, value, indent)}`);
}

function appendMembers(file: TextFile, container: JsonNode, print: (indent: string | undefined) => string[]): TextEdit {
  const last = container.children?.at(-1);
  if (last) {
    const indent = ownIndent(file, last);
    const separator = indent === undefined ? ', ' : `,\n${indent}`;
    return insert(spanOf(last).end, separator + print(indent).join(separator));
  }
  const inside = { start: container.offset + 1, end: spanOf(container).end - 1 };
  const hasComment = file.text.slice(inside.start, inside.end).trim() !== '';
  if (hasComment) return insert(inside.start, print(undefined).join(', '));
  if (container.type === 'array') return replace(inside, print(undefined).join(', '));
  const outer = indentAt(file, container.offset);
  const indent = outer + indentUnit(file);
  return replace(inside, `\n${indent}${print(indent).join(`,\n${indent}`)}\n${outer}`);
}

export function appendItems(file: TextFile, array: JsonNode, items: readonly unknown[]): TextEdit {
  return appendMembers(file, array, (indent) => items.map((item) => printed(file, item, indent)));
}

/** Adds, at every depth, the keys of `wanted` that the object lacks. What it has stays. */
export function addMissing(file: TextFile, object: JsonNode, wanted: JsonObject): TextEdit[] {
  const present = new Map(
    (object.children ?? []).map(({ children = [] }) => [children[0]?.value as unknown, children[1]]),
  );
  const inner = Object.entries(wanted).flatMap(([name, value]) => {
    const node = present.get(name);
    return node?.type === 'object' && isRecord(value) ? addMissing(file, node, value) : [];
  });
  const absent = Object.entries(wanted).filter(([name]) => !present.has(name));
  if (absent.length === 0) return inner;
  return [
    ...inner,
    appendMembers(file, object, (indent) => printedProperties(file, Object.fromEntries(absent), indent)),
  ];
}

/** Wraps a value in one object for each key: `['a', 'b']` gives `{ a: { b: value } }`. */
export function nested(path: readonly string[], value: unknown): JsonObject {
  const [name = '', ...rest] = path;
  return { [name]: rest.length === 0 ? value : nested(rest, value) };
}

export function setValue(node: JsonNode, value: string | number | boolean): TextEdit {
  return replace(spanOf(node), JSON.stringify(value));
}

/** The text with spaces in place of its comments. */
function blankComments(text: string): string {
  let blanked = '';
  for (const { start, end } of jsonComments(text))
    blanked += text.slice(blanked.length, start).padEnd(end - blanked.length);
  return blanked + text.slice(blanked.length);
}

/** Removes a property or item, with the comma and white space before it, or after it if it is the first member. */
export function removeMember({ text }: TextFile, member: JsonNode): TextEdit {
  const { start, end } = spanOf(member);
  const bare = blankComments(text);
  const before = skipSpace(bare, start, -1);
  const after = skipSpace(bare, end, 1);
  const comma = [before - 1, after].find((at) => bare[at] === ',');
  let extent = { start: before, end: after };
  if (comma === after) extent = { start, end: skipSpace(text, after + 1, 1) };
  else if (comma !== undefined) extent = { start: skipSpace(bare, comma, -1), end };
  const gaps = text.slice(extent.start, start) + text.slice(end, extent.end);
  if (!gaps.includes('/')) return remove(extent);
  // A comment stands in between. It stays, and so does the line break that ends it.
  if (comma === undefined) return remove({ start, end });
  if (comma < start) return replace({ start: comma, end }, text.slice(comma + 1, start));
  return replace({ start, end: comma + 1 }, text.slice(end, comma));
}

/** Moves a property down into the nested object at `path`. Undefined if another value is in the way. */
export function moveDown(
  file: TextFile,
  object: JsonNode,
  property: JsonProperty,
  path: readonly string[],
): TextEdit[] | undefined {
  const wanted = nested([...path, property.name], valueOf(property.value));
  if (object.children?.at(-1) === property.node && !propertyAt(object, ...path.slice(0, 1))) {
    return [replace(spanOf(property.node), printedProperties(file, wanted, ownIndent(file, property.node)).join(''))];
  }
  const added = propertyAt(object, ...path, property.name) ? [] : addMissing(file, object, wanted);
  return added.length === 0 ? undefined : [...added, removeMember(file, property.node)];
}

/** The span to remove with a comment: the spaces before it back to `floor`, and its line if it is alone there. */
function commentExtent({ text }: TextFile, comment: Span, floor: number): Span {
  let { start } = comment;
  while (start > floor && /[ \t]/.test(text.charAt(start - 1))) start--;
  const isAlone = (start === 0 || text[start - 1] === '\n') && text[comment.end] === '\n';
  return { start, end: comment.end + (isAlone ? 1 : 0) };
}

/** Makes strict JSON of a text that parses with comments and trailing commas. */
export function dropLeniencies(file: TextFile, root: JsonNode): TextEdit[] {
  const edits: TextEdit[] = [];
  const blanked = blankComments(file.text);
  for (const comment of jsonComments(file.text)) {
    edits.push(remove(commentExtent(file, comment, edits.at(-1)?.end ?? 0)));
  }
  const visit = ({ type, children = [] }: JsonNode): void => {
    children.forEach(visit);
    const last = type === 'property' ? undefined : children.at(-1);
    const start = last && skipSpace(blanked, spanOf(last).end, 1);
    if (start !== undefined && blanked[start] === ',') edits.push(remove({ start, end: start + 1 }));
  };
  visit(root);
  return edits;
}
