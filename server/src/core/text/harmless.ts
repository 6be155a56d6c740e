/** Users' text must not move the cursor, recolour the terminal or reorder the line, so such characters are shown. */
export function harmless(text: string): string {
  // eslint-disable-next-line no-control-regex
  return text.replace(/\r\n|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (found) => {
    const code = found.charCodeAt(0);
    return found === '\r\n' ? '\n' : code < 0x20 ? String.fromCharCode(0x2400 + code) : '\uFFFD';
  });
}
