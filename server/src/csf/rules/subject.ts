import type { Files } from '../../core/files/files';
import type { Root } from '../model/root';
import type { ContextFile } from '../model/syntax/contextFile';

/** A file of a root. */
export interface FileSubject {
  readonly files: Files;
  readonly root: Root;
  readonly path: string;
}

export interface ContextSubject extends FileSubject {
  readonly context: ContextFile;
}
