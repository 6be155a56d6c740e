/** Cutting text for display. Neither function splits a surrogate pair, and the ellipsis counts toward `length`. */

export function shortened(text: string, length = 80): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}

/** As `shortened`, but it cuts the start and keeps the end. */
export function shortenedAtStart(text: string, length: number): string {
  return text.length > length ? `…${text.slice(1 - length).replace(/^[\uDC00-\uDFFF]/, '')}` : text;
}
