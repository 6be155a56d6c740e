/** Cuts a text to at most this many UTF-8 bytes, never in the middle of a character. */
function cutAt(text: string, maxBytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read);
}

/** What an `<Import>` puts into the prompt for the text that it read. */
export function importText(path: string, text: string, maxBytes: number | undefined): string {
  const isCut = Boolean(maxBytes) && Buffer.byteLength(text) > Number(maxBytes);
  const kept = (isCut ? cutAt(text, Number(maxBytes)) : text).trim();
  const lines = [isCut && `[Import truncated: ${path} maxBytes=${maxBytes}]`, `\`\`\`${path}`, kept, '```'];
  return lines.filter(Boolean).join('\n');
}
