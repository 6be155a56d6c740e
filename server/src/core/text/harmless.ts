/** Makes control characters visible, so that users' text cannot move the cursor, recolour or reorder a terminal. */
export function harmless(text: string): string {
  // eslint-disable-next-line no-control-regex
  return text.replace(/\r\n|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (found) => {
    const code = found.charCodeAt(0);
    return found === '\r\n' ? '\n' : code < 0x20 ? String.fromCharCode(0x2400 + code) : '\uFFFD';
  });
}

/** As `harmless`, and a line break is shown too. */
export function harmlessLine(text: string): string {
  return harmless(text).replace(/[\n\u2028\u2029]/g, '␊');
}

/** The keys of a result that hold names, alone or in lists. Prose, such as a body or a prompt, keeps its lines. */
const NAME_KEY =
  /(?:file|path|root|folder|dir|log|key|name|project|id|layer|selector|source|artifact|target|created|kept|changed|override)s?$/i;

/** Escapes line breaks in a result's keys and names, so that none can begin a line of its own in plain output. */
export function withNamesOnOneLine<Value>(value: Value, isName = false): Value {
  if (typeof value === 'string') return (isName ? harmlessLine(value) : value) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => withNamesOnOneLine(item, isName)) as Value;
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const entries = Object.entries(value).map(([key, inner]) => [
    harmlessLine(key),
    withNamesOnOneLine<unknown>(inner, NAME_KEY.test(key)),
  ]);
  return Object.fromEntries(entries) as Value;
}
