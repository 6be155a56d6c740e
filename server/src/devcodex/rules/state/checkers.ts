/** The checks of what DevCodex sessions leave on disk. Each state file is a subject of its own. */
import type { Files } from '../../../core/files/files';
import type { Text } from '../../../core/language';
import type { Checker } from '../../../core/rules/rule';
import type { Span } from '../../../core/text/textFile';
import { readHookState, recordsIn } from '../../plans/state/hookState';
import { readOptimizationState } from '../../plans/state/optimization';
import { homeOf, isHookStatePath, isOptimizationStatePath, isOvershadowed } from '../../plans/state/statePaths';
import { recordSubject, type RecordSubject } from './subject';

interface UnusableFile {
  readonly path: string;
  readonly firstLine: Span;
  /** Why the file cannot be used, as a clause. */
  readonly reason: Text;
}

function unusable(files: Files, path: string, reason: Text | undefined): UnusableFile | undefined {
  return reason && { path, reason, firstLine: files.read(path)?.line(0) ?? { start: 0, end: 0 } };
}

export const sessionRecord: Checker<RecordSubject> = {
  machineWritten: true,
  subjectsOf: (_, path) => (isHookStatePath(path) ? [path] : []),
  load(files, path) {
    const home = homeOf(path);
    if (home === undefined) return undefined;
    const record = recordsIn(files, home).get(path);
    return record && recordSubject(files, home, record);
  },
};

export const hookState: Checker<UnusableFile> = {
  machineWritten: true,
  subjectsOf: sessionRecord.subjectsOf,
  load: (files, path) => unusable(files, path, readHookState(files, path).fault),
};

export const optimizationState: Checker<UnusableFile> = {
  machineWritten: true,
  subjectsOf: (files, path) => (isOptimizationStatePath(path) && !isOvershadowed(files, path) ? [path] : []),
  load: (files, path) => unusable(files, path, readOptimizationState(files, path)?.fault),
};
