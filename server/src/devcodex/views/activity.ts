/** What sessions and our own commands have left, by project. Both views and the code lens show this. */
import type { WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compareStrings, join } from '../../core/paths';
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
  /** The workspace no longer has a project of this name. */
  readonly isGone: boolean;
  /** This and `states` are sorted newest first. */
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

/** The targets of every home that has a profile. */
export function targetsOf(view: WorkspaceView): Target[] {
  const hasProfile = (home: string): boolean => {
    const { projects, scope } = choicesAt(view.files, home);
    return (scope ?? projects[0])?.home === home;
  };
  return homesOf(view)
    .filter(hasProfile)
    .flatMap((home) => targetsIn(view.files, home));
}

/** The targets of a home that a plan can be made for. */
function targetsIn(files: Files, home: string): Target[] {
  const { projects, scope } = choicesAt(files, home);
  return scope?.home === home ? [...projects, scope] : scope ? [] : [defaultTarget(home)];
}

function isGone(files: Files, { base, home, name, own }: Target): boolean {
  return base !== undefined && !files.kind(join(home, name)) && !files.kind(own.folder);
}

/**
 * An activity for each target of a home, and for each other project that its state names. A project that is gone keeps
 * only our own records, which the user can remove: DevCodex's would stay in the view for ever.
 */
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
      isGone: target !== undefined && isGone(files, target),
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
  return [...activities.values()].map((activity) =>
    activity.isGone
      ? { ...activity, receipts: activity.receipts.filter(({ origin }) => origin === 'own'), states: [] }
      : activity,
  );
}
