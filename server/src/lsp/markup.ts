import { MarkupKind, type MarkupContent } from 'vscode-languageserver/node';
import type { Markdown } from '../service/editing';
import type { Session } from './session';

/** Wraps Markdown for the client. If its `formats` lack Markdown, escapes, bold marks and fences are removed. */
export function markup(session: Session, markdown: Markdown, formats?: readonly string[]): MarkupContent {
  const value = session.say(markdown);
  if (formats?.includes(MarkupKind.Markdown) ?? true) return { kind: MarkupKind.Markdown, value };
  return { kind: MarkupKind.PlainText, value: value.replace(/\\([!-/:-@[-`{-~])|\*\*|^`{3,}.*\n?/gm, '$1') };
}
