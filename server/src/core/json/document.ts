import { createScanner, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { t, type Text } from '../language';
import { MAX_NESTING } from '../limits';
import type { Span } from '../text/textFile';

export type JsonNode = Node;

export interface JsonProperty {
  readonly name: string;
  /** The whole `"name": value`. */
  readonly node: JsonNode;
  readonly key: JsonNode;
  readonly value: JsonNode;
}

export interface JsonDocument {
  /** The tree, as far as it could be read despite a `fault`. Undefined if the text is empty or `tooDeep`. */
  readonly root: JsonNode | undefined;
  /** The first syntax fault. Its reason is a clause, and quotes nothing from the file. */
  readonly fault: { readonly span: Span; readonly reason: Text } | undefined;
  /** True if nested past the limit. The core reports that, so a family stays silent and takes the file as absent. */
  readonly tooDeep: boolean;
}

const REASONS: Readonly<Record<string, Text>> = {
  InvalidSymbol: t(
    'this is no JSON value or punctuation; strings take straight double quotes, and , and : are half-width',
    '这不是 JSON 的值或符号；字符串须用英文双引号，逗号和冒号须为半角',
  ),
  InvalidNumberFormat: t('the number is malformed', '数字格式有误'),
  UnexpectedEndOfNumber: t('the number is incomplete', '数字不完整'),
  PropertyNameExpected: t(
    'expected a key in double quotes (is there a trailing comma?)',
    '此处应为带双引号的键（是否多了末尾逗号？）',
  ),
  ValueExpected: t('expected a value', '此处应为一个值'),
  ColonExpected: t('expected a colon', '此处应为冒号'),
  CommaExpected: t('expected a comma', '此处应为逗号'),
  CloseBraceExpected: t('expected a closing }', '缺少 }'),
  CloseBracketExpected: t('expected a closing ]', '缺少 ]'),
  EndOfFileExpected: t('expected the end of the file', '文件应在此处结束'),
  InvalidCommentToken: t('comments are not allowed', '不允许使用注释'),
  UnexpectedEndOfComment: t('the comment is not closed', '注释未闭合'),
  UnexpectedEndOfString: t('the string is not closed', '字符串未闭合'),
  InvalidUnicode: t('a \\u escape needs four hex digits', '\\u 转义需要四位十六进制数'),
  InvalidEscapeCharacter: t(
    'the string has an unknown escape; write a backslash as \\\\',
    '字符串含有无效转义；反斜杠应写作 \\\\',
  ),
  InvalidCharacter: t('the string holds a control character', '字符串含有控制字符'),
};

/** Parses strict JSON; `comments` also allows comments and trailing commas. Broken text gives a `fault`, no throw. */
export function parseJson(text: string, { comments = false } = {}): JsonDocument {
  if (jsonTooDeepAt(text) !== undefined) return { root: undefined, fault: undefined, tooDeep: true };
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: !comments, allowTrailingComma: comments });
  const [first] = errors;
  const fault = first && {
    // The scanner steps past the end of a comment that is not closed.
    span: { start: Math.min(first.offset, text.length), end: Math.min(first.offset + first.length, text.length) },
    reason: REASONS[printParseErrorCode(first.error)] ?? t('the syntax is wrong', '语法有误'),
  };
  return { root, fault, tooDeep: false };
}

/** Each token's first character and span. The scanner's own kinds are a `const enum`, which cannot be imported. */
function* tokens(text: string): Generator<Span & { readonly first: string }> {
  const scanner = createScanner(text);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    yield { first: text.charAt(start), start, end: Math.min(scanner.getPosition(), text.length) };
  }
}

/** The offset of the first bracket past the nesting limit. */
export function jsonTooDeepAt(text: string): number | undefined {
  if (text.split(/[[{]/, MAX_NESTING + 2).length <= MAX_NESTING + 1) return undefined;
  const closers: string[] = [];
  for (const { first, start } of tokens(text)) {
    if (first === '{' || first === '[') closers.push(first === '{' ? '}' : ']');
    else if (first === closers.at(-1)) closers.pop();
    if (closers.length > MAX_NESTING) return start;
  }
  return undefined;
}

export function jsonComments(text: string): Span[] {
  const comments: Span[] = [];
  for (const { first, start, end } of tokens(text)) if (first === '/' && end > start + 1) comments.push({ start, end });
  return comments;
}

export function spanOf(node: JsonNode): Span {
  return { start: node.offset, end: node.offset + node.length };
}

/** An object's properties that have a value, in written order and with repeated keys. Empty for any other node. */
export function allProperties(object: JsonNode | undefined): JsonProperty[] {
  if (object?.type !== 'object') return [];
  return (object.children ?? []).flatMap((node) => {
    const [key, value] = node.children ?? [];
    return key && value ? [{ name: String(key.value), node, key, value }] : [];
  });
}

/** An object's properties. Of a repeated key only the last counts, as in `JSON.parse`. */
export function properties(object: JsonNode | undefined): JsonProperty[] {
  return [...new Map(allProperties(object).map((each) => [each.name, each])).values()];
}

/** The property at a path of keys. */
export function propertyAt(object: JsonNode | undefined, ...path: string[]): JsonProperty | undefined {
  let found: JsonProperty | undefined;
  for (const name of path) {
    found = allProperties(found?.value ?? object).findLast((each) => each.name === name);
    if (!found) return undefined;
  }
  return found;
}

/** The value of a node, as `JSON.parse` would give it: `__proto__` is a key like any other. */
export function valueOf(node: JsonNode): unknown {
  if (node.type === 'array') return (node.children ?? []).map(valueOf);
  if (node.type !== 'object') return node.value;
  return Object.fromEntries(properties(node).map(({ name, value }) => [name, valueOf(value)]));
}
