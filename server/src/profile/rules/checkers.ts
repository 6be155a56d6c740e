/** What the rules run on. */
import type { Files } from '../../core/files/files';
import type { JsonNode } from '../../core/json/document';
import type { Checker } from '../../core/rules/rule';
import { profileAt } from '../model/profile';
import { importersOf, profilesByKey } from '../workspace/catalog';
import { agentSectionOf, isConfigPath } from '../workspace/config';
import { isHelperPath, placeOf, placeOfRoot, rootOf, type Place } from '../workspace/roots';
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

/** The profiles to check for a path. A helper is checked as a part of each profile that imports it. */
function subjectsOf(files: Files, path: string): string[] {
  if (isProfileFile(files, path)) return [path];
  const importers = isHelperPath(path) ? importersOf(files, path) : [];
  return importers.filter(({ condition }) => condition === 'sound').map((importer) => importer.path);
}

/** Checks broken and outdated profiles too, for the rules whose finding is then the only one in the file. */
export const anyProfile: Checker<ProfileSubject> = { subjectsOf, load };

export const soundProfile: Checker<ProfileSubject> = {
  subjectsOf,
  load: (files, path) => (conditionOf(profileAt(files, path)) === 'sound' ? load(files, path) : undefined),
};

export const profileRoot: Checker<RootSubject> = {
  subjectsOf: (files, path) => (isProfileFile(files, path) ? [rootOf(path) ?? []].flat() : []),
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
