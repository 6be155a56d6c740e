/**
 * The checkers, which give the rules their subjects. Only paths, markers and folder listings decide which subjects a
 * file has, and never another file's text, so a keystroke in one overlay re-checks that project alone.
 */
import type { Files } from '../../core/files/files';
import { basename, dirname } from '../../core/paths';
import type { Checker } from '../../core/rules/rule';
import { jsonFileAt } from '../model/config/configFile';
import { configFaults } from '../model/config/faults';
import { addressOf, isProfileFileName, profileFolderOf, targetAt, targetsReading } from '../model/layout/places';
import { profileReceiptFault } from '../model/profileReceipt';
import { profileOf } from '../model/resolvedProfile';
import { claimsOf } from '../truth/claims';
import { HOME, isConfigName, LOCAL_CONFIG, MARKER, PROFILE_RECEIPT } from '../upstream/names';
import {
  headOf,
  inHeadOrder,
  onFirstLine,
  type ConfigSubject,
  type JsonSubject,
  type PlaceSubject,
  type ReceiptSubject,
  type TargetSubject,
} from './subjects';

export function isMarker(path: string): boolean {
  return path.endsWith(`/${HOME}/${MARKER}`);
}

/** A Markdown or configuration file at the top of a profile folder. */
export function isProfileFile(path: string, name = basename(path)): boolean {
  return isProfileFileName(name) && path.includes(`/${HOME}/`) && addressOf(dirname(path)) !== undefined;
}

export function isProfileReceipt(path: string, name = basename(path)): boolean {
  return name === PROFILE_RECEIPT && addressOf(dirname(path)) !== undefined;
}

function isReadConfig(files: Files, path: string): boolean {
  return isConfigName(basename(path)) && targetAt(files, dirname(path)) !== undefined;
}

export const jsonFile: Checker<JsonSubject> = {
  subjectsOf: (files, path) => (isMarker(path) || isReadConfig(files, path) ? [path] : []),
  load(files, path) {
    const parsed = jsonFileAt(files, path);
    return parsed && { ...parsed, files, isMarker: isMarker(path) };
  },
};

export const configFile: Checker<ConfigSubject> = {
  subjectsOf: (files, path) => (isReadConfig(files, path) ? [path] : []),
  load(files, path) {
    const { file, object: root } = jsonFileAt(files, path) ?? {};
    const target = targetAt(files, dirname(path));
    if (!file || !root || !target) return undefined;
    const isLocal = basename(path) === LOCAL_CONFIG;
    const all = configFaults(root, isLocal);
    return { files, target, file, root, isLocal, faults: (kind) => all.filter((fault) => fault.kind === kind) };
  },
};

/** Checks the receipt of a generated project profile. DevCodex never looks at the base's. */
export const profileReceipt: Checker<ReceiptSubject> = {
  machineWritten: true,
  subjectsOf: (files, path) =>
    isProfileReceipt(path) && targetAt(files, dirname(path))?.own.source === 'project' ? [path] : [],
  load(files, path) {
    const fault = files.kind(path) && profileReceiptFault(files, path);
    return fault && { fault, head: onFirstLine(files, path) };
  },
};

/**
 * Checks a profile folder that DevCodex does not read. Only its first file is a subject, so that the core checks
 * nothing else in the folder either.
 */
export const unreadFolder: Checker<PlaceSubject> = {
  subjectsOf(files, path) {
    const kind = profileFolderOf(files, dirname(path))?.kind;
    return kind && kind !== 'reachable' && inHeadOrder(files, dirname(path))[0]?.path === path ? [path] : [];
  },
  load(files, path) {
    const place = profileFolderOf(files, dirname(path));
    return place && { files, place, head: onFirstLine(files, path) };
  },
};

export const wholeTarget: Checker<TargetSubject> = {
  subjectsOf: (files, path) =>
    isProfileFile(path) ? targetsReading(files, dirname(path)).map(({ own }) => own.folder) : [],
  load(files, folder) {
    const target = targetAt(files, folder);
    const profile = target && profileOf(files, target);
    return profile && { ...profile, head: headOf(files, folder), claims: claimsOf(profile) };
  },
};
