/** The checks of what DevCodex sessions leave on disk. Each state file is a subject of its own. */
import type { Checker } from '../../../core/family';
import type { Files } from '../../../core/files/files';
import type { Text } from '../../../core/language';
import { readHookState, recordsIn } from '../../plans/state/hookState';
import { readOptimizationState } from '../../plans/state/optimization';
import { homeOf, isHookStatePath, isOptimizationStatePath, isOvershadowed } from '../../plans/state/statePaths';
import { PLAN_RULES } from './planRules';
import { RECEIPT_RULES } from './receiptRules';
import { optimizationStateInvalid, stateUnreadable, type UnusableFile } from './stateFileRules';
import { recordSubject, type RecordSubject } from './subject';

function unusable(files: Files, path: string, reason: Text | undefined): UnusableFile | undefined {
  return reason && { path, reason, firstLine: files.read(path)?.line(0) ?? { start: 0, end: 0 } };
}

export const records: Checker<RecordSubject> = {
  machineWritten: true,
  subjectsOf: (_, path) => (isHookStatePath(path) ? [path] : []),
  load(files, path) {
    const home = homeOf(path);
    if (home === undefined) return undefined;
    const record = recordsIn(files, home).get(path);
    return record && recordSubject(files, home, record);
  },
  rules: [...RECEIPT_RULES, ...PLAN_RULES],
};

const hookStates: Checker<UnusableFile> = {
  machineWritten: true,
  subjectsOf: records.subjectsOf,
  load: (files, path) => unusable(files, path, readHookState(files, path).fault),
  rules: [stateUnreadable],
};

const optimizationStates: Checker<UnusableFile> = {
  machineWritten: true,
  subjectsOf: (files, path) => (isOptimizationStatePath(path) && !isOvershadowed(files, path) ? [path] : []),
  load: (files, path) => unusable(files, path, readOptimizationState(files, path)?.fault),
  rules: [optimizationStateInvalid],
};

export const CONTEXT_CHECKERS: readonly Checker[] = [records, hookStates, optimizationStates];
