import type { Document } from '../../core/features';
import { contains } from '../../core/text/textFile';
import { contextAt, isAwaitingInbox, rootOfContext } from '../model/root';
import type { ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import type { ScannedLine } from '../model/syntax/lines';

/** The model of a document that is a context, or would be with an inbox. Any other `context.md` is left alone. */
export function contextIn({ files, file: { path } }: Document): ContextFile | undefined {
  return rootOfContext(files, path) || isAwaitingInbox(files, path) ? contextAt(files, path) : undefined;
}

export function lineAt({ lines }: ContextFile, offset: number): ScannedLine | undefined {
  return lines.find((line) => contains(line, offset));
}

export function entryAt({ entries }: ContextFile, offset: number): Entry | undefined {
  return entries.find(({ span }) => contains(span, offset));
}
