/** Which rules run on what. */
import type { Checker } from '../../core/family';
import type { Files } from '../../core/files/files';
import { profileAt } from '../model/profile';
import { profilesByKey } from '../workspace/catalog';
import { agentSectionOf, isConfigPath } from '../workspace/config';
import { placeOf, placeOfRoot, rootOf } from '../workspace/roots';
import { conditionOf, isProfileFile } from '../workspace/summary';
import { formDefaults, formField, formMismatch } from './form';
import { homeOverwrite, homePath } from './home';
import { hook } from './hook';
import { builtinKeyChanged, builtinSchemaLocked, filenameMismatch } from './identity';
import { forbiddenImport, unknownExport, unresolvedImport } from './imports';
import { compileStale, importMissing, unknownSkill } from './installation';
import { contextPrepare, invalidOption, manifest, missingMember, unknownMember } from './members';
import { defaultExport, missingExport, schemaNotWired } from './module';
import { legacyMember, olderContract, removedMember } from './olderContract';
import { duplicateNode, nodePlacement, unknownNode } from './placement';
import { configIgnored, runtimeDefaults, type ConfigSubject } from './policy';
import { nodeProp, unknownProp } from './props';
import { returnValue } from './returnValue';
import { duplicateKey, shadowsSystem, type RootSubject } from './root';
import type { ProfileSubject } from './rule';
import { outputUnreachable, schemaInvalid, unknownField } from './schemas';
import { syntax } from './syntax';
import { personalPath, textLayout } from './text';
import { toolBinding } from './toolBinding';
import { toolCallOrder } from './toolCallOrder';
import { toolDuplicate, toolKeyUnbound, unknownTool } from './tools';

/** Each of these is the only finding in its file. */
const BLOCKING_RULES = [syntax, olderContract];

const FILE_RULES = [
  ...[
    defaultExport,
    missingExport,
    missingMember,
    unknownMember,
    removedMember,
    legacyMember,
    contextPrepare,
    manifest,
  ],
  ...[filenameMismatch, builtinKeyChanged, builtinSchemaLocked, compileStale],
  ...[unresolvedImport, forbiddenImport, unknownExport],
  ...[schemaInvalid, schemaNotWired, unknownField, outputUnreachable],
  ...[unknownTool, toolBinding, toolDuplicate, toolKeyUnbound],
  ...[runtimeDefaults, invalidOption, unknownSkill, hook, homePath, homeOverwrite],
  ...[formField, formDefaults, formMismatch],
  ...[unknownNode, returnValue, nodePlacement, nodeProp, unknownProp, toolCallOrder, duplicateNode],
  ...[importMissing, textLayout, personalPath],
];

function load(files: Files, path: string): ProfileSubject | undefined {
  const profile = profileAt(files, path);
  return profile && profile.tooDeepAt === undefined ? { files, profile, place: placeOf(files, path) } : undefined;
}

const subjectsOf = (files: Files, path: string): string[] => (isProfileFile(files, path) ? [path] : []);

const anyFile: Checker<ProfileSubject> = { subjectsOf, load, rules: BLOCKING_RULES };

const soundFile: Checker<ProfileSubject> = {
  subjectsOf,
  load: (files, path) => (conditionOf(profileAt(files, path)) === 'sound' ? load(files, path) : undefined),
  rules: FILE_RULES,
};

const root: Checker<RootSubject> = {
  subjectsOf: (files, path) => subjectsOf(files, path).flatMap((each) => rootOf(each) ?? []),
  load: (files, folder) => ({
    files,
    root: folder,
    place: placeOfRoot(files, folder),
    byKey: profilesByKey(files, folder),
  }),
  rules: [duplicateKey, shadowsSystem],
};

const config: Checker<ConfigSubject> = {
  subjectsOf: (_, path) => (isConfigPath(path) ? [path] : []),
  load(files, path) {
    const agent = agentSectionOf(files, path);
    return agent && { files, path, agent };
  },
  rules: [configIgnored],
};

export const CHECKERS: readonly Checker[] = [anyFile, soundFile, root, config];
