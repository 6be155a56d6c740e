/**
 * Which rules run on what. A file is placed by its path, the markers and folder listings, never by another file's
 * text, so a keystroke in one overlay re-checks that project alone.
 */
import type { Checker } from '../core/domain';
import type { Files } from '../core/files/files';
import { basename, dirname } from '../core/paths';
import { jsonFileAt } from './config/configFile';
import { configFaults } from './config/faults';
import { HOME, isConfigName, LOCAL_CONFIG, MARKER } from './layout/names';
import { addressOf, isProfileFileName, placeOf, targetAt, targetsReading } from './layout/places';
import { profileOf } from './resolvedProfile';
import { aliasDuplicate, aliasInvalid } from './rules/aliases';
import { fileMissing, fileUncatalogued } from './rules/catalog';
import { concurrencyWeakened, lockScopeDropped } from './rules/concurrency';
import { gitAuthorizationLowered, gitPolicyUnknown, gitSoloBranchPolicy } from './rules/git';
import { inventoryEvidence, inventoryRowBroken, inventoryValue } from './rules/inventoryRows';
import { inventoryCopied, inventoryReleaseConflict } from './rules/inventorySummary';
import {
  inventorySourceMissing,
  inventorySourceUnrecognised,
  inventoryTable,
  inventoryV1,
} from './rules/inventoryTable';
import { JSON_RULES } from './rules/json';
import { layoutInvalid, namespaceInvalid, namespaceOrphan, profileUnreachable } from './rules/layout';
import { localExtensionInvalid, localReservedKey } from './rules/local';
import { localSecretNotIgnored, secretInConfig } from './rules/secrets';
import { overlayShallowMerge } from './rules/shallowMerge';
import {
  headOf,
  inHeadOrder,
  onFirstLine,
  type ConfigSubject,
  type JsonSubject,
  type PlaceSubject,
  type TargetSubject,
} from './rules/subjects';
import { lifecycleMissing, tierInvalid, tierMissing } from './rules/tier';
import { pathMissing, releaseAuthoritySplit, scriptMissing, versionDrift } from './rules/truth';
import { configUndocumented } from './rules/undocumented';
import { configUnknownKey } from './rules/unknownKey';
import { configType, configValue } from './rules/values';
import { claimsOf } from './truth/claims';

export function isMarker(path: string): boolean {
  return path.endsWith(`/${HOME}/${MARKER}`);
}

/** A Markdown or configuration file at the top of a profile folder. */
export function isProfileFile(path: string, name = basename(path)): boolean {
  return isProfileFileName(name) && path.includes(`/${HOME}/`) && addressOf(dirname(path)) !== undefined;
}

function isReadConfig(files: Files, path: string): boolean {
  return isConfigName(basename(path)) && targetAt(files, dirname(path)) !== undefined;
}

const json: Checker<JsonSubject> = {
  subjectsOf: (files, path) => (isMarker(path) || isReadConfig(files, path) ? [path] : []),
  load(files, path) {
    const parsed = jsonFileAt(files, path);
    return parsed && { ...parsed, isMarker: isMarker(path) };
  },
  rules: [...JSON_RULES, layoutInvalid],
};

const configuration: Checker<ConfigSubject> = {
  subjectsOf: (files, path) => (isReadConfig(files, path) ? [path] : []),
  load(files, path) {
    const { file, object: root } = jsonFileAt(files, path) ?? {};
    if (!file || !root) return undefined;
    const isLocal = basename(path) === LOCAL_CONFIG;
    const all = configFaults(root, isLocal);
    return { files, file, root, isLocal, faults: (kind) => all.filter((fault) => fault.kind === kind) };
  },
  rules: [
    ...[configType, configValue, configUnknownKey, aliasInvalid, aliasDuplicate, concurrencyWeakened],
    ...[
      gitAuthorizationLowered,
      gitPolicyUnknown,
      secretInConfig,
      localReservedKey,
      localExtensionInvalid,
      localSecretNotIgnored,
    ],
  ],
};

/** Only the head of such a folder is ours, so that the core too checks nothing else in it. */
const unreadFolder: Checker<PlaceSubject> = {
  subjectsOf(files, path) {
    const kind = placeOf(files, dirname(path))?.kind;
    return kind && kind !== 'reachable' && inHeadOrder(files, dirname(path))[0]?.path === path ? [path] : [];
  },
  load(files, path) {
    const place = placeOf(files, dirname(path));
    return place && { files, place, head: onFirstLine(files, path) };
  },
  rules: [profileUnreachable, namespaceInvalid],
};

const wholeTarget: Checker<TargetSubject> = {
  subjectsOf: (files, path) =>
    isProfileFile(path) ? targetsReading(files, dirname(path)).map(({ own }) => own.folder) : [],
  load(files, folder) {
    const target = targetAt(files, folder);
    const profile = target && profileOf(files, target);
    return profile && { ...profile, head: headOf(files, folder), claims: claimsOf(profile) };
  },
  rules: [
    ...[namespaceOrphan, configUndocumented, lockScopeDropped, gitSoloBranchPolicy, overlayShallowMerge],
    ...[tierMissing, tierInvalid, fileMissing, fileUncatalogued, lifecycleMissing],
    ...[inventorySourceMissing, inventoryTable, inventoryValue, inventoryRowBroken, inventorySourceUnrecognised],
    ...[inventoryV1, inventoryCopied, inventoryReleaseConflict, inventoryEvidence],
    ...[versionDrift, releaseAuthoritySplit, scriptMissing, pathMissing],
  ],
};

export const PROFILE_CHECKERS: readonly Checker[] = [json, configuration, unreadFolder, wholeTarget];
