/** What a literal secret is, and how it is kept out of everything that we show. */
import { allProperties, parseJson, spanOf, type JsonNode, type JsonProperty } from '../../../core/json/document';
import type { Span, TextFile } from '../../../core/text/textFile';
import { isRecord } from '../../../core/values';
import type { KeyPath } from '../../upstream/configSchema';

const MASK = '***';
const SECRET_WORDS = ['password', 'token', 'secret', 'apikey', 'privatekey', 'signingkey'];
/** Matches a URL's password, but not a port as in `https://host:8080/@scope`. The bounds keep the search linear. */
const URL_PASSWORD = /[a-z0-9+.-]:\/\/[^\s:/?#]{0,256}:(?!\d+[/?#])(@[^\s@/]{1,256}|[^\s@]{0,2048})@\S/gi;
/** Matches a password as in `Server=db;Password=…`. No rule reports this as a secret, but it is masked all the same. */
const PASSWORD_PARAMETER = /(?:password|pwd)\s{0,9}=\s{0,9}([^\s;&]{1,9})/gi;

function isSecretKey(key: string): boolean {
  const letters = key.toLowerCase().replace(/[_-]/g, '');
  return SECRET_WORDS.some((word) => letters.endsWith(word));
}

function isPlaceholder(text: string): boolean {
  return /^(?:\**$|\$|<|\{\{|env:)/.test(text);
}

/** Whether a string is a literal secret. `key` is the name of the property whose value it is. */
export function isSecret(text: string, key = ''): boolean {
  if (isSecretKey(key) && !isPlaceholder(text)) return true;
  if (!text.includes('://') || !text.includes('@')) return false;
  return [...text.matchAll(URL_PASSWORD)].some(([, password = '']) => !isPlaceholder(password));
}

function isHidden(text: string, key?: string): boolean {
  return isSecret(text, key) || [...text.matchAll(PASSWORD_PARAMETER)].some(([, start = '']) => !isPlaceholder(start));
}

/** Whether a value is an unquoted password of digits. Under other keys, such as `maxToken`, a number is no secret. */
function isBarePassword(value: unknown, key = ''): boolean {
  return typeof value === 'number' && /password$/i.test(key);
}

export function maskedText(text: string, key?: string): string {
  return isHidden(text, key) ? MASK : text;
}

/** A JSON value with `***` for each literal secret, at any depth. Pass the value's key if it has one. */
export function masked(value: unknown, key?: string): unknown {
  if (typeof value === 'string') return maskedText(value, key);
  if (isBarePassword(value, key)) return MASK;
  if (Array.isArray(value)) return value.map((item) => masked(item));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [maskedText(name), masked(inner, name)]));
}

export interface Secret {
  readonly node: JsonNode;
  /** The nearest property that holds the secret. */
  readonly property: JsonProperty | undefined;
  /** The key path of `property`. */
  readonly path: KeyPath;
}

/** The keys and scalars that pass a test, in document order. The values of a repeated key all count. */
function search(root: JsonNode | undefined, isWanted: (value: unknown, key?: string) => boolean): Secret[] {
  const found: Secret[] = [];
  const visit = (node: JsonNode, at: KeyPath, holder: Omit<Secret, 'node'>): void => {
    const key = holder.property?.value === node ? holder.property.name : undefined;
    if (isWanted(node.value, key)) found.push({ node, ...holder });
    if (node.type === 'array') node.children?.forEach((item, index) => visit(item, [...at, index], holder));
    for (const property of allProperties(node)) {
      const path = [...at, property.name];
      if (isWanted(property.name)) found.push({ node: property.key, property, path });
      visit(property.value, path, { property, path });
    }
  };
  if (root) visit(root, [], { property: undefined, path: [] });
  return found;
}

export function secretsIn(root: JsonNode | undefined): Secret[] {
  return search(root, (value, key) => typeof value === 'string' && isSecret(value, key));
}

/** Matches a secret's key, however it is quoted, and the separator before its value. */
const LOOSE_KEY = new RegExp(
  `(?:${SECRET_WORDS.map((word) => [...word].join('[_-]{0,2}')).join('|')})[_-]{0,2}(?![\\w-])["'“”‘’]?\\s*[:：=]?\\s*`,
  'gi',
);
/** Matches a URL up to the colon before its password or port. */
const LOOSE_URL = /:\\?\/\\?\/[^\s:/"]{0,256}:/g;
const NEXT_MEMBER = /[ \t]*(?:[}\]\n]|,\s*(?:["}\]]|$)|$)/y;

/** Where a value ends in broken JSON: after its closing quote if it is a well-closed string, else at the line's end. */
function looseValueEnd(file: TextFile, start: number): number {
  const { text } = file;
  const lineEnd = file.lineAt(start).end;
  if (text[start] !== '"') return lineEnd;
  let end = start + 1;
  while (end < lineEnd && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
  NEXT_MEMBER.lastIndex = end + 1;
  return end < lineEnd && NEXT_MEMBER.test(text) ? end + 1 : lineEnd;
}

/** Whatever may be a secret, or half of one, in broken JSON, where the syntax tree cannot be trusted. */
function suspectedSecrets(file: TextFile): Span[] {
  const spans: Span[] = [];
  const collect = (pattern: RegExp, startOf: (match: RegExpExecArray) => number): void => {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(file.text); match; match = pattern.exec(file.text)) {
      const start = startOf(match);
      const end = Math.max(looseValueEnd(file, start), pattern.lastIndex);
      spans.push({ start, end });
      pattern.lastIndex = end;
    }
  };
  collect(LOOSE_KEY, ({ index, 0: key }) => index + key.length);
  collect(LOOSE_URL, ({ index }) => Math.max(file.lineAt(index).start, file.text.lastIndexOf('"', index)));
  return spans.filter(({ start, end }) => end > start);
}

function withoutQuotes(file: TextFile, { start, end }: Span): Span {
  if (file.text[start] !== '"') return { start, end };
  return { start: start + 1, end: end - start > 1 && file.text[end - 1] === '"' ? end - 1 : end };
}

/** The spans to mask when a line of a configuration file is quoted. They are sorted, and do not overlap. */
export function secretSpans(file: TextFile): Span[] {
  const { root, fault, tooDeep } = parseJson(file.text);
  const hidden = search(root, (value, key) =>
    typeof value === 'string' ? isHidden(value, key) : isBarePassword(value, key),
  );
  const found = [...hidden.map(({ node }) => spanOf(node)), ...(fault || tooDeep ? suspectedSecrets(file) : [])];
  const joined: Span[] = [];
  for (const span of found.map((each) => withoutQuotes(file, each)).sort((a, b) => a.start - b.start)) {
    const open = span.start <= (joined.at(-1)?.end ?? -1) ? joined.pop() : undefined;
    joined.push({ start: open?.start ?? span.start, end: Math.max(open?.end ?? 0, span.end) });
  }
  return joined;
}
