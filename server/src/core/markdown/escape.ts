/** Escapes for users' text. All such text in the Markdown that we write, such as a hover, must go through one. */
import { pathToFileURL } from 'node:url';

/** Escapes text and puts it on one line, so that no link, image, HTML, emphasis or `$(icon)` survives. */
export function plain(text: string): string {
  return text
    .replace(/[\\`*_{}[\]()<>#+\-.!|~&$:@=]/g, '\\$&')
    .replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? ' ' : space));
}

function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}

export function code(text: string): string {
  const line = text.replace(/[\r\n]+/g, ' ') || ' ';
  const fence = fenceFor(line, 1);
  const padding = line.includes('`') ? ' ' : '';
  return fence + padding + line + padding + fence;
}

export function codeBlock(text: string, language = 'text'): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** A Markdown link that opens a file at a line, counted from 1. It is safe inside a table cell. */
export function linkToLine(title: string, path: string, line: number): string {
  const url = pathToFileURL(path).href.replaceAll('(', '%28').replaceAll(')', '%29').replaceAll('|', '%7C');
  return `[${plain(title)}](${url}#L${line})`;
}
