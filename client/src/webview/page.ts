/** Helpers that every part of the page shares: texts in its language, and messages to the extension. */
import { localize, t, type Language, type ProfileOrigin, type Text } from '../../../server/src/protocol';
import { button } from './dom';
import type { PanelRequest } from './messages';

declare function acquireVsCodeApi(): { postMessage(request: PanelRequest): void };

const extension = acquireVsCodeApi();

export function send(request: PanelRequest): void {
  extension.postMessage(request);
}

export function sayText(text: Text): string {
  return localize(text, document.documentElement.lang as Language);
}

export function say(en: string, zh: string): string {
  return sayText(t(en, zh));
}

export function count(value: number): string {
  return value.toLocaleString('en-US');
}

export function tokens(value: number): string {
  return say(`${count(value)} ${value === 1 ? 'token' : 'tokens'}`, `${count(value)} token`);
}

export function reveal({ file, line }: ProfileOrigin, keepFocus = false): void {
  send({ kind: 'reveal', origin: { file, line }, keepFocus });
}

/** A link to a line of the source. Its label omits the file's name for a line in `ownFile`. */
export function sourceLink(id: string, origin: ProfileOrigin, ownFile?: string): HTMLButtonElement {
  const { file, line } = origin;
  const suffix = line === null ? '' : `:${line}`;
  const label =
    file === ownFile && line !== null
      ? say(`line ${line}`, `第 ${line} 行`)
      : file.slice(file.lastIndexOf('/') + 1) + suffix;
  const title = say(`Open ${file}${suffix}`, `打开 ${file}${suffix}`);
  return button({ id, class: 'link source', title }, () => reveal(origin), label);
}
