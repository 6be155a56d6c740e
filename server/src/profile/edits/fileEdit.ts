/** Edits that know their file. A value may be written in a helper, and an edit of it must never land in the profile. */
import type { TextEdit } from '../../core/text/edits';
import type { FileSpan } from '../model/syntax/source';

export interface FileEdit extends TextEdit {
  readonly path: string;
}

export function replace({ path, start, end }: FileSpan, text: string): FileEdit {
  return { path, start, end, text };
}

export function remove(span: FileSpan): FileEdit {
  return replace(span, '');
}

export function insertAt({ path }: { readonly path: string }, offset: number, text: string): FileEdit {
  return { path, start: offset, end: offset, text };
}

export function insertBefore(span: FileSpan, text: string): FileEdit {
  return insertAt(span, span.start, text);
}

export function insertAfter(span: FileSpan, text: string): FileEdit {
  return insertAt(span, span.end, text);
}
