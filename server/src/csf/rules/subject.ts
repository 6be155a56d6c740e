import type { Files } from '../../core/files/files';
import { nextNumber } from '../model/numbering';
import type { Root } from '../model/root';
import type { Context } from '../model/syntax/context';

/** A file of a root. */
export interface FileSubject {
  readonly files: Files;
  readonly root: Root;
  readonly path: string;
}

export interface ContextSubject extends FileSubject {
  readonly context: Context;
}

/** Hands out free numbers, a new one for each fix, so that fixes applied together do not collide. */
export function freeNumbers({ files, root, context }: ContextSubject): () => number {
  let next: number | undefined;
  return () => (next = next === undefined ? nextNumber(files, root, context) : next + 1);
}
