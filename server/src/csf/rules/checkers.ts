/** Each file is a subject of its own, so that a keystroke checks only what read that file. */
import type { Checker } from '../../core/family';
import type { Rule } from '../../core/rules/rule';
import { contextAt, rootOfContext, rootOfWorkspaceFile, type WorkspaceFile } from '../model/root';
import { bugRowInvalid } from './bugs';
import { rawMaterialExposed, sourceMissing } from './citations';
import { bodyMissing, headerInvalid, wrongInbox } from './headers';
import { counterStale, numberDuplicate, numberReused } from './numbers';
import { entryOutsideInbox, entryUnwrapped, inboxMissing, sectionDuplicate, templateUnbalanced } from './sections';
import { sentinelMalformed, sentinelMismatch, sentinelNested, sentinelOrphan, sentinelUnclosed } from './sentinels';
import type { ContextSubject, FileSubject } from './subject';
import { closeMarkInvalid, replyAfterClose, verdictMissing } from './threads';
import { acceptanceNotRequested, readyToSweep, tooManyActive } from './workload';

const contexts: Checker<ContextSubject> = {
  subjectsOf: (files, path) => (rootOfContext(files, path) ? [path] : []),
  load(files, path) {
    const root = rootOfContext(files, path);
    const context = contextAt(files, path);
    return root && context && { files, root, path, context };
  },
  rules: [
    ...[sentinelUnclosed, sentinelOrphan, sentinelMismatch, sentinelNested, sentinelMalformed],
    ...[templateUnbalanced, sectionDuplicate, inboxMissing, entryOutsideInbox, entryUnwrapped],
    ...[numberDuplicate, numberReused, counterStale],
    ...[headerInvalid, wrongInbox, bodyMissing, verdictMissing, closeMarkInvalid, replyAfterClose],
    ...[readyToSweep, tooManyActive, acceptanceNotRequested, rawMaterialExposed, sourceMissing],
  ],
};

function workspaceFile(which: WorkspaceFile, ...rules: Rule<FileSubject>[]): Checker<FileSubject> {
  return {
    subjectsOf: (files, path) => (rootOfWorkspaceFile(files, path, which) ? [path] : []),
    load(files, path) {
      const root = rootOfWorkspaceFile(files, path, which);
      return root && { files, root, path };
    },
    rules,
  };
}

export const CHECKERS: readonly Checker[] = [
  contexts,
  workspaceFile('notes', sourceMissing),
  workspaceFile('bugs', bugRowInvalid),
  // It is free-form, but the core's rules still say when it cannot be read.
  workspaceFile('owner'),
];
