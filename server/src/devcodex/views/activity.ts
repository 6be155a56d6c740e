/** What sessions and our own commands have left, by project. Both views and the code lens show this. */
import type { WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compareStrings } from '../../core/paths';
import { choicesAt } from '../model/layout/determine';
import { defaultTarget, type Target } from '../model/layout/target';
import { homesAt } from '../plans/homes';
import { assessOwn, assessSession, type Assessment } from '../rules/state/assessment';
import { recordedTarget } from '../plans/sources';
import { newestFirst } from '../model/fields';
import { readHookState, recordsAmong, type HookState } from '../plans/state/hookState';
import { homeOf, hookStatePaths } from '../plans/state/statePaths';
import { newestOwnFirst, ownPaths, readOwnRecord } from '../plans/stored/store';
import { LastGood } from './lastGood';

export interface Activity {
  readonly home: string;
  /** Undefined for state that names no project. */
  readonly target: Target | undefined;
  /** Newest first, as the states are. */
  readonly receipts: Assessment[];
  readonly states: HookState[];
  /** The project that DevCodex would go on with, anywhere in this home. We show it, and never choose by it. */
  readonly rememberedProject: string | undefined;
}

export function homesOf({ files, folders, paths }: WorkspaceView): string[] {
  const homes = [
    ...folders.flatMap((folder) => homesAt(files, folder)),
    ...paths.flatMap((path) => homeOf(path) ?? []),
  ];
  return [...new Set(homes)].sort(compareStrings);
}

/** What a plan can be made for. */
export function targetsIn(files: Files, home: string): Target[] {
  const { projects, scope } = choicesAt(files, home);
  return scope?.home === home ? [...projects, scope] : scope ? [] : [defaultTarget(home)];
}

/** One for each target of a home, and for each other project that its state names. */
export function activitiesIn(files: Files, home: string, reader = new LastGood(files)): Activity[] {
  const states = reader.readAll(hookStatePaths(files, home), (_, path) => readHookState(files, path).state);
  const own = reader.readAll(ownPaths(files, home), readOwnRecord).sort(newestOwnFirst);
  const receipts = [
    ...own.map((record) => assessOwn(files, home, record)),
    ...recordsAmong(states).map((record) => assessSession(files, home, record)),
  ];
  const rememberedProject = states.sort(newestFirst).find((state) => state.rememberedProject)?.rememberedProject;
  const activities = new Map<string | undefined, Activity>();
  const activityOf = (target: Target | undefined): Activity => {
    const activity = activities.get(target?.activeRoot) ?? {
      home,
      target,
      receipts: [],
      states: [],
      rememberedProject,
    };
    activities.set(target?.activeRoot, activity);
    return activity;
  };
  targetsIn(files, home).forEach(activityOf);
  for (const receipt of receipts.sort(newestFirst)) activityOf(receipt.target).receipts.push(receipt);
  for (const state of states) activityOf(recordedTarget(files, home, state.project)).states.push(state);
  return [...activities.values()];
}
