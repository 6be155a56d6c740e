/** What the rules run on. */
import type { Files } from '../../core/files/files';
import type { JsonNode } from '../../core/json/document';
import type { Checker } from '../../core/rules/rule';
import { profileAt } from '../model/profile';
import { profilesByKey } from '../workspace/catalog';
import { agentSectionOf, isConfigPath } from '../workspace/config';
import { placeOf, placeOfRoot, rootOf, type Place } from '../workspace/roots';
import { conditionOf, isProfileFile, type ProfileSummary } from '../workspace/summary';
import type { ProfileSubject } from './rule';

export interface RootSubject {
  readonly files: Files;
  readonly root: string;
  readonly place: Place;
  readonly byKey: ReadonlyMap<string, readonly ProfileSummary[]>;
}

export interface ConfigSubject {
  readonly files: Files;
  readonly path: string;
  readonly agent: JsonNode;
}

function load(files: Files, path: string): ProfileSubject | undefined {
  const profile = profileAt(files, path);
  return profile && profile.tooDeepAt === undefined ? { files, profile, place: placeOf(files, path) } : undefined;
}

const subjectsOf = (files: Files, path: string): string[] => (isProfileFile(files, path) ? [path] : []);

/** For the rules whose finding is the only one in its file. */
export const anyProfile: Checker<ProfileSubject> = { subjectsOf, load };

export const soundProfile: Checker<ProfileSubject> = {
  subjectsOf,
  load: (files, path) => (conditionOf(profileAt(files, path)) === 'sound' ? load(files, path) : undefined),
};

export const profileRoot: Checker<RootSubject> = {
  subjectsOf: (files, path) => subjectsOf(files, path).flatMap((each) => rootOf(each) ?? []),
  load: (files, folder) => ({
    files,
    root: folder,
    place: placeOfRoot(files, folder),
    byKey: profilesByKey(files, folder),
  }),
};

export const hostConfig: Checker<ConfigSubject> = {
  subjectsOf: (_, path) => (isConfigPath(path) ? [path] : []),
  load(files, path) {
    const agent = agentSectionOf(files, path);
    return agent && { files, path, agent };
  },
};
