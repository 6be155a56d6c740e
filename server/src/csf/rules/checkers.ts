/** The checker for contexts. Each file is a subject of its own, so a keystroke re-checks only what read that file. */
import type { Checker } from '../../core/rules/rule';
import { contextAt, rootOfContext, rootOfWorkspaceFile, type WorkspaceFile } from '../model/root';
import type { ContextSubject, FileSubject } from './subject';

export const contextFile: Checker<ContextSubject> = {
  subjectsOf: (files, path) => (rootOfContext(files, path) ? [path] : []),
  load(files, path) {
    const root = rootOfContext(files, path);
    const context = contextAt(files, path);
    return root && context && { files, root, path, context };
  },
};

function workspaceFile(which: WorkspaceFile): Checker<FileSubject> {
  return {
    subjectsOf: (files, path) => (rootOfWorkspaceFile(files, path, which) ? [path] : []),
    load(files, path) {
      const root = rootOfWorkspaceFile(files, path, which);
      return root && { files, root, path };
    },
  };
}

export const notesFile = workspaceFile('notes');
export const bugsFile = workspaceFile('bugs');
export const ownerFile = workspaceFile('owner');
