function decodeEscapes(raw: string): string {
  return raw.replace(/\\u([\da-fA-F]{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/**
 * A template tag for prompt text: it removes the common indentation and trims the result. Backslashes stay as written,
 * except in `\uXXXX`. The text after a `${}` counts as a line too, so `${x}.` leaves all indentation in place.
 */
export function profileText(template: TemplateStringsArray, ...values: unknown[]): string {
  // The blank first and last lines need no step of their own: they add no indentation, and the final trim takes them.
  const parts = template.raw.map((raw) => decodeEscapes(raw).split(/\r?\n/));
  const indent = parts
    .flat()
    .filter((piece) => piece.trim() !== '')
    .reduce((least, piece) => Math.min(least, piece.search(/[^ \t]/)), Infinity);
  const margin = ' '.repeat(indent === Infinity ? 0 : indent);
  const dedent = (piece: string): string => (piece.startsWith(margin) ? piece.slice(margin.length) : piece);
  return (
    parts
      // eslint-disable-next-line @typescript-eslint/no-base-to-string -- As in any template.
      .map((pieces, index) => pieces.map(dedent).join('\n') + String(values[index] ?? ''))
      .join('')
      .trim()
  );
}
