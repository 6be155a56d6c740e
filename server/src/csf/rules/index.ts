// Written by `npm run generate` from every `defineRule` in this family.
export { acceptanceNotRequested, acceptanceNotRecorded, taskBriefMissing, taskDuplicate } from './tasks';
export { bugRowInvalid } from './bugs';
export { conflictMarkers } from './conflicts';
export { headerInvalid, wrongInbox, bodyMissing } from './headers';
export { numberDuplicate, numberReused, counterStale } from './numbers';
export { rawMaterialExposed, sourceMissing } from './citations';
export { readyToSweep, tooManyActive } from './workload';
export { sentinelUnclosed, sentinelOrphan, sentinelMismatch, sentinelNested, sentinelMalformed } from './sentinels';
export { templateUnbalanced, sectionDuplicate, inboxMissing, entryOutsideInbox, entryUnwrapped } from './sections';
export { verdictMissing, closeMarkInvalid, replyAfterClose } from './threads';
export { writeForbidden, appendOnly, removedOpen, removedUnlogged, actsForOther, memoRemoved } from './roles';
